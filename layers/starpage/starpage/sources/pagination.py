"""From the page marks printed in a text to the pages of each reporter."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from starpage.model.citation import Cite
from starpage.model.source import FRONT_MATTER, UNNAMED_REPORTER, Footnote, PageMark, Pagination, Part

# "*12", "**2244"; not "*12A", an inserted leaf, nor "*P12", a paragraph
STAR = re.compile(r"(\**)(\d{1,6})")
LONGEST_SKIP = 40
"""Pages that may be missing between two marks of a series: maps, tables, omitted argument."""
LONGEST_FRONT_MATTER = 160
LAST_WITH_ARGUMENT = 313
"""Until 1941 the U.S. Reports printed counsel's argument, at any length, above the opinion."""
LOOKBACK = 8
MOST_SERIES = 4
LONGEST_RUNOVER = 6
PAGE_LENGTH = 3000
"""Characters: more than a full page of the U.S. Reports."""
SHORT_NOTE = 120


class Star(NamedTuple):
    """A page mark as printed, not yet known to be any reporter's."""

    offset: int
    stars: int
    page: int


def read_star(offset: int, shown: str) -> Star | None:
    star = STAR.fullmatch(shown)
    return Star(offset, max(len(star[1]), 1), int(star[2])) if star else None


def is_database(cite: Cite) -> bool:
    """Westlaw and Lexis number a document, and page each one from 1."""
    return cite.reporter == "WL" or "LEXIS" in cite.reporter


def paginate(
    cites: list[Cite], stars: list[Star], parts: list[Part], notes: list[Footnote], printed_in: set[Cite]
) -> list[Pagination]:
    """One pagination for each series of marks that fits a cite. `printed_in` are the cites in the caption."""
    note_starts = [note.start for note in notes]
    in_notes = [
        star for star in stars if (at := bisect_right(note_starts, star.offset)) and star.offset < notes[at - 1].end
    ]
    in_body = sorted(set(stars) - set(in_notes))
    free = [cite for cite in cites if cite.page.isdecimal()]
    paginations: list[Pagination] = []
    for series in _series(in_body):
        if not cites and not paginations and len(series) > 1:
            free = [Cite("", UNNAMED_REPORTER, str(series[0].page - bool(series[0].offset)))]
        cite = _owner(series, free, printed_in, alone=not paginations)
        if cite:
            free = [other for other in free if other.reporter != cite.reporter]
            body = Pagination(cite=cite, marks=_body_marks(series, _first_page(cite), parts))
            own = [star for star in in_notes if star.stars == series[0].stars]
            paginations.append(Pagination(cite=cite, marks=_with_notes(body, own, parts, notes)))
    return paginations


def _first_page(cite: Cite) -> int:
    return 1 if is_database(cite) else int(cite.page)


def _series(stars: list[Star]) -> Iterator[list[Star]]:
    """Runs of marks that count upward, the longest first. A mistyped mark belongs to none."""
    for _ in range(MOST_SERIES):
        run = _longest_run(stars)
        if not run:
            return
        yield run
        taken, low, high = set(run), run[0].page, run[-1].page
        stars = [
            star for star in stars if star not in taken and (star.stars != run[0].stars or not low <= star.page <= high)
        ]


def _longest_run(stars: list[Star]) -> list[Star]:
    # A mark scores for extending a run, and loses for each page skipped, so a stray one never wins a place.
    scores: list[float] = []
    previous: list[int | None] = []
    for index, star in enumerate(stars):
        best, link = 1.0, None
        for earlier in range(max(index - LOOKBACK, 0), index):
            step = star.page - stars[earlier].page
            if 0 <= step <= LONGEST_SKIP and star.stars == stars[earlier].stars:
                score = scores[earlier] + 1 - max(step - 1, 0) / (LONGEST_SKIP + 1) - 0.1 * (step == 0)
                if score > best:
                    best, link = score, earlier
        scores.append(best)
        previous.append(link)
    run = []
    at = max(range(len(stars)), key=scores.__getitem__, default=None)
    while at is not None:
        run.append(stars[at])
        at = previous[at]
    run.reverse()
    # A last mark has none after it to bear out a leap, and a case's last page is evidence against a cite.
    if len(run) > 1 and run[-1].page - run[-2].page > 3 + (run[-1].offset - run[-2].offset) // 1000:
        run.pop()
    return run


