"""Later history in a check: `negative_history` findings, and the record of what the refresh should watch."""

import datetime
from collections import defaultdict

from starpage.citator.disclosure import Disclosures
from starpage.citator.history import as_cited, history_of
from starpage.citator.holdings import middle
from starpage.citator.ledger import Ledger
from starpage.citator.negative_history import finding_for
from starpage.judge.confidence import HISTORY_SEARCHED
from starpage.model.citation import Reference
from starpage.model.citator import History
from starpage.model.dates import now
from starpage.model.report import Entry
from starpage.model.source import CaseRecord
from starpage.pipeline.check import Batch, Check
from starpage.pipeline.services import Services
from starpage.pipeline.watch import Watched, save_watch
from starpage.sources.online.errors import NotAskedError, ServiceError
from starpage.storage.store import Item

SEARCH_LIFE = datetime.timedelta(days=7)
NOT_SEARCHED = (
    "Later history was not searched online for every case. Overrulings and reversals are reported only where an"
    " opinion in the library states them; --search-history asks CourtListener."
)


def search_history(services: Services, source_ids: set[str | None]) -> list[str]:
    """Bring in what may overrule the cases that a check found. Returns notices."""
    from starpage.citator.search import CitingSearch

    cases = [case for source_id in sorted(filter(None, source_ids)) if (case := services.library.case(source_id))]
    due = [case for case in cases if not _searched(services, case)]
    sent = ["Citations were sent to CourtListener, to search for later history."] if due else []
    try:
        CitingSearch(services.library).history(due)
    except (ServiceError, NotAskedError) as error:
        return [*sent, f"The search for later history stopped; checking again carries it on. {error}"]
    return sent


def add_history(check: Check, index: int, batch: Batch, services: Services) -> None:
    """For the pincite stage, once passages are found. It reads the library's index, and asks no service."""
    by_case = defaultdict[str, list[Entry]](list)
    for entry in batch.entries:
        if entry.kind == "case" and entry.source.status == "found" and entry.source.id:
            by_case[entry.source.id].append(entry)
        elif entry.kind == "case" and entry.source.status == "not_found" and entry.authority:
            by_case[entry.authority].append(entry)
    watched, places = [], list[Item]()
    for case_id, entries in by_case.items():
        # A case that was supplied, or not found, is not in the library, but its cites find its history there.
        held = services.library.case(case_id)
        case = held or as_cited(services.library, case_id, entries[0].reference or Reference(kind="case"))
        histories = history_of(services.library, case)
        if histories and not _disclosed(check, case, entries, histories):
            for entry in entries:
                entry.findings.append(finding_for(entry, histories, services.library.source(case_id)))
        if _searched(services, case):
            for entry in entries:
                entry.flags.append(HISTORY_SEARCHED)
        if held or case.cites:
            watched.append(Watched.of(case, entries, histories, bool(held)))
        if held:
            places += _quoted_places(Ledger(services.law, case_id), entries)
    if any(entry.kind == "case" and HISTORY_SEARCHED not in entry.flags for entry in batch.entries):
        batch.notices.append(NOT_SEARCHED)
    services.law.put(places)
    save_watch(check, index, watched)


def _searched(services: Services, case: CaseRecord) -> bool:
    search = Ledger(services.law, case.id).search()
    return bool(search and search.from_the_start and now() - search.at < SEARCH_LIFE)


def _quoted_places(ledger: Ledger, entries: list[Entry]) -> list[Item]:
    """Only an offset into the court's text is shared with the firm: no word of the brief, and no sign of whose."""
    return [
        ledger.place(entry.source.sha256, middle(entry.passage.highlights[0]))
        for entry in entries
        if entry.checked.quotation == "verified" and entry.passage and entry.passage.highlights and entry.source.sha256
    ]


def _disclosed(check: Check, case: CaseRecord, entries: list[Entry], histories: list[History]) -> bool:
    disclosures = check.hold("disclosures", lambda: Disclosures(check.document()))
    cites = [*case.cites, *(cite for entry in entries if entry.reference for cite in entry.reference.cites)]
    return any(disclosures.cover(set(map(str, cites)), history) for history in histories)
