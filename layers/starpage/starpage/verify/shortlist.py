"""Where in a source a quotation might stand. Byte searches only: opinions are too long to split into words."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from starpage.verify.words import Word, fold, unbracketed

_SEED_LENGTH = 10
_MAX_SEEDS = 24
_MAX_HITS = 2000
_MAX_SEED_HITS = 200
_SAME_PLACE = 40
"""Seeds that put the quotation's start this few letters apart point to one passage."""

_FOLDED = bytes(
    ord(key) if len(key := fold(chr(byte))) == 1 and byte > 32 and key.isascii() else 32 for byte in range(256)
)


class Run(NamedTuple):
    """Letters that the quotation gives as the source's, unbroken by an ellipsis or bracket."""

    letters: bytes
    start: int
    """Offset in the quotation."""
    whole_words: bool


def literal_runs(quotation: str, words: list[Word]) -> list[Run]:
    runs: list[Run] = []
    joined = False
    for word in words:
        if word.kind == "plain" and joined:
            runs[-1] = runs[-1]._replace(letters=runs[-1].letters + _ascii(word.key))
        elif word.kind == "plain":
            runs.append(Run(_ascii(word.key), word.start, whole_words=True))
        elif word.kind == "altered":
            stem = max(unbracketed(quotation[word.start : word.end]), key=len)
            runs.append(Run(_ascii(stem), word.start, whole_words=False))
        joined = word.kind == "plain"
    return [run for run in runs if run.letters]


def exact_places(runs: list[Run], text: str) -> list[int]:
    """Where the quotation would start, for each place that has its longest run."""
    spaced, letters = _searchable(text)
    run = max(runs, key=lambda run: len(run.letters))
    offsets = _offsets(spaced, list(_hits(letters, run.letters)))
    return [at - run.start for at in offsets if not run.whole_words or at == 0 or spaced[at - 1] == 32]


def similar_places(runs: list[Run], text: str) -> list[int]:
    """Where the quotation would start, for the places that share the most fragments with it, best first."""
    spaced, letters = _searchable(text)
    starts = sorted(
        (max(hit - before, 0), hit, inset)
        for seed, inset, before in _seeds(runs)
        for hit in islice(_hits(letters, seed), _MAX_SEED_HITS)
    )
    places: list[list[tuple[int, int, int]]] = []
    for start in starts:
        if not places or start[0] - places[-1][0][0] > _SAME_PLACE:
            places.append([])
        places[-1].append(start)
    places.sort(key=len, reverse=True)
    firsts = [min(place, key=lambda seed: seed[2]) for place in places[:8] if 2 * len(place) >= len(places[0])]
    return [next(_offsets(spaced, [hit])) - inset for _, hit, inset in firsts]


def _seeds(runs: list[Run]) -> Iterator[tuple[bytes, int, int]]:
    """Overlapping fragments, each with its rough offset in the quotation and the count of letters before it."""
    total = sum(len(run.letters) for run in runs)
    length, stride = min(max(total // 3, 5), _SEED_LENGTH), max(total // _MAX_SEEDS, 3)
    before = 0
    for run in runs:
        if len(run.letters) >= length or len(runs) == 1:
            for inset in range(0, max(len(run.letters) - length, 0) + 1, stride):
                yield run.letters[inset : inset + length], run.start + inset, before + inset
        before += len(run.letters)


@lru_cache(maxsize=8)
def _searchable(text: str) -> tuple[bytes, bytes]:
    """The text with a space for all but letters and digits, offset for offset; and without the spaces."""
    spaced = text.encode("latin-1", "replace").translate(_FOLDED)
    return spaced, spaced.translate(None, b" ")


def _ascii(key: str) -> bytes:
    return key.encode("ascii", "ignore")


def _hits(letters: bytes, fragment: bytes) -> Iterator[int]:
    at = -1
    for _ in range(_MAX_HITS):
        if (at := letters.find(fragment, at + 1)) < 0:
            return
        yield at


def _offsets(spaced: bytes, hits: list[int]) -> Iterator[int]:
    """Turn ascending counts of letters into offsets in the text."""
    offset = passed = 0
    for hit in hits:
        missing, passed = hit + 1 - passed, hit + 1
        while missing:
            offset, missing = offset + missing, spaced.count(b" ", offset, offset + missing)
        yield offset - 1
