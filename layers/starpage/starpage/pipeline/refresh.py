"""The refresh: read what is new on every watched authority, and tell each matter what touches its briefs.

`plan` divides the authorities, `refresh_batch` runs on each part in any order, and `notify` ends the run.
"""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from starpage.citator.build import Citator
from starpage.citator.history import as_cited, history_of
from starpage.citator.ledger import Ledger
from starpage.model.citation import Reference
from starpage.model.citator import FATAL, NEGATIVE, CitatorReport, Citing, Decision, Treatment, leading_cite
from starpage.model.dates import now
from starpage.model.record import Record
from starpage.model.source import CaseRecord
from starpage.pipeline.check import Check
from starpage.pipeline.services import Services
from starpage.pipeline.watch import Notice, Watched, current_checks, notices, open_matters, save_notice, watches
from starpage.sources.library import Library
from starpage.sources.online.errors import NotAskedError, ServiceError
from starpage.storage.store import Store
from starpage.verify.pins import overlaps

BATCH = 50
LATE_NEWS = datetime.timedelta(days=30)
"""A decision filed this long before a check may not have been available to it."""
NEVER = datetime.datetime.min.replace(tzinfo=datetime.UTC)


class RefreshBatch(Record):
    first_checked: dict[str, datetime.date]
    """By case id, the date of the earliest check that relies on it."""


class Outcome(Record):
    read: int
    searched: int
    stopped: str | None = None
    """Why CourtListener was not searched for them all."""


class Announcement(Record):
    """What may leave the service: public law and ids, and never the name of a matter or a brief."""

    matter: str
    authority: str
    case_name: str
    treatment: Treatment
    in_part: bool
    recognized: bool
    """`by` says that the case has fallen, and no decision known says to whom."""
    by: str
    checks: dict[str, list[str]]
    """By check id, the pages that cite the authority."""


def plan(services: Services) -> list[RefreshBatch]:
    """Those searched longest ago come first, so that a run cut short by quota carries on where it stopped."""
    first: dict[str, datetime.date] = {}
    for _, checked_on, watched in _watched(services.work):
        if not watched.lacking:
            first[watched.case_id] = min(checked_on, first.get(watched.case_id, checked_on))

    def last_searched(case_id: str) -> tuple[datetime.datetime, str]:
        search = Ledger(services.law, case_id).search()
        return search.at if search else NEVER, case_id

    due = sorted(first, key=last_searched)
    parts = (due[start : start + BATCH] for start in range(0, len(due), BATCH))
    return [RefreshBatch(first_checked={case_id: first[case_id] for case_id in part}) for part in parts]


def refresh_batch(batch: RefreshBatch, services: Services, offline: bool) -> Outcome:
    cases = [case for case_id in batch.first_checked if (case := services.library.case(case_id))]
    outcome = Outcome(read=len(cases), searched=0)
    if not offline:
        from starpage.citator.search import CitingSearch

        try:
            CitingSearch(services.library).history(cases, batch.first_checked)
            outcome.searched = len(cases)
        except (ServiceError, NotAskedError) as error:
            outcome.stopped = str(error)
    citator = Citator(services.library, services.vectors())
    for case in cases:
        Ledger(services.law, case.id).save_adverse(
            _adverse(citator.report(case, batch.first_checked[case.id] - LATE_NEWS))
        )
    return outcome


def notify(services: Services, send: Callable[[Announcement, list[Notice]], None]) -> int:
    """Returns how many announcements were sent. One is marked only once it is sent, so none is lost."""
    adverse = cache(lambda case_id: Ledger(services.law, case_id).adverse())
    told = cache(notices)
    due = defaultdict[tuple[str, str], dict[Check, Notice]](dict)
    for check, checked_on, watched in _watched(services.work):
        report = _fate(services.library, watched.lacking) if watched.lacking else adverse(watched.case_id)
        if report is None:
            continue
        for citing in report.citing:
            # By cite, since one brief may cite a case once in a form that is found and once in a form that is not.
            key = f"{report.authority}/{citing.key}/{'ended' if citing.treatment in FATAL else 'doubted'}"
            if key not in told(check) and _is_news(citing, report, watched, checked_on):
                notice = due[check.matter, key].setdefault(check, _notice(check, report, citing))
                notice.pages = list(dict.fromkeys([*notice.pages, *watched.pages]))
    for (matter, key), by_check in due.items():
        first = next(iter(by_check.values()))
        announcement = Announcement(
            matter=matter,
            authority=first.authority,
            case_name=first.case_name,
            treatment=first.treatment,
            in_part=first.in_part,
            recognized=first.recognized,
            by=first.by.caption,
            checks={check.id: notice.pages for check, notice in by_check.items()},
        )
        send(announcement, list(by_check.values()))
        for check, notice in by_check.items():
            save_notice(check, key, notice)
    return len(due)


def matter_notices(store: Store, matter: str) -> list[Notice]:
    found = [notice for check in current_checks(store, matter) for notice in notices(check).values()]
    return sorted(found, key=lambda notice: notice.found_at, reverse=True)


def _watched(store: Store) -> Iterator[tuple[Check, datetime.date, Watched]]:
    for matter in open_matters(store):
        for check in current_checks(store, matter):
            for watch in watches(check):
                yield from ((check, watch.checked_on, watched) for watched in watch.authorities)


def _adverse(report: CitatorReport) -> CitatorReport:
    """Only what is against the case, so that `notify` need not build every authority again."""
    holdings = [holding for holding in report.holdings if holding.has_negative]
    for holding in holdings:
        holding.links = [link for link in holding.links if link.treatment in NEGATIVE and link.matched_by]
    citing = [each for each in report.citing if each.treatment in NEGATIVE]
    return report.model_copy(update={"citing": citing, "holdings": [each for each in holdings if each.links]})


def _fate(library: Library, case: CaseRecord) -> CitatorReport | None:
    """What the index says of a case that the library lacks, under the name that courts give it and not the brief's."""
    citing = [
        Citing(
            **vars(each.by),
            treatment=each.treatment,
            passage=each.passage,
            in_part=each.in_part,
            recognized=each.recognized,
        )
        for each in history_of(library, case)
    ]
    if not citing:
        return None
    named = as_cited(library, case.id, Reference(kind="case", cites=case.cites))
    return CitatorReport(authority=leading_cite(case) or "", case_name=named.name, citing=citing)


def _is_news(citing: Citing, report: CitatorReport, watched: Watched, checked_on: datetime.date) -> bool:
    """An overruling that the check missed, however old; anything milder only if recent and on the brief's point."""
    if citing.treatment in FATAL:
        return citing.key not in watched.known
    if not citing.date or citing.date < checked_on - LATE_NEWS:
        return False
    concerned = [each.span for each in report.holdings if any(link.passage == citing.passage for link in each.links)]
    return not concerned or not watched.relied_on or any(overlaps(span, watched.relied_on) for span in concerned)


def _notice(check: Check, report: CitatorReport, citing: Citing) -> Notice:
    return Notice(
        check=check.id,
        filename=check.request().filename,
        pages=[],
        authority=report.authority,
        case_name=report.case_name or "",
        treatment=citing.treatment,
        in_part=citing.in_part,
        recognized=citing.recognized,
        by=Decision(**citing.model_dump(include=set(Decision.model_fields))),
        passage=citing.passage,
        found_at=now(),
    )
