"""Printed page numbers: which of the numbers at a page's edges counts up with the pages around it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from starpage.documents.sheet import Line, Sheet

# "7", "iv", "12a", "A-3", "App. 3"
_NUMBER = r"(?P<prefix>[A-Z]{1,3}-|App?\. ?|Add\. ?)?(?P<value>\d{1,4}|[ivxl]{1,7}|[IVXL]{1,7})(?P<suffix>a)?"
# Alone on its line: "- 7 -", "(iv)", "Page 7 of 21"
ALONE = re.compile(rf"[-–—(\[ ]{{0,3}}(?:(?i:page) )?{_NUMBER}(?: ?(?:of|/) ?\d+)?(?:[-–—)\] ]{{0,3}}|(?<=\d)\.)")
_IN_RUNNING_HEAD = re.compile(rf"(?<![\w.:/]){_NUMBER}(?![\w:/])")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_NEARBY = (-3, -2, -1, 1, 2, 3)

Series = tuple[str, str, bool]
"""Prefix, suffix and whether the number is roman."""


class PageNumber(NamedTuple):
    label: str
    series: Series
    value: int
    line: Line


def numbers_in(line: Line) -> Iterator[PageNumber]:
    alone = ALONE.fullmatch(line.text)
    for match in [alone] if alone else _IN_RUNNING_HEAD.finditer(line.text):
        yield PageNumber(*parse_number(match), line)


def parse_number(match: re.Match[str]) -> tuple[str, Series, int]:
    """A page number's label, series and value."""
    prefix, value, suffix = match["prefix"] or "", match["value"], match["suffix"] or ""
    roman = not value.isdigit()
    return prefix + value + suffix, (prefix, suffix, roman), from_roman(value) if roman else int(value)


def choose_numbers(candidates: list[list[PageNumber]]) -> list[PageNumber | None]:
    """For each page, the candidate that most of its neighbours agree with, or else a number that stands alone."""
    runs = [{(number.series, number.value - index) for number in page} for index, page in enumerate(candidates)]

    def rank(index: int, number: PageNumber) -> tuple[bool, bool, int]:
        run = (number.series, number.value - index)
        agreeing = sum(run in runs[index + step] for step in _NEARBY if 0 <= index + step < len(runs))
        return agreeing > 0, bool(ALONE.fullmatch(number.line.text)), agreeing

    chosen: list[PageNumber | None] = []
    for index, page in enumerate(candidates):
        best = max(page, key=lambda number: rank(index, number), default=None)
        plausible = best and (rank(index, best)[0] or (rank(index, best)[1] and best.value <= len(runs)))
        chosen.append(best if plausible else None)
    return chosen


def label_sheets(sheets: list[Sheet], numbers: list[PageNumber | None]) -> None:
    """A page that prints no number, as the first of a part often does not, is counted back from the next that does."""
    following, distance = None, 0
    for sheet, number in zip(reversed(sheets), reversed(numbers), strict=True):
        distance += 1
        if number:
            sheet.label, following, distance = number.label, number, 0
        elif following and following.value > distance and distance <= 3:
            prefix, suffix, roman = following.series
            value = following.value - distance
            numeral = to_roman(value) if following.label.islower() else to_roman(value).upper()
            sheet.label = numeral if roman else f"{prefix}{value}{suffix}"


def to_roman(number: int) -> str:
    tens, units = divmod(number, 10)
    if not 0 < number < 90:
        return str(number)
    return ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx")[tens] + _ROMAN_UNITS[units]


def from_roman(numeral: str) -> int:
    values = [_ROMAN[letter] for letter in numeral.lower()]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
