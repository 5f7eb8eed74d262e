"""Line a quotation's words up with a source's: runs that agree first, then the cheapest account of the rest."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from starpage.verify.tolerances import Comparison, Reason
from starpage.verify.words import Word

COSTS: dict[Reason, float] = {
    "same": 0,
    "marked": 0.001,
    "noise": 0.01,
    "hidden": 0.02,
    "citation": 0.1,
    "doubtful": 0.5,
    "changed": 1,
}
_SHAPES = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1))
"""How many words of the quotation may stand for how many of the source, when one has lost or gained a space."""
_LONGEST_GAP = 12
"""More words than this in a row without a match are a change, and not worth searching."""
_EDGE_CONTEXT = 12
_SLACK = 3


class Step(NamedTuple):
    reason: Reason
    ours: list[Word]
    theirs: list[Word]


class _Run(NamedTuple):
    ours: int
    theirs: int
    size: int


def align(comparison: Comparison, ours: list[Word], theirs: list[Word]) -> list[Step]:
    """Account for every word of the quotation, in order. Empty if too few agree for the passage to be its source."""
    keys = {word.key for word in ours + theirs}
    ours, theirs = _unhyphenated(ours, comparison.quotation, keys), _unhyphenated(theirs, comparison.source.text, keys)
    runs = _agreeing_runs(ours, theirs)
    plain = sum(word.kind == "plain" for word in ours)
    if plain > 3 and sum(run.size for run in runs) < plain / 2 - 1:
        return []
    steps: list[Step] = []
    i = j = 0
    for run in runs:
        steps += _Gap(comparison, ours[i : run.ours], theirs[j : run.theirs], not steps, False).explain()
        i, j = run.ours + run.size, run.theirs + run.size
        steps.append(Step("same", ours[run.ours : i], theirs[run.theirs : j]))
    return steps + _Gap(comparison, ours[i:], theirs[j:], not steps, True).explain()


def _unhyphenated(words: list[Word], text: str, keys: set[str]) -> list[Word]:
    """Join "pre-empt" where "preempt" is also found, so that the two agree."""
    joined = words[:1]
    for word in words[1:]:
        last = joined[-1]
        if text[last.end] == "-" and (key := last.key + word.key) in keys and key.isalpha() and last.kind == word.kind:
            joined[-1] = last._replace(key=key, end=word.end)
        else:
            joined.append(word)
    return joined


def _agreeing_runs(ours: list[Word], theirs: list[Word]) -> list[_Run]:
    """The longest run, and from it outward, so that a common word pairs with its nearest twin."""
    a, b = [word.key for word in ours], [word.key for word in theirs]
    i, j, size = SequenceMatcher(None, a, b, autojunk=False).find_longest_match()
    if not size:
        return []
    before = [_Run(i - x - n, j - y - n, n) for x, y, n in _outward(a[:i][::-1], b[:j][::-1])]
    after = [_Run(i + size + x, j + size + y, n) for x, y, n in _outward(a[i + size :], b[j + size :])]
    return [*reversed(before), _Run(i, j, size), *after]


def _outward(a: list[str], b: list[str]) -> list[_Run]:
    if not a:
        return []
    runs = [_Run(*block) for block in SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()[:-1]]
    i = j = 0
    for index, run in enumerate(runs):
        leap = (run.theirs - j) - (run.ours - i)
        reach = j + len(a) - i + _SLACK
        if leap > _SLACK and "" not in a[i : run.ours] and reach < len(b):
            # Words far along, with no mark to say that any were left out, may agree by chance.
            near = [_Run(i + x, j + y, n) for x, y, n in _outward(a[i:], b[j:reach])]
            here, there = sum(each.size for each in near), sum(each.size for each in runs[index:])
            if leap > _SLACK * max(each.size for each in runs[index:]) ** 3 or here >= max(there - 2, 1):
                return runs[:index] + near
        i, j = run.ours + run.size, run.theirs + run.size
    return runs


class _Gap:
    """The words between two runs that agree. At an open end the source may run on past the quotation."""

    def __init__(self, comparison: Comparison, ours: list[Word], theirs: list[Word], opens: bool, closes: bool) -> None:
        reach = len(ours) + _EDGE_CONTEXT * (1 if all(word.key for word in ours) else 4)
        if opens != closes:
            theirs = theirs[-reach:] if opens else theirs[:reach]
        self.comparison, self.ours, self.theirs, self.opens, self.closes = comparison, ours, theirs, opens, closes

    def explain(self) -> list[Step]:
        ours, theirs = self.ours, self.theirs
        if not ours and (self.opens or self.closes or not theirs):
            return []
        if len(ours) > _LONGEST_GAP:
            return [Step("changed", ours, [] if self.opens or self.closes else theirs)]
        order = count()
        starts = range(len(theirs), -1, -1) if self.opens else [0]
        queue: list[tuple[float, int, int, int, list[Step]]] = [(0, next(order), 0, j, []) for j in starts]
        seen = set()
        while True:
            cost, _, i, j, steps = heappop(queue)
            if i == len(ours) and (self.closes or j == len(theirs)):
                return steps
            if (i, j) not in seen:
                seen.add((i, j))
                for step in self._moves(i, j):
                    reached = i + len(step.ours), j + len(step.theirs)
                    heappush(queue, (cost + cost_of(step), next(order), *reached, [*steps, step]))

    def _moves(self, i: int, j: int) -> Iterator[Step]:
        ours, theirs, comparison = self.ours[i:], self.theirs[j:], self.comparison
        if ours and not ours[0].key:
            yield from self._marks(i, j)
            return
        for a, b in _SHAPES:
            fits = a <= len(ours) and b <= len(theirs) and all(word.key for word in ours[:a])
            if fits and (reason := comparison.words(ours[:a], theirs[:b])):
                yield Step(reason, ours[:a], theirs[:b])
        if ours:
            yield Step("changed", ours[:1], theirs[:1])
            yield Step(comparison.added(ours[0]) or "changed", ours[:1], [])
        if theirs and j <= len(self.ours) + 1:
            for size in sorted({1, *self._leaving_enough(i, j)} - {0}):
                yield Step(comparison.dropped(theirs[:size]) or "changed", [], theirs[:size])

    def _marks(self, i: int, j: int) -> Iterator[Step]:
        mark, theirs = self.ours[i], self.theirs
        if self.opens and not any(word.key for word in self.ours[:i]):
            yield Step(self.comparison.marked_at_edge(mark, theirs[:j][::-1]), [mark], [])
        elif self.closes and not any(word.key for word in self.ours[i:]):
            yield Step(self.comparison.marked_at_edge(mark, theirs[j:]), [mark], [])
        else:
            for size in range(len(theirs) - j + 1) if self.closes else self._leaving_enough(i + 1, j, empty=True):
                yield Step(self.comparison.marked(mark, theirs[j : j + size]), [mark], theirs[j : j + size])

    def _leaving_enough(self, i: int, j: int, empty: bool = False) -> list[int]:
        """Lengths of source to pass over that leave about as many words as the quotation has left."""
        left, wanted = len(self.theirs) - j, len(self.ours) - i
        if empty and not all(word.key for word in self.ours[i:]):
            return list(range(min(left, 60) + 1))
        return list(range(max(left - 2 * wanted, 0), left + 1))


def cost_of(step: Step) -> float:
    """Unevenness breaks ties: a mark stands for as little as it can, and a word is replaced sooner than added."""
    return COSTS[step.reason] * max(len(step.ours), 1) + abs(len(step.theirs) - len(step.ours)) * 1e-6
