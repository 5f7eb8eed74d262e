"""Strips what is printed on a page but is not the brief: filing stamps, running heads and feet, page numbers."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import takewhile

from starpage.documents import conventions
from starpage.documents.page_numbers import ALONE, choose_numbers, label_sheets, numbers_in
from starpage.documents.sheet import Line, Sheet, usual_size

_EDGE_LINES = 7
_LONGEST_HEAD = 170
_MID_SENTENCE = re.compile(r"[\W\d]*(?![ivxl]+\b|page\b|www\b|https?:)[a-z]")
_VARIABLE = re.compile(r"\b[ivxl]+\b|[\W\d_]+")


def strip_furniture(sheets: list[Sheet]) -> None:
    """Also gives each sheet the label that is printed on it."""
    for sheet in sheets:
        strip_stamps(sheet)
    is_running = _running_lines(sheets)
    margins = [
        [line for edge in _edges(sheet) for line in takewhile(lambda at: is_running(at) or _is_number(at), edge)]
        for sheet in sheets
    ]
    numbers = choose_numbers(
        [
            [number for line in [*margin, *_outermost_titles(sheet)] for number in numbers_in(line)]
            for sheet, margin in zip(sheets, margins, strict=True)
        ]
    )
    label_sheets(sheets, numbers)
    for sheet, margin, number in zip(sheets, margins, numbers, strict=True):
        # Any other number alone on a line is the end of a citation that wrapped.
        dropped = {line for line in margin if not _is_number(line)} | ({number.line} if number else set())
        sheet.lines = [line for line in sheet.lines if line not in dropped or conventions.is_table_title(line.text)]


def strip_stamps(sheet: Sheet) -> None:
    stamps: set[Line] = set()
    for edge in (sheet.lines[:_EDGE_LINES], sheet.lines[-_EDGE_LINES:]):
        above = ""
        for line in edge:
            text = line.text.replace("\t", " ")
            is_remainder = conventions.STAMP_CUT_SHORT.search(above) and (
                conventions.STAMP_REMAINDER.fullmatch(text) or (text.isdigit() and not above[-1].isdigit())
            )
            above = text if is_stamp(text) else ""
            if above or is_remainder:
                stamps.add(line)
    sheet.lines = [line for line in sheet.lines if line not in stamps]


def is_stamp(text: str) -> bool:
    return bool(conventions.STAMP.fullmatch(text)) and not conventions.is_prose(text)


def _edges(sheet: Sheet) -> Iterator[list[Line]]:
    """The top and bottom lines, each from the outside in."""
    yield sheet.lines[:_EDGE_LINES]
    yield sheet.lines[: -_EDGE_LINES - 1 : -1]


def _is_number(line: Line) -> bool:
    return bool(ALONE.fullmatch(line.text))


def _outermost_titles(sheet: Sheet) -> list[Line]:
    """A head that changes with each section does not repeat, but still holds the page's number, set apart."""
    return [
        line
        for line in sheet.lines[:1] + sheet.lines[-1:]
        if re.search(r"^\d+\t|\t\D{0,7}\d+\W{0,2}$", line.text) and line.text.isupper() and _may_be_running(line)
    ]


def _may_be_running(line: Line) -> bool:
    """Pages can end alike by chance, as with "Id. at 5." in their last footnotes."""
    text = line.text
    return not (
        len(text) > _LONGEST_HEAD
        or line.calls
        or _MID_SENTENCE.match(text)
        or (conventions.ends_sentence(text) and not text.isupper())
        or (("§" in text or conventions.CITATION.search(text)) and text.endswith((".", ",", ";")))
        or ("\t" not in text and conventions.ends_with_pages(text))
    )


def _running_lines(sheets: list[Sheet]) -> Callable[[Line], bool]:
    """A running line says the same, numbers aside, at the same edge of the pages near it."""
    body_size = usual_size(line for sheet in sheets for line in sheet.lines)
    places: dict[Line, tuple[int, str]] = {}
    pages: dict[tuple[int, str], set[int]] = defaultdict(set)
    for sheet in sheets:
        for side, edge in enumerate(_edges(sheet)):
            for line in takewhile(_may_be_running, edge):
                # Boilerplate can open several pages alike, but fills the line in the body's own type.
                if len(line.text) > 70 and line.size >= body_size and conventions.is_prose(line.text):
                    break
                place = places.setdefault(line, (side, _VARIABLE.sub("", line.text.lower())))
                pages[place].add(sheet.pdf_page)
    needed = 2 if len(sheets) > 3 else 1

    def is_running(line: Line) -> bool:
        if line not in places or not (places[line][1] or re.fullmatch(r"[_—\- ]{20,}", line.text)):
            return False
        return sum(line.pdf_page + step in pages[places[line]] for step in (-4, -2, -1, 1, 2, 4)) >= needed

    return is_running
