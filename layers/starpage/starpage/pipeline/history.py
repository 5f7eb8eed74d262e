"""Later history in a check: `negative_history` findings, and the record of what the refresh should watch."""

import datetime
import re
from collections import defaultdict

from starpage.citations.parties import index_words
from starpage.citator.history import history_of
from starpage.citator.holdings import middle
from starpage.citator.ledger import Ledger
from starpage.citator.negative_history import DISCLOSURE, discloses, finding_for
from starpage.judge.confidence import HISTORY_SEARCHED
from starpage.model.citator import History
from starpage.model.dates import now
from starpage.model.document import Document
from starpage.model.record import Span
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
_NAME_REACH = 80


def search_history(services: Services, source_ids: set[str | None]) -> list[str]:
    """Bring in what may overrule the cases that a check found. Returns notices."""
    from starpage.citator.search import CitingSearch

    cases = [case for source_id in sorted(filter(None, source_ids)) if (case := services.library.case(source_id))]
    due = [case for case in cases if not _searched(services, case)]
    try:
        CitingSearch(services.library).history(due)
    except (ServiceError, NotAskedError) as error:
        return [f"The search for later history stopped; checking again carries it on. {error}"]
    return ["Citations were sent to CourtListener, to search for later history."] if due else []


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
        case = held or _as_cited(case_id, entries[0])
        histories = history_of(services.library, case)
        if histories and not _disclosed(check, entries, histories):
            for entry in entries:
                entry.findings.append(finding_for(entry, histories, services.library.source(case_id)))
        if _searched(services, case):
            for entry in entries:
                entry.flags.append(HISTORY_SEARCHED)
        if held:
            watched.append(Watched.of(held, entries, histories))
            places += _quoted_places(Ledger(services.law, case_id), entries)
    if any(entry.kind == "case" and HISTORY_SEARCHED not in entry.flags for entry in batch.entries):
        batch.notices.append(NOT_SEARCHED)
    services.law.put(places)
    save_watch(check, index, watched)


def _as_cited(case_id: str, entry: Entry) -> CaseRecord:
    reference = entry.reference
    return CaseRecord(
        id=case_id,
        name=entry.source.case_name or "",
        cites=reference.cites if reference else [],
        court=entry.court,
    )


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


def _disclosed(check: Check, entries: list[Entry], histories: list[History]) -> bool:
    """The brief says so beside any citation of the case, or anywhere beside its name."""
    document, treatment = check.document(), histories[0].treatment
    if any(discloses(document.blocks[each.location.block].text, each.location.span, treatment) for each in entries):
        return True
    names = index_words(entries[0].case_name or entries[0].source.case_name or "")[:2]
    named = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in names) or "(?!)", re.IGNORECASE)
    return any(
        discloses(found.string, Span(*name.span()), treatment)
        for found in check.hold(treatment, lambda: _disclosures(document, DISCLOSURE[treatment]))
        for name in named.finditer(found.string, max(found.start() - _NAME_REACH, 0), found.end() + _NAME_REACH)
    )


def _disclosures(document: Document, words: re.Pattern[str]) -> list[re.Match[str]]:
    return [found for block in document.blocks if block.zone == "argument" for found in words.finditer(block.text)]
