"""Reporters and journals, however they are spelled."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from starpage.citations.datasets import letters, load
from starpage.model.citation import Cite


class Reporter(NamedTuple):
    name: str
    """The abbreviation as reporters-db has it."""
    cite_type: str
    """reporters-db's class: "federal", "state", "neutral", "scotus_early", "journal" and so on."""


_UNLISTED = {
    "F. App'x": ["Fed. Appx.", "Fed. App'x", "F. Appx.", "Fed. Apx."],
    "S. Ct.": ["Sup. Ct.", "S. Ct"],
    "U.S.": ["U.S"],
    "WL": ["Westlaw"],
}
"""Spellings in common use that reporters-db lacks or gives to another reporter."""

SUPREME_COURT_REPORTERS = frozenset(
    {"U.S.", "S. Ct.", "L. Ed.", "L. Ed. 2d", "Cranch", "Wheat.", "Pet.", "How.", "Black", "Wall."}
)

_VOLUMES_BEFORE = {"Dall.": 0, "Cranch": 4, "Wheat.": 13, "Pet.": 25, "How.": 41, "Black": 65, "Wall.": 67}
"""The first volumes of U.S. Reports are also cited by their reporter's name, each counting from 1."""
_BLOOMBERG = "BL"
"""A database that reporters-db lacks, whose letters also abbreviate Blatchford's reports."""

_YEAR = re.compile(r"(?:19|20)\d\d")
_ORDINAL = re.compile(r"(?<=[23])[nr]d\b")
_CITE = re.compile(
    r"(?P<volume>\d{1,4})[\s-]*(?P<reporter>[A-Za-z].{0,40}?)(?:\s*\(\d{0,2} ?[A-Z][a-z]+\.?\))?"
    r"(?:[\s-]+|(?<=\.))(?P<page>\d[\w-]*|[ivxlc]+|_+)"
)


@cache
def _index() -> dict[str, list[Reporter]]:
    """Each spelling's reporters, likeliest first, both with its punctuation and without."""
    families = [family for named in load("reporters_db", "reporters.json").values() for family in named]
    editions = [Reporter(name, family["cite_type"]) for family in families for name in family["editions"]]
    by_name = {reporter.name: reporter for reporter in reversed(editions)}
    spellings = [(spelling, by_name[name]) for name, unlisted in _UNLISTED.items() for spelling in unlisted]
    spellings += [(reporter.name, reporter) for reporter in editions]
    spellings += [
        (spelling, Reporter(name, family["cite_type"]))
        for family in families
        for spelling, name in family["variations"].items()
    ]
    for name, journals in load("reporters_db", "journals.json").items():
        spellings += [(spelling, Reporter(name, "journal")) for spelling in (name, *journals[0]["variations"])]
    index: dict[str, list[Reporter]] = {}
    for spelling, reporter in spellings:
        for key in (spelling.replace(" ", ""), letters(spelling)):
            index.setdefault(key, []).append(reporter)
    return index


@lru_cache(maxsize=4096)
def _spelled(spelling: str) -> list[Reporter]:
    spelling = _ORDINAL.sub("d", spelling)
    return _index().get("".join(spelling.split()), []) + _index().get(letters(spelling), [])


def find_reporter(spelling: str, volume: str) -> Reporter | None:
    """The reporter meant. Only a neutral citation has a year for a volume: "2003 ND 28", but "71 N.D. 28"."""
    candidates = _spelled(spelling)
    dated = bool(_YEAR.fullmatch(volume))
    if dated and spelling == _BLOOMBERG:
        return None
    fitting = (reporter for reporter in candidates if (reporter.cite_type == "neutral") == dated)
    return next(fitting, candidates[0] if candidates else None)


def volume_of(cite: Cite) -> tuple[str, str]:
    """The book that a cite is to, by one name: 4 Wheat. is 17 U.S."""
    if cite.reporter in _VOLUMES_BEFORE and cite.volume.isdecimal():
        return str(int(cite.volume) + _VOLUMES_BEFORE[cite.reporter]), "U.S."
    return cite.volume, cite.reporter


def parse_cite(text: str) -> Cite | None:
    """Normalise a bare cite such as "550 U. S. 544". A reporter that nobody publishes is kept as written."""
    match = _CITE.fullmatch(" ".join(text.split()))
    if not match:
        return None
    reporter = find_reporter(match["reporter"], match["volume"])
    return Cite(match["volume"], reporter.name if reporter else match["reporter"], match["page"])
