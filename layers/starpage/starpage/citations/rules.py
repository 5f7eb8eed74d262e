"""Court rules: federal, state and local."""

import re
from collections.abc import Iterator

from starpage.citations.code_names import FEDERAL_RULES, INITIALLED_RULES
from starpage.citations.datasets import letters
from starpage.citations.mention import Mention, Paragraph
from starpage.citations.name_words import OPENERS
from starpage.citations.provisions import read_sections
from starpage.model.citation import Reference

_SUBJECT = r"(?:(?:Civil|Criminal|Appellate|Bankruptcy) Procedure|Evidence|Court|Professional Conduct)"
_PART = (
    r"(?:CIV|CRIM|APP|EVID|BANKR|PROC|CT|Civ|Crim|Cr|App|A|C|Evid|Ev|E|Bankr|Bkrtcy|B|Proc|Pro|P|Ct|Prof['’]l"
    r"|Conduct)\b\.?"
)
# The anchor is the word "Rule" or its initial; the set's name may stand on either side of it.
_RULE = re.compile(
    rf"(?:R(?!\.C\. ?[§\d])(?:ules?|ULES?|\.| (?=[CEA]))(?: of (?P<subject>{_SUBJECT})|(?: ?(?:of )?{_PART}){{0,3}})"
    r"(?:,? [Rr]ules?|(?<=P\.) No\.)?"
    rf"|FR(?:Civ|Crim|Cr|[CAB])P|FRE|{INITIALLED_RULES}) ?(?:§ ?)?(?=\d)"
)
_SET_BEFORE = re.compile(
    r"(?<![\w.])(?:(?:[A-Z][A-Za-z]{0,4}\.|FED|\d\d?(?:st|d|th)|Fed|Federal|Local|Civil|Circuit|Bankruptcy"
    r"|Trial|Supreme Court) ?){1,5}$"
)
_STATE_BEFORE = re.compile(r"(?<![\w.])(?:(?:New|North|South|West|Rhode) )?[A-Z][a-z]+ $")
_OF_SET = re.compile(
    rf"(?: of the|,) (?:(?P<owner>(?:[A-Z][a-z]+ ){{1,2}})Rules of (?P<subject>{_SUBJECT})"
    rf"|(?P<abbreviated>[A-Z][a-z]{{1,4}}\. ?R\.(?: ?{_PART}){{1,2}}+))(?!,? ?(?:Rule )?\d)"
)
# New Jersey's rules are numbered by part: R. 4:46-2
_NEW_JERSEY = re.compile(r"[1-8]:\d\d?A?-\d\d?(?:\(\w\))")
# The admiralty and forfeiture rules are lettered: Supp. R. G(5)
_SUPPLEMENTAL = re.compile(
    r"Supp(?:\.|lemental) (?:Admiralty )?R(?:\.|ule) (?P<letter>[A-G])\b(?!\.\w)(?P<pin>(?:\(\w{1,4}\))*)"
)
_CIVIL_BEFORE = re.compile(r"Fed\. ?R\. ?Civ\. ?P\.,? $")
_FEDERAL = {letters(name): code for code, names in FEDERAL_RULES.items() for name in (code, *names.split("|"))}


def rule(code: str, number: str) -> Reference:
    return Reference(kind="rule", authority=f"{code} {number}", code=code, section=number)


def _spelled_out(owner: str, subject: str) -> str:
    federal = _FEDERAL.get(letters(subject)) if owner.startswith("Fed") else None
    return federal or f"{owner.strip()} Rules of {subject}".strip()


def _set_after(after: re.Match[str]) -> str:
    if written := after["abbreviated"]:
        return _FEDERAL.get(letters(written), written)
    return _spelled_out(after["owner"], after["subject"])


def _rule_set(paragraph: Paragraph, match: re.Match[str]) -> tuple[int, str | None]:
    """Where the citation begins, and the set that it names before the number."""
    owner = paragraph.before(_SET_BEFORE, match.start(), 30)
    owner = owner or (paragraph.before(_STATE_BEFORE, match.start(), 20) if match["subject"] else None)
    words = owner[0].split(" ") if owner else [""]
    name = " ".join(words[max((index + 1 for index, word in enumerate(words) if word in OPENERS), default=0) :])
    start = match.start() - len(name)
    if match["subject"]:
        return start, _spelled_out(name, match["subject"])
    written = (name + match[0]).strip(" §").removesuffix(" No.")
    if federal := _FEDERAL.get(letters(written)) or _FEDERAL.get(letters(written).removesuffix("rule")):
        return start, federal
    if letters(match[0]) in ("rule", "rules", "r") and not re.search(
        r"(?:L\.|Loc\.|Local|Cir\.|Circuit|Ct\.|Civ\.|Civil|Evid\.|Crim\.|App\.|Trial|Md\.) ?$", name
    ):
        return match.start(), None
    return start, written


def read_rules(paragraph: Paragraph) -> Iterator[Mention]:
    """Fed. R. Civ. P. 12(b)(6)   Rule 702 of the Federal Rules of Evidence   9th Cir. R. 36-3   Rule 56"""
    text = paragraph.text
    for match in paragraph.unclaimed(_SUPPLEMENTAL):
        civil = paragraph.before(_CIVIL_BEFORE, match.start(), 20)
        reference = rule("Fed. R. Civ. P.", f"Supp. R. {match['letter']}")
        yield Mention((civil or match).start(), match.end(), "rule", reference=reference, pin=match["pin"] or None)
    for match in paragraph.unclaimed(_RULE):
        start, code = _rule_set(paragraph, match)
        if not code and _NEW_JERSEY.match(text, match.end()):
            code = "N.J. Ct. R."
        # "R. 12" and "R.E. 12" are the record.
        if text[start - 1 : start].isalpha() or (not code and match[0][1] in ". ") or code in ("R.E.", "R.A.", "R.B."):
            continue
        sections = [*read_sections(text, match.end(), several=bool(code) or "ules" in match[0])]
        after = _OF_SET.match(text, sections[-1].end) if sections and not code else None
        code = _set_after(after) if after else code
        for section in sections:
            number = section.number.split("-")[0] if code in FEDERAL_RULES else section.number
            mention = Mention(section.start, section.end, "rule", "informal", section=number, pin=section.pin)
            if code:
                mention.form, mention.reference = "full", rule(code, number)
            if section is sections[0]:
                mention.start = start
            if after and section is sections[-1]:
                mention.end = after.end()
            yield mention
