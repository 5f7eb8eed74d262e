"""Groups lines into paragraphs, headings and block quotations, by their indents, spacing and type."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from starpage.documents import conventions
from starpage.documents.conventions import OUTLINE_NUMBER, ends_sentence, ends_with_pages, is_table_title, is_title
from starpage.documents.sheet import Line, Sheet
from starpage.model.document import BlockKind

_LONGEST_HEADING = 400
_NUMBERED_TITLE = re.compile(r"[A-Z]+\.\s[A-Z“]|\w+\.\s(?:[A-Z“]\S* ){3}")
# Words in capitals, as opposed to a record cite such as "RP 12; CP 107."
_CAPITALS = re.compile(r"[A-Z]{5}|[A-Z]{2} [A-Z]{2}")


class Frame(NamedTuple):
    """A page's margins, and the distance between the lines of its paragraphs."""

    left: float
    right: float
    wrap: float
    """Where a line that runs on usually ends. In copied text, small type makes some lines far longer."""
    leading: float
    ocr: bool
    has_table: bool


def measure(sheets: list[Sheet]) -> dict[int, Frame]:
    own = {sheet.pdf_page: _frame(sheet) for sheet in sheets if sheet.lines}
    frames = {}
    for page, frame in own.items():
        # A page may be all quotation, or all short lines. Facing pages can have other margins, so look two away.
        alike = [own[near] for near in (page - 2, page + 2) if near in own]
        left, right = max(near.left for near in alike or [frame]), min(near.right for near in alike or [frame])
        if 15 < frame.left - left < 110 and right - frame.right > 15:
            frame = frame._replace(left=left, right=right)
        frames[page] = frame
    return frames


def _frame(sheet: Sheet) -> Frame:
    lines = [line for line in sheet.lines if len(line.text) > 25] or sheet.lines
    lefts, rights = sorted(line.left for line in lines), sorted(line.right for line in lines)
    stray = len(lines) // 15
    steps = Counter(
        round(below.baseline - above.baseline) for above, below in pairwise(lines) if not ends_sentence(above.text)
    )
    leading = max(steps, key=steps.__getitem__, default=lines[0].size * 1.2)
    has_table = sum("\t" in line.text and ends_with_pages(line.text) for line in sheet.lines) > 1 or any(
        conventions.has_long_leader(line.text) for line in sheet.lines
    )
    wrapped = [above.right for above, below in pairwise(lines) if conventions.runs_on(above.text, below.text)]
    wrap = median_low(wrapped or rights[-1:])
    return Frame(lefts[stray], rights[-1 - stray], wrap, leading, sheet.ocr, has_table)


