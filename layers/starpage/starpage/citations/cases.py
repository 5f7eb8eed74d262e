"""Case citations, full and short, and articles, which have the same shape."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from starpage.citations.dates import MONTH, YEAR, Decided, read_date
from starpage.citations.mention import Mention, Paragraph
from starpage.citations.name_words import NO_PARTIES
from starpage.citations.names import Name, name_before, name_in_prose
from starpage.citations.pins import SERIES, SPLIT_NUMBER, read_pin
from starpage.citations.record_cites import is_record_label
from starpage.citations.reporters import SUPREME_COURT_REPORTERS, Reporter, as_cited, find_reporter
from starpage.citations.works import article
from starpage.model.citation import Cite, Kind, Reference

NAME_FROM_PROSE = "name_from_prose"

_BLANK = r"_{1,8}|[-–—]{2,4}|—"
# 550 U. S. 544   5 U.S. (1 Cranch) 137   598 U.S. ___   2020-Ohio-123   2012 IL App (1st) 123456-U   550 U.S., at 555
_CITE = re.compile(
    r"(?P<volume>[\d_—–-](?<![\w$§¶–—/-].)(?<!\.-)(?:(?<=\d)(?:\d{3}-[12](?= )|\d{0,3})|[_—–-]{0,7}))"
    r"(?: |(?<=\d{4})-(?=NM|Ohio|OHIO|NCSC|NCCOA)|(?=[A-Z]\.|WL))"
    rf"(?!{MONTH}\b)(?P<reporter>(?:[A-Z]|wl|u\.s\.|s\. ?ct|f\.(?=\dd|\dth))"
    rf"(?:[A-Za-z.'’&]|-(?=[A-Z][a-z])|{SERIES}| (?![Aa]t\b|[DSC]\d)(?=[A-Z&]|of |{SERIES})"
    rf"| \({SERIES}\)|,(?:(?<=\bF,)(?= ?{SERIES})|(?= (?:\w+ Series|(?<=er, ){SERIES}) \d))){{0,45}}+)"
    r"(?: ?\((?:\d{1,2} )?[A-Z][A-Za-z. &]{1,12}\))?(?:, supra(?=, at))?"
    rf"(?:(?P<short>(?<!CCH\))(?=,? ?[Aa]t[ *\d]|,? ¶(?! ?\d\d,\d{{3}})|,? (?:pp?|pgs?)\. | @ ?\d))"
    rf"|(?P<gap>,? |-|(?<=[.dhL]))(?P<page>(?:¶ ?|P)\d{{1,3}},?\d{{3}}|{SPLIT_NUMBER}"
    rf"|(?:(?<=R\.2d )|(?<=R2d )|(?<=R\. 2d )|(?<=\(RIA\) )){YEAR}-\d{{3,4}}(?=[ ,.;])|(?<=Weekly Supp\. )\d+[a-c]"
    rf"|\d{{1,9}}+(?:-[UAB]\b| ?[(\[][UA][)\]]|[A-Z]\b(?!\.))?|{_BLANK}|[DSC]\d{{1,4}}[a-z]?|(?!v\b)[xvicl]{{1,8}}\b)"
    r"(?![\w%]|[.,]\d{3}\b(?! ?[(\[,])))"
)
# Georgia puts the divisions of an opinion after the pin: 15 (5) (b) n.5
_DIVISIONS = r"(?:,? ?\((?:\d\d?(?:, \d\d?)*|[A-Za-z]|[IVXivx]{2,4})\)(?:,? n\. ?\d+)?){0,8}"
# A parallel cite follows a comma, or a semicolon in Michigan, or stands in brackets in California and Georgia.
_PARALLEL = re.compile(rf"{_DIVISIONS}(?:, ?|(?P<semicolon>; )| ?(?P<bracket>[(\[])| (?=\d))")
_BEFORE_DATE = re.compile(rf"{_DIVISIONS}(?: ?[(\[](?:[Tt]able|[Uu]npublished|per curiam|mem\.)[)\]])?")
_DOCKET_LABEL = (
    r"(?:Ch(?:apter|\.) \d\d? )?"
    r"(?:(?:Civ(?:il|\.)|Crim(?:inal|\.)|Case|Cause|Docket|Index|Appeal|Bankr\.|Adv\.|Misc\.|Inv\.|MDL|C\.?A\.) ?"
    r"(?:A(?:ction|\.) ?|Proc?\. )?)?"
)
_DOCKET_NUMBER = (
    r"(?=[^,;]{0,16}\d)[A-Z\d]"
    r"(?:[\w:./–-]|(?<![a-z\d]\.) (?=[A-Z\d(]|cv\b)|(?<=[Cc]iv\.) |(?<=Cr\.) |\([A-Za-z/-]{1,9}\)){1,45}"
)
PLAIN_DOCKET = r"(?:(?:IPR|PGR|CBM)\d{4}-|(?:\d:)?\d\d[- ](?:cv|CV|Civ|cr|CR|Cr)\.?[- ])\d"
"""How the docket numbers begin that need no "No.": IPR2020-00019, 1:19-cv-1234, 19 Civ. 1234."""
DOCKET = (
    rf"(?:{_DOCKET_LABEL}(?:Nos?|NO)\.? ?|Civ\. ?(?:A\. ?)?(?=\d)|(?:Case )?(?={PLAIN_DOCKET}))"
    rf"(?P<docket>{_DOCKET_NUMBER})"
    r"(?:(?:,| and| &) (?:Adv(?:\.|ersary) (?:Proc?\. )?No\. )?\d[\w:–-]*[-–]\w+){0,6}"
)
_DOCKET_BEFORE = re.compile(
    rf"(?<![^ (])(?:(?:\d\d?\w\w Dist\. [\w ]{{0,20}}?)?{DOCKET}"
    r"|(?:(?<=, )|(?<=\())(?P<bare>\d[\w:]*[-–][\w:–-]+(?: ?\([A-Z]+\))?))"
    r"(?:, pp?\. ?[\d–-]+)?[, *]*$"
)
_PLAIN_DOCKET = re.compile(PLAIN_DOCKET)
_NUMBER_BEFORE = re.compile(r"\d[^,]{0,18}[, *]*$")
_SUPRA_BEFORE = re.compile(r",? supra\.?,? $")
_JOURNAL = re.compile(r"\bL\. ?(?:Rev|J|Q)\b|\b(?:J|Q|Rev|Stud|Probs)\.|\bLaw\b|Journal|Review|Pol['’]y", re.IGNORECASE)
_SESSION_LAWS = re.compile(r"\b(?:Laws|Acts|Stats?\.|Serv\.)$")
_TREATIES = re.compile(r"U\.? ?N\.? ?T\.? ?S|U\.? ?S\.? ?T\b|I\.L\.M|T\.I\.A\.S")
_LEGAL_OPINIONS = re.compile(r"Ops?\..*(?:Att['’]?y\.? ?Gen|O\.L\.C)")
_AT_PAGE = re.compile(r",? at (?:pp?\. ?)?[\d–-]+(?:[.;)]| \(|$)")
# Massachusetts cites the page of its reports on which a rule was adopted.
_RULE_BEFORE = re.compile(r"Mass\. ?R\. ?[A-Za-z. ]{4,12}\d[\w.() ]{0,20}, (?:as (?:amended|appearing in),? )?$")
_RUNS_ON = re.compile(r" [A-Z]")
_IN_SERIES = re.compile(rf"\. ?{SERIES}$")
_DATABASE = re.compile(r"\b(?:LEXIS|WL|BL)$", re.IGNORECASE)
_DALLAS = ("1", "2", "3", "4")
"""The volumes of U.S. Reports that hold the decisions of Pennsylvania courts too."""


class Printed(NamedTuple):
    """One cite as written. A short cite's page is empty."""

    cite: Cite
    reporter: Reporter | None
    spelling: str
    end: int


