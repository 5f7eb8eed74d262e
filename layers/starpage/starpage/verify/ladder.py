"""Tiers 2 to 4 of the passage ladder: the parenthetical, the proposition on the pin pages, the whole source."""

import math
from typing import Literal, NamedTuple

from starpage.citations.attribution import NAMES_SEPARATE_OPINION
from starpage.citations.paragraphs import INSIDE_QUOTATION
from starpage.citations.propositions import AMBIGUOUS, explanatory_parenthetical
from starpage.model.citation import Citation
from starpage.model.finding import Finding
from starpage.model.passage import Passage
from starpage.model.record import Span
from starpage.model.source import Source
from starpage.verify.excerpt import passage_around
from starpage.verify.overlap import stems
from starpage.verify.pins import overlaps, page_spans, pin_pages, pin_spans, pinned_cite
from starpage.verify.separate_opinions import distance_from_court
from starpage.verify.similarity import Cosines, Related, Search

RELATED = 0.40
"""A score from which a sentence is plainly on the proposition's subject."""
_UNRELATED = 0.27
_OFF_SUBJECT = 0.36
_BETTER_BY = 0.09
_UNRELATED_WORDING = 0.10
"""Without the embedding model, only a near-total lack of shared words is worth a warning."""
_LEAD_IN = 350
"""Characters of the paragraph before a proposition, which say what its "that rule" or "the term" is about."""
_PAGE_LENGTH = 2500
_FEWEST_WORDS = 4
_CLAIMS_SUPPORT = (None, "see", "accord", "e.g.,", "see, e.g.,", "see also")


class Located(NamedTuple):
    passage: Passage | None
    doubt: Finding | None = None
    """A warning that the source or the pin pages seem to be about something else."""


def lead_in(citation: Citation, paragraph: str) -> str:
    at = paragraph.rfind((citation.proposition or "")[:25], 0, citation.extent.start)
    return paragraph[max(at - _LEAD_IN, 0) : max(at, 0)]


def locate(citation: Citation, source: Source, cosines: Cosines | None, context: str = "") -> Located:
    """The best passage for a citation whose quotation, if any, gave none. `context` is its `lead_in`."""
    pins, cite = pin_spans(citation, source) or [], pinned_cite(citation)

    def passage(span: Span, tier: Literal[2, 3, 4]) -> Passage:
        return passage_around(source, [span], tier, cite)

    def pinned(span: Span) -> bool:
        return overlaps(span, pins) if pins else _is_citable(citation, source, span)

    parenthetical = explanatory_parenthetical(citation)
    if parenthetical and len(stems(parenthetical)) >= _FEWEST_WORDS - 1:
        found = Search(parenthetical, source, cosines).best(pinned)
        if found and found.score >= RELATED:
            return Located(passage(found.span, 2))
    search = Search(citation.proposition or "", source, cosines if source.kind == "case" else None)
    on_pin = search.best(pinned)
    if source.kind != "case":
        return Located(passage(on_pin.span if on_pin else _opening(pins or [Span(0, len(source.text))]), 3))
    if on_pin and on_pin.score >= RELATED:
        return Located(passage(on_pin.span, 3 if pins else 4))
    far = _best_elsewhere(citation, search) if pins else on_pin
    doubt = _doubt(search, context, pins, on_pin, far) if _can_be_doubted(citation, search) else None
    if pins and doubt != "wrong_pin":
        shown = passage(on_pin.span if on_pin else _opening(pins), 3)
    elif far:
        shown = passage(far.span, 4)
    else:
        return Located(None, doubt and _unsupported(citation, None))
    if doubt == "wrong_pin":
        return Located(shown, _elsewhere(citation, source, shown))
    return Located(shown, doubt and _unsupported(citation, matched_words(shown, source)))


def matched_words(passage: Passage, source: Source) -> str:
    return " ".join(source.text[slice(*passage.highlights[0])].split())


def _best_elsewhere(citation: Citation, search: Search) -> Related | None:
    """A page next to the pin is no other place: a discussion runs across page breaks."""
    source = search.source
    pagination = source.pagination(pinned_cite(citation))
    widened = [range(pages.start - 1, pages.stop + 1) for pages in pin_pages(citation.pin)]
    near = page_spans(source, pagination, widened) if pagination else []
    return search.best(lambda span: not overlaps(span, near) and _is_citable(citation, source, span))


def _is_citable(citation: Citation, source: Source, span: Span) -> bool:
    return NAMES_SEPARATE_OPINION in citation.flags or not distance_from_court(source, span.start)


def _can_be_doubted(citation: Citation, search: Search) -> bool:
    """Only where the brief offers the case for this very sentence, and the sentence says enough to look for."""
    offered = citation.signal in _CLAIMS_SUPPORT and citation.form != "informal" and citation.relation is None
    clear = not {AMBIGUOUS, INSIDE_QUOTATION}.intersection(citation.flags)
    pages_held = pin_spans(citation, search.source) != []
    return offered and clear and pages_held and search.overlap.words >= _FEWEST_WORDS


def _doubt(
    search: Search, context: str, pins: list[Span], on_pin: Related | None, far: Related | None
) -> Literal["unsupported", "wrong_pin"] | None:
    here, elsewhere = (related.score if related else 0.0 for related in (on_pin, far))
    if search.cosines is None:
        return "unsupported" if max(here, elsewhere) < _UNRELATED_WORDING else None
    if not pins:
        return "unsupported" if here < _UNRELATED else None
    # No one sentence may match while the pages as a whole share the proposition's words or its sense. The weights
    # are those of a logistic fit on courts' own paraphrases, some with the case or the page swapped.
    wording, sense = search.overlap.share_within(pins), search.sense_within(pins)
    if elsewhere >= RELATED and elsewhere - 0.6 * (wording + sense) > _BETTER_BY:
        return "wrong_pin"
    by_chance = 0.05 * math.log(min(max(sum(end - start for start, end in pins), 1000), 9000) / _PAGE_LENGTH)
    subject = 0.25 * (wording + sense) + 0.5 * search.sense_within(pins, context) - by_chance
    return "unsupported" if subject < _OFF_SUBJECT else None


def _opening(spans: list[Span]) -> Span:
    return Span(spans[0].start, min(spans[0].end, spans[0].start + 400))


def _elsewhere(citation: Citation, source: Source, passage: Passage) -> Finding:
    return Finding(
        code="wrong_pin",
        severity="warning",
        message=f"The closest passage to this proposition is at {passage.page}. Little at {citation.pin} is related.",
        evidence=matched_words(passage, source),
        fix=f"Read both places, and cite {passage.page} if that is the one meant.",
    )


def _unsupported(citation: Citation, closest: str | None) -> Finding:
    where = f"at {citation.pin}" if citation.pin else "in the opinion"
    return Finding(
        code="unsupported",
        severity="warning",
        message=f"No passage {where} seems closely related to this proposition. That is a search, not a reading.",
        evidence=closest and f"The nearest it comes: {closest}",
        fix="Read the opinion. If it does not bear on the point, cite one that does.",
    )
