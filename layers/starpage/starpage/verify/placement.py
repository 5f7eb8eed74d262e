"""Whether a pin exists in the source, and the findings when it is wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from starpage.model.citation import Citation
from starpage.model.finding import Finding, Severity
from starpage.model.record import Span
from starpage.model.source import Pagination, Source
from starpage.verify.differences import passage_quoted
from starpage.verify.pins import cited_pages, is_paged, page_spans, pages_of, pin_pages, pin_spans, pinned_cite
from starpage.verify.quotation import Match
from starpage.verify.separate_opinions import holds_separate_opinions
from starpage.verify.subsections import innermost

_SHORTEST_PAGE = 1000
"""Characters. A text without marks that is too short to reach the pin at this rate is not the whole case."""
_LONGEST_CASE = 300
"""Pages. A pin further than this from the first page is a slip, whatever our copy lacks."""


@dataclass
class Placement:
    """A pin as found in a source, before any quotation is read."""

    source: Source
    pin: str | None
    status: Literal["in_range", "wrong", "unchecked", "none"]
    spans: list[Span] = field(default_factory=list)
    pagination: Pagination | None = None
    missing: bool = False
    """The pin may be right, but our text lacks those pages."""
    flags: list[str] = field(default_factory=list)
    finding: Finding | None = None

    def elsewhere(self, match: Match, severity: Severity) -> Finding | None:
        """The finding for a quotation that is not at the pin, if we can tell where it is instead."""
        if not is_paged(self.source):
            return self._in_another_subsection(match, severity)
        pages = pages_of(match.span, self.pagination)
        if not pages or self.status == "none":
            return None
        note = self.source.footnote_at(match.span.start)
        pin = f"{pages} n.{note.label}" if note else pages
        message = f"The quoted words are at {pin}, not at {self.pin}."
        if self.missing:
            message = f"The quoted words are at {pin}. Our copy lacks page {self.pin}, so they may be there too."
        return _wrong_pin("warning" if self.missing else severity, message, passage_quoted(match), pin)

    def last_pages(self) -> Iterator[tuple[int, list[Span]]]:
        """The page on which each of the pin's ranges ends, with its text."""
        if self.pagination:
            for pages in pin_pages(self.pin):
                yield pages[-1], page_spans(self.source, self.pagination, [pages[-1:]])

    def precedes_last_page(self) -> bool:
        """The pin lies wholly before the page on which our text ends, where another opinion could begin."""
        pages = [each[-1] for each in pin_pages(self.pin)]
        return bool(pages and self.pagination and max(pages) < max(mark.page for mark in self.pagination.marks))

    def _in_another_subsection(self, match: Match, severity: Severity) -> Finding | None:
        holder = innermost(self.source, match.span.start)
        if not holder or not self.spans:
            return None
        # A subsection is read with the words that lead into it or close its list.
        if any(holder.start <= span.start < holder.end for span in self.spans):
            return None
        message = f"The quoted words are in {holder.label}, not in {self.pin}."
        return _wrong_pin(severity, message, passage_quoted(match), holder.label)


def place_pin(citation: Citation, source: Source) -> Placement:
    pin = citation.pin
    if source.kind != "case" and (citation.authority or "").endswith(" note"):
        # We hold a provision's text, but not the notes printed after it.
        return Placement(source, pin, "unchecked" if pin else "none", missing=True)
    if not pin:
        return Placement(source, pin, "none")
    spans = pin_spans(citation, source)
    if not is_paged(source):
        if spans:
            return Placement(source, pin, "in_range", spans)
        return Placement(source, pin, "unchecked", flags=["subsection_anchor_not_found"])
    cite, pages = pinned_cite(citation), cited_pages(citation)
    pagination = source.pagination(cite)
    first = int(cite.page) if cite and cite.page.isdigit() and source.case and cite in source.case.cites else None
    if spans:
        return Placement(source, pin, "in_range", spans, pagination)
    if first and pages and not any(first <= each[-1] and each[0] <= first + _LONGEST_CASE for each in pages):
        message = f"Page {pin} is outside the case, which begins at page {first}."
        finding = _wrong_pin("error", message, f"{source.title}, {cite}", None)
        return Placement(source, pin, "wrong", pagination=pagination, finding=finding)
    if spans is None or not pagination:
        other_pages = bool(source.paginations and not pagination) or not pages
        flag = "non_reporter_pagination_detected" if other_pages else "pincite_page_unresolvable"
        too_short = bool(first and pages and (pages[0][0] - first - 1) * _SHORTEST_PAGE > len(source.text))
        return Placement(source, pin, "unchecked", missing=too_short, flags=[flag])
    return _beyond_our_text(source, pin, pages[0][0], pagination)


def _beyond_our_text(source: Source, pin: str, page: int, pagination: Pagination) -> Placement:
    held = [mark.page for mark in pagination.marks]
    extent = f"{source.title}, {pagination.cite}, pages {min(held)} to {max(held)}"
    # A copy with the separate opinions is the whole case; one without may stop where they begin.
    if page > max(held) + 1 and holds_separate_opinions(source):
        message = f"Page {pin} is outside the case, which ends at page {max(held)}."
        return Placement(
            source, pin, "wrong", pagination=pagination, finding=_wrong_pin("error", message, extent, None)
        )
    finding = Finding(
        code="unverified",
        severity="warning",
        message=f"Our copy lacks page {pin}. It is in a part that we do not hold, or the pin is wrong.",
        evidence=extent,
        fix="Compare the pin with the reporter.",
    )
    flags = ["pincite_page_unresolvable"]
    return Placement(source, pin, "unchecked", pagination=pagination, missing=True, flags=flags, finding=finding)


def _wrong_pin(severity: Severity, message: str, evidence: str, pin: str | None) -> Finding:
    fix = f"Cite {pin}." if pin else "Find the page in the reporter and correct the pin."
    return Finding(code="wrong_pin", severity=severity, message=message, evidence=evidence, fix=fix)
