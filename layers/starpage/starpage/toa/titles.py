"""How an authority is written in the table: as the brief cites it in full, without its pins."""

import re
from typing import NamedTuple

from starpage.citations.pins import read_pin
from starpage.model.citation import Citation
from starpage.model.document import Block
from starpage.toa.conventions import KEPT_PARENTHETICALS

_SLIP_PAGE = re.compile(r",? ?\(?slip op\.,?(?: at)? \d[\d–-]*\)?")
# "F.3d 100" and "WL 4114965", but not "No. 21-1" or the year in a date.
_END_OF_CITE = re.compile(r"(?<=[\d_])(?=,| at )")
# A journal that no table knows is read as a book, and its first page as a pin: ", 12 Harbor Studies 40, 44".
_VOLUME_AND_JOURNAL = re.compile(r", \d+ [A-Z][^,\d]*$")
_FIRST_PAGE = re.compile(r" \d+")


class Title(NamedTuple):
    text: str
    italics: list[str]


def title(citation: Citation, block: Block) -> Title:
    reference = citation.reference
    if citation.kind == "case":
        return _case_title(citation)
    if reference and reference.section and reference.authority:
        return Title(_provision_title(citation, reference.authority), [])
    start, end = citation.location.span
    slanted = (block.text[max(start, span.start) : min(end, span.end)].strip(" ,") for span in block.italics)
    return Title(_without_pin(citation.text, citation.pin), [words for words in slanted if len(words) > 1])


def _case_title(citation: Citation) -> Title:
    name = citation.case_name or ""
    if citation.form != "full":
        return Title(", ".join(filter(None, [name, citation.authority])), [name])
    cites = citation.text.removeprefix(name)
    # The name may stand earlier in the sentence, and a case's history need not repeat it.
    written = ", ".join(filter(None, [name, _without_pages(cites, citation).lstrip(", ")]))
    kept = [f"({words})" for words in citation.parentheticals if words.lower() in KEPT_PARENTHETICALS]
    return Title(" ".join([written.replace(f"{name}, (", f"{name} ("), *kept]), [name])


def _without_pages(text: str, citation: Citation) -> str:
    """Each of several parallel cites may have a pin of its own."""
    text = _SLIP_PAGE.sub("", text)
    first_pages = tuple(cite.page for cite in citation.reference.cites) if citation.reference else ()
    for end in reversed([match.start() for match in _END_OF_CITE.finditer(text)]):
        if text.endswith((*first_pages, "_"), 0, end):
            text = text[:end] + text[read_pin(text, end)[1] :]
    return text if first_pages else _without_pin(text, citation.pin)


def _provision_title(citation: Citation, authority: str) -> str:
    """A code is listed by section, but the sections of a constitution's article are provisions in their own right."""
    if citation.kind == "constitution" and citation.pin:
        return f"{authority}, {citation.pin}"
    return f"{authority} note" if citation.pin == "note" else authority


def _without_pin(text: str, pin: str | None) -> str:
    pins = list(re.finditer(rf",? (?:at |pp?\. )?{re.escape(pin)}(?!\w)", text)) if pin else []
    if not pins:
        return text
    start, end = pins[-1].span()
    first_page = _FIRST_PAGE.match(text, start) if _VOLUME_AND_JOURNAL.search(text[:start]) else None
    return text[: first_page.end() if first_page else start] + text[end:]
