"""The United States Code in the House's XML (USLM)."""

import datetime
import re
from collections.abc import Iterator
from typing import IO

from lxml import etree

from starpage.model.citation import Reference
from starpage.model.source import Source, Subsection
from starpage.sources.markup import clean
from starpage.sources.provisions import Whole, edition
from starpage.sources.subdivisions import with_run_ins
from starpage.sources.xml_stream import elements, name, words

_LEVELS = """
    clause item level paragraph subclause subitem subparagraph subsection subsubitem
"""
LEVELS = frozenset(_LEVELS.split())
BLOCKS = LEVELS | {"p", "continuation", "tr", "note", "section", "sourceCredit"}
SPACED = frozenset({"num", "heading", "chapeau", "content", "td", "th"})
# "/us/usc/t42/s2000e–2"; a run of repealed sections is "/us/usc/t42/s1...4"
IDENTIFIER = re.compile(r"/us/usc/t(\d+)/s([^/\s]+?)\.?(?:\s|$)")
LONGEST_RUN = 300
LAWS_PER_CONGRESS = 340
TWO_YEARS = datetime.timedelta(days=731)


def read_uslm(stream: IO[bytes]) -> Iterator[Source | Whole]:
    as_of, title, official = None, None, False
    seen: set[str] = set()
    for element in elements(stream, ("{*}meta", "{*}section")):
        if name(element) == "meta":
            as_of = _date(element)
            # The House stamps its own releases, and keeps a place in them for each section that is gone.
            official = element.find("{*}created") is not None
            # A chapter, an appendix or a lone section has another type.
            if words(element.find("{*}type")) == "USCTitle":
                title = words(element.find("{*}docNumber"))
            continue
        for source in _section(element, as_of):
            # Congress has now and then given two sections one number; the first is the one that is cited.
            if source.id not in seen:
                seen.add(source.id)
                yield source
    if title and as_of and seen:
        yield Whole(Reference(kind="statute", code="U.S.C.", title=title), as_of, in_force_only=not official)


def _date(meta: etree._Element) -> datetime.date | None:
    if created := re.match(r"\d{4}-\d\d-\d\d", words(meta.find("{*}created"))):
        return datetime.date.fromisoformat(created[0])
    # Failing that, the last public law taken in ("Online@116-344") dates the text to within months.
    if law := re.search(r"@(\d{2,3})-(\d+)", words(meta.find("{*}docPublicationName"))):
        convened = datetime.date(1787 + 2 * int(law[1]), 1, 3)
        return convened + TWO_YEARS * min(int(law[2]) / LAWS_PER_CONGRESS, 1)
    return None


def _section(section: etree._Element, as_of: datetime.date | None) -> Iterator[Source]:
    identified = IDENTIFIER.findall(section.get("identifier", ""))
    if not identified:
        return
    heading = words(section.find("{*}heading"))
    statute, notes = _Text(), _Text()
    for child in section:
        if name(child) in ("notes", "note"):
            notes.write(child, None)
        elif name(child) != "num":
            statute.write(child, "")
            if name(child) == "heading":
                statute.end_paragraph()
    text, note_text = statute.finish(), notes.finish()
    subsections = with_run_ins(text, statute.subsections)
    for title, numbers in identified:
        for number in _numbers(numbers.replace("–", "-")):
            authority = f"{title} U.S.C. § {number}"
            url = f"https://www.law.cornell.edu/uscode/text/{title}/{number}"
            yield edition("statute", authority, heading, text, subsections, as_of, url)
            if note_text:
                yield edition("statute", f"{authority} note", "", note_text, [], as_of, url)


def _numbers(numbers: str) -> list[str]:
    first, _, last = numbers.partition("...")
    if first.isdecimal() and last.isdecimal() and int(last) - int(first) < LONGEST_RUN:
        return [str(number) for number in range(int(first), int(last) + 1)]
    return [first, last] if last else [first]


class _Text:
    def __init__(self) -> None:
        self.subsections: list[Subsection] = []
        self._paragraphs: list[str] = []
        self._pieces: list[str] = []
        self._length = 0

    def write(self, element: etree._Element, path: str | None) -> None:
        """`path` is the enclosing subsection's label, or None within quoted matter and notes."""
        tag = name(element)
        if element.get("type") == "footnote" or "footnoteRef" in element.get("class", ""):
            return
        # A paragraph's words stay on the line of its number.
        is_block = tag in BLOCKS and not (tag == "p" and element.getprevious() is None)
        if is_block:
            self.end_paragraph()
        start, number = self._length, element.find("{*}num") if tag in LEVELS else None
        label = None
        if path is not None and number is not None:
            path = label = f"{path}({number.get('value') or words(number).strip('[().')})"
        self._pieces.append(element.text or "")
        for child in element:
            self.write(child, None if tag == "quotedContent" else path)
            self._pieces.append(child.tail or "")
        if tag in BLOCKS:
            self.end_paragraph()
        elif tag in SPACED:
            self._pieces.append(" ")
        if label and self._length > start:
            self.subsections.append(Subsection(label, start, self._length - 2))

    def end_paragraph(self) -> None:
        if paragraph := clean("".join(self._pieces)):
            self._paragraphs.append(paragraph)
            self._length += len(paragraph) + 2
        self._pieces.clear()

    def finish(self) -> str:
        self.end_paragraph()
        return "\n\n".join(self._paragraphs)