@dataclass(slots=True)
class Run:
    """A cite with its parallels, and the first pin among them."""

    cites: list[Cite]
    end: int
    pin: str | None = None
    pin_cite: Cite | None = None


def is_blank(cite: Cite) -> bool:
    return not (cite.volume[0].isdigit() and cite.page not in ("", "___"))


def _printed(match: re.Match[str]) -> Printed:
    volume, spelling, page = match["volume"], match["reporter"], match["page"] or ""
    reporter = find_reporter(spelling, volume)
    page = "___" if page.startswith(("_", "-", "–", "—")) else page.replace(" ", "") if page[:1].isdigit() else page
    cite = Cite(volume if volume[0].isdigit() else "___", reporter.name if reporter else spelling, page)
    return Printed(cite, reporter, spelling, match.end())


def _are_companions(first: Cite, second: Cite) -> bool:
    """Do the two reporters print the same decisions? A semicolon otherwise begins the next authority."""
    reporters = (find_reporter(cite.reporter, cite.volume) for cite in (first, second))
    if [reporter and reporter.cite_type for reporter in reporters] == ["state", "state_regional"]:
        return True
    return {first.reporter, second.reporter} <= SUPREME_COURT_REPORTERS


def read_parallels(text: str, run: Run, *, named: bool = False) -> None:
    """Extend `run` over the parallel cites that follow it."""
    bracketed = False
    while len(run.cites) < 8 and (gap := _PARALLEL.match(text, run.end)) and (match := _CITE.match(text, gap.end())):
        cite, reporter, spelling, end = _printed(match)
        if spelling == "SC" and run.cites and run.cites[0].reporter == "U.S.":
            # Georgia's courts abbreviate the Supreme Court Reporter as everyone else does South Carolina's.
            cite = cite._replace(reporter="S. Ct.")
        known = reporter.cite_type != "journal" if reporter else _DATABASE.search(cite.reporter)
        if not known or any(cite.reporter == earlier.reporter for earlier in run.cites):
            break
        if gap["semicolon"] and not (named and cite.page and _are_companions(run.cites[0], cite)):
            break
        bracketed = bracketed or bool(gap["bracket"])
        run.cites.append(cite)
        pin, run.end = read_pin(text, end)
        if pin and not run.pin:
            run.pin, run.pin_cite = pin, cite
    if bracketed and text.startswith((")", "]"), run.end):
        run.end += 1


