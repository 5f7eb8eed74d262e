"""Court rules: federal, state and local."""

import re
from collections.abc import Iterator
from functools import cache

from starpage.citations.code_names import FEDERAL_RULES, INITIALLED_RULES, RULE_SUBJECTS
from starpage.citations.datasets import letters, load
from starpage.citations.mention import Mention, Paragraph
from starpage.citations.name_words import OPENERS
from starpage.citations.provisions import COMMITTEE_NOTE, NOTE, read_sections
from starpage.model.citation import Reference

_SUBJECT = r"(?:(?:Civil|Criminal|Appellate|Bankruptcy) Procedure|Evidence|Court|Professional Conduct)"
_PART = (
    r"(?:CIV|CRIM|APP|EVID|BANKR|PROC|CT|Civ|Crim|Cr|App|A|C|Evid|Ev|E|Bankr|Bkrtcy|B|Proc|Pro|P|Ct|Prof['’]l"
    r"|Conduct|Gen|Prac|Jud|Admin|Juv)\b\.?"
)
# The anchor is the word "Rule" or its initial; the set's name may stand on either side of it.
_RULE = re.compile(
    rf"(?:R(?!\.C\. ?[§\d])(?:ules?|ULES?|\.| (?=[CEA]))(?: of (?P<subject>{_SUBJECT})|(?: ?(?:of |& )?{_PART}){{0,4}})"
    r"(?:,? [Rr]ules?| r\.|(?<=P\.) No\.)?"
    rf"|FR(?:Civ|Crim|Cr|[CAB])P|FRE|{INITIALLED_RULES}) ?(?:§ ?)?(?=\d)"
)
_SET_BEFORE = re.compile(
    r"(?<![\w.])(?:(?:[A-Z][A-Za-z]{0,4}\.|FED|\d\d?(?:st|d|th)|Fed|Federal|Local|Civil|Circuit|Bankruptcy"
    r"|Model|Trial|(?:Supreme|Tax) Court|USCIT) ?){1,5}$"
)
_NAMES_SET = re.compile(
    r"(?:(?:L|Loc|Cir|Ct|Civ|Evid|Crim|App|Md|Prac)\.|Local|Circuit|Civil|Trial|Court|Bankruptcy|Model|USCIT) ?$"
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
# Advisory Committee Notes to the 2015 amendments to Rule 26
_NOTE_BEFORE = re.compile(
    rf"\b{COMMITTEE_NOTE}(?: \(\d{{4}}\))? (?:(?:to|on|for) (?:the )?\d{{4}} [Aa]mendments? )?"
    r"(?:to|on|of|for|accompanying|following) $"
)
_FEDERAL_SUBJECT = re.compile(
    rf"f(?:ed(?:eral)?)?(?:r|rules?)?(?:of)?(?P<subject>{'|'.join(RULE_SUBJECTS)})(?:r|rules?)?(?:p|proc?)?(?:rule)?"
)
_FEDERAL = {letters(name): code for code, names in FEDERAL_RULES.items() for name in (code, *names.split("|"))}


def rule(code: str, number: str) -> Reference:
    return Reference(kind="rule", authority=f"{code} {number}", code=code, section=number)


@cache
def _states() -> frozenset[str]:
    return frozenset(load("reporters_db", "state_abbreviations.json").values())


def _federal(written: str) -> str | None:
    spelling = letters(written)
    if shortened := _FEDERAL_SUBJECT.fullmatch(spelling):
        spelling = letters(RULE_SUBJECTS[shortened["subject"]])
    return _FEDERAL.get(spelling) or _FEDERAL.get(spelling.removesuffix("rule"))


def _spelled_out(owner: str, subject: str) -> str:
    federal = _FEDERAL.get(letters(subject)) if owner.startswith("Fed") else None
    return federal or f"{owner.strip()} Rules of {subject}".strip()


def _set_after(after: re.Match[str]) -> str:
    if written := after["abbreviated"]:
        return _federal(written) or written
    return _spelled_out(after["owner"], after["subject"])


def _rule_set(paragraph: Paragraph, match: re.Match[str]) -> tuple[int, str | None]:
    """Where the citation begins, and the set that it names before the number."""
    owner = paragraph.before(_SET_BEFORE, match.start(), 30)
    owner = owner or (paragraph.before(_STATE_BEFORE, match.start(), 20) if match["subject"] else None)
    words = owner[0].split(" ") if owner else [""]
    name = " ".join(words[max((index + 1 for index, word in enumerate(words) if word in OPENERS), default=0) :])
    start = match.start() - len(name)
    # Illinois Supreme Court Rule 341
    state = paragraph.before(_STATE_BEFORE, start, 20) if name and not name.lower().startswith("fed") else None
    if state and state[0].strip() in _states():
        start, name = state.start(), state[0] + name
    if match["subject"]:
        return start, _spelled_out(name, match["subject"])
    written = (name + match[0]).strip(" §").removesuffix(" No.")
    if federal := _federal(written):
        return start, federal
    if letters(match[0]) in ("rule", "rules", "r") and not _NAMES_SET.search(name):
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
        if sections and (note := paragraph.before(_NOTE_BEFORE, start, 90)):
            start, sections = note.start(), [section._replace(pin=NOTE) for section in sections]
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
