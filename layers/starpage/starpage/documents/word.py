"""Reads a Word file as it would stand with its tracked changes accepted."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from lxml.etree import _Element as Element

from starpage.documents.characters import WORDPERFECT_FONT, WORDPERFECT_SYMBOLS
from starpage.documents.conventions import CITATION, ends_sentence, is_prose
from starpage.documents.draft import Draft
from starpage.documents.outline import arrange
from starpage.documents.page_numbers import to_roman
from starpage.documents.paragraphs import looks_like_heading
from starpage.documents.word_lines import Stretch, rejoined
from starpage.documents.word_package import Parts, Styles, attribute, children, is_on, open_parts
from starpage.documents.word_pages import Pager
from starpage.model.document import Block, BlockKind, Page
from starpage.model.record import Span

# A text box is stored twice, the second time for older versions of Word.
_NOT_TEXT = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "tblPr", "tcPr", "trPr"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# A stretch that reading leaves at the same length, so that offsets in it carry over; or any other one character.
_STRETCH = re.compile(r"[!-~‘’“”§¶–—]{1,200}(?:[ \xa0][!-~‘’“”§¶–—]+){0,30}|.", re.DOTALL)
_HALF_INCH = 720


class TextPiece(NamedTuple):
    """`span` of a block's text is the text of `element`, a `w:t` in a run, from `offset` on."""

    span: Span
    element: Element
    offset: int


def read_word(data: bytes) -> tuple[list[Page], list[Block]]:
    reading = _Reading(open_parts(data))
    return reading.pager.pages, [block for block, _ in rejoined(reading.blocks, reading.blanks)]


def text_pieces(parts: Parts) -> list[list[TextPiece]]:
    """Where the text of each of the Document's blocks is in the file. A table's rebuilt entries have no pieces."""
    reading = _Reading(parts)
    joined = [*rejoined(reading.blocks, reading.blanks)]
    pieces = {
        id(block): [piece for each in stretches for piece in _within(each, reading.pieces[id(each.paragraph)])]
        for block, stretches in joined
    }
    return [pieces.get(id(block), []) for block in arrange([block for block, _ in joined])]


def _within(stretch: Stretch, pieces: list[TextPiece]) -> Iterator[TextPiece]:
    """The parts of a paragraph's pieces that a stretch holds, at their places in the stretch's block."""
    shift = stretch.span.start - stretch.offset
    for span, element, offset in pieces:
        start, end = max(span.start + shift, stretch.span.start), min(span.end + shift, stretch.span.end)
        if start < end:
            yield TextPiece(Span(start, end), element, offset + start - span.start - shift)


@dataclass
class _Paragraph:
    footnote: str | None = None
    pdf_page: int | None = None
    """For a note, the page of its call."""
    draft: Draft = field(default_factory=Draft)
    pieces: list[TextPiece] = field(default_factory=list)
    boxes: list[Element] = field(default_factory=list)
    spacing: float = 1
    bold: bool = True


