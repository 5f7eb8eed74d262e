"""The table of authorities that a brief's body calls for."""

import re
import unicodedata
from collections.abc import Iterator

from starpage.citations.antecedents import UNRESOLVED
from starpage.documents.page_numbers import from_roman
from starpage.model.citation import Citation
from starpage.model.toa import PASSIM, Table, TableEntry
from starpage.toa.body import Authority, Body
from starpage.toa.conventions import CONSTITUTION_PARTS, FEDERAL_FIRST, HEADINGS, UNSORTED_WORDS

_ROMAN = re.compile(r"\b[IVXL]+\b")
_LEADING_WORD = re.compile(rf"^(?:{'|'.join(UNSORTED_WORDS)}) (?!v\b|&)")

SortKey = list[tuple[int, int, str]]


def build_table(body: Body, passim: int | None = None) -> Table:
    """An authority that is cited on `passim` pages or more gets that word in place of them."""
    groups: dict[str, list[TableEntry]] = {heading: [] for heading in HEADINGS.values()}
    titled = [(each, body.title(each)) for each in body.authorities if not each.is_only_history]
    for authority, title in sorted(titled, key=lambda pair: _place(pair[0].fullest, pair[1].text)):
        pages = PASSIM if passim and len(authority.pages) >= passim else ", ".join(authority.pages)
        entry = TableEntry(title.text, title.italics, pages)
        groups[HEADINGS[authority.fullest.kind]].append(entry)
    notices = list(_notices(body, [authority for authority, _ in titled]))
    return Table({heading: entries for heading, entries in groups.items() if entries}, notices)


def _place(citation: Citation, title: str) -> tuple[bool, SortKey]:
    """Federal codes first and in numerical order; everything else word by word, an author under the surname."""
    reference = citation.reference
    code = (reference and reference.code) or ""
    if citation.kind == "constitution":
        title = _ROMAN.sub(lambda numeral: str(from_roman(numeral[0])), title)
        for number, part in enumerate(CONSTITUTION_PARTS):
            title = title.replace(f" {part}.", f" {number} ")
    elif reference and reference.author:
        first_author = re.split(r",| & | and | et al", reference.author)[0]
        title = f"{first_author.rpartition(' ')[2]} {title}"
    return not code.startswith(FEDERAL_FIRST), _natural(title)


def _natural(title: str) -> SortKey:
    """Numbers sort by value, so § 2 comes before § 10."""
    plain = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", title.casefold()))
    plain = _LEADING_WORD.sub("", plain).replace(" v. ", " 0 ")
    words = re.findall(r"\d{1,18}|[^\W\d_]+", plain)
    return [(0, int(word), "") if word.isdecimal() else (1, 0, word) for word in words]


def _notices(body: Body, listed: list[Authority]) -> Iterator[str]:
    document, citations = body.document, body.citations
    if unread := [str(page.pdf_page) for page in document.pages if page.unread]:
        yield f"These pages of the file could not be read, so their citations are missing: {', '.join(unread)}."
    if document.pages_approximate:
        yield "Page numbers are approximate, since Word does not fix its page breaks. For exact ones, use a PDF."
    elif not document.pages:
        yield "This file has no pages, so the table gives paragraph numbers. For pages, use a PDF."
    elif any(not each.location.page for each in citations):
        yield "A number in brackets counts pages from the start of the file, where none is printed."
    if body.in_appendix:
        yield f"Citations on the pages of an appendix are left out: {body.in_appendix}."
    unclear = [each for each in citations if UNRESOLVED in each.flags]
    nameless = [each.fullest for each in listed if each.fullest.kind == "case" and not each.fullest.case_name]
    for trouble, group in (("Not counted, as the authority is unclear", unclear), ("Cited without a name", nameless)):
        if group:
            yield f"{trouble}: {'; '.join(f'{each.text} ({body.pages.start(each).label})' for each in group)}."
