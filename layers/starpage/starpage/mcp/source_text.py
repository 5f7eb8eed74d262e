"""A source laid out for an assistant, in pieces that each lie on one page of one opinion."""

import re
from collections.abc import Iterator
from itertools import pairwise

from starpage.mcp.results import Result
from starpage.model.citation import Cite
from starpage.model.record import Span
from starpage.model.source import PartKind, Source
from starpage.verify.pins import pages_of

# Up to the last paragraph break within reach, or failing that the last space.
_PIECE = re.compile(r".{1,4000}\Z|.{1,4000}\n\n|.{1,4000}\s|.{4000}", re.DOTALL)


class Opinion(Result):
    kind: PartKind
    author: str | None = None
    pages: str | None = None


class Piece(Result):
    page: str | None = None
    """Absent where the text has no page marks for this reporter; a range where some are missing."""
    opinion: PartKind | None = None
    footnote: str | None = None
    words: str


def opinions(source: Source, cite: Cite | None) -> list[Opinion]:
    found = []
    for part in source.parts:
        # Footnotes follow the body, and go back to earlier pages.
        end = min((note.start for note in source.footnotes if part.start < note.start < part.end), default=part.end)
        pages = pages_of(Span(part.start, end), source.pagination(cite))
        found.append(Opinion(kind=part.kind, author=part.author, pages=pages))
    return found


def pieces(source: Source, spans: list[Span], cite: Cite | None) -> Iterator[Piece]:
    pagination = source.pagination(cite)
    edges = {mark.offset for mark in pagination.marks} if pagination else set()
    edges |= {edge for part in source.parts for edge in (part.start, part.end)}
    edges |= {edge for note in source.footnotes for edge in (note.start, note.end)}
    for span in dict.fromkeys(spans):
        for start, end in pairwise(sorted({*span, *(edge for edge in edges if span.start < edge < span.end)})):
            part, note = source.part_at(start), source.footnote_at(start)
            pages = pagination.pages_at(start) if pagination else range(0)
            page = "-".join(map(str, sorted({pages[0], pages[-1]}))) if pages else None
            for words in filter(None, map(str.strip, _PIECE.findall(source.text[start:end]))):
                yield Piece(page=page, opinion=part and part.kind, footnote=note and note.label, words=words)


def subsection_at(source: Source, highlights: list[Span]) -> str | None:
    """The narrowest that holds all the words."""
    start, end = highlights[0].start, highlights[-1].end
    around = (each for each in source.subsections if each.start <= start and end <= each.end)
    return min(((each.end - each.start, each.label) for each in around), default=(0, None))[1]
