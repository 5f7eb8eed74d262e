"""A page as printed, before it is read: lines and where they stand, in points from the top left corner."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from starpage.model.document import FootnoteCall
from starpage.model.record import Span


@dataclass(slots=True, eq=False)
class Line:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    pdf_page: int
    bold: bool = False
    italics: list[Span] = field(default_factory=list)
    calls: list[FootnoteCall] = field(default_factory=list)
    """Raised figures and stars. One at offset 0 is a footnote's own label."""
    apart: bool = False
    """In plain text, the writer ended a paragraph above this line."""
    row: int = 0
    """In plain text, its place among all the rows of the pages."""

    def cut(self, start: int, end: int) -> None:
        """Take characters out of the text, keeping italics and calls with their words."""

        def moved(offset: int) -> int:
            return offset if offset <= start else max(start, offset - (end - start))

        self.text = self.text[:start] + self.text[end:]
        self.italics = [Span(moved(span.start), moved(span.end)) for span in self.italics]
        self.calls = [FootnoteCall(moved(call.offset), call.label) for call in self.calls]


@dataclass(slots=True)
class Sheet:
    pdf_page: int
    lines: list[Line]
    label: str | None = None
    ocr: bool = False
    plain: bool = False
    """Nothing is drawn on it but text that was read, and rules. Without lines, it has nothing to read."""
    rules: list[tuple[float, float]] = field(default_factory=list)
    """The left end and the height on the page of each horizontal line that is drawn."""


def usual_size(lines: Iterable[Line]) -> float:
    """The size of type in which most of the characters are set."""
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)
