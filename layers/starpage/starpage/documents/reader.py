"""The one way in: a file's bytes become a Document."""

import hashlib
import re
from pathlib import PurePath

from starpage.documents import limits, plain_text
from starpage.documents.furniture import strip_furniture
from starpage.documents.layout import read_layout
from starpage.documents.outline import arrange
from starpage.model.document import Block, Document, Format, Page
from starpage.model.errors import LimitError, UnreadableDocumentError

SUFFIXES = frozenset({".pdf", ".docx", ".md", ".markdown", ".txt", ".text", ".html", ".htm"})

_SAVE_AS = "which Starpage does not read. Open it in Word or LibreOffice and save it as .docx or PDF."
_IMAGE = "it is an image. Convert it to a PDF with recognised text (OCR), in Acrobat or with `ocrmypdf`."
_UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": f"it is an old Word file (.doc) or is encrypted with a password, {_SAVE_AS}",
    b"{\\rtf": f"it is an RTF file, {_SAVE_AS}",
    b"\xffWPC": f"it is a WordPerfect file, {_SAVE_AS}",
    **dict.fromkeys([b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"GIF87a", b"GIF89a"], _IMAGE),
}
# Text copied from a chat assistant is Markdown whatever it is saved as: *Fable v. Story*, *Id.*
_EMPHASISED = re.compile(r"([*_])(?:[A-Z][^*_\n]{0,120} v\. [^*_\n]{0,120}[\w.,]\1(?!\d)|[Ii]d\.?\1)")


def read_document(data: bytes, filename: str) -> Document:
    """The content decides how a file is read. The name only helps to tell Markdown and HTML from plain text."""
    try:
        limits.enforce(len(data), limits.MAX_BYTES, "bytes")
        file_format, (pages, blocks) = _read(data, PurePath(filename).suffix.lower())
        if not blocks and not (file_format == "pdf" and any(page.unread for page in pages)):
            raise UnreadableDocumentError("it is empty.")
    except (UnreadableDocumentError, LimitError) as error:
        raise type(error)(f"Cannot read {filename}: {error}") from error
    return Document(
        filename=filename,
        sha256=hashlib.sha256(data).hexdigest(),
        format=file_format,
        pages=pages,
        pages_approximate=file_format == "docx",
        blocks=arrange(blocks),
    )


def _read(data: bytes, suffix: str) -> tuple[Format, tuple[list[Page], list[Block]]]:
    # Each format's library is slow to import, so only the one that is needed is.
    if not data:
        raise UnreadableDocumentError("it is empty.")
    for signature, cause in _UNSUPPORTED.items():
        if data.startswith(signature):
            raise UnreadableDocumentError(cause)
    if data.startswith(b"PK\x03\x04"):
        from starpage.documents.word import read_word

        return "docx", read_word(data)
    if data.lstrip().startswith(b"%PDF-") or suffix == ".pdf":
        from starpage.documents.pdf import read_sheets

        sheets = read_sheets(data)
        strip_furniture(sheets)
        return "pdf", read_layout(sheets)
    if suffix == ".docx":
        raise UnreadableDocumentError("it is not a Word file, or it is damaged. Save it again as .docx.")
    text = _decode(data)
    if suffix in (".md", ".markdown") or _EMPHASISED.search(text):
        from starpage.documents.markdown import read_markdown

        return "markdown", read_markdown(text)
    if suffix in (".html", ".htm") or text.lstrip()[:14].lower().startswith(("<!doctype html", "<html")):
        from starpage.documents.html import read_html

        return "text", ([], read_html(text))
    return "text", _read_text(text)


def _decode(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    limits.enforce(len(data), limits.MAX_TEXT_BYTES, "bytes of text")
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if text.rstrip("\0").count("\0") > len(text) / 1000:
        raise UnreadableDocumentError("it is not PDF, DOCX, Markdown, HTML or text. Save it as one of those.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    limits.enforce(text.count("\n"), limits.MAX_LINES, "lines")
    return text


def _read_text(text: str) -> tuple[list[Page], list[Block]]:
    sheets, paged = plain_text.read_sheets(text)
    pages, blocks = read_layout(sheets, paged=paged)
    if paged:
        return pages, blocks
    for block in blocks:
        block.pages = []
    return [], blocks
