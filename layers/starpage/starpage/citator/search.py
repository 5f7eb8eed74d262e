"""Bringing citing decisions from CourtListener into the library, where they are indexed like any other."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from starpage.citator.courts import SUPREME_COURT, court_above, court_of, courts_that_overrule, rank
from starpage.citator.ledger import Ledger
from starpage.model.citator import Search, leading_cite
from starpage.model.dates import now
from starpage.model.source import CaseRecord, Source
from starpage.sources.library import Library
from starpage.sources.online.courtlistener import CourtListener, result_card
from starpage.sources.online.settings import OnlineSettings

CASES_PER_QUERY = 50
LISTED = 60
"""Citing decisions listed from each search that is not for history: three requests."""
LATE_ARRIVAL = datetime.timedelta(days=30)
"""An opinion can reach CourtListener this long after it is filed."""
OVERRULING_TERMS = (
    '(overrule OR overruled OR overruling OR abrogated OR disapprove OR disapproved OR repudiate OR "recede from"'
    ' OR "no longer good law" OR "no longer adhere" OR "no longer be followed" OR "wrongly decided")'
)
REVERSAL_TERMS = "(reversed OR vacated OR reverse OR vacate)"


class CitingSearch:
    """Every method may raise ServiceError or NotAskedError. What was fetched is kept, so calling again resumes."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._client = CourtListener(library, OnlineSettings.load())

    def history(self, cases: Sequence[CaseRecord], floors: Mapping[str, datetime.date] | None = None) -> None:
        """Fetch what may overrule or reverse the cases. Many share a request, so a small quota goes far.

        Each is searched from its last search. One never searched starts at its floor, or without one at the start.
        """
        groups = defaultdict[tuple[str | None, bool], list[tuple[CaseRecord, datetime.date | None]]](list)
        for case in cases:
            last = Ledger(self._library.store, case.id).search()
            floor = floors.get(case.id) if floors else None
            since = last.at.date() if last and (last.from_the_start or floor) else floor
            # Among recent decisions there are few to tell apart by court, so those cases all share their requests.
            groups[None if since else court_of(case), bool(since)].append((case, since))
        for members in groups.values():
            for start in range(0, len(members), CASES_PER_QUERY):
                some, dates = zip(*members[start : start + CASES_PER_QUERY], strict=True)
                self._history(some, min(filter(None, dates), default=None))

    def citing(self, case: CaseRecord, most: int) -> None:
        """List a case's citing decisions, and fetch up to `most` of them, the highest court and the newest first."""
        query = self._citing([case])
        cards = {
            card.id: card
            for courts in ({"court": SUPREME_COURT}, {})
            for card in islice(self._cards(query, courts), LISTED)
        }
        unread = [card for card in cards.values() if not ((held := self._library.case(card.id)) and held.length)]
        for card in unread:
            self._library.add(Source(id=card.id, kind="case", title=card.name, case=card, text="", sha256=""))
        self._library.add_links((card_id, case.id) for card_id in cards)
        for card in sorted(unread, key=lambda card: rank(card.court))[:most]:
            self._client.text(card)

    def _history(self, cases: Sequence[CaseRecord], since: datetime.date | None) -> None:
        started, citing = now(), self._citing(cases)
        courts = {court for case in cases if (court := court_of(case))}
        known = all(map(court_of, cases))
        filters = {"filed_after": str(since - LATE_ARRIVAL)} if since else {}
        if known:
            filters["court"] = " ".join(sorted({each for court in courts for each in courts_that_overrule(court)}))
        terms = OVERRULING_TERMS
        if above := sorted(set(filter(None, map(court_above, courts)))):
            terms = f"({terms} OR ({REVERSAL_TERMS} AND court_id:({' OR '.join(above)})))"
        for card in self._cards(f"{citing} AND {terms}", filters):
            self._client.text(card)
        for case in cases:
            ledger = Ledger(self._library.store, case.id)
            last = ledger.search()
            ledger.save_search(Search(at=started, from_the_start=not since or bool(last and last.from_the_start)))

    def _cards(self, query: str, filters: Mapping[str, str]) -> Iterator[CaseRecord]:
        return map(result_card, self._client.search(query, order_by="dateFiled desc", **filters))

    def _citing(self, cases: Sequence[CaseRecord]) -> str:
        """By CourtListener's ids where the text came from there, and otherwise by the cite as a phrase."""
        ids, phrases = list[str](), list[str]()
        for case in cases:
            source = self._library.source(case.id)
            own = sorted({part.opinion_id for part in source.parts if part.opinion_id}) if source else []
            ids += map(str, own)
            if not own:
                phrases.append('"{}"'.format((leading_cite(case) or case.name).replace('"', "").replace("\\", "")))
        return "({})".format(" OR ".join([*([f"cites:({' OR '.join(ids)})"] if ids else []), *phrases]))
