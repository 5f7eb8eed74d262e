"""A file that a user supplies for one authority: text, Markdown, HTML, PDF or DOCX."""

import hashlib
import re
from itertools import takewhile
from pathlib import PurePath

from bs4.dammit import UnicodeDammit

from starpage.documents.reader import read_document
from starpage.model.citation import Reference
from starpage.model.document import Block
from starpage.model.errors import UnreadableDocumentError
from starpage.model.source import SUPPLIED, Source
from starpage.sources.anchors import PAGE, Role, anchor, bare
from starpage.sources.captions import caption_citations, caption_lines, caption_record
from starpage.sources.markup import Note, Paragraph, Writing, clean, read_markup
from starpage.sources.opinions import assemble, divide
from starpage.sources.plain_text import mark_star_pages
from starpage.sources.printouts import tidy_printout
from starpage.sources.provisions import provision_source

CITING_CASES = re.compile(r"(?i)[#\s]*citing cases(?: \(.{0,40}\))?:?")
# Markdown would take the stars of "pro*101vides ... de*102cides" for emphasis.
STAR_IN_WORD = re.compile(rb"(?<=[A-Za-z-])\*(?=\d)")


class UnidentifiedSourceError(UnreadableDocumentError):
    """A file can be read, but does not say which authority it is."""


def read_source_file(data: bytes, filename: str) -> Source:
    source_id = SUPPLIED + hashlib.sha256(data).hexdigest()
    writing, ocr = _read(data, filename)
    tidy_printout(writing)
    texts = [bare(paragraph.marked) for paragraph in writing.body]
    lines = caption_lines(texts)
    cited = caption_citations(lines)
    if cited and cited[0][1].kind != "case":
        index, reference = cited[0]
        notes = [bare(paragraph.marked) for note in writing.notes for paragraph in note.paragraphs]
        return _provision(reference, [*texts[index:], *notes]).model_copy(update={"id": source_id, "ocr": ocr})
    cases = [reference for _, reference in cited if reference.kind == "case"]
    record = caption_record(source_id, lines, cases, filename)
    if record is None:
        raise UnidentifiedSourceError(
            f"{filename} does not say which authority it is. Put the citation in its first line."
        )
    for paragraph in writing.body[: max((index + 1 for index, _ in cited), default=0)]:
        paragraph.style = "caption"
    return assemble(record, divide(writing, "unknown"), ocr)


def _provision(reference: Reference, paragraphs: list[str]) -> Source:
    authority = reference.authority or ""
    caption, *rest = paragraphs
    # The caption stays only if it says more than the citation; otherwise a short line under it is the heading.
    if len(caption) > len(authority) + 8:
        return provision_source(reference.kind, authority, "", paragraphs, None)
    is_headed = len(rest) > 1 and len(rest[0]) < 150 and rest[0][:1].isupper() and reference.kind != "constitution"
    return provision_source(reference.kind, authority, rest[0] if is_headed else "", rest or paragraphs, None)


def _read(data: bytes, filename: str) -> tuple[Writing, bool]:
    suffix = PurePath(filename).suffix.lower()
    if suffix in (".html", ".htm"):
        # A saved opinion's markup knows its own page marks and notes, which a brief's reader would drop.
        writing = read_markup(UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "")
        writing.body = list(takewhile(lambda each: not CITING_CASES.fullmatch(bare(each.marked)), writing.body))
        if not any(PAGE.search(paragraph.marked) for paragraph in writing.body):
            for paragraph in writing.body:
                paragraph.marked = mark_star_pages(paragraph.marked)
        if not writing.body:
            raise UnreadableDocumentError(f"Cannot read {filename}: it is empty.")
        return writing, False
    document = read_document(STAR_IN_WORD.sub(rb"\\*", data) if suffix in (".md", ".markdown") else data, filename)
    if not document.blocks:
        raise UnreadableDocumentError(f"Cannot read {filename}: it has no text. Run OCR on it first.")
    writing = Writing()
    for block in takewhile(lambda block: not CITING_CASES.fullmatch(block.text), document.blocks):
        if block.footnote is None:
            writing.body.append(_paragraph(block))
            continue
        if not writing.notes or writing.notes[-1].label != block.footnote:
            writing.notes.append(Note(block.footnote))
        writing.notes[-1].paragraphs.append(_paragraph(block))
    return writing, any(page.ocr for page in document.pages)


def _paragraph(block: Block) -> Paragraph:
    marked = block.text
    for offset, label in reversed(block.calls):
        marked = marked[:offset] + anchor(Role.CALL, label) + marked[offset:]
    return Paragraph(clean(mark_star_pages(marked)), "quotation" if block.kind == "block_quote" else "text")
