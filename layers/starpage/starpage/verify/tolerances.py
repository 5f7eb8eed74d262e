"""Why a quotation's words may differ from the source's without being a change of wording."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rapidfuzz.distance import OSA

from starpage.model.source import Source
from starpage.verify import wording
from starpage.verify.stop_words import STOP_WORDS
from starpage.verify.words import Word, fold, source_words, unbracketed

Reason = Literal["same", "noise", "marked", "hidden", "citation", "doubtful", "changed"]
"""`noise` is printing or scanning; `marked`, an ellipsis or bracket; `hidden`, one that conceals a negation or
qualifier; `citation`, a citation left out; `doubtful`, either a misprint or a change."""

_PARENTHETICAL = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_SENTENCE_BREAK = re.compile(r"[a-z]{3}[.?!][”’\"']*\s+[“‘\"']*[A-Z]")
_AFTER_PUNCTUATION = re.compile(r"(?:[a-z)\]][.,;:?!][”’\"')]*\s?|[”’\")]\s?|[*\[])$")
_SHORT_OMISSION = 6
_STRAY_FOOTNOTE = 8
_MISPRINT_LENGTH = 3
_PAGE_BREAK = 8
_ALTERED_LETTERS = 7
_EVERYWHERE = 5


@dataclass(frozen=True)
class Comparison:
    """A quotation against a source. Each method gives the reason for a difference, or None if it has none."""

    quotation: str
    source: Source
    scanned: bool
    """Either text was recognised from an image."""

    def words(self, ours: list[Word], theirs: list[Word]) -> Reason | None:
        """Compare a word or two of the quotation with those that stand in their place."""
        quoted, printed = "".join(word.key for word in ours), "".join(word.key for word in theirs)
        if quoted == printed:
            return "same" if len(ours) == len(theirs) == 1 else self._respaced(quoted, max(ours, theirs, key=len))
        if any(word.kind == "altered" for word in ours):
            return self._altered(ours, printed) if len(theirs) == 1 or self.source.ocr else None
        if abs(len(quoted) - len(printed)) > _MISPRINT_LENGTH:
            return None
        if self._is_garbled(theirs) and OSA.distance(quoted, printed) <= 2 and not _negates(quoted, printed):
            return "doubtful"
        if len(ours) + len(theirs) > 2:
            return "noise" if _shape(quoted) == _shape(printed) and quoted.isalpha() else None
        return "noise" if self._stops_at_possessive(ours[0], theirs[0]) else self._misprinted(ours[0], theirs[0])

    def marked(self, mark: Word, omitted: list[Word]) -> Reason:
        """An ellipsis or bracket may stand for anything, but is reported if it turns the sense."""
        supplied = _sense([word.key for word in source_words(self.quotation[mark.start : mark.end])])
        keys = [word.key for word in omitted]
        if len(keys) > _SHORT_OMISSION:
            passage = self.source.text[omitted[0].start : omitted[-1].end]
            opens_limit = keys[0] in wording.EXCEPTIONS and not _SENTENCE_BREAK.search(passage)
            return "hidden" if opens_limit and not supplied else "marked"
        lost = _sense(keys)
        negated = bool(lost & wording.NEGATIONS) != bool(supplied & wording.NEGATIONS)
        return "hidden" if negated or (lost - supplied) & wording.QUALIFIERS else "marked"

    def marked_at_edge(self, mark: Word, beyond: list[Word]) -> Reason:
        """A mark that opens or closes the quotation, `beyond` being the source's next words, nearest first."""
        if mark.kind == "ellipsis":
            return "hidden" if mark.start and beyond and beyond[0].key in wording.EXCEPTIONS else "marked"
        supplied = _sense([word.key for word in source_words(self.quotation[mark.start : mark.end])])
        nearby = {word.key for word in beyond}
        return "hidden" if supplied & wording.NEGATIONS and not nearby & wording.NEGATIONS else "marked"

    def added(self, word: Word) -> Reason | None:
        return "noise" if _is_call(self.quotation, word) else None

    def dropped(self, run: list[Word]) -> Reason | None:
        """Source words that the quotation passes over without a mark."""
        text = self.source.text
        if len(run) == 1 and (_is_call(text, run[0]) or self._is_speck(run[0])):
            return "noise"
        if _is_interpolation(text, run):
            return "marked"
        passage = text[run[0].start : run[-1].end] + "."
        if self.source.ocr and self._is_page_foot(run, passage):
            return "noise"
        if wording.CITATION_MARK.search(passage) and _is_citation(passage):
            return "citation"
        return None

    def at_page_break(self, offset: int) -> bool:
        marks = (mark for pagination in self.source.paginations for mark in pagination.marks)
        return any(abs(mark.offset - offset) <= _PAGE_BREAK and mark.offset > _PAGE_BREAK for mark in marks)

    def _respaced(self, letters: str, pieces: list[Word]) -> Reason | None:
        if self.scanned:
            return "noise"
        splits_number = sum(piece.key.isdigit() for piece in pieces) > 1 and len(pieces[-1].key) != 3
        return None if splits_number or letters in wording.CHANGED_BY_A_SPACE else "noise"

    def _altered(self, ours: list[Word], printed: str) -> Reason | None:
        first, *rest = unbracketed(self.quotation[ours[0].start : ours[-1].end])
        # "serve[s]" is fairly made from "serving".
        pieces = [first + "?" if first.endswith("e") and len(first) > 2 else first, *rest]
        if not re.fullmatch(f".{{0,{_ALTERED_LETTERS}}}".join(pieces), printed):
            return None
        return "hidden" if _negates("".join(word.key for word in ours), printed) else "marked"

    def _stops_at_possessive(self, ours: Word, theirs: Word) -> bool:
        is_possessive = theirs.key == f"{ours.key}s" and self.source.text[theirs.end - 2] in "'’"
        return is_possessive and not fold(self.quotation[ours.end :])

    def _misprinted(self, ours: Word, theirs: Word) -> Reason | None:
        quoted, printed = ours.key, theirs.key
        if _has_broken_bracket(self.quotation, ours) or _has_broken_bracket(self.source.text, theirs):
            return "noise" if OSA.distance(quoted, printed) <= 2 and not _negates(quoted, printed) else None
        if quoted.isalpha() and re.fullmatch(rf"{quoted}\d{{1,3}}", printed):
            return "noise"  # a footnote call that stuck to its word
        if quoted.isdigit() and printed.isdigit():
            return None
        if _respelled(quoted) == _respelled(printed):
            return "doubtful"
        if _shape(quoted) == _shape(printed) and self._is_rare(theirs):
            return "noise" if self.scanned or self._is_common(quoted) else "doubtful"
        if OSA.distance(quoted, printed) > 1:
            return None
        if min(len(quoted), len(printed)) < 4:
            return "doubtful" if self._is_short_misprint(quoted, printed) else None
        is_another_word = _negates(quoted, printed) or _inflects(quoted, printed) or not self._is_rare(theirs)
        return None if is_another_word else "doubtful"

    def _is_rare(self, word: Word) -> bool:
        """A misprint seldom recurs, while a word that the source uses again is meant."""
        printed = self.source.text[word.start : word.end]
        return (self.scanned and not self.source.ocr) or self.source.text.count(f" {printed} ") <= 1

    def _is_garbled(self, words: list[Word]) -> bool:
        printed = self.source.text[words[0].start : words[-1].end]
        return printed[0].islower() and bool(wording.GARBLED.search(printed))

    def _is_short_misprint(self, quoted: str, printed: str) -> bool:
        """ "bur" for "our". Short words are often a letter apart, so it must be unique and ours everywhere."""

        def uses(word: str) -> int:
            return len(re.findall(rf"(?i)\b{word}\b", self.source.text))

        is_short_word = printed in STOP_WORDS or printed in wording.NEGATIONS
        return len(quoted) == len(printed) and not is_short_word and uses(printed) == 1 and uses(quoted) >= _EVERYWHERE

    def _is_common(self, key: str) -> bool:
        return len(key) > 4 and self.source.text.count(f" {key}") > 1

    def _is_speck(self, word: Word) -> bool:
        stands_alone = self.source.text[word.start - 1 : word.end + 1].strip() == word.key
        return self.source.ocr and stands_alone and len(word.key) == 1 and word.key.isalpha() and word.key != "a"

    def _is_page_foot(self, run: list[Word], passage: str) -> bool:
        """A running head, or footnote text that strayed into the body where a page ends."""
        if len(run) < _STRAY_FOOTNOTE * 2 and wording.RUNNING_HEAD.search(passage):
            return True
        return len(run) >= _STRAY_FOOTNOTE and self.at_page_break(run[-1].end)


