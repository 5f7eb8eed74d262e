"""Whether a time limit that the brief states in its own words is one that the provision has."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from starpage.model.finding import Finding
from starpage.model.record import Span
from starpage.model.source import Source

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_WORD = rf"(?:{'|'.join(_VALUES)}|hundred)\b"
# within 30 days; no later than twenty-one (21) calendar days; a one-year period
_PERIOD = re.compile(
    r"(?P<limit>\b(?:within|not? (?:later|more) than)\s+)?"
    rf"\b(?P<number>\d{{1,3}}|{_WORD}(?:[\s-](?:and\s)?{_WORD}){{0,3}})(?:\s\(\d+\))?[\s-]"
    r"(?:(?:calendar|business|court)\s)?(?P<unit>day|month|year)s?\b",
    re.IGNORECASE,
)
_STATES_LAW = re.compile(r"\b(?:must|shall|may|unless|requires|allows|permits|provides)\b")
"""A sentence without these may be telling how soon a party acted."""
_CONTEXT = 120


class _Period(NamedTuple):
    length: tuple[int, str]
    is_limit: bool
    span: Span


def different_deadline(proposition: str, source: Source, pinned: list[Span]) -> Finding | None:
    """A warning if the cited text sets a limit in the same unit, and the brief's own is nowhere in the provision."""
    stated = [period for period in _periods(proposition) if period.is_limit]
    if not stated or not _STATES_LAW.search(proposition):
        return None
    printed = list(_periods(source.text))
    if {period.length for period in stated} & {period.length for period in printed}:
        return None
    number, unit = stated[0].length
    rivals = [
        period
        for period in printed
        if period.is_limit
        and period.length[1] == unit
        and (not pinned or any(start <= period.span.start < end for start, end in pinned))
    ]
    if not rivals:
        return None
    theirs = " and ".join(dict.fromkeys(_spelled(*period.length) for period in rivals))
    start, end = rivals[0].span
    return Finding(
        code="unsupported",
        severity="warning",
        message=f"The brief gives the time limit as {_spelled(number, unit)}; the cited text has {theirs}.",
        evidence=_whole_words(source.text, start - _CONTEXT, end + _CONTEXT),
        fix="Correct the period, or cite the authority that sets it.",
    )


def _periods(text: str) -> Iterator[_Period]:
    for found in _PERIOD.finditer(text):
        yield _Period((_value(found["number"]), found["unit"].lower()), bool(found["limit"]), Span(*found.span()))


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    total = 0
    for word in re.split(r"[\s-]", number.lower()):
        total = max(total, 1) * 100 if word == "hundred" else total + _VALUES.get(word, 0)
    return total


def _spelled(number: int, unit: str) -> str:
    return f"{number} {unit}{'' if number == 1 else 's'}"


def _whole_words(text: str, start: int, end: int) -> str:
    words = text[max(start, 0) : end].split()
    return " ".join(words[start > 0 : len(words) - (end < len(text))])