class Paragraphs:
    def __init__(self, frames: dict[int, Frame]) -> None:
        self._frames = frames

    def group(self, lines: list[Line]) -> Iterator[list[Line]]:
        paragraph: list[Line] = []
        for line in lines:
            if paragraph and self._starts_anew(paragraph, line):
                yield paragraph
                paragraph = []
            paragraph.append(line)
        if paragraph:
            yield paragraph

    def kind(self, lines: list[Line], text: str) -> BlockKind:
        if len(text) < _LONGEST_HEADING and self._is_heading(lines, text):
            return "heading"
        set_in = len(lines) > 1 and all(self._indent(line) > 1 for line in lines)
        aligned = set_in and all(abs(self._indent(line) - self._indent(lines[-1])) < 0.7 for line in lines[1:])
        hanging = self._indent(lines[0]) < self._indent(lines[-1]) - 0.7
        if aligned and not hanging and self._indent(lines[-1]) < 10 and conventions.is_prose(text):
            return "block_quote"
        return "paragraph"

    def _is_heading(self, lines: list[Line], text: str) -> bool:
        if is_title(text):
            return True
        if ends_with_pages(text) or sum(map(str.isalpha, text)) < 4:
            return False
        numbered = bool(OUTLINE_NUMBER.match(text))
        if all(line.bold for line in lines):
            return numbered or not conventions.CITATION.search(text)
        italic = all(sum(end - start for start, end in line.italics) > 0.8 * len(line.text) for line in lines)
        return looks_like_heading(text) or (numbered and italic)

    def _starts_anew(self, paragraph: list[Line], line: Line) -> bool:
        above = paragraph[-1]
        if self._frames[above.pdf_page].has_table:
            if ends_with_pages(above.text) or conventions.PAGE_LIST.fullmatch(above.text):
                return not conventions.PAGE_LIST.fullmatch(line.text)
            if len(paragraph) == 1 and conventions.TABLE_SUBHEADING.fullmatch(above.text):
                return True
        closed = ends_sentence(above.text)
        # The blank lines at the top of a page say nothing.
        apart = line.apart and line.pdf_page == above.pdf_page
        if self._is_title_edge(paragraph, line, closed):
            return True
        if self._is_display(above) and self._is_display(line) and not closed:
            return apart or bool(OUTLINE_NUMBER.match(line.text)) or self._is_spaced(paragraph, line)
        shift = self._indent(line) - self._indent(above)
        # A first line may stand in or out from the rest, but later lines keep to one margin.
        moved = abs(shift) > 0.7 if len(paragraph) > 1 else shift > 0.7 and closed and not above.bold
        if not closed and (line.text[:1].islower() or above.text.endswith(("-", ",", " v.", " at", "§"))):
            return self._breaks_mid_sentence(paragraph, line, moved or (apart and abs(shift) > 0.7))
        return apart or moved or self._is_restyled(above, line) or self._ends_visibly(paragraph, line, closed, shift)

    def _is_title_edge(self, paragraph: list[Line], line: Line, closed: bool) -> bool:
        above = paragraph[-1]
        if is_title(line.text):
            return closed or line.text.isupper() or is_table_title(line.text) or self._room(paragraph, line) > 0.2
        if self._is_display(line):
            return closed or is_title(above.text)
        displayed = self._is_display(above) and self._is_display(paragraph[0])
        return (displayed or (len(paragraph) == 1 and is_title(above.text))) and not line.text[:1].islower()

    def _breaks_mid_sentence(self, paragraph: list[Line], line: Line, moved: bool) -> bool:
        """A sentence is broken only where it runs from the margin into a block quotation, or back out."""
        above = paragraph[-1]
        at_margin = min(self._indent(above), self._indent(line)) < 0.7
        return moved and at_margin and not above.text.endswith("-") and above.pdf_page == line.pdf_page

    def _ends_visibly(self, paragraph: list[Line], line: Line, closed: bool, shift: float) -> bool:
        room = self._room(paragraph, line)
        frame = self._frames[paragraph[-1].pdf_page]
        is_full = paragraph[-1].right > 0.85 * frame.wrap
        if room > (0.1 if closed else 0.3) and (closed or not is_full):
            return True
        if len(paragraph) == 1 and room <= 0 and (shift < -0.7 or not closed):
            # There is no second line yet to show how this paragraph is spaced, and the page may mix two spacings.
            wide = line.baseline - paragraph[-1].baseline > 2.6 * line.size
            return wide and self._is_spaced(paragraph, line)
        return self._is_spaced(paragraph, line)

    def _is_spaced(self, paragraph: list[Line], line: Line) -> bool:
        above = paragraph[-1]
        if above.pdf_page != line.pdf_page:
            return False
        leading = self._frames[line.pdf_page].leading
        if len(paragraph) > 1 and paragraph[-2].pdf_page == line.pdf_page:
            leading = above.baseline - paragraph[-2].baseline
        return line.baseline - above.baseline > max(leading, line.size) * 1.25

    def _is_restyled(self, above: Line, line: Line) -> bool:
        resized = abs(above.size - line.size) > 0.9 and not self._frames[line.pdf_page].ocr
        return above.bold != line.bold or (resized and ends_sentence(above.text))

    def _is_display(self, line: Line) -> bool:
        """Set as a title is: in bold, in capitals, or as a row of stars."""
        capitals = line.text.isupper() and _CAPITALS.search(line.text) and not conventions.CITATION.search(line.text)
        return line.bold or bool(capitals) or not line.text.strip("* \t")

    def _room(self, paragraph: list[Line], line: Line) -> float:
        """The share of the last line that would still be empty had the next word been put on it."""
        above = paragraph[-1]
        frame = self._frames[above.pdf_page]
        inset = max(min(self._indent(above), self._indent(line)), 0) * above.size
        # Text that is set in on the left is usually set in as far on the right.
        right = frame.right - min(inset, (frame.right - frame.left) / 4)
        word = (line.right - line.left) * (len(line.text.partition(" ")[0]) + 1) / (len(line.text) or 1)
        return (right - above.right - word) / max(right - frame.left, 1)

    def _indent(self, line: Line) -> float:
        """In ems of twelve-point type."""
        return (line.left - self._frames[line.pdf_page].left) / 12


def looks_like_heading(text: str) -> bool:
    """With no bold type to go by: a known title, a line of capitals, or a numbered line that is no sentence."""
    if len(text) > _LONGEST_HEADING or conventions.CITATION.search(text) or ends_with_pages(text):
        return False
    if OUTLINE_NUMBER.match(text):
        return text.isupper() or (len(text) < 250 and bool(_NUMBERED_TITLE.match(text)) and text[-1].isalnum())
    return is_title(text) or (text.isupper() and len(text) > 5 and not any(map(str.isdigit, text)))
