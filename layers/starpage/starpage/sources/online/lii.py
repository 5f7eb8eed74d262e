"""Cornell's Legal Information Institute: the current federal rules, Constitution and U.S. Code.

Its page layout is not published, so only the page's heading and the order of its paragraphs are relied on.
"""

import datetime
import re
from itertools import takewhile
from typing import NamedTuple

from starpage.model.citation import Reference
from starpage.model.source import Source
from starpage.sources.library import Library
from starpage.sources.markup import paragraphs
from starpage.sources.online.govinfo import names_section
from starpage.sources.online.settings import OnlineSettings
from starpage.sources.online.web import Service
from starpage.sources.provisions import provision_source

RULE_SETS = {
    "Fed. R. Civ. P.": "frcp",
    "Fed. R. Crim. P.": "frcrmp",
    "Fed. R. App. P.": "frap",
    "Fed. R. Evid.": "fre",
    "Fed. R. Bankr. P.": "frbp",
    "Sup. Ct. R.": "supct",
}
BILL_OF_RIGHTS = {
    "I": "first",
    "II": "second",
    "III": "third",
    "IV": "fourth",
    "V": "fifth",
    "VI": "sixth",
    "VII": "seventh",
    "VIII": "eighth",
    "IX": "ninth",
    "X": "tenth",
}
RULE = re.compile(r"\d+(?:\.\d+)?")
CONSTITUTION = re.compile(r"(art|amend)\. ([IVX]+)")
HEADING = re.compile(r"<h1\b[^>]{0,200}\bid=[\"']page[-_]title[\"'][^>]{0,200}>", re.IGNORECASE)
NAVIGATION = re.compile(r"U\.S\. Code|Notes|Authorities \(CFR\)|(?:prev|next|[| ])+|Primary tabs")
# The source credit, the notes, or the links to the neighbouring pages.
END_OF_TEXT = re.compile(
    r"\((?:As amended|Added|Pub\. ?L\.|R\.S\. §|[A-Z][a-z]{2,4}\.? \d{1,2}, \d{4})"
    r"|(?:Historical and Revision |Editorial |Statutory |(?:Advisory )?Committee )Notes?\b"
    r"|Notes(?:$| of Advisory)|‹|.{0,60}Toolbox$"
)


class Page(NamedTuple):
    path: str
    heading: str
    """A pattern that the page's heading must hold, lest a redirect pass off another page as this one."""


class Lii:
    name = "Cornell LII"

    def __init__(self, library: Library, settings: OnlineSettings) -> None:
        self.service = Service(self.name, settings.lii_url, library, settings, at_once=1)

    def covers(self, reference: Reference) -> bool:
        return _page(reference) is not None

    def provision(self, reference: Reference, on: datetime.date) -> Source | None:
        page = _page(reference)
        return self.service.answers.text(page.path, lambda: self._fetch(reference, page)) if page else None

    def _fetch(self, reference: Reference, page: Page) -> Source | None:
        reply = self.service.get(page.path)
        if reply is None:
            return None
        html = reply.text
        start = HEADING.search(html)
        heading, *rest = (paragraphs(html[start.start() :].partition("</main>")[0]) if start else []) or [""]
        body = _text_of(reference, rest)
        if not (body and re.search(page.heading, heading, re.IGNORECASE)):
            raise self.service.unreadable()
        title = re.split(r"\. | - ", heading.replace("U.S. ", ""), maxsplit=1)[1:]
        today = datetime.date.today()
        return provision_source(reference.kind, str(reference.authority), "".join(title), body, today, str(reply.url))


def _text_of(reference: Reference, page: list[str]) -> list[str]:
    # The first ten amendments open with the Institute's own summary, which must not pass for their words.
    label = str(reference.section).replace("amend.", "Amendment")
    start = page.index(label) + 1 if label in page and reference.kind == "constitution" else 0
    while start < len(page) and NAVIGATION.fullmatch(page[start]):
        start += 1
    return list(takewhile(lambda paragraph: not END_OF_TEXT.match(paragraph), page[start:]))


def _page(reference: Reference) -> Page | None:
    section = reference.section or ""
    if names_section(reference, "U.S.C."):
        return Page(f"uscode/text/{reference.title}/{section}", rf"§\s*{section.replace('-', '[-–]')}\b")
    if reference.authority != f"{reference.code} {section}":
        return None
    if reference.code in RULE_SETS and RULE.fullmatch(section):
        return Page(f"rules/{RULE_SETS[reference.code]}/rule_{section}", rf"^Rule {re.escape(section)}(?!\.?\d)")
    if reference.authority == "U.S. Const. pmbl.":
        return Page("constitution/preamble", "Preamble")
    if reference.code != "U.S. Const." or not (match := CONSTITUTION.fullmatch(section)):
        return None
    division, numeral = match.groups()
    if division == "art":
        return Page(f"constitution/article{numeral.lower()}", rf"Article {numeral}\b")
    if numeral in BILL_OF_RIGHTS:
        return Page(f"constitution/{BILL_OF_RIGHTS[numeral]}_amendment", "Amendment")
    return Page(f"constitution/amendment{numeral.lower()}", "Amendment")
