"""Whose words they are: the court's, a separate opinion's, or the reporter's."""

from starpage.model.source import PartKind, Source

SEPARATE: dict[PartKind, str] = {
    "dissent": "dissenting",
    "concurrence": "concurring",
    "mixed": "concurring in part and dissenting in part",
}
EDITORIAL: frozenset[PartKind] = frozenset({"syllabus", "headmatter"})


def distance_from_court(source: Source, offset: int) -> int:
    """0 in the court's own opinion, 1 in a separate opinion, 2 in the reporter's matter."""
    part = source.part_at(offset)
    return 0 if not part else 1 if part.kind in SEPARATE else 2 if part.kind in EDITORIAL else 0
