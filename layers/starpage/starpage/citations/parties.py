"""A case name taken apart into its sides and their words, in a form that can be compared and indexed."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from starpage.citations.party_words import COMMON, FILLER, NATION, SOVEREIGN

VERSUS = re.compile(r"\s(?:vs?\.?|versus|VS\.?|against)\s")
# "N. L. R. B.", "R.R.", "U. S."
INITIALS = re.compile(r"\b[A-Z]\.(?: ?[A-Z]\.)+|\b[A-Z](?: ?& ?[A-Z])\b")
WORD = re.compile(r"[A-Za-z0-9]+(?:'[A-Za-z]+)?\.?")


class Word(NamedTuple):
    text: str
    """In lower case, without punctuation."""
    shortened: bool
    """Written with a period or an apostrophe: "Mfg.", "Ass'n"."""
    capitals: bool
    """Written in capitals, so perhaps an acronym."""

    @property
    def distinctive(self) -> bool:
        return len(self.text) > 1 and self.text not in _common() and self.text.removesuffix("s") not in _common()


class Side(NamedTuple):
    words: tuple[Word, ...]
    initials: str
    """Of every word but the smallest, for matching acronyms."""
    sovereign: str | None
    """When the side is nothing more: "us", a state's name, or "" for a bare "State" or "People"."""


@lru_cache(maxsize=4096)
def sides(case_name: str) -> tuple[Side, ...]:
    """Two sides for "A v. B", one for "In re A" or a short name. Consolidated cases give more."""
    plain = unicodedata.normalize("NFKD", case_name.replace("’", "'")).encode("ascii", "ignore").decode()
    parts = VERSUS.split(plain)
    if len(parts) == 1:
        parts = plain.split(" V. ")
    return tuple(side for part in parts if (side := _side(part)).words)


def index_words(case_name: str) -> list[str]:
    """The words under which a case is filed by name: the distinctive ones, or failing those all."""
    words = [word for side in sides(case_name) for word in side.words]
    chosen = [word for word in words if word.distinctive and not word.shortened] or words
    return list(dict.fromkeys(word.text for word in chosen))


@cache
def expansions() -> dict[str, frozenset[str]]:
    """What each table abbreviation stands for: "ry" for "railway", "ny" for "newyork"."""
    from reporters_db import CASE_NAME_ABBREVIATIONS, STATE_ABBREVIATIONS

    table: dict[str, frozenset[str]] = {}
    for short, longs in [*CASE_NAME_ABBREVIATIONS.items(), *((k, [v]) for k, v in STATE_ABBREVIATIONS.items())]:
        table[_squeeze(short)] = table.get(_squeeze(short), frozenset()) | set(map(_squeeze, longs))
    return table


@cache
def _states() -> dict[str, str]:
    from reporters_db import STATE_ABBREVIATIONS

    return {_squeeze(form): _squeeze(name) for short, name in STATE_ABBREVIATIONS.items() for form in (short, name)}


@cache
def _common() -> frozenset[str]:
    return COMMON.union(expansions(), *expansions().values())


def _side(text: str) -> Side:
    text = INITIALS.sub(lambda initials: re.sub(r"[. &]", "", initials[0]) + " ", text)
    written = [
        Word(_squeeze(token.removesuffix("'s")), token.endswith(".") or _contracted(token), token.isupper())
        for token in WORD.findall(text)
    ]
    words = tuple(word for word in written if word.text not in FILLER) or tuple(written)
    initials = "".join(word.text[0] for word in written if word.text not in {"of", "and", "the", "for", "on"})
    return Side(words, initials, _sovereign(words))


def _contracted(token: str) -> bool:
    return re.fullmatch(r"[A-Za-z]{2,}'[a-rt-z][a-z]*", token) is not None


def _sovereign(words: tuple[Word, ...]) -> str | None:
    if " ".join(word.text for word in words) in NATION:
        return "us"
    rest = "".join(word.text for word in words if word.text not in SOVEREIGN)
    return _states().get(rest) if rest else ""


def _squeeze(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())
