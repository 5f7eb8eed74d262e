"""Where an opinion states what a later writer says it does, as far as code can tell."""

from dataclasses import dataclass, field
from typing import Literal

from starpage.citations.propositions import explanatory_parenthetical
from starpage.citations.quotation_marks import quoted_spans
from starpage.model.citation import Citation
from starpage.model.lineage import Claim, Drift, HopFlag
from starpage.model.passage import Passage
from starpage.model.record import Span
from starpage.model.source import Source
from starpage.verify.excerpt import passage_around
from starpage.verify.ladder import locate
from starpage.verify.overlap import stems
from starpage.verify.pins import overlaps, pin_spans, pinned_cite
from starpage.verify.quotation import Match, find_quotation
from starpage.verify.separate_opinions import distance_from_court
from starpage.verify.similarity import Cosines, Search
from starpage.verify.wording import NEGATIONS
from starpage.verify.words import source_words

_DISTINCTIVE, _DISTINCTIVE_ON_PIN = 5, 3
"""Words in a row that two opinions do not share by chance."""
_NEARLY = 0.7
_CLOSE, _CLOSE_ON_PIN = 0.62, 0.5
"""Scores from which a sentence restates another. One on the cited page has the citing court's word for it too."""
_UNRELATED = 0.15
_FEWEST_STEMS = 3
_NEGATION_REACH = 3

SAME_WORDS = Drift(drift="none", note="These words are the same. What surrounds them was not compared.")
OTHER_WORDS = Drift(drift="rephrases", note="The wording differs. Whether the meaning does was not judged.")


@dataclass
class Statement:
    verdict: Literal["quoted", "restated", "cannot_judge", "absent"]
    passage: Passage | None
    """Unless the statement was found, the closest passage."""
    drift: Drift | None = None
    flags: list[HopFlag] = field(default_factory=list)
    note: str | None = None

    @property
    def found(self) -> bool:
        return self.verdict in ("quoted", "restated")


def find_statement(claim: Claim, citation: Citation, source: Source, cosines: Cosines | None) -> Statement:
    pins = pin_spans(citation, source) or []
    statement = (
        _quotation(claim, citation, source, pins)
        or _parenthetical(citation, source, pins)
        or _restatement(claim, citation, source, pins, cosines)
    )
    if statement.found and statement.passage and is_off_pin(citation, [_extent(statement.passage)], pins):
        statement.flags.append("other_page")
    return statement


def is_off_pin(citation: Citation, spans: list[Span], pins: list[Span]) -> bool:
    """A court that only names a case has cited no page."""
    return bool(pins) and citation.form != "informal" and not any(overlaps(span, pins) for span in spans)


def _extent(passage: Passage) -> Span:
    return Span(passage.highlights[0].start, passage.highlights[-1].end)


def _quotation(claim: Claim, citation: Citation, source: Source, pins: list[Span]) -> Statement | None:
    matches = {text: find_quotation(text, source, pins) for text in dict.fromkeys([claim.wording, *claim.quotations])}
    good = {text: match for text, match in matches.items() if match and _is_telling(match, pins, text == claim.wording)}
    if not good:
        return None
    best = max(good.values(), key=lambda match: (overlaps(match.span, pins), _fit(match)))
    quotations = [good[text] for text in claim.quotations if text in good]
    same = best.verbatim and best.agreeing >= _NEARLY * len(source_words(claim.wording)) and not best.having("hidden")
    statement = Statement(
        "quoted" if quotations or same else "restated",
        passage_around(source, best.highlights, 1, pinned_cite(citation)),
        SAME_WORDS if same else OTHER_WORDS,
        [] if same else ["drift_not_judged"],
    )
    if quotations and all(match.having("changed") for match in quotations):
        statement.flags.append("quotation_altered")
    changed = best.having("changed", "hidden")
    if sum(word.key in NEGATIONS for step in changed for word in (*step.ours, *step.theirs)) % 2:
        statement.flags.append("negation_differs")
    return statement


def _fit(match: Match) -> float:
    """Agreeing words, less for each that had to be passed over to string them together."""
    return match.agreeing - sum(len(step.theirs) for step in match.having("changed")) / 2


def _parenthetical(citation: Citation, source: Source, pins: list[Span]) -> Statement | None:
    """The citing court has shown which sentence it meant, by quoting it after the citation."""
    text = explanatory_parenthetical(citation) or ""
    found = (find_quotation(text[start:end], source, pins) for start, end in quoted_spans(text))
    match = max((each for each in found if each and _is_telling(each, pins, whole=False)), key=_fit, default=None)
    passage = match and passage_around(source, match.highlights, 2, pinned_cite(citation))
    return Statement("restated", passage, OTHER_WORDS, ["drift_not_judged"]) if passage else None


def _is_telling(match: Match, pins: list[Span], whole: bool) -> bool:
    if distance_from_court(match.source, match.span.start) > 1:
        return False
    if match.verbatim:
        return whole or match.length >= (_DISTINCTIVE_ON_PIN if overlaps(match.span, pins) else _DISTINCTIVE)
    return match.agreeing >= max(_DISTINCTIVE, _NEARLY * match.length) and _fit(match) > 0


def _denies(text: str, shared: set[str]) -> bool:
    """Is there a negation among the shared words, or just before them? One elsewhere is about something else."""
    words = [word.key for word in source_words(text)]
    places = [at for at, word in enumerate(words) if shared.intersection(stems(word))]
    return bool(places) and not NEGATIONS.isdisjoint(words[max(places[0] - _NEGATION_REACH, 0) : places[-1]])


def _restatement(
    claim: Claim, citation: Citation, source: Source, pins: list[Span], cosines: Cosines | None
) -> Statement:
    search = Search(claim.wording, source, cosines)
    offered = citation.model_copy(update={"proposition": claim.wording})
    scored = []
    # The ladder keeps to the cited pages, and old opinions often cite the wrong one.
    for each in (offered, offered.model_copy(update={"pin": None, "parentheticals": []})):
        passage = locate(each, source, cosines).passage
        related = passage and search.best(passage.highlights[0].__eq__)
        if not (passage and related):
            continue
        close = _CLOSE_ON_PIN if overlaps(related.span, pins) else _CLOSE
        shared = set(stems(claim.wording)).intersection(stems(source.text[slice(*related.span)]))
        if related.score >= close and len(shared) >= _FEWEST_STEMS:
            statement = Statement("restated", passage, OTHER_WORDS, ["drift_not_judged"])
            if _denies(claim.wording, shared) != _denies(source.text[slice(*related.span)], shared):
                statement.flags.append("negation_differs")
            return statement
        scored.append((related.score, passage))
    score, closest = max(scored, key=lambda pair: pair[0], default=(0, None))
    return Statement("cannot_judge" if score >= _UNRELATED else "absent", closest)