class _Reading:
    def __init__(self, parts: Parts) -> None:
        self.pager = Pager(parts.document)
        self.blocks: list[Block] = []
        self.blanks: Counter[int] = Counter()
        self.pieces: dict[int, list[TextPiece]] = {}
        self._styles = Styles(parts.styles)
        self._notes = {
            (kind, attribute(note, "id")): note
            for kind, part in (("footnoteReference", parts.footnotes), ("endnoteReference", parts.endnotes))
            for note in (() if part is None else part)
        }
        self._labels = {"footnoteReference": map(str, count(1)), "endnoteReference": map(to_roman, count(1))}
        self._called: list[tuple[Element, str, int]] = []
        # For each open field, whether we are still in its instructions, which are not printed.
        self._fields: list[bool] = []
        self._story(parts.document)
        self.pager.end_section(parts.document.find("{*}body/{*}sectPr"))
        for note, label, pdf_page in self._called:
            self._story(note, label, pdf_page)

    def _story(self, container: Element, footnote: str | None = None, pdf_page: int | None = None) -> None:
        paragraph = _Paragraph(footnote, pdf_page)
        settings: dict[str, Element] = {}
        for element in _descendants(container, "p"):
            settings = self._styles.properties(element, "p")
            paragraph.spacing = min(max(_measure(settings.get("spacing"), "line") / 240, 1), 3)
            if is_on(settings.get("pageBreakBefore")):
                self.pager.turn()
            for run in _descendants(element, "r"):
                self._run(run, paragraph)
            # With its mark deleted, a paragraph runs on into the next.
            if "rPr" not in settings or settings["rPr"].find("{*}del") is None:
                self._finish(paragraph, settings)
                paragraph = _Paragraph(footnote, pdf_page)
        self._finish(paragraph, {})

    def _finish(self, paragraph: _Paragraph, settings: dict[str, Element]) -> None:
        # A field that was never closed must not hide the rest of the brief.
        self._fields.clear()
        if paragraph.draft.length:
            block = paragraph.draft.block(_kind(paragraph, settings), paragraph.footnote)
            self.blocks.append(block)
            self.pieces[id(block)] = paragraph.pieces
        elif not paragraph.footnote:
            self.blanks[len(self.blocks)] += 1
        self.pager.end_paragraph(paragraph.spacing)
        for box in paragraph.boxes:
            self._story(box, paragraph.footnote, paragraph.pdf_page)
        if (section := settings.get("sectPr")) is not None:
            self.pager.end_section(section)

    def _run(self, run: Element, paragraph: _Paragraph) -> None:
        settings = self._styles.properties(run, "r")
        hidden = is_on(settings.get("vanish"))
        for name, child in children(run):
            if name == "fldChar":
                self._mark_field(attribute(child, "fldCharType"))
            elif hidden or any(self._fields) or name == "rPr":
                continue
            elif name == "t":
                self._text(child, paragraph, settings)
            elif name == "lastRenderedPageBreak" or (name == "br" and attribute(child, "type") == "page"):
                paragraph.draft.add(" " * (name == "br"))
                if not paragraph.footnote:
                    self.pager.turn()
            elif name in _CHARACTERS or name == "sym":
                paragraph.draft.add(_CHARACTERS.get(name) or _symbol(child), pdf_page=self._page(paragraph))
            elif name in self._labels:
                hidden = self._call(name, child, paragraph)
            else:
                paragraph.boxes += _descendants(child, "txbxContent")

    def _mark_field(self, mark: str | None) -> None:
        if mark == "begin":
            self._fields.append(True)
        elif self._fields:
            self._fields[-1:] = [False] if mark == "separate" else []

    def _text(self, element: Element, paragraph: _Paragraph, settings: dict[str, Element]) -> None:
        # Underlining does the work of italics in many briefs.
        italic = is_on(settings.get("i")) or is_on(settings.get("u"))
        text = element.text or ""
        paragraph.bold &= is_on(settings.get("b")) or not text.strip()
        for stretch in _STRETCH.finditer(text):
            if not paragraph.footnote:
                self.pager.fill(len(stretch[0]), paragraph.spacing)
            span = paragraph.draft.add(stretch[0], italic, self._page(paragraph))
            if span.start < span.end:
                paragraph.pieces.append(TextPiece(span, element, stretch.start()))

    def _call(self, kind: str, reference: Element, paragraph: _Paragraph) -> bool:
        """Returns whether the rest of the run is the note's own mark, such as a star."""
        custom = attribute(reference, "customMarkFollows") in ("1", "true")
        mark = "".join(sibling.text or _symbol(sibling) for sibling in reference.itersiblings("{*}t", "{*}sym"))
        label = (mark.replace("\uf02a", "*").strip() or "*") if custom else next(self._labels[kind])
        paragraph.draft.call(label)
        if (note := self._notes.pop((kind, attribute(reference, "id")), None)) is not None:
            self._called.append((note, label, self._page(paragraph)))
        return custom

    def _page(self, paragraph: _Paragraph) -> int:
        return paragraph.pdf_page or self.pager.page


def _descendants(element: Element, wanted: str) -> Iterator[Element]:
    """The outermost elements of one name, through tables, links, insertions and content controls."""
    for name, child in children(element):
        if name == wanted:
            yield child
        elif name not in _NOT_TEXT:
            yield from _descendants(child, wanted)


def _symbol(element: Element) -> str:
    code = attribute(element, "char") or ""
    if not re.fullmatch(r"[0-9A-CEFa-cef][0-9A-Fa-f]{3}", code):
        return ""
    if WORDPERFECT_FONT.search(attribute(element, "font") or ""):
        return chr(int(code, 16) % 256).translate(WORDPERFECT_SYMBOLS)
    return chr(int(code, 16))


def _measure(setting: Element | None, *names: str) -> int:
    """In twentieths of a point."""
    values = (attribute(setting, name) or "" for name in names)
    return next((int(value) for value in values if value.isdecimal() and len(value) < 7), 0)


def _kind(paragraph: _Paragraph, settings: dict[str, Element]) -> BlockKind:
    text = paragraph.draft.text
    style = (attribute(settings.get("name")) or "").lower()
    is_short = len(text) < 400
    if is_short and (
        style.startswith(("heading", "title")) or attribute(settings.get("outlineLvl")) not in (None, "9")
    ):
        return "heading"
    is_display = paragraph.bold and is_short and not CITATION.search(text)
    if is_display or (looks_like_heading(text) and not (is_prose(text) and ends_sentence(text))):
        return "heading"
    indent = settings.get("ind")
    left, right = _measure(indent, "left", "start"), _measure(indent, "right", "end")
    set_in = left >= _HALF_INCH / 2 and "numPr" not in settings and not _measure(indent, "hanging")
    if "quot" in style or style == "block text" or (set_in and (right > 0 or (left >= _HALF_INCH and is_prose(text)))):
        return "block_quote"
    return "paragraph"
