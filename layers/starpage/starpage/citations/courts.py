"""Courts as citations abbreviate them, and their CourtListener ids."""

import re
from functools import cache, lru_cache

from starpage.citations.datasets import letters, load

_UNLISTED = {
    "scotus": ["U.S.", "Supreme Court", "U.S. Sup. Ct."],
    "dc": ["D.C.", "D.C. App."],
    "cadc": ["CADC", "D.C. Circuit", "C.A.D.C."],
    "cafc": ["CA Fed.", "CAFC", "Federal Circuit"],
    "dcd": ["D.D.C.", "DC DC"],
    "dcb": ["Bankr. D.D.C."],
    "cit": ["Ct. Int'l Trade", "CIT"],
    "tax": ["T.C."],
    "uscfc": ["Fed. Cl.", "Ct. Fed. Cl."],
    "nyappdiv": ["App. Div. N.Y.", "N.Y.A.D."],
    "nysupct": ["N.Y. Sup. Ct.", "N.Y. Sup."],
    "calctapp": ["Cal. App."],
    "fladistctapp": ["Fla. DCA", "Fla. App.", "Fla. Ct. App."],
    "illappct": ["Ill. App.", "Ill. Ct. App."],
    "texapp": ["Tex. Civ. App.", "Tex. Ct. App."],
    "pasuperct": ["Pa. Super."],
    "pacommwct": ["Pa. Commw.", "Pa. Cmwlth.", "Pa. Cmwlth. Ct."],
    "njsuperctappdiv": ["N.J. App. Div.", "N.J. Super. App. Div.", "N.J. Super. Ct. App. Div."],
    "mdctspecapp": ["Md. App.", "Md. App. Ct."],
    "massappct": ["Mass. App."],
    "connappct": ["Conn. App."],
    "nevapp": ["Nev. App.", "Nev. Ct. App."],
    "hawapp": ["Haw. Ct. App."],
    "indtc": ["Ind. T.C.", "Ind. Tax Ct."],
    "delsuperct": ["Del. Super.", "Del. Super. Ct."],
}
"""Abbreviations in common use that courts-db lacks or gives to another court."""

_BLUEBOOK = {"ca3": "3d Cir.", "ny": "N.Y.", "tax": "T.C."}
"""Where courts-db's abbreviation is not the one that a brief should use."""

_CIRCUITS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh".lower().split()
_ORDINAL = r"\d{1,2}(?:st|n?d|rd|th)"

_RESPELLINGS = [
    (re.compile(r"^B\.?A\.?P\.? (\d+)\w* Cir\.?$|^(\d+)\w* Cir\.? B\.?A\.?P\.?$"), r"BAP\1\2"),
    # "9th Cir.", "5th Cir. Unit B", "C.A.9"
    (re.compile(r"^(?:(\d\d?)(?:st|n?d|rd|th)?\.? ?Cir(?:cuit)?\b|C\. ?A\. ?(\d\d?)).*"), r"CA\1\2"),
    # "1st Dept", "App. Div. 2d Dep't"
    (re.compile(rf"^(?:N\.?Y\.? )?(?:App\.? Div\.?,? )?{_ORDINAL} Dep['’]?t\.?$"), "N.Y. App. Div."),
    # "Sup Ct, Kings County"
    (re.compile(r"^(?:N\.Y\. )?Sup\.? Ct\.?,? .*(?:County|Cnty\.|Cty\.|Co\.)$"), "N.Y. Sup. Ct."),
    # "Tex. App.—Houston [14th Dist.]"
    (re.compile(r"(?<=App\.) ?[—–-].*"), ""),
    # "Fla. 4th DCA", "La. App. 1 Cir.", "Ill. App. 2d Dist.", "Mo. App. W.D.", "Wash. App. Div. 1"
    (
        re.compile(rf" (?:{_ORDINAL}|\d\d?) ?(?:Cir|Dist)\.?$| {_ORDINAL}(?= D)|(?<=App\.) (?:[EWS]\.D\.|Div\. \w+)$"),
        "",
    ),
    # The Supreme Court's own style: "ND Cal.", "WD Tex."
    (re.compile(r"^([NSEWMC])D (?=[A-Z])"), r"\1.D. "),
]


@cache
def _courts() -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    """Ids by abbreviation, names by id, and abbreviations by id."""
    courts = load("courts_db", "courts.json")
    ids = {letters(court["citation_string"]): court["id"] for court in courts if court["citation_string"]}
    ids |= {key.replace("ctapp", "app"): court for key, court in ids.items() if key.replace("ctapp", "app") not in ids}
    ids |= {letters(spelling): court for court, spellings in _UNLISTED.items() for spelling in spellings}
    for number, word in enumerate(_CIRCUITS, 1):
        ids |= dict.fromkeys((f"ca{number}", f"{word}cir", f"{word}circuit"), f"ca{number}")
    ids |= {court["id"]: court["id"] for court in courts if re.fullmatch(r"bap\d+", court["id"])}
    abbreviations = {court["id"]: court["citation_string"] for court in courts} | _BLUEBOOK
    return ids, {court["id"]: court["name"] for court in courts}, abbreviations


@lru_cache(maxsize=1024)
def court_id(text: str) -> str | None:
    """The court that a date parenthetical names, as in "9th Cir." or "S.D.N.Y."; None unless it is certain."""
    text = " ".join(text.split()).strip(", ")
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    return _courts()[0].get(letters(text))


def court_name(court_id: str) -> str:
    return _courts()[1].get(court_id, court_id)


def court_abbreviation(court_id: str) -> str:
    """As a date parenthetical gives it, or in full if it has no abbreviation."""
    return _courts()[2].get(court_id) or court_name(court_id)


def date_parenthetical(court_id: str | None, year: int | None) -> str:
    """ " (9th Cir. 2018)". The Supreme Court's reporters imply their court."""
    court = court_abbreviation(court_id) if court_id and court_id != "scotus" else None
    inside = " ".join(str(each) for each in (court, year) if each)
    return f" ({inside})" if inside else ""
