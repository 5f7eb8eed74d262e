"""The Constitution of the United States, and the states'."""

import re
from collections.abc import Iterator

from starpage.citations.code_names import AMENDMENTS
from starpage.citations.datasets import letters
from starpage.citations.mention import Mention, Paragraph
from starpage.citations.name_words import OPENERS
from starpage.model.citation import Form, Reference

FEDERAL = "U.S. Const."
_NUMBER = r"(?:[IVXL]{1,7}|\d{1,2})\b"
_PIN = (
    r"(?:,? ?(?P<pin>(?:§§? ?|[Ss]ec(?:tion|\.) ?)\d+[a-z]?(?:\(\w\))*(?:[-–]\d+)?"
    r"(?:,? (?:[Cc]ls?\.|[Cc]lause|para\.|¶) ?\d+(?:[-–]\d+)?)?|cl\. ?\d+))?"
)
_DIVISION = (
    rf"(?P<division>(?i:art(?:icle|s?\.|\b)|amend(?:ments?|s?\.|\b)|amdts?\.|am\b\.?)) ?(?P<number>{_NUMBER}){_PIN}"
)
# U.S. Const. art. I, § 8, cl. 3   U. S. Const., Amdt. 14, §1   Cal. Const., art. I, § 7   U.S. CONST. pmbl.
_CITED = re.compile(
    rf"C(?:onst|ONST)(?:itution|\.)?(?: (?:of )?1[89]\d\d)?,? ?(?:{_DIVISION}|(?P<preamble>pmbl\.|[Pp]reamble))"
)
# California: U.S. Const., 5th & 14th Amends.
_BY_ORDINAL = re.compile(r"U\. ?S\. Const\.,? (?:\d\d?[a-z]{1,2}(?:,? &|,? and|,)? ){1,8}[Aa]mends?\.")
_ID = re.compile(rf"[Ii](?<!\w.)d\.,? (?:at )?(?=(?:[Aa]rt|amend|Amdt)\. [IVX]){_DIVISION}")
_OWNER_BEFORE = re.compile(
    r"(?<![\w.])(?:U\.? ?S\.?(?:C\.A\.)?|United States|(?:[A-Z]\. ?){2}"
    r"|(?:W\. |New |North |South |West )?[A-Z][A-Za-z]+\.?) ?$"
)
_ANOTHER = re.compile(rf"(?:,? (?:and|&)|,) (?P<number>[IVXL]{{1,7}}\b(?! [a-z])){_PIN}")
# Art. I, § 8, cl. 3   article I, section 22 of the Washington Constitution
_ARTICLE = re.compile(
    rf"(?P<division>Art\.|Article|article|Amdt\.) (?P<number>{_NUMBER}){_PIN}"
    r"(?P<of>(?:,? of the|,(?! Const)) (?P<owner>(?:[A-Z][\w.]+ ){0,2})Const(?:itution|\.))?"
)
_AMENDMENT = re.compile(
    r" Amendment(?=[^.“\"]{0,40}? (?:provides|states|says|reads|declares|commands|guarantees|protects|prohibits"
    r"|forbids)[^.“\"]{0,60}[“\"])"
)
_ORDINAL_BEFORE = re.compile(rf"\b(?:{'|'.join(AMENDMENTS)})$", re.IGNORECASE)
_ORDINALS = {word.lower(): str(number) for number, word in enumerate(AMENDMENTS, 1)}
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def _code(owner: str) -> str | None:
    owner = owner.strip()
    if letters(owner) in ("us", "usca", "unitedstates", "federal", "fed"):
        return FEDERAL
    return f"{owner} Const." if owner and owner not in OPENERS and owner not in ("The", "State") else None


def constitution(code: str | None, section: str) -> Reference:
    return Reference(kind="constitution", authority=code and f"{code} {section}", code=code, section=section)


def _mention(start: int, end: int, code: str | None, section: str, pin: str | None, form: Form = "full") -> Mention:
    pin = pin and re.sub(r"[Cc]lause", "cl.", re.sub(r"^(?:§ ?(?!§)|[Ss]ec(?:tion|\.) ?)", "§ ", pin))
    return Mention(start, end, "constitution", form, constitution(code, section), pin=pin)


def _section(division: str, number: str) -> str:
    numeral = "X" * (int(number) // 10) + _UNITS[int(number) % 10] if number.isdigit() else number
    return f"{'art.' if division.lower().startswith('art') else 'amend.'} {numeral}"


def read_constitutions(paragraph: Paragraph) -> Iterator[Mention]:
    for match in paragraph.unclaimed(_ID, "rt. ", "amend. ", "Amdt. "):
        section = _section(match["division"], match["number"])
        yield Mention(*match.span(), "constitution", "id", section=section, pin=match["pin"])
    for match in paragraph.unclaimed(_BY_ORDINAL):
        ordinals = [*re.finditer(r"(\d+)[a-z]+", match[0])]
        for ordinal in ordinals:
            start = match.start() + (0 if ordinal is ordinals[0] else ordinal.start())
            end = match.end() if ordinal is ordinals[-1] else match.start() + ordinal.end()
            yield _mention(start, end, FEDERAL, _section("amend.", ordinal[1]), None)
    for match in paragraph.unclaimed(_CITED):
        owner = paragraph.before(_OWNER_BEFORE, match.start(), 24)
        code = _code(owner[0]) if owner else None
        start = owner.start() if owner and code else match.start()
        section = "pmbl." if match["preamble"] else _section(match["division"], match["number"])
        yield _mention(start, match.end(), code, section, match["pin"])
        last = match
        while match["division"] and (another := _ANOTHER.match(paragraph.text, last.end())):
            section, last = _section(match["division"], another["number"]), another
            yield _mention(another.start("number"), another.end(), code, section, another["pin"])


def read_constitutions_in_prose(paragraph: Paragraph) -> Iterator[Mention]:
    """An amendment that is only named is no citation, but one whose words are quoted is."""
    for match in paragraph.unclaimed(_ARTICLE, "Art. ", "rticle ", "Amdt. "):
        section = _section(match["division"], match["number"])
        if match["of"]:
            form: Form = "informal" if "of the" in match["of"] else "full"
            yield _mention(*match.span(), _code(match["owner"] or FEDERAL[:4]), section, match["pin"], form)
        elif match["pin"] and (match["division"] == "Amdt." or re.search("[Cc]l", match["pin"])):
            yield _mention(*match.span(), FEDERAL, section, match["pin"], "short")
        elif match["pin"] and not match["number"].isdigit():
            yield _mention(*match.span(), None, section, match["pin"], "informal")
    for match in paragraph.unclaimed(_AMENDMENT):
        if ordinal := paragraph.before(_ORDINAL_BEFORE, match.start(), 15):
            section = _section("amend.", _ORDINALS[ordinal[0].lower()])
            yield _mention(ordinal.start(), match.end(), FEDERAL, section, None, "informal")
