"""A PDF pasted into Word has a paragraph for each printed line. This puts its paragraphs back together."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from starpage.documents.conventions import ends_sentence, ends_with_pages, is_title, runs_on
from starpage.documents.draft import Draft
from starpage.documents.furniture import is_stamp
from starpage.documents.hyphens import Spelling
from starpage.documents.page_numbers import ALONE
from starpage.model.document import Block
from starpage.model.record import Span

_FULL_LINE = 0.8
"""The share of the usual width that a line has when it was wrapped, and not ended by the writer."""

Placed = list[tuple[Block, Span]]
"""Each line of a paragraph, with the part of the paragraph's text that it became."""


def rejoined(blocks: list[Block]) -> Iterator[tuple[Block, Placed]]:
    """The blocks as they are, unless sentences run on across many of them."""
    body = [block for block in blocks if not block.footnote]
    wrapped = [len(above.text) for above, below in pairwise(body) if runs_on(above.text, below.text)]
    if len(wrapped) > max(len(body) / 5, 2):
        lines = [line for line in body if not (is_stamp(line.text) or ALONE.fullmatch(line.text))]
        spelling = Spelling([line.text for line in lines])
        yield from (_joined(paragraph, spelling) for paragraph in _paragraphs(lines, median(wrapped)))
        blocks = [block for block in blocks if block.footnote]
    yield from ((block, [(block, Span(0, len(block.text)))]) for block in blocks)


def _paragraphs(lines: list[Block], width: float) -> list[list[Block]]:
    paragraphs = [[line] for line in lines[:1]]
    for above, below in pairwise(lines):
        full = len(above.text) > _FULL_LINE * width and not ends_with_pages(above.text)
        titled = is_title(below.text) or (
            below.kind == "heading" and ends_sentence(above.text) and below.text.isupper()
        )
        if runs_on(above.text, below.text) or (full and not titled):
            paragraphs[-1].append(below)
        else:
            paragraphs.append([below])
    return paragraphs


def _joined(lines: list[Block], spelling: Spelling) -> tuple[Block, Placed]:
    draft, placed = Draft(), []
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        text, space = spelling.join(line.text, below.text) if below else (line.text, "")
        draft.add_marked(text + space, line.italics, line.calls, line.pdf_page_at(0))
        placed.append((line, Span(draft.length - len(text), draft.length)))
    kinds = {line.kind for line in lines}
    return draft.block(kinds.pop() if len(kinds) == 1 else "paragraph"), placed
