"""A case's holdings, and the one that each citing passage concerns."""

import hashlib
from collections.abc import Iterable

from starpage.model.citator import CitingPassage, Statement
from starpage.model.record import Span
from starpage.model.source import Source
from starpage.treatment.opinion import Opinion
from starpage.verify.overlap import stems
from starpage.verify.pins import overlaps
from starpage.verify.separate_opinions import distance_from_court
from starpage.verify.similarity import Cosines

FEWEST_WORDS, MOST_WORDS = 8, 150
MOST_HOLDINGS = 200
SHARED_WORDING = 0.25
"""A page makes many points and all of an opinion is on one subject, so neither a pin nor a cosine links a passage
that lacks this much of the holding's wording."""


def middle(span: Span) -> int:
    return (span.start + span.end) // 2


def statements_at(source: Source, offsets: Iterable[int]) -> list[Statement]:
    opinion, found = Opinion(source, frozenset()), dict[str, Statement]()
    for offset in offsets:
        sentences = opinion.sentences(opinion.paragraph_at(offset))
        span = next((each.span for each in sentences if offset < each.span.end), sentences[-1].span)
        text = opinion.words(span)
        if FEWEST_WORDS <= text.count(" ") + 1 <= MOST_WORDS and not distance_from_court(source, offset):
            holding_id = hashlib.sha256(text.encode()).hexdigest()[:12]
            found.setdefault(holding_id, Statement(holding_id, span, text))
    return list(found.values())[:MOST_HOLDINGS]


def link(
    passage: CitingPassage, source: Source, statements: list[Statement], cosines: Cosines | None, least_cosine: float
) -> None:
    """By quotation, else by pin, else by meaning. A bare mention bears on no holding, so it is not embedded."""
    passage.holding = passage.match_score = passage.matched_by = None
    if not passage.by_the_court or not statements:
        return
    at = middle(passage.quoted) if passage.quoted else -1
    if quoted := next((each for each in statements if each.span.start <= at < each.span.end), None):
        passage.holding, passage.match_score, passage.matched_by = quoted.id, 1.0, "quotation"
        return
    wording = set(stems(passage.text))
    alike = [(share, each) for each in statements if (share := _share(each.text, wording)) >= SHARED_WORDING]
    if pinned := [(share, each.id) for share, each in alike if overlaps(each.span, passage.pinned)]:
        passage.match_score, passage.holding, passage.matched_by = *max(pinned), "pin"
    elif alike and cosines and passage.treatment != "mentioned":
        scores = cosines(passage.text, source, [each.span for _, each in alike])
        best = max(zip(scores, (each.id for _, each in alike), strict=True))
        if best[0] >= least_cosine:
            passage.match_score, passage.holding, passage.matched_by = *best, "similarity"


def _share(statement: str, wording: set[str]) -> float:
    own = stems(statement)
    return round(sum(stem in wording for stem in own) / max(len(own), 1), 2)