class _Heading(NamedTuple):
    """What stands before the first cite."""

    start: int
    name: Name | None
    docket: str | None
    decided: Decided | None


def _heading(paragraph: Paragraph, start: int, *, short: bool) -> _Heading:
    text, decided, docket = paragraph.text, None, None
    if supra := paragraph.before(_SUPRA_BEFORE, start, 10):
        start = supra.start()
    # California and Louisiana put the date first.
    if (
        text.endswith((") ", "), ", ")"), 0, start)
        and (bracket := text.rfind("(", paragraph.floor(start, 70), start)) >= 0
    ):
        decided = read_date(text, bracket)
        start = bracket if decided else start
    if paragraph.before(_NUMBER_BEFORE, start, 24) and (match := paragraph.before(_DOCKET_BEFORE, start, 100)):
        start, docket = match.start(), (match["docket"] or match["bare"]).strip()
    bracketed = text.endswith((" (", " ["), 0, start)
    # A word with no comma after it may end the sentence before, or be prose: "About 30 F. 5".
    set_off = supra or decided or text.endswith((", ", ","), 0, start) or (short and not text.endswith(". ", 0, start))
    name = name_before(paragraph, start - 2 * bracketed, short=bool(set_off) and not bracketed)
    if name and (name.is_caption or name.text.split()[-1] not in NO_PARTIES):
        return _Heading(name.start, name, docket, decided)
    return _Heading(start, None, docket, decided)


def _read_date(text: str, run: Run) -> Decided | None:
    skipped = _BEFORE_DATE.match(text, run.end)
    decided = read_date(text, skipped.end() if skipped else run.end)
    if decided:
        run.end = decided.end
    return decided


def _is_citation(first: Printed, heading: _Heading, decided: Decided | None) -> bool:
    """Numbers and capitals make the shape of a cite by chance, so an unlikely reporter needs a name or a date."""
    spelling = first.spelling
    if heading.name and heading.name.is_caption and first.cite.page:
        return bool(first.reporter or decided or spelling.isupper() or not spelling.replace(" ", "").isalpha())
    if is_record_label(spelling):
        return bool(first.reporter and decided)
    if not first.reporter:
        shaped = (decided and ("." in spelling or decided.court)) or (heading.name and _IN_SERIES.search(spelling))
        return bool(shaped or _DATABASE.search(spelling) or (_JOURNAL.search(spelling) and not first.cite.page))
    if first.reporter.cite_type == "neutral":
        return bool(re.fullmatch(YEAR, first.cite.volume))
    unlikely = (spelling.isalpha() and not spelling.isupper()) or len(spelling.rstrip(".")) == 1
    return bool(decided or not unlikely or heading.name or (spelling.endswith(".") and not first.cite.page))


def _is_chance(text: str, match: re.Match[str], first: Printed) -> bool:
    """A docket number (No. 11 C 195), a rule's page, or digits in a name (2,507 Live Parakeets, 689 F. Supp. 1106)."""
    if text.endswith(("No. ", "Nos. "), 0, match.start()) and not _DATABASE.search(first.cite.reporter):
        return True
    if not first.reporter and first.spelling.endswith((" No.", " Nos.")) and text.startswith(("-", "–"), first.end):
        return True
    if _PLAIN_DOCKET.match(text, match.start()):
        return True
    if first.spelling == "Mass." and _RULE_BEFORE.search(text, max(0, match.start() - 70), match.start()):
        return True
    if first.cite.volume == "___" and first.cite.page != "___":
        return True
    return not first.reporter and (match["gap"] == ", " or "___" in first.cite or bool(_RUNS_ON.match(text, first.end)))


