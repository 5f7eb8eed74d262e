"""Reads printed pages as a person does: past the furniture, around the footnotes, and on over the page."""

from collections.abc import Iterator

from starpage.documents.draft import Draft
from starpage.documents.footnotes import take_footnotes
from starpage.documents.hyphens import Spelling
from starpage.documents.paragraphs import Paragraphs, measure
from starpage.documents.sheet import Line, Sheet
from starpage.model.document import Block, Page
from starpage.model.record import Span

Placed = list[tuple[Line, Span]]
"""Each line of a paragraph, with the part of the paragraph's text that it became."""


def read_layout(sheets: list[Sheet], *, paged: bool = True) -> tuple[list[Page], list[Block]]:
    """The pages, and their blocks with the footnotes last. The sheets' furniture has been stripped already."""
    pages = [
        Page(pdf_page=sheet.pdf_page, label=sheet.label, unread=not (sheet.lines or sheet.plain), ocr=sheet.ocr)
        for sheet in sheets
    ]
    return pages, [block for block, _ in placed_blocks(sheets, paged=paged)]


def placed_blocks(sheets: list[Sheet], *, paged: bool) -> Iterator[tuple[Block, Placed]]:
    paragraphs = Paragraphs(measure(sheets))
    notes = take_footnotes(sheets)
    body = [line for sheet in sheets for line in sheet.lines]
    spelling = Spelling([line.text for lines in [body, *(note.lines for note in notes)] for line in lines])
    for label, lines in [(None, body), *((note.label, note.lines) for note in notes)]:
        for index, paragraph in enumerate(paragraphs.group([line for line in lines if line.text])):
            draft, placed = join_lines(paragraph, spelling)
            # With no foot of the page to end it, a note is taken to be one paragraph long.
            footnote = label if paged or not index else None
            yield draft.block(paragraphs.kind(paragraph, draft.text), footnote), placed


def join_lines(lines: list[Line], spelling: Spelling) -> tuple[Draft, Placed]:
    draft, placed = Draft(), []
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        text, space = spelling.join(line.text, below.text) if below else (line.text, "")
        placed.append((line, draft.add_marked(text + space, line.italics, line.calls, line.pdf_page)))
    return draft, placed
