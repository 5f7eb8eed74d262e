"""Which court can overrule or reverse which, by CourtListener's ids."""

import re

from starpage.citations.reporters import SUPREME_COURT_REPORTERS
from starpage.model.source import CaseRecord

SUPREME_COURT = "scotus"
CIRCUITS = {
    "ca1": "me ma nh ri pr",
    "ca2": "ct ny vt",
    "ca3": "de nj pa vi",
    "ca4": "md nc sc va wv",
    "ca5": "la ms tx",
    "ca6": "ky mi oh tn",
    "ca7": "il in wi",
    "ca8": "ar ia mn mo ne nd sd",
    "ca9": "ak az ca hi id mt nv or wa gu nmi",
    "ca10": "co ks nm ok ut wy",
    "ca11": "al fl ga",
    "cadc": "dc",
    "cafc": "",
}
"""Each circuit with the postal codes of its districts."""

_CIRCUIT_OF = {state: circuit for circuit, states in CIRCUITS.items() for state in states.split()}
_DISTRICT = re.compile(r"(nmi|[a-z]{2})[nsewmc]?[db]")
_STATE_COURT_BELOW = re.compile(
    r"([a-z]+?)(?:(?:dist)?ctapp|appct|appdiv|app|superctappdiv|superct|supct|commwct|ctspecapp)"
)
_CRIMINAL_HIGH_COURTS = ("texcrimapp", "oklacrimapp")
_HIGH_COURTS_NAMED_AS_STATES = ("ind", "neb")


def court_of(case: CaseRecord) -> str | None:
    if case.court is None and any(cite.reporter in SUPREME_COURT_REPORTERS for cite in case.cites):
        return SUPREME_COURT
    return case.court


def is_district(court: str) -> bool:
    return court not in _HIGH_COURTS_NAMED_AS_STATES and _circuit_over(court) is not None


def court_above(court: str) -> str | None:
    """The court that hears appeals from this one."""
    if court == SUPREME_COURT:
        return None
    if is_district(court):
        return _circuit_over(court)
    below = court not in _CRIMINAL_HIGH_COURTS and _STATE_COURT_BELOW.fullmatch(court)
    return below[1] if below else SUPREME_COURT


def courts_that_overrule(court: str) -> list[str]:
    """A trial court sets no precedent, so it overrules none."""
    courts = [] if is_district(court) else [court]
    while above := court_above(courts[-1] if courts else court):
        courts.append(above)
    return courts


def may_overrule(later: str | None, earlier: str | None) -> bool:
    """A court that is not known is believed, unless only the Supreme Court would do."""
    if later is None or earlier is None:
        return earlier != SUPREME_COURT and not (later and is_district(later))
    return later in courts_that_overrule(earlier)


def rank(court: str | None) -> int:
    """0 for the Supreme Court, and one more for each appeal that lies between a court and it."""
    above = court and court_above(court)
    return 0 if court == SUPREME_COURT else rank(above) + 1 if above else 3


def _circuit_over(court: str) -> str | None:
    district = _DISTRICT.fullmatch(court)
    return _CIRCUIT_OF.get(district[1]) if district else None
