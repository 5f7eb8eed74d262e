"""A passage divided at its highlights."""

from collections.abc import Iterable

from starpage.model.record import Span


def runs(text: str, highlights: Iterable[Span], base: int = 0) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it is highlighted. `base` is the offset at which the text begins."""
    pieces, position = [], 0
    for start, end in highlights:
        start, end = max(start - base, position), max(end - base, position)
        pieces += [(text[position:start], False), (text[start:end], True)]
        position = end
    return [(words, marked) for words, marked in [*pieces, (text[position:], False)] if words]
