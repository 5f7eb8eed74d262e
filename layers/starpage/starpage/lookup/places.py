"""The places where authorities are looked for, and the two that need no network."""

import datetime
from collections.abc import Sequence
from typing import Protocol

from starpage.model.citation import Cite, Reference
from starpage.model.source import CaseRecord, Source
from starpage.sources.library import Library
from starpage.verify.names import is_named


class CasePlace(Protocol):
    name: str

    def prepare(self, cites: Sequence[Cite]) -> None:
        """Hear of every cite about to be asked for, so as to ask for them together."""

    def cases_at(self, cite: Cite) -> list[CaseRecord]: ...

    def case_before(self, cite: Cite) -> CaseRecord | None: ...

    def cases_like(self, reference: Reference) -> list[CaseRecord]: ...

    def text(self, case: CaseRecord, court: str | None = None) -> Source | None:
        """`court` is the one that the brief gives, which may save a place the asking."""


class Publisher(Protocol):
    """A service with the text of statutes, regulations, rules or other documents."""

    name: str

    def covers(self, reference: Reference) -> bool: ...

    def provision(self, reference: Reference, on: datetime.date) -> Source | None: ...


class Catalogue(Protocol):
    """A service that can say only whether an authority exists."""

    name: str

    def lists(self, reference: Reference) -> bool: ...

    def address(self, reference: Reference) -> str | None: ...


class SuppliedFiles:
    """The user's own files. They belong to one check and never enter the library."""

    name = "your source files"

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self._cases = [source.case for source in sources if source.case]

    def prepare(self, cites: Sequence[Cite]) -> None:
        pass

    def cases_at(self, cite: Cite) -> list[CaseRecord]:
        return [case for case in self._cases if cite in case.cites]

    def case_before(self, cite: Cite) -> CaseRecord | None:
        # A printout's page marks are too easily misread to prove that a page lies inside it.
        return None

    def cases_like(self, reference: Reference) -> list[CaseRecord]:
        return self._cases

    def text(self, case: CaseRecord, court: str | None = None) -> Source | None:
        """The file of a case found anywhere: one headed only with a cluster id is matched this way."""
        for source in self.sources:
            own = source.case
            if own and (own.id == case.id or (own.cluster_id and own.cluster_id == case.cluster_id)):
                return source
        return None

    def named(self, name: str) -> Source | None:
        """The one file that has this case name and no cite."""
        cases = [case for case in self._cases if not case.cites and is_named(name, case)]
        return self.text(cases[0]) if len(cases) == 1 else None

    def headed(self, reference: Reference) -> Source | None:
        wanted = (reference.authority or reference.url or "").casefold()
        return next((s for s in self.sources if s.authority and s.authority.casefold() == wanted), None)


class Shelves:
    """The library, as one place among the others."""

    name = "the library"

    def __init__(self, library: Library) -> None:
        self._library = library

    def prepare(self, cites: Sequence[Cite]) -> None:
        pass

    def cases_at(self, cite: Cite) -> list[CaseRecord]:
        return self._library.cases_at(cite)

    def case_before(self, cite: Cite) -> CaseRecord | None:
        return self._library.case_before(cite)

    def cases_like(self, reference: Reference) -> list[CaseRecord]:
        return self._library.cases_named(reference.case_name, reference.year) if reference.case_name else []

    def text(self, case: CaseRecord, court: str | None = None) -> Source | None:
        return self._library.source(case.id)
