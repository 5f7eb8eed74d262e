"""What a pin points to: pages of a reporter, or a subsection of a provision."""

import re
from collections.abc import Sequence

from starpage.model.citation import Citation, Cite
from starpage.model.record import Span
from starpage.model.source import Pagination, Source, Subsection

# 555-56; 1202 to 1204
_PAGES = re.compile(r"(\d{1,6})(?:\s*(?:[-–—‑]+|to)\s*(\d{1,6}))?")
# n.3; nn. 4-5, 7; fn. 2
_NOTES = re.compile(r"\b(?:nn\.?\s*\d+(?:\s*(?:[-–,&]|and)\s*\d{1,2}\b)*|(?:f?n|note)\.?\s*\d+)")
# *3; ¶ 12; para. 4
_NOT_A_PAGE = re.compile(r"[*¶§P]|para")
_THOUSANDS = re.compile(r"(?:(?<=\b\d)|(?<=\b\d\d)),(?=\d{3}\b)")
_SUBDIVISION = re.compile(r"\(\w{1,6}\)")
_LONGEST_RANGE = 500


def pin_pages(pin: str | None) -> list[range]:
    """The pages that a pin names: "555-56, 560 n.3" gives 555 to 556 and 560. Star pages and paragraphs give none."""
    if not pin or _NOT_A_PAGE.search(pin):
        return []
    ranges = []
    for first, last in _PAGES.findall(_THOUSANDS.sub("", _NOTES.sub("", pin))):
        start = int(first)
        end = int(first[: max(len(first) - len(last), 0)] + last)
        ranges.append(range(start, (end if start <= end <= start + _LONGEST_RANGE else start) + 1))
    return ranges


def note_labels(pin: str | None) -> list[str]:
    """The footnotes that a pin names: "560 n.3" gives 3."""
    return re.findall(r"\d+", " ".join(_NOTES.findall(pin or "")))


def cited_pages(citation: Citation) -> list[range]:
    """A slip opinion's pages are not the reporter's."""
    return [] if "slip_opinion_pin" in citation.flags else pin_pages(citation.pin)


def pinned_cite(citation: Citation) -> Cite | None:
    """The reporter whose pages the pin counts."""
    cites = citation.reference.cites if citation.reference else []
    return citation.pin_cite or next(iter(cites), None)


def is_paged(source: Source) -> bool:
    """Cases and the Federal Register are cited by page; codes and rules by subsection."""
    return source.kind == "case" or bool(source.paginations)


def pin_spans(citation: Citation, source: Source) -> list[Span] | None:
    """The text on the pin pages or in the subsection: None if the pin can't be placed, empty if we lack those pages."""
    if not is_paged(source):
        subsections = pinned_subsections(citation.pin, source)
        return [Span(subsection.start, subsection.end) for subsection in subsections] or None
    pagination = source.pagination(pinned_cite(citation))
    pages = cited_pages(citation)
    labels = note_labels(citation.pin)
    notes = [Span(note.start, note.end) for note in source.footnotes if note.label in labels]
    if notes and not (pages and str(pages[0][0]) in citation.text):
        return notes  # "Id. at n.22" names the footnote alone
    if not pages or not pagination or not pagination.marks:
        return None
    spans = page_spans(source, pagination, pages)
    # A footnote is cited by the page on which it begins, however far it runs on.
    return spans + [note for note in notes if overlaps(Span(note.start, note.start + 1), spans)]


def page_spans(source: Source, pagination: Pagination, pages: list[range]) -> list[Span]:
    spans: list[Span] = []
    ends = [mark.offset for mark in pagination.marks[1:]] + [len(source.text)]
    for (start, page, slack), end in zip(pagination.marks, ends, strict=True):
        if end > start and any(page < wanted.stop and wanted.start <= page + slack for wanted in pages):
            spans.append(Span(spans.pop().start if spans and spans[-1].end == start else start, end))
    return spans


def pages_of(span: Span, pagination: Pagination | None) -> str | None:
    """The pages that a stretch of text is printed on, as a pin: "555" or "555-556"."""
    if not pagination or (first := pagination.page_at(span.start)) is None:
        return None
    last = pagination.page_at(span.end - 1) or first
    return f"{first}-{last}" if last > first else str(first)


def pinned_subsections(pin: str | None, source: Source) -> list[Subsection]:
    """The subsections that a pin names: "(a)(1), (3)" gives (a)(1) and (a)(3), and "(a)-(c)" all from (a) to (c)."""
    if not pin:
        return []
    if not pin.startswith("("):
        return [subsection for subsection in source.subsections if _bare(subsection.label) == _bare(pin)]
    found: list[Subsection] = []
    path: list[str] = []
    for joint, written in re.findall(r"([-–]?)\s*((?:\(\w{1,6}\)\s?)+)", pin):
        steps = _SUBDIVISION.findall(written)
        readings = ([*path[:depth], *steps] for depth in range(max(len(path) - 1, 0), -1, -1))
        labelled = ((reading, [s for s in source.subsections if s.label == "".join(reading)]) for reading in readings)
        path, named = next((pair for pair in labelled if pair[1]), ([], []))
        if not named:
            return []
        if joint and found:
            found[-1] = found[-1]._replace(end=max(found[-1].end, named[-1].end))
        else:
            found += named
    return found


def overlaps(span: Span, others: Sequence[Span]) -> bool:
    return any(span.start < other.end and other.start < span.end for other in others)


def _bare(label: str) -> str:
    return re.sub(r"[\s,.]", "", label).lower()