def _is_article(first: Printed, name: Name | None) -> bool:
    if first.reporter and (first.reporter.cite_type == "journal" or first.reporter.name.startswith("A.L.R.")):
        return True
    if name and name.is_caption:
        return False
    titled = not first.reporter and name and name.text.count(" ") > 1 and not _IN_SERIES.search(first.cite.reporter)
    return bool(
        titled or (_JOURNAL.search(first.cite.reporter) and not (first.reporter and " Rev" not in first.cite.reporter))
    )


def read_cases(paragraph: Paragraph) -> Iterator[Mention]:
    text = paragraph.text
    for match in paragraph.unclaimed(_CITE):
        first = _printed(match)
        if _is_chance(text, match, first):
            continue
        pin, end = read_pin(text, first.end)
        if end == first.end and not first.cite.page:
            continue
        if kind := _enactment(first):
            reference = Reference(kind=kind, authority=str(first.cite))
            yield Mention(match.start(), end, kind, reference=reference, pin=pin)
            continue
        run = Run([first.cite], end, pin, first.cite if pin else None)
        read_parallels(text, run, named=text.endswith(", ", 0, match.start()))
        heading = _heading(paragraph, match.start(), short=not first.cite.page)
        decided = _read_date(text, run) or heading.decided
        # A garbled citation may have lost its second party: Fable v. 2003 App. 242
        garbled = first.reporter and text.endswith(" v. ", 0, match.start())
        if not (garbled or _is_citation(first, heading, decided)):
            if heading.name and not first.cite.page and not is_record_label(first.spelling):
                # Fable, 9 Eng. Rep. at 12 is a short cite only if that volume was cited in full.
                yield Mention(heading.start, run.end, None, "short", name=heading.name.text, cites=run.cites, pin=pin)
            continue
        if _is_article(first, heading.name):
            mention = article(paragraph, match.start(), run.end, first.cite, pin, decided)
        else:
            mention = _case(paragraph, heading, run, decided)
        mention.printed_at = match.start()
        yield mention


def _enactment(first: Printed) -> Kind | None:
    """Session laws, treaties and attorneys general are cited by volume and page too: 2011 Tex. Gen. Laws 5091."""
    if first.cite.page and _LEGAL_OPINIONS.match(first.spelling):
        return "other"
    if first.reporter or not first.cite.page:
        return None
    spelling = first.cite.reporter
    return (
        "statute"
        if _SESSION_LAWS.search(spelling) and "." in spelling
        else "other"
        if _TREATIES.match(spelling)
        else None
    )


def _case(paragraph: Paragraph, heading: _Heading, run: Run, decided: Decided | None) -> Mention:
    name = heading.name.text if heading.name else None
    mention = Mention(heading.start, run.end, "case", name=name, cites=run.cites, pin=run.pin, pin_cite=run.pin_cite)
    if heading.name and heading.name.nickname:
        mention.aliases.append(heading.name.nickname)
    if not run.cites[0].page:
        mention.form = "short"
        return mention
    if decided and not run.pin:
        # 2020 WL 123 (D. Mass. May 1, 2020), at *3   901 U.S. 10 (2018) at 12
        pin, end = read_pin(paragraph.text, run.end)
        if pin and (pin[0] in "*¶" or _AT_PAGE.match(paragraph.text, run.end)):
            mention.pin, mention.pin_cite, mention.end = pin, run.cites[0], end
    if decided and not name and (named := name_in_prose(paragraph, heading.start)):
        mention.name, mention.flags = named, [NAME_FROM_PROSE]
    mention.undated = not decided
    mention.reference = _reference(mention, heading.docket, decided)
    written = paragraph.text[mention.start : mention.end]
    cites = [as_cited(cite, written) for cite in mention.reference.cites or mention.cites[:1]]
    mention.reference.authority, *mention.parallel = cites
    return mention


def _neutral_year(cite: Cite) -> int | None:
    reporter = find_reporter(cite.reporter, cite.volume)
    return int(cite.volume) if reporter and reporter.cite_type == "neutral" and len(cite.volume) == 4 else None


def _reference(mention: Mention, docket: str | None, decided: Decided | None) -> Reference:
    cites = [cite for cite in mention.cites if cite.page and not is_blank(cite)]
    first = (cites or mention.cites)[0]
    supreme = first.reporter in SUPREME_COURT_REPORTERS and (first.reporter != "U.S." or first.volume not in _DALLAS)
    return Reference(
        kind="case",
        case_name=mention.name,
        name_from_prose=NAME_FROM_PROSE in mention.flags,
        cites=cites,
        year=(decided and decided.year) or next(filter(None, map(_neutral_year, [first, *cites])), None),
        date=decided.date if decided else None,
        court=decided.court if decided and decided.names_court else "scotus" if supreme else None,
        docket_number=docket,
    )
