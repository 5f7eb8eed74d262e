"""A brief as read: blocks of text in reading order, tied to the pages they are printed on."""

from typing import Literal, NamedTuple

from pydantic import Field

from starpage.model.record import Record, Span

Format = Literal["pdf", "docx", "markdown", "text"]
BlockKind = Literal["paragraph", "heading", "block_quote", "footnote"]
Zone = Literal["argument", "cover", "contents", "authorities", "certificate"]


class PageStart(NamedTuple):
    offset: int
    pdf_page: int


class FootnoteCall(NamedTuple):
    offset: int
    label: str


class Page(Record):
    pdf_page: int
    """Position in the file, from 1."""
    label: str | None = None
    """The printed number."""
    unread: bool = False
    ocr: bool = False
    """The text was recognised from an image, so its wording is uncertain."""


class Block(Record):
    """One paragraph on one line: wraps and page breaks rejoined, footnote calls taken out."""

    kind: BlockKind = "paragraph"
    text: str
    zone: Zone = "argument"
    section: str | None = None
    """The nearest heading above."""
    footnote: str | None = None
    """The label of the footnote that this block is part of, whatever its kind."""
    pages: list[PageStart] = Field(default_factory=list)
    """Where each page begins in `text`; the first offset is 0."""
    calls: list[FootnoteCall] = Field(default_factory=list)
    italics: list[Span] = Field(default_factory=list)

    def pdf_page_at(self, offset: int) -> int | None:
        return next((start.pdf_page for start in reversed(self.pages) if start.offset <= offset), None)


class Document(Record):
    filename: str
    sha256: str
    format: Format
    pages: list[Page] = []
    pages_approximate: bool = False
    blocks: list[Block]
    """In reading order; a footnote's blocks follow the block that calls it."""
