"""Statutes and regulations: federal and state codes, session laws and the Federal Register."""

import re
from collections.abc import Iterator

from starpage.citations.code_names import (
    CODE_SUBJECTS,
    CODE_WORDS,
    INITIALLED_CODES,
    NUMBERED_TITLES,
    POINTED_SECTIONS,
    REGULATION_WORDS,
    TITLED_CODES,
)
from starpage.citations.datasets import letters
from starpage.citations.dates import read_date
from starpage.citations.mention import Mention, Paragraph
from starpage.citations.name_words import OPENERS
from starpage.citations.provisions import SIGN, Section, first_of_range, read_sections
from starpage.model.citation import Cite, Form, Kind, Reference

_PAGE = r"\d{1,3},\d{3}\b|\d{1,6}"
_NO_TIME = r"(?=\d)(?!\d+ (?:days|months|years)\b)"
_FEDERAL = re.compile(
    r"(?P<title>\d(?<![\w§]\d)\d{0,2}) ?"
    r"(?:(?:(?P<usc>U\.? ?S\.? ?C(?:ode|\.? ?[AS]\b)?|U\.? ?S(?=\.? ?§)"
    r"|United States Code|u\.?s\.?c)|C\.? ?F\.? ?R|c\.f\.r)\.?"
    r"(?P<appendix> [Aa]pp\.)?,? ?"
    rf"(?:(?P<part>[Pp]ts?\.|[Pp]arts?|[Cc]h\.) ?|(?:{SIGN}|[$S] |ss?\.? )? ?)(?=\d)"
    rf"|(?:(?P<register>Fed\.? ?Reg\.?|FR)|Stat\.),? (?P<short>at )?(?P<page>{_PAGE})"
    r"(?:(?:[-–]|, )(?P<pin>(?:\d{1,3},\d{3}\b|\d{1,6}\b)(?:[-–][\d,]*\d)?)(?! [A-Z]))?)"
)
_SESSION_LAW = re.compile(
    r"(?:Publ?(?:ic|\.)? ?L(?:aw|\.)|P\.L\.) ?(?:No\. ?)?(?P<number>\d{2,3}[-–]\d{1,4})"
    r"(?:, (?:[Dd]iv|[Tt]it)\. \w+)*(?:, §§? ?(?P<pin>\d[\w–-]*(?:\(\w+\))*))?"
    r"(?:, (?P<volume>\d{1,3}) Stat\. (?P<page>\d+)(?:(?:[-–]|, )\d+(?! [A-Z]))*)?"
    r"|Exec(?:utive|\.) Order (?:No\. )?(?P<order>\d\d,?\d{3})"
)
_CHAPTER_BEFORE = re.compile(r"ch\. \d+, (?:§§? ?[\w(), –-]{1,30}, )?$")
_ACT = r"(?:[A-Z][\w’'.-]* (?:(?:of|and|in|with|for|the) ){0,2}){1,9}Act(?: of \d{4})?|[A-Z]{3,6}\b"
# Section 5 of the Federal Trade Commission Act, 15 U.S.C. § 45
_POPULAR_BEFORE = re.compile(rf"{SIGN} ?(?P<number>\d\w*)[\w()]* of (?:the )?(?:{_ACT})(?: \([^()]{{2,12}}\))?, $")
_SIGN = re.compile(r"(?:§ ?§?|Sections? |sections? |Secs?\. ?|sec\. ?) ?(?=\d)")
_OF_WHAT = re.compile(
    rf" of (?:[Tt]itle (?P<title>\d\d?)\b(?:(?:,| of the) (?:United States|U\.S\.) Code)?"
    rf"|(?:the )?(?P<name>(?:[A-Z][\w.]* ){{0,5}}(?:Code|Law)(?: of Civil Procedure)?|{_ACT}))"
)
_CODE_AFTER = re.compile(
    r", (?:Fla\. Stat\.|Florida Statutes|F\.S\.|(?P<name>RSMo|C\.R\.S\.|MCA|(?:Income Tax|Proced\. & Admin\.) Regs\.))"
    r"(?: \((?P<year>\d{4})\))?"
)
# Ohio Adm.Code 4123-3-15   Fla. Admin. Code R. 62-4.070   Penal Code 187
_UNSIGNED = re.compile(rf"(?P<word>Code|Stat\.|Ann\.|Law|Regs?\.)(?: [Rr]\.)? {_NO_TIME}(?!(?:19|20)\d\d\b(?![.-]\d))")
_NAMES_CODE = re.compile(rf"(?:{CODE_SUBJECTS}) (?:Code|Law)$|\..*(?:Code|Stat\.|Ann\.)$|Treas\. Regs?\.$|\. Law$")
# Texas and Louisiana number some codes by article.
_ARTICLE = re.compile(r"(?:arts?|Arts?)\. ?(?=\d)")
_TITLE_BEFORE = re.compile(r"Title (\d\d?),? (?:(?:of the )?(?:United States Code|U\. ?S\. ?C(?:ode|\.)),? )?$")
# Cal. Civ. Code   Del. Code Ann. tit. 8,   Mass. Gen. Laws ch. 93A,   42 Pa. Cons. Stat.   Code Civ. Proc.,
_NAME_BEFORE = re.compile(
    r"(?<![\w.’'])(?:(?P<title>\d{1,3}) )?(?P<name>[A-Z][\w.’'-]*+(?:,? (?:(?:&|and|of) )?[A-Z][\w.’'-]*+){0,8})"
    r"(?:,? (?P<division>(?:tit|ch|c|art)\. ?\d\w*(?:\.\d+)?))?,? ?$"
)
_INITIALS = "|".join(r"\.?".join(initials) for initials in INITIALLED_CODES)
_INITIALLED = re.compile(rf"(?P<name>{_INITIALS}|R\.C|La\. ?R\.S)\.?(?:(?<=NMSA) 1978,)? (?:{SIGN} ?)?{_NO_TIME}")
_VOLUME_BEFORE = re.compile(r"(?<![\w.§])(\d{1,3}) $")
_OPENS_CITATION = re.compile(r"(?:^|[.;”\"]\)?,? |\(|(?:[Ss]ee|also|ing) )$")
_CLOSES_CITATION = re.compile(r"[.;,)]| \(|$")
_LAST_STOP_MISSING = re.compile(r"\.[A-Z]$")
_TREATISE = re.compile(r"Law of|of Laws|Restatement", re.IGNORECASE)
_CODE_WORDS = re.compile(CODE_WORDS)
_REGULATION_WORDS = re.compile(REGULATION_WORDS)
_TITLED = {letters(name): code for name, code in TITLED_CODES.items()}
_STATE_CODES = {letters(initials): code for initials, code in INITIALLED_CODES.items()}


