"""The Code of Federal Regulations, as govinfo's bulk titles or the eCFR's own responses."""

import datetime
import re
from collections.abc import Iterator
from typing import IO

from lxml import etree

from starpage.model.citation import Reference
from starpage.model.errors import UnreadableDocumentError
from starpage.model.source import Source
from starpage.sources.dates import printed_dates
from starpage.sources.provisions import Whole, provision_source
from starpage.sources.xml_stream import elements, words

TITLE_IN_PATH = re.compile(r"title-(\d+)")
SECTION_NUMBER = re.compile(r"(?:§\s*)?(\w+\.[\w().–-]+)")
HEAD_NUMBER = re.compile(r"§+ ?\S+ ?")
PARAGRAPH_TAGS = re.compile(r"F?P(?:-?\w{1,4})?|PSPACE|HD\d|TR|ROW")
EDITORIAL = ("EDNOTE", "EFFDNOT", "CITA", "SECAUTH", "FTNT", "FTREF", "APPRO", "XREF")


def read_ecfr(
    stream: IO[bytes], title: str | None = None, as_of: datetime.date | None = None
) -> Iterator[Source | Whole]:
    """A response for one part may name neither its title nor its date, so the caller gives those it knows."""
    amended, is_whole = None, False
    for element in elements(stream, ("IDNO", "AMDDATE", "DIV8")):
        if element.tag == "IDNO":
            title = words(element)
        elif element.tag == "AMDDATE":
            amended = max([*printed_dates(words(element)), *filter(None, [amended])], default=None)
        else:
            division = next(element.iterancestors("DIV1"), None)
            is_whole = division is not None
            title = _title(element, division) or title
            if not title:
                raise UnreadableDocumentError("The XML names no C.F.R. title. Put it in the file's name: title-17.xml.")
            if source := _section(element, title, as_of or amended):
                yield source
    if is_whole and (date := as_of or amended):
        yield Whole(Reference(kind="regulation", code="C.F.R.", title=title), date)


def _title(section: etree._Element, division: etree._Element | None) -> str | None:
    if node := section.get("NODE"):
        return node.partition(":")[0]
    if path := TITLE_IN_PATH.search(section.get("hierarchy_metadata", "")):
        return path[1]
    return None if division is None else division.get("N")


def _section(section: etree._Element, title: str, as_of: datetime.date | None) -> Source | None:
    number = SECTION_NUMBER.fullmatch(section.get("N", "").strip())
    if not number:
        return None
    cited = number[1].replace("–", "-")
    etree.strip_elements(section, *EDITORIAL, with_tail=False)
    for cell in section.iter("TD", "TH", "ENT"):
        cell.tail = " "
    paragraphs = [words(each) for each in section.iter() if PARAGRAPH_TAGS.fullmatch(str(each.tag))]
    heading = HEAD_NUMBER.sub("", words(section.find("HEAD")), count=1)
    url = f"https://www.ecfr.gov/current/title-{title}/section-{cited}"
    return provision_source("regulation", f"{title} C.F.R. § {cited}", heading, paragraphs, as_of, url)
