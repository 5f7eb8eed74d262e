"""Section numbers and subsections, as codes, regulations and rules write them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from starpage.citations.dates import YEAR
from starpage.citations.pins import DASH

SIGN = r"(?:§ ?§?|[Ss]ections? |[Ss]ecs?\. ?)"
# The Sentencing Guidelines have a letter in the middle: 2D1.1
_NUMBER = r"(?:\d[A-Z]\d(?=\.\d)|\d{1,6}+[A-Za-z]{0,4}+)(?:[-–—.:/](?:\d{1,6}+[A-Za-z]{0,4}+|[A-Z]\b))*"
_LEVEL = r"\((?:\d{1,3}[A-Z]?|[a-z]{1,2}|[A-Z]{1,2}|[ivx]{3,5}|[IVX]{3,5})\)"
_LEVELS = rf"(?:{_LEVEL}(?: ?{_LEVEL}){{0,8}})"
_SUBSECTION = rf"{_LEVELS}(?:(?:{DASH}|, ?|,? (?:and|or|&) ){_LEVELS}(?! [a-z]{{2}})){{0,9}}"
_SECTION = re.compile(
    # A bracket inside a Treasury regulation's number is part of it: 1.401(k)-1
    rf"(?P<number>\d+\.\d+(?:{_LEVEL})+[-–]\d+T?(?!\.\d)|{_NUMBER})(?![\w%])"
    rf"(?:(?:, subds?\. ?|, subdivisions? | ?)(?P<pin>{_SUBSECTION})|(?P<brackets>(?: ?\[\w{{1,3}}\]){{1,6}}))?"
    rf"(?P<onward>,? et\.? seq\.?|(?:{DASH}| (?:to|through) )(?:§ ?)?{_NUMBER}{_LEVELS}?(?![\w%]| [a-zA-Z]{{2}}))?"
    r"(?P<note> note\b(?! that)|,? \(?(?i:adv(?:isory|\.) comm(?:ittee|\.)(?:[’']s)? notes?)"
    r"(?: (?:to|on) (?:the )?\d{4} [Aa]mendments?)?)?"
)
_NEXT = re.compile(r"(?:,? (?:and|or|&) |, ?)(?=\d)")
# After a later section of a list comes no reporter or code, which would make it a volume, and no ordinary noun.
_ENDS_ITEM = re.compile(r"(?! ?[A-Z]| [a-z]+s\b(?<! is)(?<! as))")
_EDITION = re.compile(
    rf" ?\((?:(?:West|Lexis|Deering|McKinney|Vernon|Michie|Supp|Cum|Repl)[\w.,& ]{{0,30}}?)?(?P<year>{YEAR})"
    r"(?: ed\.)?(?:(?:,| &| and) [^()]{0,30})?\)"
)
_RANGE = re.compile(
    r"(?P<first>(?P<stem>\d+)[\w.-]*?)-(?=(?P=stem)[a-z.])|(?P<plain>\d+(?:\.\d+)?)-(?=\d+\.|\d\d+[a-z]*$)"
    r"|(?P<low>\d\d?)-(?=\d$)"
)


class Section(NamedTuple):
    start: int
    end: int
    number: str
    pin: str | None
    onward: bool
    """It is the first of a range, or is followed by "et seq."."""
    year: int | None

    @property
    def flags(self) -> list[str]:
        return ["section_range"] if self.onward else []


def read_sections(text: str, position: int, *, several: bool) -> Iterator[Section]:
    """The section at `position`, and the rest of its list if there may be `several`."""
    match = _SECTION.match(text, position)
    while match:
        edition = _EDITION.match(text, match.end())
        end = edition.end() if edition else match.end()
        brackets = match["brackets"] and match["brackets"].replace("[", "(").replace("]", ")").replace(" ", "")
        pin = "note" if match["note"] else match["pin"] or brackets or None
        year = int(edition["year"]) if edition else None
        yield Section(
            match.start(), end, match["number"].replace("–", "-").replace("—", "-"), pin, bool(match["onward"]), year
        )
        gap = _NEXT.match(text, end) if several else None
        match = gap and _SECTION.match(text, gap.end())
        if match and not _ENDS_ITEM.match(text, match.end()):
            return


def first_of_range(section: Section, code: str | None) -> Section:
    """In federal law "1961-68" and "78a-78pp" are ranges, while "2000e-2" and "240.10b-5" are single sections."""
    match = _RANGE.match(section.number) if code in ("U.S.C.", "C.F.R.") else None
    if not match or (code == "C.F.R." and "." not in section.number[match.end() :]):
        return section
    return section._replace(number=match["first"] or match["plain"] or match["low"], pin=None, onward=True)
