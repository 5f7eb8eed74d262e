"""Whether the name in a brief is the name of a case, as lawyers shorten and vary names."""

import re
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from starpage.citations.parties import Side, Word, expansions, sides
from starpage.citations.party_words import OFFICES
from starpage.model.source import CaseRecord

MOST_SIDES = 12
"""A consolidated case is cited by one of its first captions."""
CUT_SHORT_AT = 35
"""Some captions stop at this length in mid-word, so their last word is also read as an abbreviation."""
LONG_NAME = 3
"""So many words tell a party from others, though each is common: "Utah Employment Security Board"."""


class Likeness(IntEnum):
    DIFFERENT = 0
    ONE_PARTY = 1
    """One side is the same and the other is not."""
    SUBSTITUTED = 2
    """One side is the same, and the other is an official whom a successor may have replaced."""
    REVERSED = 3
    MISSPELT = 4
    SAME = 5


def likeness(written: str, case: CaseRecord) -> Likeness:
    if is_named(written, case):
        return Likeness.SAME
    ours, captions = sides(written), _captions(case)
    best = max(_short_of_same(ours, theirs) for theirs in captions)
    if best == Likeness.ONE_PARTY and any(_other_is_official(ours, theirs) for theirs in captions):
        return Likeness.SUBSTITUTED
    return best


def is_named(written: str, case: CaseRecord) -> bool:
    """Whether the likeness is SAME, which is much quicker to tell than how far short of it a name falls."""
    ours = sides(written)
    return bool(ours) and any(
        _spelling(ours) == _spelling(theirs) or _same_order(ours, theirs, typos=False) for theirs in _captions(case)
    )


def shares_only_a_word(written: str, case: CaseRecord) -> bool:
    """Whether a party passes on one word amid others: "National Wildlife Federation" for "Defenders of Wildlife"."""
    theirs = [side for caption in _captions(case) for side in caption]
    for side in sides(written):
        agreeing = [other for other in theirs if _agree(side, other, typos=False)]
        if agreeing and all(_otherwise_unlike(side, other) for other in agreeing):
            return True
    return False


def _otherwise_unlike(ours: Side, theirs: Side) -> bool:
    """Neither is the other shortened: each starts with a word of its own, and ours is mostly such words."""
    own = [word for word in ours.words if not _holds(theirs, word, typos=True)]
    if 2 * len(own) <= len(ours.words) or own[0] != ours.words[0] or any(word.text in OFFICES for word in own):
        return False
    return not _holds(ours, theirs.words[0], typos=True)


def _captions(case: CaseRecord) -> list[tuple[Side, ...]]:
    full = [_without_given_names(case.full_name)] if case.full_name else []
    cut = [f"{case.name}."] if len(case.name) == CUT_SHORT_AT and case.name[-1].islower() else []
    return [sides(name)[:MOST_SIDES] for name in (case.name, *case.companions, *full, *cut)]


def _short_of_same(ours: tuple[Side, ...], theirs: tuple[Side, ...]) -> Likeness:
    if not ours or not theirs:
        return Likeness.DIFFERENT
    if _same_order(ours, theirs, typos=True):
        return Likeness.MISSPELT
    if _same_order(ours[::-1], theirs, typos=False):
        return Likeness.REVERSED
    shared = any(_agree(a, b, typos=False) and _identifying(a) and _identifying(b) for a in ours for b in theirs)
    return Likeness.ONE_PARTY if shared else Likeness.DIFFERENT


def _spelling(parties: tuple[Side, ...]) -> list[str]:
    return ["".join(word.text for word in side.words) for side in parties]


def _same_order(ours: tuple[Side, ...], theirs: tuple[Side, ...], *, typos: bool) -> bool:
    if len(ours) == 1 or len(theirs) == 1:
        # A lone sovereign can name a case ("Alabama, 575 U.S. at 262"), but a bare "State" or "United States" cannot.
        return any(_agree(a, b, typos) and a.sovereign not in ("", "us") for a in ours for b in theirs)
    return any(
        _agree(ours[0], first, typos) and any(_agree(ours[1], second, typos) for second in theirs[index + 1 :])
        for index, first in enumerate(theirs)
    )


def _identifying(side: Side) -> bool:
    return side.sovereign is None and (len(side.words) >= LONG_NAME or any(word.distinctive for word in side.words))


def _other_is_official(ours: tuple[Side, ...], theirs: tuple[Side, ...]) -> bool:
    return len(ours) == len(theirs) == 2 and any(
        _agree(ours[same], theirs[same], typos=False)
        and ours[same].sovereign not in ("", "us")
        and ours[1 - same].sovereign is None
        and any(word.text in OFFICES for word in theirs[1 - same].words)
        for same in (0, 1)
    )


def _agree(a: Side, b: Side, typos: bool) -> bool:
    if a.sovereign is not None and b.sovereign is not None:
        return a.sovereign == b.sovereign or (
            "" in (a.sovereign, b.sovereign) and "us" not in (a.sovereign, b.sovereign)
        )
    return _covers(a, b, typos) or _covers(b, a, typos)


def _covers(short: Side, long: Side, typos: bool) -> bool:
    """Whether `long` has half the distinctive words of `short` or, if there are none, most of its words."""
    telling = [word for word in short.words if word.distinctive]
    if not telling:
        return 2 * sum(_holds(long, word, typos) for word in short.words) > len(short.words)
    held = [word for word in telling if _holds(long, word, typos)]
    # "Meridian Freight" is not "Consolidated Freight": a half share must include the first or only surname.
    return 2 * len(held) > len(telling) or (2 * len(held) == len(telling) and held[0] == short.words[0])


def _holds(side: Side, word: Word, typos: bool) -> bool:
    if word.capitals and len(word.text) > 1 and len(side.words) > 1 and word.text in side.initials:
        return True
    alike = side.forms.get(word.text[0], [])
    # "Southern R. Co."; an initial is never distinctive, so it cannot carry a match on its own.
    if len(word.text) == 1 and word.shortened:
        return bool(alike)
    return any(_same_word(word, other, typos) for other in ([*alike, *side.words] if typos else alike))


def _same_word(a: Word, b: Word, typos: bool) -> bool:
    if a.text == b.text or _abbreviates(a, b) or _abbreviates(b, a):
        return True
    if not (a.distinctive or b.distinctive) and a.text.removesuffix("s") == b.text.removesuffix("s"):
        return True
    shorter, longer = sorted((len(a.text), len(b.text)))
    return typos and shorter > 3 and longer > 4 and OSA.distance(a.text, b.text) <= 1 + (len(a.text) > 8)


def _abbreviates(short: Word, long: Word) -> bool:
    stem = short.text.removesuffix("s")
    meanings = expansions().get(short.text) or expansions().get(stem, frozenset())
    if long.text in meanings or long.text.removesuffix("s") in meanings:
        return True
    if not short.shortened or len(stem) < 2:
        return False
    letters = iter(long.text)
    return all(letter in letters for letter in stem)


@lru_cache(maxsize=1024)
def _without_given_names(caption: str) -> str:
    """ "James Earl Ray v. Tennessee" must not answer to "James v. Tennessee"."""

    def surname(person: re.Match[str]) -> str:
        words = [word for side in sides(person[0]) for word in side.words]
        plain = len(words) == len(person[0].split()) and all(w.distinctive or len(w.text) == 1 for w in words)
        return person[0].split()[-1] if plain else person[0]

    return re.sub(r"\b[A-Z][\w'’.-]*(?: [A-Z][\w'’.-]*)+", surname, caption)
