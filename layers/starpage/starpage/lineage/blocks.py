"""An opinion's paragraphs as a document, so that the brief's citation reader can read it."""

import re
from bisect import bisect_right
from typing import NamedTuple

from starpage.citations.extract import extract
from starpage.citations.paragraphs import Paragraphs
from starpage.model.document import Block, Document, FootnoteCall
from starpage.model.record import Span
from starpage.model.source import Source

_PARAGRAPH = re.compile(r"[^\n]+(?:\n[^\n]+)*")
_BEFORE, _AFTER = 2, 2
"""Paragraphs read around a passage: a block quotation's citation may be in its lead-in or follow its last part."""


class Excerpt(NamedTuple):
    paragraphs: Paragraphs
    starts: list[int]
    """Of each block, in the source."""
    whole: bool

    def block_at(self, offset: int) -> int:
        return max((start, index) for index, start in enumerate(self.starts) if start <= offset)[1]


def read_around(source: Source, span: Span | None) -> Excerpt:
    """The paragraphs near a passage, with their footnotes. With no passage, the whole decision."""
    notes = {note.start: note for note in source.footnotes}
    called = sorted((note.call, note.start) for note in source.footnotes if note.call is not None)
    body: list[Span] = []
    inside: dict[int, list[Span]] = {start: [] for start in notes}
    note = None
    for found in _PARAGRAPH.finditer(source.text):
        note = notes.get(found.start(), note)
        (inside[note.start] if note and found.start() < note.end else body).append(Span(*found.span()))
    home = source.footnote_at(span.start) if span else None
    if span:
        anchor = Span(home.call, home.call) if home and home.call is not None else span
        first, last = (bisect_right(body, offset, key=lambda paragraph: paragraph.start) - 1 for offset in anchor)
        body = body[max(first - _BEFORE, 0) : last + _AFTER + 1]

    blocks: list[Block] = []
    starts: list[int] = []

    def add(paragraph: Span, footnote: int | None, calls: list[FootnoteCall]) -> None:
        # Each opinion numbers its own footnotes, so a footnote's offset serves as its label.
        label = None if footnote is None else str(footnote)
        text = source.text[slice(*paragraph)].replace("\n", " ")
        blocks.append(Block(kind="footnote" if label else "paragraph", text=text, footnote=label, calls=calls))
        starts.append(paragraph.start)

    for paragraph in body:
        here = called[bisect_right(called, (paragraph.start, -1)) : bisect_right(called, (paragraph.end + 1, -1))]
        add(paragraph, None, [FootnoteCall(call - paragraph.start, str(start)) for call, start in here])
        for _, start in here:
            for each in inside.pop(start, []):
                add(each, start, [])
    for start, uncalled in inside.items():
        for each in uncalled if not span or (home and home.start == start) else []:
            add(each, start, [])
    document = Document(filename="", sha256="", format="text", blocks=blocks)
    return Excerpt(Paragraphs(document, extract(document)), starts, whole=span is None)
