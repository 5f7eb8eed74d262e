"""Find each authority: in supplied files, then the library, then the outside services."""

import datetime
from collections.abc import Callable, Sequence

from starpage.lookup.cases import CaseSearch
from starpage.lookup.places import CasePlace, Shelves, SuppliedFiles
from starpage.lookup.provisions import ProvisionSearch
from starpage.model.citation import Reference
from starpage.model.lookup import Lookup
from starpage.model.source import Source
from starpage.sources.library import Library


class Finder:
    def __init__(self, library: Library, supplied: Sequence[Source], offline: bool, as_of: datetime.date) -> None:
        self._library = library
        self._supplied = SuppliedFiles(supplied)
        self._as_of = as_of
        self.notices: list[str] = []

    def find_all(self, references: Sequence[Reference], progress: Callable[[], None] | None = None) -> list[Lookup]:
        """One lookup for each reference, in order. `progress` is called as each is done."""
        lookups = []
        places: list[CasePlace] = [self._supplied] if self._supplied.sources else []
        for reference in references:
            if reference.kind == "case":
                search = CaseSearch(reference, self._supplied)
                for place in [*places, Shelves(self._library)]:
                    if not search.settled:
                        search.try_cites(place)
                        search.try_name(place)
                lookups.append(search.result())
            else:
                lookups.append(ProvisionSearch(reference, self._as_of).run(self._supplied, self._library, []))
            if progress:
                progress()
        return lookups
