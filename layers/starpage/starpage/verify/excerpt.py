"""The stretch of a source that a report shows around a match."""

import re
from typing import Literal

from starpage.model.citation import Cite
from starpage.model.passage import Passage
from starpage.model.record import Span
from starpage.model.source import Source
from starpage.verify.pins import pages_of

_FEWEST_WORDS = 100
_MOST_WORDS = 300
_CONTEXT_WORDS = 70
_WORD = re.compile(r"\S+")
_SENTENCE_END = re.compile(r"[a-z)\]]{3}[.?!][”’\"']*$")


def passage_around(source: Source, highlights: list[Span], tier: Literal[1, 2, 3, 4], cite: Cite | None) -> Passage:
    """100 to 300 words of one opinion around the first highlight, in whole sentences where they fit."""
    first = highlights[0]
    part = source.part_at(first.start)
    floor, ceiling = (part.start, part.end) if part else (0, len(source.text))
    near = [span for span in highlights if first.start <= span.start < min(first.start + 1200, ceiling)] or [first]
    matched = Span(first.start, max(span.end for span in near))
    span = _with_context(source.text, matched, floor, ceiling)
    return Passage(
        text=source.text[span.start : span.end],
        page=pages_of(matched, source.pagination(cite)),
        match_tier=tier,
        opinion_type=part.kind if part else None,
        span=span,
        highlights=sorted(highlights),
    )


def _with_context(text: str, matched: Span, floor: int, ceiling: int) -> Span:
    words = list(_WORD.finditer(text, max(floor, matched.start - 1000), min(ceiling, matched.end + 1000)))
    inside = [index for index, word in enumerate(words) if word.end() > matched.start and word.start() < matched.end]
    if not inside:
        return matched
    spare = max(_MOST_WORDS - len(inside), 0)
    size = min(len(inside) + min(spare, 2 * _CONTEXT_WORDS), _MOST_WORDS)
    start = max(min(inside[0] - min(spare // 2, _CONTEXT_WORDS), len(words) - size), 0)
    end = min(start + size, len(words))
    # Trim to sentence ends, but never into the match or below the fewest words.
    if words[start].start() > floor:
        latest = min(inside[0], end - _FEWEST_WORDS)
        start = next((i for i in range(start + 1, latest + 1) if _SENTENCE_END.search(words[i - 1][0])), start)
    earliest = max(inside[-1] + 1, start + _FEWEST_WORDS)
    end = next((i for i in range(end, earliest - 1, -1) if _SENTENCE_END.search(words[i - 1][0])), end)
    return Span(words[start].start(), words[end - 1].end())
