"""Which courts sit above which."""

import datetime

CIRCUITS: dict[str, dict[str, str]] = {
    "ca1": {
        "Maine": "me",
        "Massachusetts": "mass",
        "New Hampshire": "nh",
        "Puerto Rico": "prsupreme",
        "Rhode Island": "ri",
    },
    "ca2": {"Connecticut": "conn", "New York": "ny", "Vermont": "vt"},
    "ca3": {"Delaware": "del", "New Jersey": "nj", "Pennsylvania": "pa", "Virgin Islands": "virginislands"},
    "ca4": {
        "Maryland": "md",
        "North Carolina": "nc",
        "South Carolina": "sc",
        "Virginia": "va",
        "West Virginia": "wva",
    },
    "ca5": {"Louisiana": "la", "Mississippi": "miss", "Texas": "tex texcrimapp"},
    "ca6": {"Kentucky": "ky", "Michigan": "mich", "Ohio": "ohio", "Tennessee": "tenn"},
    "ca7": {"Illinois": "ill", "Indiana": "ind", "Wisconsin": "wis"},
    "ca8": {
        "Arkansas": "ark",
        "Iowa": "iowa",
        "Minnesota": "minn",
        "Missouri": "mo",
        "Nebraska": "neb",
        "North Dakota": "nd",
        "South Dakota": "sd",
    },
    "ca9": {
        "Alaska": "alaska",
        "Arizona": "ariz",
        "California": "cal",
        "Guam": "guam",
        "Hawaii": "haw",
        "Idaho": "idaho",
        "Montana": "mont",
        "Nevada": "nev",
        "Northern Mariana Islands": "nmi",
        "Oregon": "or",
        "Washington": "wash",
    },
    "ca10": {
        "Colorado": "colo",
        "Kansas": "kan",
        "New Mexico": "nm",
        "Oklahoma": "okla oklacrimapp",
        "Utah": "utah",
        "Wyoming": "wyo",
    },
    "ca11": {"Alabama": "ala", "Florida": "fla", "Georgia": "ga"},
    "cadc": {"District of Columbia": "dc"},
}
"""By circuit (28 U.S.C. § 41), its states and territories, each with its courts of last resort."""

CIRCUIT_OF = {state: circuit for circuit, states in CIRCUITS.items() for state in states}
LAST_RESORT = {
    court: state for states in CIRCUITS.values() for state, courts in states.items() for court in courts.split()
}
PLACES = {"Washington D.C.": "District of Columbia"}
"""Where courts-db names a place otherwise."""

FIFTH_CIRCUIT_DIVIDED = datetime.date(1981, 10, 1)
"""The Eleventh Circuit is bound by what the Fifth decided before this day."""

FEDERAL_LAW = frozenset({"U.S. Const.", "U.S.C.", "C.F.R."})
FEDERAL_RULES = "Fed. R."
UNPUBLISHED = ("F. App'x", "WL", "LEXIS")
"""How the names of reporters end whose decisions may not be precedent."""
