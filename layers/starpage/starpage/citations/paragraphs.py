"""A document's blocks with their sentences, quotations and string cites, and the blocks that each leans on."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from starpage.citations.quotation_marks import quoted_spans
from starpage.citations.sentences import Sentence, StringCite, has_prose, sentences, string_cites
from starpage.model.citation import Citation, Extraction
from starpage.model.document import Block, Document
from starpage.model.record import Span

INSIDE_QUOTATION = "inside_quotation"
"""Flag: the citation is part of a quoted passage, so it is the quoted writer's and not the brief's."""

_REACH = 20
"""Blocks between a block quotation and its citation, footnotes included."""


@dataclass(slots=True)
class Paragraph:
    index: int
    block: Block
    citations: list[Citation]
    quotations: list[Span]
    """Those in its prose."""
    parenthetical: list[Span]
    """Those inside a citation."""
    sentences: list[Sentence]
    scanned: bool

    def sentence_at(self, offset: int) -> int:
        return bisect_right(self.sentences, offset, key=lambda sentence: sentence.start) - 1


class Paragraphs:
    """The document's blocks, each split into sentences only when it is needed."""

    def __init__(self, document: Document, extraction: Extraction) -> None:
        self.blocks = document.blocks
        self.scanned_pages = {page.pdf_page for page in document.pages if page.ocr}
        self.citations: dict[int, list[Citation]] = defaultdict(list)
        self.record_cites: dict[int, list[Span]] = defaultdict(list)
        self.read_so_far: dict[int, Paragraph] = {}
        for citation in extraction.citations:
            self.citations[citation.location.block].append(citation)
        for block, span in extraction.record_cites:
            self.record_cites[block].append(span)
        self.callers: dict[int, tuple[int, int]] = {}
        self.notes: dict[tuple[int, int], int] = {}
        calls: dict[str, tuple[int, int]] = {}
        for index, each in enumerate(self.blocks):
            calls.update((call.label, (index, call.offset)) for call in each.calls)
            if each.footnote and (caller := calls.pop(each.footnote, None)):
                self.callers[index], self.notes[caller] = caller, index

    def worth_reading(self) -> list[int]:
        quoting = (i for i, block in enumerate(self.blocks) if block.kind == "block_quote" or block.calls)
        return sorted({*self.citations, *quoting})

    def read(self, index: int) -> Paragraph:
        if index not in self.read_so_far:
            self.read_so_far[index] = self._read(index)
        return self.read_so_far[index]

    def onward(self, paragraph: Paragraph, step: int) -> Iterator[Paragraph]:
        """The next or previous blocks of the body, or of the same footnote, nearest first."""
        for at in islice(range(paragraph.index + step, len(self.blocks) if step > 0 else -1, step), _REACH):
            if self.blocks[at].footnote == paragraph.block.footnote:
                yield self.read(at)

    def footnote_string(self, paragraph: Paragraph, start: int, end: int) -> tuple[int, StringCite] | None:
        """The first call in a stretch of text whose footnote opens with citations, and those citations."""
        calls = paragraph.block.calls
        first = bisect_left(calls, start, key=lambda call: call.offset)
        for call in calls[first : first + _REACH]:
            note = self.notes.get((paragraph.index, call.offset))
            if call.offset <= end and note and (string := opening_string(self.read(note))):
                return call.offset, string
        return None

    def _read(self, index: int) -> Paragraph:
        block, citations = self.blocks[index], self.citations.get(index, [])
        cited: list[tuple[Span, Citation | None]] = [(span, None) for span in self.record_cites.get(index, [])]
        cited += [(citation.extent, citation) for citation in citations]
        marked = quoted_spans(block.text)
        own = []
        for span, citation in cited:
            if not within(span.start, marked):
                own.append((span, citation))
            elif citation:
                citation.flags.append(INSIDE_QUOTATION)
        strings = string_cites(block.text, own)
        for string in strings:
            string.members = [c for c in string.members if not c or not c.parent] or string.members
        extents = [Span(string.start, string.end) for string in strings]
        quotations = [span for span in marked if not within(span.start, extents)]
        parenthetical = [span for span in marked if within(span.start, extents)]
        scanned = any(page.pdf_page in self.scanned_pages for page in block.pages)
        split = sentences(block.text, strings, quotations)
        return Paragraph(index, block, citations, quotations, parenthetical, split, scanned)


def within(offset: int, spans: list[Span]) -> bool:
    index = bisect_right(spans, offset, key=lambda span: span.start)
    return bool(index) and offset < spans[index - 1].end


def opening_string(paragraph: Paragraph | None) -> StringCite | None:
    if not paragraph or not (strings := paragraph.sentences[0].strings):
        return None
    return None if strings[0].textual or has_prose(paragraph.block.text, 0, strings[0].start) else strings[0]
