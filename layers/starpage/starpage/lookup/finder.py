"""Find each authority: in supplied files, then the library, then the outside services."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from starpage.lookup.cases import CaseSearch
from starpage.lookup.places import CasePlace, Shelves, SuppliedFiles
from starpage.lookup.provisions import ProvisionSearch
from starpage.lookup.threads import as_done
from starpage.model.citation import Reference
from starpage.model.lookup import WEB, Lookup
from starpage.model.source import Source
from starpage.sources.library import Library
from starpage.sources.online.errors import NEEDS_TOKEN, ServiceError

if TYPE_CHECKING:
    from starpage.lookup.outside import Outside


class Fetched(NamedTuple):
    lookup: Lookup
    source: Source | None


class Finder:
    def __init__(
        self,
        library: Library,
        supplied: Sequence[Source],
        offline: bool,
        as_of: datetime.date,
        fetch_urls: bool = False,
    ) -> None:
        self.notices: list[str] = []
        """What left the machine in the last `find_all`, and what limited it."""
        self._library = library
        self._supplied = SuppliedFiles(supplied)
        self._as_of = as_of
        self._outside: Outside | None = None
        if not offline:
            from starpage.lookup.outside import outside

            self._outside = outside(library)
        self._publishers = self._outside.publishers if self._outside else []
        self._catalogues = self._outside.catalogues(fetch_urls) if self._outside else []
        self._threads = self._outside.settings.concurrency if self._outside else 1

    def find_all(self, references: Sequence[Reference], progress: Callable[[], None] | None = None) -> list[Lookup]:
        """One lookup for each reference, in order. `progress` is called as each is done."""
        services = self._outside.services if self._outside else {}
        sent_before = {name: service.requests for name, service in services.items()}
        lookups: dict[int, Lookup] = {}

        def finish(index: int, lookup: Lookup) -> None:
            lookups[index] = lookup
            if progress:
                progress()

        cases = {i: CaseSearch(each, self._supplied) for i, each in enumerate(references) if self._is_us_case(each)}
        others = {i: partial(self._find_provision, each) for i, each in enumerate(references) if i not in cases}
        # These first, since a quota may keep the cases waiting.
        for index, lookup in as_done(others, self._threads):
            finish(index, lookup)
        self._find_cases(cases, finish)
        found = [lookups[index] for index in range(len(references))]
        self.notices = self._notices([name for name in services if services[name].requests > sent_before[name]], found)
        return found

    def fetch(self, reference: Reference) -> Fetched:
        """One lookup, with the text that it found."""
        (lookup,) = self.find_all([reference])
        source_id = lookup.source.id
        supplied = next((source for source in self._supplied.sources if source.id == source_id), None)
        return Fetched(lookup, supplied or (self._library.source(source_id) if source_id else None))

    def quota_left(self) -> int | None:
        """CourtListener requests left today. None offline, without a token, or if the service will not say."""
        with suppress(ServiceError):
            return self._outside.courtlistener.requests_left() if self._outside else None
        return None

    def _is_us_case(self, reference: Reference) -> bool:
        european = not reference.cites and any(catalogue.lists(reference) for catalogue in self._catalogues)
        return reference.kind == "case" and not european

    def _find_provision(self, reference: Reference) -> Lookup:
        search = ProvisionSearch(reference, self._as_of)
        run = partial(search.run, self._supplied, self._library, self._publishers, self._catalogues)
        return search.safely(run) or search.missing()

    def _find_cases(self, searches: dict[int, CaseSearch], finish: Callable[[int, Lookup], None]) -> None:
        """Place by place, so that each hears at once of all that is still wanted."""
        waiting = dict(searches)
        local: list[CasePlace] = [self._supplied] if self._supplied.sources else []
        local.append(Shelves(self._library))
        for place in [*local, *(self._outside.case_places() if self._outside else [])]:
            threads = 1 if place in local else self._threads
            place.prepare([cite for search in waiting.values() for cite in search.open_cites()])
            # Under a quota, the text of a case known to be there is worth more than a search for one that may not be.
            for step in (CaseSearch.try_cites, CaseSearch.try_name):
                jobs = {i: partial(search.safely, partial(step, search, place)) for i, search in waiting.items()}
                for index, _ in as_done(jobs, threads):
                    if waiting[index].settled:
                        finish(index, waiting.pop(index).result())
        for index, lookup in as_done({i: search.result for i, search in waiting.items()}, self._threads):
            finish(index, lookup)

    def _notices(self, contacted: list[str], lookups: list[Lookup]) -> list[str]:
        attempts = [attempt for lookup in lookups for attempt in lookup.source.tried]
        notices = []
        if contacted:
            notices.append(f"Citations and names, but no sentence of the document, were sent to {_listed(contacted)}.")
        if any(attempt.place == WEB and attempt.outcome != "skipped" for attempt in attempts):
            notices.append("The web addresses in the document were visited.")
        if any(attempt.detail == NEEDS_TOKEN for attempt in attempts):
            notices.append(NEEDS_TOKEN)
        failures = (attempt for attempt in attempts if attempt.outcome == "failed" and attempt.place != WEB)
        return notices + sorted({f"Some lookups in {each.place} failed. {each.detail}" for each in failures})


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
