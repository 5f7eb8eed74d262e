"""The Federal Register since 1994, with its page breaks."""

import datetime
import hashlib
import html
import re
from typing import Any

from starpage.model.citation import Cite, Reference
from starpage.model.source import PageMark, Pagination, Source
from starpage.sources.library import Library
from starpage.sources.online.settings import OnlineSettings
from starpage.sources.online.web import Service

FIRST_VOLUME = 59
FIELDS = ("title", "start_page", "publication_date", "html_url", "raw_text_url")
PAGE_BREAK = re.compile(r"\[\[Page (\d+)\]\]")
TAG = re.compile(r"<[^<>]{0,500}>")
FOOTNOTE_CALL = re.compile(r" ?\\\d{1,4}\\")
RULE_LINE = re.compile(r"^-{10,}$", re.MULTILINE)
# A paragraph opens after a blank line or with an indent of four spaces.
PARAGRAPH_BREAK = re.compile(r"\n(?:\n+|(?= {4}\S))")


class FederalRegister:
    name = "the Federal Register"

    def __init__(self, library: Library, settings: OnlineSettings) -> None:
        self.service = Service("The Federal Register", settings.federal_register_url, library, settings)

    def covers(self, reference: Reference) -> bool:
        cite = _cite(reference)
        return cite is not None and int(cite.volume) >= FIRST_VOLUME

    def provision(self, reference: Reference, on: datetime.date) -> Source | None:
        cite = _cite(reference)
        return (
            self.service.answers.text(str(cite), lambda: self._fetch(cite, str(reference.authority))) if cite else None
        )

    def _fetch(self, cite: Cite, authority: str) -> Source | None:
        reply = self.service.get(f"documents/{cite.volume}%20FR%20{cite.page}.json", {"fields[]": FIELDS})
        found: list[dict[str, Any]] = self.service.json(reply).get("results") or []
        # Every document that touches the page is offered. Several may start on it, and any may be the one meant.
        documents = [document for document in found if str(document["start_page"]) == cite.page] or found
        if not documents:
            return None
        text, marks = "", []
        for document in documents:
            text += "\n\n" if text else ""
            first, *later = PAGE_BREAK.split(self._plain_text(document))
            for page, words in zip([document["start_page"], *later[::2]], [first, *later[1::2]], strict=True):
                marks.append(PageMark(len(text), int(page)))
                text += _reflowed(words) + " "
            text = text.rstrip()
        return Source(
            id=f"fr:{cite.volume}-{cite.page}",
            kind="regulation",
            title=f"{authority}, {documents[0]['title']}",
            authority=authority,
            url=documents[0]["html_url"],
            text=text,
            sha256=hashlib.sha256(text.encode()).hexdigest(),
            paginations=[Pagination(cite=cite, marks=marks)],
        )

    def _plain_text(self, document: dict[str, Any]) -> str:
        reply = self.service.get(self.service.base.join(document["raw_text_url"]).path)
        if reply is None or "[Federal Register" not in reply.text:
            raise self.service.unreadable()
        return html.unescape(TAG.sub("", reply.text.partition("<pre>")[2] or reply.text))


def _cite(reference: Reference) -> Cite | None:
    return next((cite for cite in reference.cites if cite.reporter == "Fed. Reg." and cite.volume.isdecimal()), None)


def _reflowed(page: str) -> str:
    """Typewriter text as paragraphs, with ``quotes'' and -- as print has them."""
    page = FOOTNOTE_CALL.sub("", RULE_LINE.sub("", page)).replace("``", "“").replace("''", "”").replace("--", "—")
    lines = (" ".join(paragraph.replace("-\n", "-").split()) for paragraph in PARAGRAPH_BREAK.split(page))
    return "\n\n".join(filter(None, lines))
