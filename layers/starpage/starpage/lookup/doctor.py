"""Try each outside service with an authority that it is known to have."""

import datetime
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from starpage.lookup.inquiry import Inquiry
from starpage.lookup.outside import Outside
from starpage.lookup.places import CasePlace
from starpage.lookup.threads import as_done
from starpage.model.citation import Cite, Reference
from starpage.model.lookup import Attempt
from starpage.model.source import Source
from starpage.sources.library import Library
from starpage.sources.online.settings import OnlineSettings
from starpage.storage.sqlite import SqliteStore

ERIE = Cite("304", "U.S.", "64")
NOTICE = Cite("76", "Fed. Reg.", "3821")
KNOWN = {
    "the eCFR": Reference(kind="regulation", authority="1 C.F.R. § 51.1", title="1", code="C.F.R.", section="51.1"),
    "govinfo": Reference(kind="statute", authority="42 U.S.C. § 1983", title="42", code="U.S.C.", section="1983"),
    "Cornell LII": Reference(kind="rule", authority="Fed. R. Civ. P. 56", code="Fed. R. Civ. P.", section="56"),
    "the Federal Register": Reference(kind="regulation", authority=str(NOTICE), cites=[NOTICE]),
    "Crossref": Reference(kind="secondary", author="Samuel D. Warren", title="The Right to Privacy"),
    "the EU Publications Office": Reference(kind="other", authority="Case C-252/21"),
    "HUDOC": Reference(kind="other", authority="App. No. 14038/88"),
}


def examine_services() -> list[Attempt]:
    """An empty library is used, so that no answer comes from the cache."""
    settings = OnlineSettings.load().model_copy(update={"longest_wait": 0})
    with tempfile.TemporaryDirectory() as folder, closing(SqliteStore(Path(folder, "library.sqlite"))) as store:
        outside = Outside(Library(store), settings)
        questions: dict[str, Callable[[], object]] = {each.name: partial(_erie, each) for each in outside.case_places()}
        for publisher in outside.publishers:
            questions[publisher.name] = partial(publisher.provision, KNOWN[publisher.name], datetime.date.today())
        for catalogue in outside.catalogues(fetch_urls=False):
            questions.setdefault(catalogue.name, partial(catalogue.address, KNOWN[catalogue.name]))
        jobs = {index: partial(_attempt, *question) for index, question in enumerate(questions.items())}
        return [attempt for _, attempt in sorted(as_done(jobs, len(jobs)), key=lambda done: done[0])]


def _erie(place: CasePlace) -> Source | None:
    place.prepare([ERIE])
    return next(map(place.text, place.cases_at(ERIE)), None)


def _attempt(name: str, question: Callable[[], object]) -> Attempt:
    reference = KNOWN.get(name, Reference(kind="case", authority=str(ERIE)))
    inquiry = Inquiry(reference)
    inquiry.ask(name, str(reference.authority or reference.title), question)
    (attempt,) = inquiry.tried
    if attempt.outcome == "missed":
        attempt.detail = f"It answers, but without {attempt.query}. Check its address."
    return attempt
