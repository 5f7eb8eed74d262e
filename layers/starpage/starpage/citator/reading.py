"""Reading one citing decision for what it does with a case."""

from functools import cache

from starpage.model.citator import TREATMENTS, CitingPassage, History
from starpage.model.record import Span
from starpage.model.source import CaseRecord, Source
from starpage.treatment.passages import Treated, passages_citing
from starpage.verify.pins import pin_spans
from starpage.verify.quotation import find_quotation
from starpage.verify.separate_opinions import distance_from_court

MOST_PASSAGES = 5
"""Kept for one decision."""
FEWEST_QUOTED_WORDS = 7
FAITHFUL = 0.85
"""The share of a quotation's words that must be the case's. Courts misquote, and scans misread."""


class Reader:
    """Reads decisions for one cited case, whose text may be missing."""

    def __init__(self, case: CaseRecord, source: Source | None) -> None:
        self._case, self._source = case, source
        self._find = cache(self._quoted)

    def read(self, later: Source) -> list[CitingPassage]:
        return gravest_first([self._passage(each) for each in passages_citing(self._case, later)])[:MOST_PASSAGES]

    def of_history(self, history: History) -> CitingPassage:
        quoted = self.first_quoted(history.quotations)
        return CitingPassage(treatment=history.treatment, text=history.passage, in_part=history.in_part, quoted=quoted)

    def first_quoted(self, quotations: list[str]) -> Span | None:
        """Where the court of the cited case wrote the first of these that is its own."""
        return next(filter(None, map(self._find, quotations)), None)

    def _passage(self, treated: Treated) -> CitingPassage:
        by_the_court = treated.distance == 0
        quoted = self.first_quoted(treated.quotations) if by_the_court else None
        pins = (pin_spans(citation, self._source) for citation in treated.citations if self._source)
        # A court that gives a case's words as the law, and says nothing against them, follows it.
        adopts = quoted and treated.treatment == "mentioned"
        return CitingPassage(
            treatment="followed" if adopts else treated.treatment,
            text=treated.text,
            by_the_court=by_the_court,
            quoted=quoted,
            pinned=next(filter(None, pins), []),
        )

    def _quoted(self, quotation: str) -> Span | None:
        if not self._source or quotation.count(" ") + 1 < FEWEST_QUOTED_WORDS:
            return None
        match = find_quotation(quotation, self._source)
        if not match or match.agreeing < max(FAITHFUL * match.length, FEWEST_QUOTED_WORDS):
            return None
        return None if distance_from_court(self._source, match.span.start) else max(match.highlights, key=_length)


def gravest_first(passages: list[CitingPassage]) -> list[CitingPassage]:
    return sorted(passages, key=lambda p: (TREATMENTS.index(p.treatment), not p.by_the_court, not p.quoted))


def _length(span: Span) -> int:
    return span.end - span.start
