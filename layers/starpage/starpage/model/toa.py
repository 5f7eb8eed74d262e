"""A table of authorities, and how a brief's own table differs from its body."""

from typing import Literal, NamedTuple

PASSIM = "passim"


class TableEntry(NamedTuple):
    title: str
    """The full citation, without pins."""
    italics: list[str]
    """The stretches of `title` to set in italics."""
    pages: str
    """As printed: "3, 7" or "passim"."""


class Table(NamedTuple):
    groups: dict[str, list[TableEntry]]
    """By heading, in order."""
    notices: list[str]
    """What to settle before the table is filed."""


DifferenceKind = Literal["cite", "name", "not_listed", "not_cited", "pages", "not_compared"]


class Difference(NamedTuple):
    kind: DifferenceKind
    authority: str
    detail: str
