"""Reporters and journals, however they are spelled."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from starpage.citations.datasets import letters, load
from starpage.model.citation import Cite


class Reporter(NamedTuple):
    name: str
    """The abbreviation as reporters-db has it."""
    cite_type: str
    """reporters-db's class: "federal", "state", "neutral", "scotus_early", "journal" and so on."""


_UNLISTED = {
    "F. App'x": ["Fed. Appx.", "Fed. App'x", "F. Appx.", "Fed. Apx."],
    "F.2d": ["Fed. 2d", "Fed. Rep. 2d"],
    "F.3d": ["Fed. 3d", "Fed. Rep. 3d"],
    "F.4th": ["Fed. 4th"],
    "F. Supp.": ["Fed. Supp."],
    "F. Supp. 2d": ["Fed. Supp. 2d"],
    "F. Supp. 3d": ["Fed. Supp. 3d"],
    "S. Ct.": ["Sup. Ct.", "S. Ct"],
    "U.S.": ["U.S", "United States Reports", "U.S. Reports"],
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
_ORDINAL_WORDS = {"Second": "2d", "Third": "3d", "Fourth": "4th", "Fifth": "5th"}
_SERIES_IN_WORDS = re.compile(rf",? (?:(?P<word>{'|'.join(_ORDINAL_WORDS)})(?: Series)?|Series)$")
_EDITION = re.compile(r"\D+? ?(?P<series>\d(?:d|th))?")
_TITLE_OF_REPORTS = re.compile(r"(?:Reporter|Reports|Supplement|Appendix|Decisions|Edition)$")
_PUBLISHER = re.compile(r" \((?P<publisher>BNA|CCH|RIA|P-H|West|MB|P ?& ?F|CRR|LRP)\)")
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
    spellings += [pair for family in families for pair in _titles(family)]
    for name, journals in load("reporters_db", "journals.json").items():
        spellings += [(spelling, Reporter(name, "journal")) for spelling in (name, *journals[0]["variations"])]
    index: dict[str, list[Reporter]] = {}
    for spelling, reporter in spellings:
        for key in (spelling.replace(" ", ""), letters(spelling)):
            index.setdefault(key, []).append(reporter)
    return index


def _titles(family: dict[str, Any]) -> Iterator[tuple[str, Reporter]]:
    """Each series under the title on its spine: "Federal Reporter 3d"."""
    if _TITLE_OF_REPORTS.search(family["name"]):
        for name in family["editions"]:
            if edition := _EDITION.fullmatch(name):
                title = family["name"].removeprefix("West's ")
                yield f"{title} {edition['series'] or ''}", Reporter(name, family["cite_type"])


@lru_cache(maxsize=4096)
def _spelled(spelling: str) -> list[Reporter]:
    spelling = _SERIES_IN_WORDS.sub(lambda series: f" {_ORDINAL_WORDS.get(series['word'], '')}", spelling)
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


def as_cited(cite: Cite, written: str) -> str:
    """The cite in standard form, naming a looseleaf's publisher only if the `written` citation does."""
    return _PUBLISHER.sub(lambda named: named[0] if named["publisher"] in written else "", str(cite))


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
