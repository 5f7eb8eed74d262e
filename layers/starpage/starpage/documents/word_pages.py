"""Approximate pages for a Word file, which has none until it is laid out."""

from itertools import pairwise

from lxml.etree import _Element as Element

from starpage.documents import limits
from starpage.documents.page_numbers import to_roman
from starpage.documents.word_package import attribute
from starpage.model.document import Page

_CHARACTERS_PER_LINE = 85
_LINES_PER_PAGE = 46


class Pager:
    """Follows the page breaks that Word recorded when it last saved. Without those, it counts lines."""

    def __init__(self, document: Element) -> None:
        self._estimating = next(document.iter("{*}lastRenderedPageBreak"), None) is None
        sections = document.iter("{*}sectPr")
        # Whether a section ends its page is set on the section after it.
        self._ends_page = {
            section: attribute(following.find("{*}type")) != "continuous" for section, following in pairwise(sections)
        }
        self._lines = 0.0
        self._section_start = 1
        self._next_number = 1
        self.page = 1
        self.pages: list[Page] = []

    def fill(self, characters: int, spacing: float) -> None:
        if self._estimating and self._lines >= _LINES_PER_PAGE:
            self.turn()
        self._lines += characters / _CHARACTERS_PER_LINE * spacing

    def end_paragraph(self, spacing: float) -> None:
        if self._lines:
            self._lines += spacing / 2

    def turn(self) -> None:
        # Word records a break that the writer put in a second time, at the top of the new page.
        if self._lines:
            self.page += 1
            self._lines = self._lines % _LINES_PER_PAGE if self._estimating and self._lines > _LINES_PER_PAGE else 0
            limits.enforce(self.page, limits.MAX_PAGES, "pages")

    def end_section(self, settings: Element | None) -> None:
        """A section's settings come at its end, and say how its pages are numbered."""
        numbering = None if settings is None else settings.find("{*}pgNumType")
        start = attribute(numbering, "start") or ""
        number = int(start) if start.isdecimal() and len(start) < 5 else self._next_number
        is_roman = "Roman" in (attribute(numbering, "fmt") or "")
        for pdf_page in range(self._section_start, self.page + 1):
            self.pages.append(Page(pdf_page=pdf_page, label=to_roman(number) if is_roman else str(number)))
            number += 1
        self._section_start, self._next_number = self.page + 1, number
        if settings is not None and self._ends_page.get(settings):
            self.turn()
