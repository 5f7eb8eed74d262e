"""Citations that cannot exist, whatever any library holds."""

import datetime
import re
from typing import NamedTuple

from starpage.model.citation import Cite


class Series(NamedTuple):
    first_year: int
    last_year: int | None = None
    last_volume: int = 999
    """West starts a new series after volume 999."""


# reporters-db's dates are too loose to prove anything with (it ends F. Supp. in 1988), so the
# reporters that briefs cite most are listed here and all others get the benefit of the doubt.
SERIES = {
    "L. Ed.": Series(1754, 1956, 100),
    "L. Ed. 2d": Series(1956),
    "F.": Series(1880, 1925, 300),
    "F.2d": Series(1924, 1993),
    "F.3d": Series(1993, 2021),
    "F.4th": Series(2021),
    "F. App'x": Series(2001, 2021, 861),
    "F. Supp.": Series(1932, 1998),
    "F. Supp. 2d": Series(1998, 2014),
    "F. Supp. 3d": Series(2014),
    "F.R.D.": Series(1938),
    "B.R.": Series(1979),
    "A.": Series(1885, 1938, 200),
    "A.2d": Series(1938, 2010),
    "A.3d": Series(2010),
    "N.E.": Series(1885, 1936, 200),
    "N.E.2d": Series(1936, 2014),
    "N.E.3d": Series(2013),
    "N.W.": Series(1879, 1942, 300),
    "N.W.2d": Series(1941, 2024),
    "N.W.3d": Series(2023),
    "P.": Series(1883, 1931, 300),
    "P.2d": Series(1931, 2000),
    "P.3d": Series(2000),
    "S.E.": Series(1887, 1939, 200),
    "S.E.2d": Series(1939),
    "S.W.": Series(1886, 1928, 300),
    "S.W.2d": Series(1928, 1999),
    "S.W.3d": Series(1999),
    "So.": Series(1887, 1941, 200),
    "So. 2d": Series(1941, 2009),
    "So. 3d": Series(2008),
}
# Reporter: a volume, the year it was reached, and more volumes a year than it has ever added.
GROWTH = {"U.S.": (603, 2024, 5), "S. Ct.": (145, 2024, 1), "L. Ed. 2d": (220, 2024, 4), "F.4th": (125, 2024, 50)}
# A decision can reach print years after its date, and a little past the end of a series.
YEARS_EARLY, YEARS_LATE = 6, 2
LISTED_THROUGH = 2024
"""A series that began after this year may be missing above."""

ORDINAL = re.compile(r"(.+?) ?(\d{1,2})(?:d|nd|rd|th)")


def impossibility(cite: Cite, year: int | None, today: datetime.date) -> str | None:
    """Why no case can have this cite and year, if that is so."""
    volume = int(cite.volume) if cite.volume.isdecimal() else 0
    latest = max(year or 0, volume if cite.reporter == "WL" or "LEXIS" in cite.reporter else 0)
    if latest > today.year:
        return f"The year {latest} has not come yet."
    if cite.reporter in GROWTH:
        reached, then, yearly = GROWTH[cite.reporter]
        if volume > reached + yearly * (today.year + 1 - then):
            return f"{cite.reporter} has not reached volume {volume}."
    series = SERIES.get(cite.reporter)
    if series is None:
        return _unpublished_series(cite.reporter, year)
    if volume > series.last_volume:
        return f"{cite.reporter} has no volume {volume}: the series stops at {series.last_volume}."
    if year and year < series.first_year - YEARS_EARLY:
        return f"{cite.reporter} began in {series.first_year}, so it cannot report a decision of {year}."
    if year and series.last_year and year > series.last_year + YEARS_LATE:
        return f"{cite.reporter} ended in {series.last_year}, so it cannot report a decision of {year}."
    return None


def _unpublished_series(reporter: str, year: int | None) -> str | None:
    base, number = _family(reporter)
    newest = max((n for name, n in map(_family, SERIES) if name == base), default=None)
    if newest is None or number <= newest or (number == newest + 1 and (year is None or year > LISTED_THROUGH)):
        return None
    return f"No series {reporter} {f'existed in {year}' if year else 'exists'}."


def _family(reporter: str) -> tuple[str, int]:
    match = ORDINAL.fullmatch(reporter)
    return (match[1].replace(" ", ""), int(match[2])) if match else (reporter.replace(" ", ""), 1)