def _owner(series: list[Star], cites: list[Cite], printed_in: set[Cite], alone: bool) -> Cite | None:
    """The cite whose first page best explains where a series starts."""

    def fits(cite: Cite) -> bool:
        gap = series[0].page - _first_page(cite)
        if is_database(cite) or not alone:
            return 0 <= gap <= 3 + series[0].offset // PAGE_LENGTH and (alone or len(series) > 1 or gap <= 1)
        return 0 <= gap <= _longest_front_matter(cite, series, cite in printed_in) + series[0].offset // 1000

    def unlikeliness(cite: Cite) -> tuple[bool, bool, float]:
        # The official reports print a syllabus and argument that our text may lack.
        gap = series[0].page - _first_page(cite)
        return is_database(cite), printed_in != {cite}, gap / 10 if cite.reporter == "U.S." else gap + 0.5

    return min(filter(fits, cites), key=unlikeliness, default=None)


def _longest_front_matter(cite: Cite, series: list[Star], in_caption: bool) -> int:
    if in_caption or (cite.reporter == "U.S." and cite.volume.isdecimal() and int(cite.volume) <= LAST_WITH_ARGUMENT):
        return LONGEST_FRONT_MATTER
    # A syllabus grows with its case. Marks that start later than that were scanned from another printing.
    return 6 + (series[-1].page - series[0].page) // 5


def _body_marks(series: list[Star], first_page: int, parts: list[Part]) -> list[PageMark]:
    starts = [(star.offset, star.page) for star in series]
    offset, page = starts[0]
    if offset:
        # A text with no caption begins after the omitted front matter, on the page before its first mark.
        headless = parts[0].kind not in FRONT_MATTER and offset <= PAGE_LENGTH
        starts.insert(0, (0, max(page - 1, first_page) if headless else first_page))
    following = [page for _, page in starts[1:]] + [0]
    return [
        PageMark(offset, page, max(next_page - page - 1, 0))
        for (offset, page), next_page in zip(starts, following, strict=True)
    ]


def _with_notes(body: Pagination, stars: list[Star], parts: list[Part], notes: list[Footnote]) -> list[PageMark]:
    """Add the footnotes' pages, and return to the body's page where the next opinion starts."""
    marks = {mark.offset: mark for mark in body.marks}
    for part in parts:
        pages = body.pages_at(part.start)
        marks[part.start] = PageMark(part.start, pages[0], len(pages) - 1)
        own_notes = [note for note in notes if part.start <= note.start < part.end]
        are_marked = any(part.start <= star.offset < part.end for star in stars)
        reached = pages[0]
        for index, note in enumerate(own_notes):
            # A note whose call is lost lies between its neighbours.
            call = next((later.call for later in own_notes[index:] if later.call is not None), part.end - 1)
            called = body.pages_at(call)
            if note.call is None:
                called = range(reached, max(called[-1], reached) + 1)
            own = stars[bisect_left(stars, (note.start,)) : bisect_left(stars, (note.end,))]
            for mark in _note_marks(note, called, own, reached if are_marked else 0):
                marks[mark.offset] = mark
                reached = mark.page
    return sorted(marks.values())


def _note_marks(note: Footnote, called: range, stars: list[Star], reached: int) -> Iterator[PageMark]:
    """A note starts on its call's page, or where the note before it ran over to."""
    page = reached if 0 < reached - called[0] <= LONGEST_RUNOVER else called[0]
    length = note.end - note.start
    runover = 0 if reached or length < SHORT_NOTE else 1 + length // PAGE_LENGTH
    yield PageMark(note.start, page, max(called[-1] - page, 0) + runover)
    for star in stars:
        if called[0] - 1 <= star.page <= max(page, called[-1]) + LONGEST_RUNOVER:
            page = star.page
            yield PageMark(star.offset, page)
