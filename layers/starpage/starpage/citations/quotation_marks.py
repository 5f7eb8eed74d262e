"""Find the quoted passages of a paragraph by their quotation marks."""

import re

from starpage.model.record import Span

_DOUBLE = re.compile(r"[“”\"]|‘‘|’’(?!’)|``|''(?!')")
_OPENING_SINGLE = re.compile(r"(?:^|[\s(\[—“\"])[‘'](?=\s?[\w\[“\".])")
_CLOSING_SINGLE = re.compile(r"(?<=\S)\s?[’'](?!\w)")
_LONGEST_INNER = 600
"""Characters from a single opening mark to a double one nested in it."""


def quoted_spans(text: str) -> list[Span]:
    """The outermost quotations, without their marks. One that is never closed is left out."""
    spans = []
    start = depth = 0
    for mark in _DOUBLE.finditer(text):
        if not _opens(text, mark, depth):
            if depth == 1 and text[start : mark.start()].strip():
                spans.append(Span(start, mark.start()))
            depth = max(depth - 1, 0)
        elif depth and (_inside_single_marks(text, start, mark.end()) or _closes_twice(text, mark.end())):
            depth += 1
        else:
            start, depth = mark.end(), 1
    return spans


def inner_quotation(quotation: str) -> Span | None:
    """The last passage that a quotation itself quotes, in single marks."""
    opening = [mark.end() for mark in _OPENING_SINGLE.finditer(quotation)]
    closing = [mark.start() for mark in _CLOSING_SINGLE.finditer(quotation, opening[-1])] if opening else []
    # An apostrophe after a plural looks like a closing mark.
    end = next((at for at in closing if quotation[at - 1] != "s"), closing[-1] if closing else None)
    return Span(opening[-1], end) if end else None


def _opens(text: str, mark: re.Match[str], depth: int) -> bool:
    if mark[0] not in ('"', "''"):
        return mark[0] in ("“", "‘‘", "``")
    before, after = text[mark.start() - 1 : mark.start()], text[mark.end() : mark.end() + 1]
    if not depth:
        return not before or before in " ([—–-:/"
    return before in " ([—" and (after.isalnum() or after == "[")


def _inside_single_marks(text: str, start: int, end: int) -> bool:
    start = max(start, end - _LONGEST_INNER)
    opening = list(_OPENING_SINGLE.finditer(text[start:end]))
    return bool(opening) and not _CLOSING_SINGLE.search(text, start + opening[-1].end(), end)


def _closes_twice(text: str, start: int) -> bool:
    """Writers sometimes nest double marks in double marks, which only the two closing marks give away."""
    first = _DOUBLE.search(text, start)
    second = first and _DOUBLE.search(text, first.end())
    return bool(first and second and not _opens(text, first, 1) and not _opens(text, second, 1))
