"""An authority's text in one shape, whichever publisher's format it came in."""

import datetime
from bisect import bisect_right
from collections.abc import Iterable
from typing import Literal, NamedTuple

from starpage.model.citation import Cite, Kind
from starpage.model.record import Record, Span

PartKind = Literal[
    "headmatter", "syllabus", "majority", "plurality", "concurrence", "dissent", "mixed", "separate", "unknown"
]
"""`mixed` concurs in part and dissents in part. `separate` is not the court's, and does not say which it is."""

FRONT_MATTER: frozenset[PartKind] = frozenset({"headmatter", "syllabus"})

SUPPLIED = "file:"
"""Begins the id of a source that was read from a user's file."""

UNNAMED_REPORTER = ""
"""Stands in a Pagination when a file has star pages but gives no cite."""
FRONT_MATTER_PAGES = 6


class CaseRecord(Record):
    """A case's catalogue card: enough to prove identity without loading the text."""

    id: str
    """Also its Source's id: "cl:<cluster id>", "cap:<case id>" or "file:<sha256>"."""
    name: str
    full_name: str | None = None
    companions: list[str] = []
    """The names of other cases that the same opinion decides, any of which may be used to cite it."""
    cites: list[Cite] = []
    last_pages: dict[str, int] = {}
    """By reporter, the last page that the text is known to reach."""
    length: int | None = None
    """Characters of text held; None for a case that we know of but cannot read."""
    date: datetime.date | None = None
    date_approximate: bool = False
    date_printed: bool = False
    """The date is the one printed above the opinion, and not only a database's."""
    court: str | None = None
    """A CourtListener court id."""
    docket_number: str | None = None
    cluster_id: int | None = None
    url: str | None = None


class Part(NamedTuple):
    """One opinion with its footnotes, or the matter before the opinions."""

    kind: PartKind
    start: int
    end: int
    author: str | None = None
    opinion_id: int | None = None


class Footnote(NamedTuple):
    label: str
    start: int
    end: int
    call: int | None = None
    """Offset of its call in the body."""


class PageMark(NamedTuple):
    offset: int
    page: int
    slack: int = 0
    """How many later pages the text may be on: the marks skip some here, or a footnote may run over."""


class Pagination(Record):
    """Where one reporter's pages begin. Offsets ascend; page numbers go back where footnotes begin."""

    cite: Cite
    marks: list[PageMark]

    def page_at(self, offset: int) -> int | None:
        return next(iter(self.pages_at(offset)), None)

    def pages_at(self, offset: int) -> range:
        """Every page that the text at an offset may be on: one, unless marks are missing."""
        index = bisect_right(self.marks, offset, key=lambda mark: mark.offset)
        if not index:
            return range(0)
        mark = self.marks[index - 1]
        return range(mark.page, mark.page + mark.slack + 1)


class Subsection(NamedTuple):
    label: str
    """The whole path, as in "(a)(1)(B)" or "§ 8, cl. 3"."""
    start: int
    end: int


class Link(NamedTuple):
    """A publisher's link from a citation in the text to the case it cites."""

    start: int
    end: int
    case_id: str


class Source(Record):
    id: str
    kind: Kind
    title: str
    """The case's name, or the provision's citation and heading."""
    authority: str | None = None
    case: CaseRecord | None = None
    url: str | None = None
    as_of: datetime.date | None = None
    """The date of a provision's text."""
    ocr: bool = False
    text: str
    """Paragraphs between blank lines, without page marks or footnote calls."""
    sha256: str
    """Of `text`."""
    parts: list[Part] = []
    footnotes: list[Footnote] = []
    paginations: list[Pagination] = []
    subsections: list[Subsection] = []
    links: list[Link] = []

    def words_at(self, spans: Iterable[Span]) -> str:
        """On one line, with an ellipsis between each stretch and the next."""
        return " . . . ".join(" ".join(self.text[start:end].split()) for start, end in spans)

    def part_at(self, offset: int) -> Part | None:
        return next((part for part in self.parts if part.start <= offset < part.end), None)

    def footnote_at(self, offset: int) -> Footnote | None:
        return next((note for note in self.footnotes if note.start <= offset < note.end), None)

    def pagination(self, cite: Cite | None) -> Pagination | None:
        """Marks of an unnamed reporter are taken for a cite's own if they start just after its first page."""
        if cite is None:
            return None
        for pagination in self.paginations:
            if pagination.cite[:2] == cite[:2]:
                return pagination
            is_unnamed = pagination.cite.reporter == UNNAMED_REPORTER and cite.page.isdecimal()
            if is_unnamed and 0 <= int(pagination.cite.page) - int(cite.page) <= FRONT_MATTER_PAGES:
                return pagination.model_copy(update={"cite": cite})
        return None
