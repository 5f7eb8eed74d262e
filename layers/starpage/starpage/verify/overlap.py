"""Shortlist a source's sentences by the words that they share with a proposition."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from starpage.model.record import Span
from starpage.verify.pins import overlaps
from starpage.verify.stop_words import STOP_WORDS

_BREAK = re.compile(r"[a-z)\]\d][a-z)\]\d]{2}[.?!;][”’\"']* (?=[“\"(\[]*[A-Z])|\n\n")
_SHORTEST, _LONGEST = 70, 600
"""Characters in a sentence: a fragment such as a citation joins what follows, and a very long one is cut."""
_ENDING = re.compile(r"(?<=\w{4})(?:ations?|ities|ity|ments?|ingly|ing|edly|ed|ies|ied|es|e|s|y|ally|al|ly|ions?|ive)$")
_STEM_LENGTH = 7
_SPACED = bytes(ord(chr(byte).lower()) if chr(byte).isalpha() and byte < 128 else 32 for byte in range(256))
_MOST_HITS = 400


class Overlap(NamedTuple):
    sentences: tuple[Span, ...]
    scores: dict[int, float]
    """By sentence, the share of the proposition's words in or beside it, rarer words counting for more."""
    holders: list[tuple[float, set[int]]]
    """For each of its words, that word's share and the sentences that use it."""

    @property
    def words(self) -> int:
        return len(self.holders)

    def share_within(self, spans: list[Span]) -> float:
        """The share of the proposition's words used anywhere in these stretches."""
        return sum(share for share, held in self.holders if any(overlaps(self.sentences[i], spans) for i in held))


def stems(text: str) -> list[str]:
    words = _spaced(text).decode().split()
    return list(dict.fromkeys(_ENDING.sub("", w)[:_STEM_LENGTH] for w in words if len(w) > 2 and w not in STOP_WORDS))


def overlap(proposition: str, text: str) -> Overlap:
    sentences, starts, spaced = _prepared(text)
    holding = [_sentences_holding(f" {stem}".encode(), spaced, starts) for stem in stems(proposition)]
    rarities = [math.log(1 + len(sentences) / (1 + len(held))) for held in holding]
    total = sum(rarities)
    holders = [(rarity / total, held) for rarity, held in zip(rarities, holding, strict=True)]
    scores: dict[int, float] = defaultdict(float)
    for share, held in holders:
        for index in held:
            scores[index] += share
        # A paraphrase often draws on two sentences.
        beside = {index + step for index in held for step in (-1, 1)} - held - {-1, len(sentences)}
        for index in beside:
            scores[index] += share / 2
    return Overlap(sentences, scores, holders)


def _sentences_holding(stem: bytes, spaced: bytes, starts: list[int]) -> set[int]:
    holding: set[int] = set()
    at = spaced.find(stem)
    while at >= 0 and len(holding) < _MOST_HITS:
        following = bisect_right(starts, at)
        holding.add(following - 1)
        at = spaced.find(stem, starts[following]) if following < len(starts) else -1
    return holding


@lru_cache(maxsize=8)
def _prepared(text: str) -> tuple[tuple[Span, ...], list[int], bytes]:
    """The sentences, their starts, and the text in lower case behind one space: " word" is found at its offset."""
    starts = [0]
    for found in _BREAK.finditer(text):
        while found.end() - starts[-1] > _LONGEST:
            cut = starts[-1] + _LONGEST * 2 // 3
            starts.append(max(text.rfind(" ", cut - 100, cut) + 1, cut - 100))
        if found[0] == "\n\n" or found.end() - starts[-1] >= _SHORTEST:
            starts.append(found.end())
    ends = [*starts[1:], min(len(text), starts[-1] + _LONGEST)]
    return tuple(map(Span, starts, ends)), starts, b" " + _spaced(text)


def _spaced(text: str) -> bytes:
    return text.encode("ascii", "replace").translate(_SPACED)
