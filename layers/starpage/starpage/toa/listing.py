"""A brief's own table of authorities, as printed."""

import re
from collections import defaultdict
from typing import NamedTuple

from starpage.citations.extract import extract
from starpage.model.citation import Citation
from starpage.model.document import Document
from starpage.model.toa import PASSIM

_LEADER = " ..... "
_PAGES = re.compile(r"\b(\d{1,4})(?: ?[-–—] ?(\d{1,4}))?\b|\b[ivxlIVXL]+\b")
# "12 n.3", "12 nn.3-4"
_NOTES = re.compile(r"nn?\. ?\d+(?:[-–]\d+)?")


class Row(NamedTuple):
    text: str
    pages: set[str] | None
    """None for passim."""
    citations: list[Citation]


def own_table(document: Document) -> list[Row]:
    cited: defaultdict[int, list[Citation]] = defaultdict(list)
    for citation in extract(document, "authorities").citations:
        cited[citation.location.block].append(citation)
    rows = []
    for index, block in enumerate(document.blocks):
        text, leader, pages = block.text.rpartition(_LEADER)
        if block.zone == "authorities" and leader:
            rows.append(Row(text, listed_pages(pages), cited[index]))
    return rows


def listed_pages(printed: str) -> set[str] | None:
    """The pages that a list such as "i, 7 n.2, 112-14" names."""
    if PASSIM in printed.lower():
        return None
    pages: set[str] = set()
    for match in _PAGES.finditer(_NOTES.sub("", printed)):
        first, last = match.groups()
        if last:
            pages.update(map(str, range(int(first), int(first[: -len(last)] + last) + 1)))
        pages.add(first or match[0])
    return pages
