"""Decides whether a hyphen at the end of a line is the printer's or the writer's, from the document's own spelling."""

import re
from collections.abc import Sequence
from itertools import pairwise

_COMPOUND_STARTS = frozenset({"self", "well", "quasi", "cross", "half", "ill", "third", "two", "three", "so", "then"})
_COMPOUND_ENDS = frozenset({"based", "related", "specific", "party", "year", "wide", "called", "of", "to", "by"})
_PREFIXES = frozenset({"over", "under", "with", "there", "where", "here", "out", "for", "fore", "counter", "inter"})
_SUFFIXES = frozenset({"able", "ability", "less", "ship", "fully", "ally", "age", "ant", "ants", "ate", "ion", "ions"})
_HEAD = re.compile(r"([^\W_]+-)?([^\W_]+)-$")
_TAIL = re.compile(r"([^\W_]+)(-\w)?")
_PUNCTUATION = ".,;:()[]“”‘’\"'?!"
# "§ 1605(a)" above "(2)."
_ENDS_IN_SUBSECTION = re.compile(r"\d[a-z]?(?:\(\w{1,4}\)){1,6}$")
_SUBSECTION = re.compile(r"\((?:\d{1,2}|[A-Za-z]|[ivx]{2,4})\)(?! [A-Z])")
_OPEN_URL = re.compile(r"(?:://|www\.)\S*[-/_=]$|https?:/*$")


class Spelling:
    def __init__(self, lines: Sequence[str]) -> None:
        # The halves of a broken word are no evidence that either is a word.
        whole = re.sub(r"-\n\S+", "-", "\n".join(lines).lower()).replace("—", " ")
        self._words = {word.strip(_PUNCTUATION).removesuffix("’s") for word in set(whole.split())}
        breaks = [halves for above, below in pairwise(lines) if (halves := _halves(above, below))]
        solid = sum((head[2] + tail[1]).lower() in self._words for head, tail in breaks)
        # Word processors break lines only at hyphens that are there already, unless told otherwise.
        self._breaks_words = len(lines) < 150 or solid > len(breaks) / 5

    def join(self, above: str, below: str) -> tuple[str, str]:
        """The upper line as it should be written when the lower follows it, and what goes between them."""
        last_word = above[-200:].rpartition(" ")[2]
        open_url = _OPEN_URL.search(last_word) and not below.startswith("(")
        if open_url or (_SUBSECTION.match(below) and _ENDS_IN_SUBSECTION.search(last_word)):
            return above, ""
        if halves := _halves(above, below):
            if halves[1][0] in ("and", "or") and halves[0][2].lower() + halves[1][0] not in self._words:
                return above, " "
            return (above if self._is_writers(*halves) else above[:-1]), ""
        closed_dash = (len(last_word) > 1 and last_word[-1] in "-–—") or re.match(r"[—–]\S", below)
        return above, "" if closed_dash else " "

    def _is_writers(self, head: re.Match[str], tail: re.Match[str]) -> bool:
        if not (head[2] + tail[1]).isalpha():
            return True
        first, second = head[2].lower(), tail[1].lower()
        if first + second in self._words:
            return False
        if f"{first}-{second}" in self._words or not self._breaks_words:
            return True
        if tail[1][0].isupper() != head[2][-1].isupper() or len(first) == 1:
            return True
        if first in _COMPOUND_STARTS or second in _COMPOUND_ENDS:
            return len(first) > 2 or second in _COMPOUND_ENDS
        # "court-mandated", though the document has "mandated" nowhere else
        participle = len(first) > 3 and len(second) > 6 and second.endswith(("ed", "ing"))
        both_words = (
            len(first) > 2 and first in self._words and (participle or (len(second) > 2 and second in self._words))
        )
        return both_words and first not in _PREFIXES and second not in _SUFFIXES


def _halves(above: str, below: str) -> tuple[re.Match[str], re.Match[str]] | None:
    if above.endswith("-") and (head := _HEAD.search(above[-40:])) and (tail := _TAIL.match(below)):
        return head, tail
    return None
