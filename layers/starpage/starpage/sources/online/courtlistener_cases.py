"""Finding one brief's cases in CourtListener with as few requests as can be."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from starpage.citations.parties import index_words
from starpage.model.citation import Cite, Reference
from starpage.model.source import CaseRecord, Source
from starpage.sources.online import recap
from starpage.sources.online.answers import MISS_LIFE
from starpage.sources.online.cap import page_before
from starpage.sources.online.courtlistener import (
    LOOKUP_SIZE,
    PAGE_SIZE,
    CourtListener,
    Json,
    cluster_card,
    result_card,
)
from starpage.sources.online.errors import NotAskedError, ServiceError

SEARCHED_CITES = 12
"""Cites to a search when there is no token: few enough that their cases fit on a page."""
SEARCHED_WORDS = 8
FIRST_SUPREME_COURT_VOLUME = 5
"""The first four volumes of U.S. Reports also hold Pennsylvania's courts."""
CIRCUIT = re.compile(r"ca(?:\d\d?|dc|fc)")
"""Courts whose ids the service is sure to know. It refuses a filter on any that it does not."""
KEPT_FIELDS = ("docket_id", "headmatter", "syllabus")


class CourtListenerCases:
    name = CourtListener.name

    def __init__(self, client: CourtListener) -> None:
        self._client = client
        self._answers = client.service.answers
        self._failures: dict[Cite, Exception] = {}
        self._courtless: dict[str, CaseRecord] = {}

    def prepare(self, cites: Sequence[Cite]) -> None:
        if self._unknown(cites):
            with self._answers.claim("lookup"):
                self._look_up(self._unknown(cites))
        for cite in cites:
            self._courtless |= {case.id: case for case in self._offered(cite) if not case.court}

    def cases_at(self, cite: Cite) -> list[CaseRecord]:
        if self._unknown([cite]):
            raise self._failures.get(cite) or ServiceError("CourtListener did not get to this cite.")
        return [case for case in self._offered(cite) if cite in case.cites]

    def case_before(self, cite: Cite) -> CaseRecord | None:
        """The service offers the preceding case if its text has "*" and the page's digits anywhere.

        That may be another reporter's page, or the start of a longer number. Only the text shows how far it runs.
        """
        case = next((case for case in self._offered(cite) if page_before(case, cite)), None)
        source = self.text(case) if case else None
        return source.case if source else None

    def cases_like(self, reference: Reference) -> list[CaseRecord]:
        year = reference.date.year if reference.date else reference.year
        query = _name_query(reference)
        if not (year and query):
            raise NotAskedError("A search needs the year of decision.")
        filters = {"filed_after": f"{year}-01-01", "filed_before": f"{year}-12-31"}
        if reference.court:
            filters["court"] = reference.court

        def fetch() -> list[Json]:
            return [_dump(result_card(hit)) for hit in islice(self._client.search(query, **filters), PAGE_SIZE)]

        cases = list(map(CaseRecord.model_validate, self._answers.once(f"{query} {filters}", fetch, MISS_LIFE)))
        if any(case.date == reference.date for case in cases):
            return cases
        return cases + recap.rulings(self._client, query, reference)

    def text(self, case: CaseRecord, court: str | None = None) -> Source | None:
        if case.id.startswith(recap.PREFIX):
            return recap.text(self._client, case)
        cluster = self._answers.recall(f"cluster {case.id}") or {}
        if self._client.signed_in and not case.court:
            # Asking for the text in the brief's court proves that court without a request for the docket.
            if court and CIRCUIT.fullmatch(court) and (source := self._client.text(case, cluster, in_court=court)):
                return source
            case = case.model_copy(update=self._docket(case, cluster))
        return self._client.text(case, cluster)

    def _question(self, cite: Cite) -> str:
        return f"{'lookup' if self._client.signed_in else 'search'} {cite}"

    def _unknown(self, cites: Sequence[Cite]) -> list[Cite]:
        return [cite for cite in dict.fromkeys(cites) if self._answers.recall(self._question(cite)) is None]

    def _offered(self, cite: Cite) -> list[CaseRecord]:
        return list(map(CaseRecord.model_validate, self._answers.recall(self._question(cite)) or []))

    def _look_up(self, cites: list[Cite]) -> None:
        size, ask = (LOOKUP_SIZE, self._by_lookup) if self._client.signed_in else (SEARCHED_CITES, self._by_search)
        for start in range(0, len(cites), size):
            batch = cites[start : start + size]
            try:
                for cite, cases in ask(batch):
                    self._answers.keep(self._question(cite), list(map(_dump, cases)))
            except Exception as error:  # Raised again for each cite of the batch, as that one's failure.
                self._failures |= dict.fromkeys(batch, error)

    def _by_lookup(self, cites: list[Cite]) -> Iterator[tuple[Cite, list[CaseRecord]]]:
        for cite, clusters in self._client.look_up(cites).items():
            # Of duplicate records, the one that others cite is the likeliest to be whole.
            clusters.sort(key=lambda cluster: cluster.get("citation_count") or 0, reverse=True)
            cases = list(map(cluster_card, clusters))
            for case, cluster in zip(cases, clusters, strict=True):
                case.court = "scotus" if any(map(_supreme_court, case.cites)) else None
                self._answers.keep(f"cluster {case.id}", {field: cluster.get(field) for field in KEPT_FIELDS})
            yield cite, cases

    def _by_search(self, cites: list[Cite]) -> Iterator[tuple[Cite, list[CaseRecord]]]:
        """Search is open to all. It gives each case's card, though not its text."""
        cases = list(map(result_card, self._client.search(f"citation:({' OR '.join(map(_phrase, cites))})")))
        for cite in cites:
            yield cite, [case for case in cases if cite in case.cites]

    def _docket(self, case: CaseRecord, cluster: Json) -> Json:
        """A case's court and docket number. One search gets them for nineteen more of the brief's cases."""
        with self._answers.claim("dockets"):
            if self._answers.recall(f"docket {case.id}") is None:
                waiting = {case.id: case, **self._courtless}.values()
                batch = list(islice((c for c in waiting if self._answers.recall(f"docket {c.id}") is None), PAGE_SIZE))
                hits = self._client.search(f"cluster_id:({' OR '.join(str(each.cluster_id) for each in batch)})")
                for hit in map(result_card, islice(hits, PAGE_SIZE)):
                    self._answers.keep(f"docket {hit.id}", {"court": hit.court, "docket_number": hit.docket_number})

        def read_docket() -> Json:
            docket_id = cluster.get("docket_id")
            docket = (docket_id and self._client.record(f"dockets/{docket_id}/", "court_id,docket_number")) or {}
            return {"court": docket.get("court_id"), "docket_number": docket.get("docket_number")}

        return self._answers.once(f"docket {case.id}", read_docket)


def _name_query(reference: Reference) -> str:
    """Any one word may be abbreviated or misspelt, so none is required: the ranking puts the likeliest first."""
    clauses = []
    if words := index_words(reference.case_name or "")[:SEARCHED_WORDS]:
        clauses.append(f"caseName:({' OR '.join(map(_phrase, words))})")
    if reference.docket_number and reference.court:
        clauses.append(f"docketNumber:{_phrase(reference.docket_number)}")
    return " OR ".join(clauses)


def _phrase(term: object) -> str:
    """Quoted, and without what could end the quotation, so that it is never read as query syntax."""
    return '"' + "".join(" " if character in '"“”\\()' else character for character in str(term)) + '"'


def _supreme_court(cite: Cite) -> bool:
    early = cite.volume.isdecimal() and int(cite.volume) < FIRST_SUPREME_COURT_VOLUME
    return cite.reporter in ("S. Ct.", "L. Ed. 2d") or (cite.reporter == "U.S." and not early)


def _dump(case: CaseRecord) -> Json:
    return case.model_dump(mode="json", exclude_defaults=True)
