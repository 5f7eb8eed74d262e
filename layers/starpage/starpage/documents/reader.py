"""The one way in: a file's bytes become a Document."""

import hashlib
import re

from bs4.dammit import UnicodeDammit

from starpage.model.document import Block, Document, Page, PageStart
from starpage.model.errors import UnreadableDocumentError

SUFFIXES = frozenset({".pdf", ".docx", ".md", ".markdown", ".txt", ".text", ".html", ".htm"})


def read_document(data: bytes, filename: str) -> Document:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if not text.strip():
        raise UnreadableDocumentError(f"{filename} is empty.")
    parts = re.split(r"(?m)^## PAGE (\S+)\s*$", text)
    pages, blocks = [], []
    for label, body in zip([None, *parts[1::2]], parts[::2], strict=True):
        if label:
            pages.append(Page(pdf_page=len(pages) + 1, label=label))
        starts = [PageStart(0, len(pages))] if pages else []
        blocks += [Block(text=" ".join(p.split()), pages=starts) for p in re.split(r"\n\s*\n", body) if p.strip()]
    return Document(
        filename=filename, sha256=hashlib.sha256(data).hexdigest(), format="text", pages=pages, blocks=blocks
    )
