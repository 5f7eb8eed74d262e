"""The citator as its entry points use it: from a citation as someone typed it to the report."""

import datetime
import math
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from starpage.citations.reporters import find_reporter, parse_cite
from starpage.citator.build import Citator
from starpage.citator.history import as_cited, history_of
from starpage.lookup.finder import Finder
from starpage.model.citation import Reference
from starpage.model.citator import CitatorReport
from starpage.model.errors import NotFoundError, StarpageError
from starpage.model.judgment import Provider
from starpage.model.source import CaseRecord
from starpage.pipeline.services import Services
from starpage.sources.online.errors import NotAskedError, ServiceError

LONGEST_CITATION = 500
PUBLIC_LAW = "public-law"
"""Stands in for a matter: the model is sent courts' words only, so its replies are the whole firm's."""

LIBRARY_ONLY = "Only the library's decisions are known. Finding nothing against a case does not make it good law."
NO_TEXT = "The text of the case is not held, so its holdings are not listed."
NO_EMBEDDINGS = "The embedding model is not installed, so passages were linked by quotation and pin alone."


class CaseNotFoundError(NotFoundError):
    def __init__(self, authority: str, reason: str) -> None:
        super().__init__(f"{authority}: {reason}")
        self.report = CitatorReport(authority=authority, notices=[reason])


@contextmanager
def open_citator(
    services: Services, model: Provider = "none", max_cost: float | None = None, seconds: float = math.inf
) -> Iterator[Citator]:
    citator = Citator(services.library, services.vectors(), seconds=seconds)
    if model == "none":
        yield citator
        return
    from starpage.citator.judging import Judge
    from starpage.judge.gateway import Gateway

    run = f"citator/runs/{uuid.uuid4().hex}/"
    with Gateway(model, services.law, PUBLIC_LAW, run, max_cost) as gateway:
        citator.judge = Judge(gateway)
        try:
            yield citator
        finally:
            services.law.erase(run)
            services.law.delete(run)


def find_case(services: Services, citation: str, offline: bool) -> tuple[str, CaseRecord]:
    """The authority as cited, and its case. A name or year that is given must agree.

    A case that the library lacks is still reported on if an opinion there overrules it.
    """
    reference = _reference(citation)
    authority = reference.authority or citation
    (lookup,) = Finder(services.library, [], offline, datetime.date.today()).find_all([reference])
    case = services.library.case(lookup.source.id) if lookup.source.id and lookup.source.status == "found" else None
    if case is None:
        reason = " ".join(finding.message for finding in lookup.findings if finding.severity == "error")
        lacking = as_cited(services.library, authority, reference)
        if offline and not reason and history_of(services.library, lacking):
            return authority, lacking
        raise CaseNotFoundError(authority, reason or "It is in no source that was reached, so nothing is known of it.")
    return authority, case


def report_on(citator: Citator, authority: str, case: CaseRecord, fetch: int | None = None) -> CitatorReport:
    """With `fetch`, CourtListener is searched first: for history, then for that many other citing decisions."""
    notices = [] if fetch is None else _search(citator, case, fetch)
    report = citator.report(case)
    report.authority = authority
    unread = report.coverage.citing_known - report.coverage.citing_read
    applies = {
        LIBRARY_ONLY: not report.coverage.searched_at,
        NO_TEXT: not case.length,
        NO_EMBEDDINGS: bool(report.holdings) and not citator.vectors,
        f"{unread} of the citing decisions known {'has' if unread == 1 else 'have'} not been read.": unread > 0,
    }
    report.notices = [*notices, *(notice for notice, true in applies.items() if true)]
    return report


def _search(citator: Citator, case: CaseRecord, fetch: int) -> list[str]:
    from starpage.citator.search import CitingSearch

    search = CitingSearch(citator.library)
    try:
        search.history([case])
        search.citing(case, fetch)
    except (ServiceError, NotAskedError) as error:
        return [f"The search of CourtListener stopped, and will carry on next time. {error}"]
    return []


def _reference(citation: str) -> Reference:
    cite = parse_cite(citation[:LONGEST_CITATION])
    if cite and find_reporter(cite.reporter, cite.volume):
        return Reference(kind="case", authority=str(cite), cites=[cite])
    from starpage.citations.extract import extract_text  # Slow to load, and a bare cite does without it.

    cited = [each for each in extract_text(citation[:LONGEST_CITATION]) if each.kind == "case" and not each.parent]
    if len(cited) > 1:
        raise StarpageError("That is more than one citation. Give each in quotes of its own.")
    if not (cited and cited[0].reference and cited[0].reference.cites):
        raise StarpageError(f"{citation[:80]!r} is not a case citation. Give one such as 550 U.S. 544.")
    return cited[0].reference