def provision(code: str, title: str | None, section: str, year: int | None = None) -> Reference:
    kind: Kind = "regulation" if code == "C.F.R." or _REGULATION_WORDS.search(code) else "statute"
    authority = f"{title} {code} § {section}" if title else f"{code} § {section}"
    return Reference(kind=kind, authority=authority, code=code, title=title, section=section, year=year)


def _listed(sections: list[Section], start: int, code: str, title: str | None, form: Form = "full") -> list[Mention]:
    """One mention for each section of a list. The first begins with the code's name."""
    title, code = _TITLED.get(letters(code), (title, code))
    mentions = []
    for section in (first_of_range(section, code) for section in sections):
        reference = provision(code, title, section.number, section.year or sections[-1].year)
        mentions.append(
            Mention(section.start, section.end, reference.kind, form, reference, pin=section.pin, flags=section.flags)
        )
    if mentions:
        mentions[0].start = start
    return mentions


def read_federal(paragraph: Paragraph) -> Iterator[Mention]:
    """42 U.S.C. § 2000e-2(a)(1)   17 CFR 240.14a-9   29 C.F.R. pt. 1604   82 Fed. Reg. 1,234   96 Stat. 131"""
    for match in paragraph.unclaimed(_FEDERAL):
        if match["page"]:
            yield _gazette(paragraph, match)
            continue
        code = ("U.S.C. app." if match["appendix"] else "U.S.C.") if match["usc"] else "C.F.R."
        sections = [*read_sections(paragraph.text, match.end(), several=True)]
        mentions = _listed(sections, match.start(), code, match["title"])
        if mentions and (popular := paragraph.before(_POPULAR_BEFORE, match.start(), 110)):
            mentions[0].start = popular.start()
        for mention in mentions:
            reference = mention.reference
            if reference and (match["part"] or (code == "C.F.R." and "." not in str(reference.section))):
                division = "ch." if match["usc"] else "pt."
                reference.authority = f"{reference.title} {code} {division} {reference.section}"
                reference.section = None
            yield mention


