"""Reads printed pages as a person does: past the furniture, around the footnotes, and on over the page."""

from collections.abc import Iterator

from starpage.documents.draft import Draft
from starpage.documents.footnotes import take_footnotes
from starpage.documents.hyphens import Spelling
from starpage.documents.paragraphs import Paragraphs, measure
from starpage.documents.sheet import Line, Sheet
from starpage.model.document import Block, Page


def read_layout(sheets: list[Sheet]) -> tuple[list[Page], list[Block]]:
    """The pages, and their blocks with the footnotes last. The sheets' furniture has been stripped already."""
    pages = [
        Page(pdf_page=sheet.pdf_page, label=sheet.label, unread=not (sheet.lines or sheet.plain), ocr=sheet.ocr)
        for sheet in sheets
    ]
    paragraphs = Paragraphs(measure(sheets))
    notes = take_footnotes(sheets)
    body = [line for sheet in sheets for line in sheet.lines]
    spelling = Spelling([line.text for lines in [body, *(note.lines for note in notes)] for line in lines])

    def blocks(lines: list[Line], footnote: str | None = None) -> Iterator[Block]:
        for paragraph in paragraphs.group([line for line in lines if line.text]):
            draft = join_lines(paragraph, spelling)
            yield draft.block(paragraphs.kind(paragraph, draft.text), footnote)

    return pages, [*blocks(body), *(block for note in notes for block in blocks(note.lines, note.label))]


def join_lines(lines: list[Line], spelling: Spelling) -> Draft:
    draft = Draft()
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        text, space = spelling.join(line.text, below.text) if below else (line.text, "")
        draft.add_marked(text + space, line.italics, line.calls, line.pdf_page)
    return draft
