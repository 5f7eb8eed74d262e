"""How closely a source's sentences relate to a proposition. Relatedness finds passages; it never proves support."""

from collections.abc import Callable, Sequence
from heapq import nlargest
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from starpage.model.record import Span
from starpage.model.source import Source
from starpage.verify.overlap import Overlap, overlap
from starpage.verify.pins import overlaps

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vector: TypeAlias = "NDArray[np.float16]"
Cosines = Callable[[str, Source, Sequence[Span]], list[float]]
"""The embedding cosine between a text and each of some stretches of a source."""

SHORTLIST = 6
_MOST_READ = 30
_FRAGMENT = 50
_LONGEST_TEXT = 600
"""Characters; about as much as the embedding model reads."""
_WORDS_WEIGHT = 0.4
_PLAIN_MATCH = 0.6
"""Sharing this much of the wording, a sentence needs no second opinion from the embedding model."""


class Related(NamedTuple):
    score: float
    """From 0 to 1: shared wording blended with the cosine, or shared wording alone without a model."""
    span: Span


class Search:
    """One proposition against one source."""

    def __init__(self, proposition: str, source: Source, cosines: Cosines | None) -> None:
        self.proposition, self.source, self.cosines = proposition, source, cosines
        self.overlap: Overlap = overlap(proposition, source.text)
        self._ranked = sorted(self.overlap.scores, key=lambda index: (-self.overlap.scores[index], index))

    def best(self, allowed: Callable[[Span], bool]) -> Related | None:
        shortlist: list[Related] = []
        for index in self._ranked:
            if allowed(self.overlap.sentences[index]):
                shortlist.append(Related(self.overlap.scores[index], self.overlap.sentences[index]))
                if len(shortlist) == SHORTLIST:
                    break
        if not shortlist or not self.cosines or shortlist[0].score >= _PLAIN_MATCH:
            return next(iter(shortlist), None)
        cosines = self.cosines(self.proposition, self.source, [related.span for related in shortlist])
        return max(
            Related(_WORDS_WEIGHT * related.score + (1 - _WORDS_WEIGHT) * cosine, related.span)
            for related, cosine in zip(shortlist, cosines, strict=True)
        )

    def sense_within(self, spans: list[Span], context: str = "") -> float:
        """The mean cosine of the three closest sentences in these stretches, whatever words they use."""
        sentences = [s for s in self.overlap.sentences if s.end - s.start > _FRAGMENT and overlaps(s, spans)]
        if not self.cosines or not sentences:
            return 0.0
        text = (context + self.proposition)[-_LONGEST_TEXT:] if context else self.proposition
        return fmean(nlargest(3, self.cosines(text, self.source, sentences[:_MOST_READ])))