def _sense(keys: list[str]) -> set[str]:
    words = set(wording.IDLE_NEGATION.sub("", " ".join(keys)).split())
    return words & (wording.NEGATIONS | wording.QUALIFIERS)


def _negates(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return longer in {prefix + shorter for prefix in wording.NEGATING_PREFIXES} | {shorter + "not", shorter + "nt"}


def _inflects(one: str, other: str) -> bool:
    stems = [{word} | {word.removesuffix(ending) for ending in wording.INFLECTIONS} for word in (one, other)]
    return bool(stems[0] & stems[1])


@lru_cache(maxsize=1024)
def _shape(key: str) -> str:
    return _replaced(key, wording.SCANNER_CONFUSIONS)


def _respelled(key: str) -> str:
    return _replaced(key, wording.SPELLINGS)


def _replaced(key: str, pairs: Iterable[tuple[str, str]]) -> str:
    for seen, taken_for in pairs:
        key = key.replace(seen, taken_for)
    return key


def _has_broken_bracket(text: str, word: Word) -> bool:
    """Scanners read "[t]he" as "[tjhe" or "ft]he"."""
    printed = text[max(word.start - 1, 0) : word.end]
    if "]" in printed:
        return "[" not in text[max(word.start - 60, 0) : word.start - 1 + printed.index("]")].rpartition("]")[2]
    return "[" in printed and "]" not in text[word.end : word.end + 60].partition("[")[0]


def _is_call(text: str, word: Word) -> bool:
    """A footnote call or star page left in the text follows punctuation; a number in a sentence seldom does."""
    return (
        word.key.isdigit()
        and len(word.key) <= 4
        and bool(_AFTER_PUNCTUATION.search(text[max(word.start - 6, 0) : word.start]))
    )


def _is_interpolation(text: str, run: list[Word]) -> bool:
    """The source's own bracketed words, which a writer quoting through it may take out."""
    start, end = run[0].start, run[-1].end
    bracketed = text[max(start - 2, 0) : start].strip().endswith("[") and text[end : end + 2].strip().startswith("]")
    return bracketed and "]" not in text[start:end] and not _sense([word.key for word in run])


def _is_citation(passage: str) -> bool:
    outside = _PARENTHETICAL.sub(" ", passage + ")")
    prose = [
        word
        for word in re.findall(r"(?<![\w'’])[a-z][\w'’]*", outside)
        if not wording.CITATION_WORD.fullmatch(fold(word))
    ]
    return len(prose) <= len(outside) // 150 and not wording.NEGATIONS.intersection(prose)
