"""Quotations and sources as words with their offsets, so that punctuation and typography fall away."""

import re
import unicodedata
from typing import Literal, NamedTuple

_LETTER = r"[^\W_]"
# A source's own brackets and soft hyphens sit inside its words: [t]he, use[d], can't.
_SOURCE_WORD = re.compile(rf"{_LETTER}+(?:(?!'')['’\x92\[\]\xad\u0300-\u036f]+{_LETTER}+)*")
_BRACKET = r"\[[^\[\]]{0,300}\]"
# carr [ied]
_STRAY_SPACE = r"(?<=\w)[ -](?=\[(?:i?e[sd]|[sd]|ing)\])"
_QUOTED_WORD = re.compile(
    r"(?P<ellipsis>(?:\.\s?){3,}|…|(?:\*\s?){3,})"
    rf"|(?:{_LETTER}|{_BRACKET}|{_STRAY_SPACE}|(?<=[\w\]])(?:['’\xad\u0300-\u036f]|\[(?![^\[\]]{{0,300}}\])|\])(?=[\w\[]))+"
)
_BRACKETS = re.compile(_BRACKET)
_NOT_A_LETTER = re.compile(r"[\W_]+")
_DIGRAPHS = str.maketrans({"æ": "ae", "œ": "oe"})


class Word(NamedTuple):
    key: str
    """Its letters and digits in lower case; empty for an ellipsis or a bracket that stands alone."""
    start: int
    end: int
    kind: Literal["plain", "altered", "bracket", "ellipsis"] = "plain"
    """`altered` is partly in brackets, as in "appl[ies]"."""


def fold(text: str) -> str:
    """Letters and digits only, in lower case, without accents or ligatures."""
    text = text.lower()
    if text.isascii():
        return text if text.isalnum() else _NOT_A_LETTER.sub("", text)
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", text.translate(_DIGRAPHS)))


def source_words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """The whole words of a stretch of text; one that the stretch cuts is completed."""
    start = max(text.rfind(" ", 0, max(start, 0)), 0)
    end = -1 if end is None else text.find(" ", end)
    found = _SOURCE_WORD.finditer(text, start, len(text) if end < 0 else end)
    return [Word(fold(word[0]), *word.span()) for word in found]


def quoted_words(quotation: str) -> list[Word]:
    """A quotation's words, with its ellipses and brackets as words of their own kinds."""
    words = []
    for found in _QUOTED_WORD.finditer(quotation):
        if found["ellipsis"]:
            words.append(Word("", *found.span(), "ellipsis"))
        elif "[" not in found[0] or len(pieces := unbracketed(found[0])) == 1:
            words.append(Word(fold(found[0]), *found.span()))
        elif any(pieces):
            words.append(Word(fold(found[0]), *found.span(), "altered"))
        else:
            words.append(Word("", *found.span(), "bracket"))
    return words


def unbracketed(word: str) -> list[str]:
    """The folded pieces of a word around its brackets: "[r]ul[ing]" gives "", "ul" and ""."""
    return [fold(piece) for piece in _BRACKETS.split(word)]
