"""Section numbers and subsections, as codes, regulations and rules write them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_letters
from typing import NamedTuple

from starpage.citations.dates import YEAR
from starpage.citations.pins import DASH

SIGN = r"(?:§ ?§?|[Ss]ections? |[Ss]ecs?\. ?)"
# The Sentencing Guidelines have a letter in the middle: 2D1.1
_NUMBER = (
    r"(?:\d[A-Z]\d(?=\.\d)|\d{1,6}+[A-Za-z]{0,4}+)(?:[-–—.:/](?:\d{1,6}+[A-Za-z]{0,4}+|[A-Z]\b)|-[a-z]\b(?![’']))*"
)
_LEVEL = r"\((?:\d{1,3}[A-Z]?|[a-z]{1,2}|[A-Z]{1,2}|[ivx]{3,5}|[IVX]{3,5})\)"
_LEVELS = rf"(?:{_LEVEL}(?: ?{_LEVEL}){{0,8}})"
_SUBSECTION = rf"{_LEVELS}(?:(?:{DASH}|, ?|,? (?:and|or|&) ){_LEVELS}){{0,9}}"
NOTE = "note"
"""The pin that stands for a statutory or advisory committee note, until the note becomes the authority."""
COMMITTEE_NOTE = (
    r"(?i:(?:adv(?:isory|\.) ?)?(?:committee|comm\.|cmte?\.)(?:[’']s)? (?:notes?|comments?|commentary)\b"
    r"|notes? of (?:the )?advisory committee(?: on (?:proposed )?rules)?)"
)
_SECTION = re.compile(
    # A bracket inside a Treasury regulation's number is part of it: 1.401(k)-1
    rf"(?P<number>\d+\.\d+(?:{_LEVEL})+[-–]\d+T?(?!\.\d)|{_NUMBER})(?![\w%])"
    rf"(?:(?:, subds?\. ?|, subdivisions? | ?)(?P<pin>{_SUBSECTION})|(?P<brackets>(?: ?\[\w{{1,3}}\]){{1,6}})"
    rf"|,? (?P<numbered>subd(?:iv)?\. \d\d?[a-z]?\b{_LEVELS}?))?"
    rf"(?P<onward>,? et\.? seq\.?|(?:{DASH}| (?:to|through) )(?:§ ?)?{_NUMBER}{_LEVELS}?(?![\w%]| [a-zA-Z]{{2}}))?"
    rf"(?P<note> note\b(?! that)|,? (?P<aside>\()?(?:{YEAR} )?{COMMITTEE_NOTE}"
    rf"(?:(?: (?:to|on|of|for)(?: the)?|,) {YEAR} (?i:amend(?:ments?|\.)|adoption))?(?(aside)\)?))?"
)
_LISTED = re.compile(r"(?:,? (?:and|or|&) |, ?)\((?P<label>\w+)\)(?=,? [A-Za-z“\"])")
_LABEL = re.compile(r"\((\w+)\)")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_LONGEST_ITEM = 1500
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


def _labels_before(label: str) -> list[str]:
    if label.isdigit():
        return [str(int(label) - 1)]
    return [low for series in (ascii_letters, _ROMAN) for low, high in pairwise(series) if high == label]


def _numbers_the_sentence(text: str, item: re.Match[str], earlier: list[str]) -> bool:
    """In "(1) under Rule 12(b)(1), and (2) Tull lacks standing", the (2) is the writer's and not the rule's."""
    label, floor = item["label"], max(0, item.start() - _LONGEST_ITEM)
    if label in ("1", "a", "A", "i") or label == earlier[-1]:
        return True
    free_standing = rf"(?:^|[a-z,;:.] )\((?:{'|'.join(map(re.escape, _labels_before(label)))})\) [A-Za-z“\"]"
    return bool(re.search(free_standing, text[floor : item.start()]))


def _match_section(text: str, position: int) -> re.Match[str] | None:
    match = _SECTION.match(text, position)
    if match and match["pin"] and " " in match["pin"]:
        # The pattern looks past an item to the words after it.
        for item in _LISTED.finditer(text, match.start("pin"), match.end("pin") + 3):
            if _numbers_the_sentence(text, item, _LABEL.findall(text, match.start("pin"), item.start())):
                return _SECTION.match(text, position, item.start())
    return match


def read_sections(text: str, position: int, *, several: bool) -> Iterator[Section]:
    """The section at `position`, and the rest of its list if there may be `several`."""
    match = _match_section(text, position)
    while match:
        edition = _EDITION.match(text, match.end())
        end = edition.end() if edition else match.end()
        brackets = match["brackets"] and match["brackets"].replace("[", "(").replace("]", ")").replace(" ", "")
        pin = NOTE if match["note"] else match["pin"] or match["numbered"] or brackets or None
        year = int(edition["year"]) if edition else None
        yield Section(
            match.start(), end, match["number"].replace("–", "-").replace("—", "-"), pin, bool(match["onward"]), year
        )
        gap = _NEXT.match(text, end) if several else None
        match = gap and _match_section(text, gap.end())
        if match and not _ENDS_ITEM.match(text, match.end()):
            return


def first_of_range(section: Section, code: str | None) -> Section:
    """In federal law "1961-68" and "78a-78pp" are ranges, while "2000e-2" and "240.10b-5" are single sections."""
    match = _RANGE.match(section.number) if code in ("U.S.C.", "C.F.R.") else None
    if not match or (code == "C.F.R." and "." not in section.number[match.end() :]):
        return section
    return section._replace(number=match["first"] or match["plain"] or match["low"], pin=None, onward=True)
