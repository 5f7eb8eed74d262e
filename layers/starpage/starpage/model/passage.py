"""The place in a source that a citation points to."""

from typing import Literal

from starpage.model.record import Record, Span
from starpage.model.source import PartKind


class Passage(Record):
    text: str
    """100 to 300 words around the match."""
    page: str | None = None
    match_tier: Literal[1, 2, 3, 4]
    """1 the quotation, 2 the parenthetical, 3 the proposition on the pin pages, 4 the whole opinion."""
    opinion_type: PartKind | None = None
    span: Span
    """Of `text` in the source."""
    highlights: list[Span] = []
    """The matched words, as offsets in the source."""


class Checked(Record):
    """What code proved of a citation beyond its identity; `unchecked` is never a pass."""

    quotation: Literal["verified", "wrong", "unchecked", "none"] = "none"
    pin: Literal["verified", "in_range", "wrong", "unchecked", "none"] = "none"
    """`verified`: the quoted words are on that page. `in_range`: the page or subsection exists."""
