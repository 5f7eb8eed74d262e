"""The parenthetical that gives a decision's court and date."""

import datetime
import re
from contextlib import suppress
from typing import NamedTuple

from starpage.citations.courts import court_id

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|(?:Sept?|Oct|Nov|Dec)(?:[eo]m?ber)?)"
)
YEAR = r"(?:1[5-9]|20)\d\d"

# (9th Cir. 2011)   [2d Dept 2003]   (Tex. App.—Houston [14th Dist.] 2005, pet. denied)   (La. App. 3 Cir. 11/3/20)
_DATE = re.compile(
    r",? ?[(\[] ?(?P<court>(?:[A-Z\d](?:[^()\[\]“\"]|\[[^\]]{1,20}\]|\([A-Z][\w.]{1,8}\)){0,60}?)??)"
    r"(?:,? ?(?:filed|decided|argued))?,? ?"
    rf"(?:(?:(?P<month>{MONTH})\.? ?(?:(?P<day>\d\d?)(?:st|nd|rd|th)?,? ?)?)?(?<!\d)(?P<year>{YEAR})"
    r"|(?P<numeric>\d\d?/\d\d?/\d\d(?:\d\d)?))"
    r"(?:, (?:no |pet|writ|orig|op|en banc|per cur|unpub)[^()]{0,40}|, [A-Z][\w’' -]{1,25}, J\.)?"
    r"(?: ?[)\]]|(?=; |\.$|\. [A-Z][^()]{0,200}(?:\(|$)))"
)
# The year is left out when the subsequent history gives it: (5th Cir.), cert. denied
_COURT = re.compile(r" \((?P<court>CA\w{1,3}|[A-Z\d][\w ]{0,9}\.[\w. ]{0,22})\)")
_PROSE = re.compile(r"\b(?!banc|for|the|and|div|dist)[a-z]{3,}(?<![’'][a-z]{3})\b(?!\.)")


class Decided(NamedTuple):
    year: int | None
    date: datetime.date | None
    court: str | None
    names_court: bool
    end: int


def read_date(text: str, position: int) -> Decided | None:
    match = _DATE.match(text, position)
    if not match:
        match = _COURT.match(text, position)
        court = match and court_id(match["court"])
        return Decided(None, None, court, True, match.end()) if match and court else None
    if _PROSE.search(match["court"]) or match["court"].startswith(("No.", "Nos.")):
        return None
    if match["numeric"]:
        month, day, year = map(int, match["numeric"].split("/"))
        # Louisiana, which writes dates so, began to in 1994.
        year += 0 if year > 99 else 1900 if year > 90 else 2000
    else:
        year, day = int(match["year"]), int(match["day"] or 0)
        month = MONTHS.index(match["month"][:3]) + 1 if match["month"] else 0
    date = None
    with suppress(ValueError):
        date = datetime.date(year, month, day) if day else None
    court = match["court"].strip(", ")
    return Decided(year, date, court_id(court) if court else None, bool(court), match.end())