def _gazette(paragraph: Paragraph, match: re.Match[str]) -> Mention:
    kind: Kind = "regulation" if match["register"] else "statute"
    cite = Cite(match["title"], "Fed. Reg." if match["register"] else "Stat.", match["page"].replace(",", ""))
    if match["short"]:
        return Mention(*match.span(), kind, "short", cites=[cite._replace(page="")], pin=match["page"])
    dated = read_date(paragraph.text, match.end())
    chapter = paragraph.before(_CHAPTER_BEFORE, match.start(), 50)
    reference = Reference(kind=kind, authority=str(cite), cites=[cite], code=cite.reporter, year=dated and dated.year)
    start, end = chapter.start() if chapter else match.start(), dated.end if dated else match.end()
    return Mention(start, end, kind, reference=reference, cites=[cite], pin=match["pin"])


def read_session_laws(paragraph: Paragraph) -> Iterator[Mention]:
    """Pub. L. No. 109-2, § 4, 119 Stat. 4, 9 (2005)   Exec. Order No. 12,866"""
    for match in paragraph.unclaimed(_SESSION_LAW, "Pub", "P.L.", " Order "):
        dated = read_date(paragraph.text, match.end())
        reference = Reference(kind="other" if match["order"] else "statute", year=dated and dated.year)
        number = (match["order"] or match["number"]).replace("–", "-").replace(",", "")
        reference.authority = f"{'Exec. Order' if match['order'] else 'Pub. L.'} No. {number}"
        reference.cites = [Cite(match["volume"], "Stat.", match["page"])] if match["volume"] else []
        pin = match["pin"] and f"§ {match['pin']}"
        end = dated.end if dated else match.end()
        yield Mention(match.start(), end, reference.kind, reference=reference, cites=reference.cites, pin=pin)


def read_initialled_codes(paragraph: Paragraph) -> Iterator[Mention]:
    """RCW 9A.56.190   O.C.G.A. § 17-4-60   CPLR 3211 [a] [7]   735 ILCS 5/2-619"""
    for match in paragraph.unclaimed(_INITIALLED):
        if paragraph.text[max(0, match.start() - 2) : match.start()].rstrip(".")[-1:].isalpha():
            continue
        initials = letters(match["name"]).upper()
        title = paragraph.before(_VOLUME_BEFORE, match.start(), 5) if initials in NUMBERED_TITLES else None
        code = _STATE_CODES.get(letters(match["name"]), match["name"] + ".")
        sections = [*read_sections(paragraph.text, match.end(), several=True)]
        if initials not in POINTED_SECTIONS or (sections and not sections[0].number.isalnum()):
            yield from _listed(sections, (title or match).start(), code, title and title[1])


def read_unsigned_codes(paragraph: Paragraph) -> Iterator[Mention]:
    """A code's name and a number, with no section sign between them."""
    for match in paragraph.unclaimed(_UNSIGNED):
        named = _code_before(paragraph, match.end("word"))
        sections = [*read_sections(paragraph.text, match.end(), several=False)]
        # After a volume, a plain number is a page: 25 Pub. Cont. Law 10
        if named and sections and _NAMES_CODE.search(named[1]) and not (named[2] and sections[0].number.isdigit()):
            yield from _listed(sections, *named)


