"""Which cases an import wants."""

from collections.abc import Iterable
from typing import NamedTuple

from starpage.citations.reporters import find_reporter
from starpage.model.source import CaseRecord


class Selection(NamedTuple):
    """An empty set admits everything."""

    courts: frozenset[str] = frozenset()
    reporters: frozenset[str] = frozenset()

    @classmethod
    def of(cls, courts: Iterable[str], reporters: Iterable[str]) -> "Selection":
        """From what a user typed: "CA9", "F3d"."""
        spelled = (known.name if (known := find_reporter(reporter, "1")) else reporter for reporter in reporters)
        return cls(frozenset(court.strip().lower() for court in courts), frozenset(spelled))

    def admits(self, case: CaseRecord) -> bool:
        in_reporter = not self.reporters or any(cite.reporter in self.reporters for cite in case.cites)
        return in_reporter and (not self.courts or case.court in self.courts)
