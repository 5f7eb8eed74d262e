"""A PDF pasted into Word has a paragraph for each printed line. It is read as the same lines of plain text are."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from typing import NamedTuple

from starpage.documents.conventions import runs_on
from starpage.documents.furniture import is_stamp
from starpage.documents.layout import Placed, placed_blocks
from starpage.documents.page_numbers import ALONE
from starpage.documents.plain_text import pasted_pages, read_pages
from starpage.model.document import Block, PageStart
from starpage.model.record import Span


class Stretch(NamedTuple):
    """`span` of a block's text is the text of `paragraph`, one of Word's own, from `offset` on."""

    span: Span
    paragraph: Block
    offset: int


def rejoined(blocks: list[Block], blanks: Counter[int]) -> Iterator[tuple[Block, list[Stretch]]]:
    """The blocks as they are, unless sentences run on across many of them.

    `blanks` counts the empty paragraphs above the block at each index.
    """
    body = [block for block in blocks if not block.footnote]
    wrapped = sum(runs_on(above.text, below.text) for above, below in pairwise(body))
    if wrapped > max(len(body) / 5, 2):
        rows = (row for index, block in enumerate(blocks) for row in [*[Block(text="")] * blanks[index], block])
        yield from _read_as_lines([row for row in rows if not row.footnote])
        blocks = [block for block in blocks if block.footnote]
    yield from ((block, [Stretch(Span(0, len(block.text)), block, 0)]) for block in blocks)


def _read_as_lines(rows: list[Block]) -> Iterator[tuple[Block, list[Stretch]]]:
    sheets, paged = read_pages(pasted_pages([row.text for row in rows]))
    for sheet in sheets:
        if not paged:
            sheet.lines = [line for line in sheet.lines if not _is_furniture(line.text)]
        for above, below in pairwise(sheet.lines):
            below.apart |= (rows[above.row].kind == "block_quote") != (rows[below.row].kind == "block_quote")
        for line in sheet.lines:
            if line.text == rows[line.row].text:
                line.italics, line.calls = [*rows[line.row].italics], [*rows[line.row].calls]
    for block, placed in placed_blocks(sheets, paged=paged):
        pages = groupby(placed, key=lambda pair: rows[pair[0].row].pdf_page_at(0))
        block.pages = [PageStart(next(lines)[1].start, page) for page, lines in pages if page]
        kinds = {rows[line.row].kind for line, _ in placed}
        if kinds in ({"heading"}, {"block_quote"}) and not block.footnote:
            block.kind = kinds.pop()
        yield block, [*_stretches(block, placed, rows)]


def _is_furniture(text: str) -> bool:
    """Where too few pages were pasted to count them. A number with a full stop is the end of a citation."""
    return is_stamp(text) or (bool(ALONE.fullmatch(text)) and not text.endswith("."))


def _stretches(block: Block, placed: Placed, rows: list[Block]) -> Iterator[Stretch]:
    """A line may have lost its number, a footnote's label or call, or a hyphen."""
    for line, (start, end) in placed:
        row, kept = rows[line.row], block.text[start:end]
        offset = row.text.find(kept)
        matches = (
            [(0, offset, len(kept))] if offset >= 0 else SequenceMatcher(None, kept, row.text).get_matching_blocks()
        )
        yield from (Stretch(Span(start + at, start + at + size), row, offset) for at, offset, size in matches if size)