def _code_before(paragraph: Paragraph, sign: int) -> tuple[int, str, str | None] | None:
    """Where the name of a code begins before a section sign, the name, and the title number before it."""
    if title := paragraph.before(_TITLE_BEFORE, sign, 45):
        return title.start(), "U.S.C.", title[1]
    match = paragraph.before(_NAME_BEFORE, sign, 90)
    if not match:
        return None
    words = match["name"].split(" ")
    # Drop the signal, or the end of the sentence before.
    first = max((index + 1 for index, word in enumerate(words[:-1]) if _precedes_code(word)), default=0)
    name = " ".join(words[first:])
    if not (_CODE_WORDS.search(name) or letters(name) in _TITLED) or _TREATISE.search(name):
        return None
    if letters(name) in ("code", "law"):
        return None
    start = match.end("name") - len(name) if first else match.start()
    name += "." * bool(_LAST_STOP_MISSING.search(name))
    return start, f"{name} {match['division'] or ''}".strip(), None if first else match["title"]


def _precedes_code(word: str) -> bool:
    ends_clause = word.endswith((".", ",")) and (len(word) > 8 or word[:-1] == "Act") and word[1:].islower()
    return ends_clause or word.rstrip(",") in OPENERS or word in ("The", "SEE")


def _signed_sections(paragraph: Paragraph) -> Iterator[tuple[int, list[Section]]]:
    for sign in paragraph.unclaimed(_SIGN, "§", "ection", "ec.", "ecs."):
        several = sign[0].count("§") > 1 or "ions" in sign[0] or "ecs" in sign[0]
        in_word = sign[0][0] != "§" and paragraph.text[sign.start() - 1 : sign.start()].isalpha()
        if not in_word and (sections := [*read_sections(paragraph.text, sign.end(), several=several)]):
            yield sign.start(), sections


def read_named_codes(paragraph: Paragraph) -> Iterator[Mention]:
    """Cal. Civ. Code § 1714   Penal Code section 187, subd. (a)   section 5 of the Voting Rights Act"""
    for start, sections in _signed_sections(paragraph):
        if named := _code_before(paragraph, start):
            yield from _listed(sections, *named)
        elif code := _CODE_AFTER.match(paragraph.text, sections[-1].end):
            year = int(code["year"]) if code["year"] else None
            sections[-1] = sections[-1]._replace(end=code.end(), year=year)
            name = code["name"] or "Fla. Stat."
            yield from _listed(sections, start, _STATE_CODES.get(letters(name), name), None)
        elif after := _OF_WHAT.match(paragraph.text, sections[-1].end):
            yield from _of_what(sections, start, after)
    for article in paragraph.unclaimed(_ARTICLE, "rt.", "rts."):
        if paragraph.text.endswith(". ", 0, article.start()) and (named := _code_before(paragraph, article.start())):
            yield from _listed([*read_sections(paragraph.text, article.end(), several="s" in article[0])], *named)


def read_bare_sections(paragraph: Paragraph) -> Iterator[Mention]:
    """ "See § 1983." is a short form; "a § 1983 claim" only mentions the section."""
    text = paragraph.text
    for start, sections in _signed_sections(paragraph):
        opens = text[start] == "§" and _OPENS_CITATION.search(text, max(0, start - 8), start)
        closes = _CLOSES_CITATION.match(text, sections[-1].end)
        yield from bare_sections(sections, start, "short" if opens and closes else "informal")


def _of_what(sections: list[Section], start: int, after: re.Match[str]) -> list[Mention]:
    """Section 1983 of Title 42   section 5 of the Voting Rights Act"""
    mentions = _listed(sections, start, after["name"] or "U.S.C.", after["title"], "informal")
    mentions[-1].end = after.end()
    for mention in mentions:
        if mention.reference and mention.reference.code != "U.S.C." and not _CODE_WORDS.search(after["name"]):
            # An act's own numbering is not the Code's, so there is nothing to look up.
            mention.reference.authority = None
    return mentions


def bare_sections(sections: list[Section], start: int, form: Form) -> Iterator[Mention]:
    for index, section in enumerate(sections):
        opening = section.start if index else start
        yield Mention(
            opening, section.end, "statute", form, section=section.number, pin=section.pin, flags=section.flags
        )
