"""A case name taken apart into its sides and their words, in a form that can be compared and indexed."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from starpage.citations.datasets import load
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
    distinctive: bool
    """A word by which a party can be told from others, unlike "National" or "County"."""


class Side(NamedTuple):
    words: tuple[Word, ...]
    forms: dict[str, list[Word]]
    """By first letter: its words, and each pair run together, since "Wal-Mart" is also "Walmart"."""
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
    words = load("reporters_db", "case_name_abbreviations.json")
    table: dict[str, frozenset[str]] = {}
    for short, longs in [*words.items(), *((form, [state]) for form, state in _states().items())]:
        table[_squeeze(short)] = table.get(_squeeze(short), frozenset()) | set(map(_squeeze, longs))
    return table


@cache
def _states() -> dict[str, str]:
    states = load("reporters_db", "state_abbreviations.json")
    return {_squeeze(form): _squeeze(name) for short, name in states.items() for form in (short, name)}


@cache
def _common() -> frozenset[str]:
    return COMMON.union(expansions(), *expansions().values())


def _side(text: str) -> Side:
    text = INITIALS.sub(lambda initials: re.sub(r"[. &]", "", initials[0]) + " ", text)
    written = [
        _word(_squeeze(token.removesuffix("'s")), token.endswith(".") or _contracted(token), token.isupper())
        for token in WORD.findall(text)
    ]
    words = tuple(word for word in written if word.text not in FILLER) or tuple(written)
    initials = "".join(word.text[0] for word in written if word.text not in {"of", "and", "the", "for", "on"})
    forms: dict[str, list[Word]] = {}
    pairs = dict.fromkeys(a.text + b.text for sequence in (words, written) for a, b in pairwise(sequence))
    for word in (*words, *(_word(pair, False, False) for pair in pairs)):
        forms.setdefault(word.text[0], []).append(word)
    return Side(words, forms, initials, _sovereign(words))


def _word(text: str, shortened: bool, capitals: bool) -> Word:
    common = _common()
    return Word(
        text, shortened, capitals, len(text) > 1 and text not in common and text.removesuffix("s") not in common
    )


def _contracted(token: str) -> bool:
    return re.fullmatch(r"[A-Za-z]{2,}'[a-rt-z][a-z]*", token) is not None


def _sovereign(words: tuple[Word, ...]) -> str | None:
    if " ".join(word.text for word in words) in NATION:
        return "us"
    rest = "".join(word.text for word in words if word.text not in SOVEREIGN)
    return _states().get(rest) if rest else ""


def _squeeze(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())
