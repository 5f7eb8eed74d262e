"""Overrulings that no one sentence pronounces. Courts often bury a precedent without using the word."""

from starpage.model.source import Source
from starpage.treatment import treatment_words as words
from starpage.treatment.history import MAJORITY
from starpage.treatment.passages import Treated, says
from starpage.treatment.patterns import pattern

FEWEST_PARAGRAPHS = 2
"""A court discusses what it overrules."""


def implied_overruling(passages: list[Treated], source: Source) -> Treated | None:
    """The passage that best shows it, when the majority turns on the case and something else confirms the step.

    That is its own word that it is leaving precedent, or the word of a judge who writes separately.
    """
    own = [each for each in passages if (part := source.part_at(each.offset)) is None or part.kind in MAJORITY]
    if len(own) < FEWEST_PARAGRAPHS or any(says(each.masked, words.KEPT) for each in own):
        return None
    hostile = [each for each in own if each.treatment in ("questioned", "criticized")]
    if not hostile or any(each.treatment == "followed" for each in own if each.offset > hostile[-1].offset):
        return None
    witnessed = any(says(each.masked, *words.OTHERS_SAY_OVERRULED) for each in passages if each.distance == 1)
    opinions = [source.text[part.start : part.end] for part in source.parts if part.kind in MAJORITY]
    departs = any(pattern(words.DEPARTURE).search(text) for text in opinions)
    return hostile[-1] if witnessed or departs or len(hostile) > 1 else None
