"""Articles, treatises, Restatements, legislative material and web pages."""

import re
from collections.abc import Iterator

from starpage.citations.dates import MONTH, YEAR, Decided
from starpage.citations.mention import Mention, Paragraph
from starpage.citations.name_words import OPENERS, SIGNAL_WORDS
from starpage.citations.pins import DASH
from starpage.model.citation import Cite, Reference

_PLACE = rf"\d[\w.:]*(?<![.:])(?:\[\w+\]|\(\w{{1,3}}\))*(?:{DASH}\d[\w.:]*(?<![.:])){{0,2}}"
_SECTION = (
    rf"(?:§§?|¶¶?) ?{_PLACE}(?:,? (?:& )?(?:cmts?\.|[Cc]omment|illus\.|[Rr]eporters?[’']s? [Nn]ote) \w{{1,2}}\b)*"
    rf"(?:, (?:at|pp?\.) ?{_PLACE})?(?:,? (?:& )?nn?\. ?\d+)?"
)
# (3d ed. 2008)   (Am. Law Inst. 1965)   (Mar. 4, 2019)   (4th ed.)
_IMPRINT = rf"\((?:[A-Z\drl][^()]{{0,70}}?[ .,])?(?P<year>{YEAR})(?: ed\.)?\)|\((?:\d+\w\w?|rev\.) ed\.[^()]{{0,20}}\)"
_PUBLISHED = re.compile(_IMPRINT)
_PIN_BEFORE = re.compile(
    rf",? (?:(?P<section>{_SECTION})|(?:at |pp?\. ?)?"
    rf"(?P<page>{_PLACE}(?:, {_PLACE}){{0,4}}(?:,? (?:& )?nn?\. ?\d+)?)),? $"
)
_TREATISE = re.compile(
    r"(?:Restatement(?:,? \(?(?:First|Second|Third|Fourth|[23]d|4th)\)?)?(?:,? (?:of|the|and|[A-Z][\w.:]*)){0,14}"
    r"|RESTATEMENT[ A-Z():]{0,70}?|Am\. ?Jur\. ?2d[ A-Za-z,&]{0,40}?|C\.J\.S\.[ A-Za-z,&]{3,40}?"
    r"|Wright(?:,| &| and) (?:A\. )?Miller[ A-Za-z,&.]{0,70}?|Moore[’']s Fed[ A-Za-z.]{0,30}?)"
    rf"(?: \({YEAR}\))?,? ?(?P<pin>{_SECTION})(?: ?(?:{_IMPRINT}))?"
)
_LEGISLATIVE = re.compile(
    r"(?P<name>[HSCU](?:(?<=[HS])\.(?: ?R\.)?"
    r"(?:(?: ?Conf\.| Exec\.| Treaty)? ?(?:Rep|REP|Doc)\.? ?(?:N[oO]\. ?)?\d+(?:[-–]\d+)?"
    r"|(?: ?(?:J\.|Con\.))?(?: ?Res\.)? ?\d+(?=, \d+\w\w? Cong))"
    r"|(?<=C)ong\. (?:Rec\.|Globe,?)(?: [HSE]? ?\d[\d,]*\b(?<!,))?|(?<=U)\.S\.C\.C\.A\.N\. \d+))"
    r"(?:,? \d+\w\w? Cong\.)?(?:,? \d\w\w? Sess\.)?(?:, pt\. \d+)?"
    r"(?:,? (?:at |pp?\. |§ )?(?P<pin>\d+(?:[-–]\d+)?)\b(?! [A-Z])(?: (?:& )?n\. ?\d+)?)?"
    rf"(?: ?(?:{_IMPRINT}))?"
)
_VOLUME_BEFORE = re.compile(r"(?<![\w.§])\d{1,4}[A-Z]? $")
_URL = re.compile(r"(?:https?://|www\.)[^\s<>“”\"—]+")
_TITLE_WORD = re.compile(
    r"[“\"‘(]?[A-Z\d&].*|(?:of|the|and|in|on|to|for|a|an|at|as|by|from|with|or|et|al\.|under|is|v\.|de),?"
)
_AUTHOR = re.compile(
    r"(?:\d+[A-Z]? )?(?P<author>(?:[A-Z][\w’'.-]*,? |& |and |et al\.,? ){1,9}?(?<=, ))"
    r"(?!Jr\.|Inc\.|(?:[A-Z]\. )|\w+ &)(?P<title>.+)"
)
_CODE_LIKE = re.compile(r"\b(?:Code|Stat|Ann|Laws?$|Act|Regs?)\b")
_DAY = re.compile(MONTH)


def _title_start(paragraph: Paragraph, end: int) -> int:
    """Walk back over an author and a title, which are capitalised but for their little words."""
    start = position = end
    for word in reversed(paragraph.text[paragraph.floor(end) : end].split(" ")):
        if word.endswith(("),", ")")) and word.strip("),").isdigit():
            break
        bare = word.lstrip("(").rstrip(",")
        ends_sentence = word.endswith((".”", '."', ";", ").")) or (
            word.endswith(".") and (len(word) > 8 or not word[0].isupper())
        )
        signal = bare.lower() in SIGNAL_WORDS and bare in OPENERS | {"also", "e.g.", "generally"}
        if (
            not _TITLE_WORD.fullmatch(word)
            or signal
            or bare in ("Id.", "Ibid.")
            or (ends_sentence and position < end and word not in ("al.", "v."))
        ):
            break
        position -= len(word)
        opens_bracket = word.startswith("(") and ")" not in paragraph.text[position:end]
        start = start if word[0].islower() else position + opens_bracket
        position -= 1
        if opens_bracket:
            break
    return start


def _work(paragraph: Paragraph, start: int, title_end: int, end: int, pin: str | None, year: int | None) -> Mention:
    heading = paragraph.text[start:title_end].strip(", ")
    parts = _AUTHOR.fullmatch(heading)
    author, title = (parts["author"].rstrip(", "), parts["title"]) if parts else (None, heading or None)
    reference = Reference(kind="secondary", author=author, title=title, year=year)
    return Mention(start, end, "secondary", reference=reference, name=heading, pin=pin)


def article(paragraph: Paragraph, start: int, end: int, cite: Cite, pin: str | None, dated: Decided | None) -> Mention:
    """Jane Roe, A Title, 99 Harv. L. Rev. 1, 5 (1985), from the cite that `start` points to."""
    if not cite.page:
        return Mention(start, end, "secondary", "short", cites=[cite], pin=pin)
    opening = _title_start(paragraph, start - 1) if paragraph.text.endswith((", ", ",” "), 0, start) else start
    mention = _work(paragraph, start if opening == start - 1 else opening, start, end, pin, dated and dated.year)
    mention.cites = [cite]
    if mention.reference:
        mention.reference.authority, mention.reference.cites = str(cite), [cite]
    return mention


def _year(match: re.Match[str]) -> int | None:
    return int(match["year"]) if match["year"] else None


def read_treatises(paragraph: Paragraph) -> Iterator[Mention]:
    """Those known by name, which need no date: Restatement (Second) of Torts § 402A cmt. b"""
    for match in paragraph.unclaimed(_TREATISE):
        first_word = match.start() + len(match[0].split(" ")[0].rstrip("."))
        start = match.start() if match[0].startswith("R") else min(match.start(), _title_start(paragraph, first_word))
        yield _work(paragraph, start, match.start("pin"), match.end(), match["pin"], _year(match))


def read_books(paragraph: Paragraph) -> Iterator[Mention]:
    """Any title that ends in an imprint: 2 Jane Roe, A Treatise § 12, at 30 (3d ed. 2008)"""
    for imprint in paragraph.unclaimed(_PUBLISHED):
        pin = paragraph.before(_PIN_BEFORE, imprint.start(), 60)
        title_end = pin.start() if pin else imprint.start() - 1
        start = _title_start(paragraph, title_end) if title_end > 0 else title_end
        heading = paragraph.text[start:title_end]
        in_code = heading.endswith(("Stat.", "Statutes")) or (pin and pin["section"] and _CODE_LIKE.search(heading))
        edition = "ed." in imprint[0]
        if " " in heading and (edition or (not in_code and (pin or "," in heading or _DAY.search(imprint[0])))):
            place = pin and (pin["section"] or pin["page"])
            yield _work(paragraph, start, title_end, imprint.end(), place, _year(imprint))


def read_legislative(paragraph: Paragraph) -> Iterator[Mention]:
    """H.R. Rep. No. 94-1476, at 5 (1976)   S. 123, 110th Cong. (2007)   142 Cong. Rec. 1234 (1996)"""
    for match in paragraph.unclaimed(_LEGISLATIVE):
        volume = paragraph.before(_VOLUME_BEFORE, match.start(), 6) if match[0][0] in "CU" else None
        start = (volume or match).start()
        reference = Reference(
            kind="legislative", authority=paragraph.text[start : match.end("name")], year=_year(match)
        )
        yield Mention(
            start, match.end(), "legislative", reference=reference, name=reference.authority, pin=match["pin"]
        )


def read_urls(paragraph: Paragraph) -> Iterator[Mention]:
    for match in paragraph.unclaimed(_URL, "://", "www."):
        url = match[0].rstrip(".,;:]")
        url = url if url.count("(") >= url.count(")") else url.rstrip(").,")
        address = url if url.startswith("http") else f"https://{url}"
        reference = Reference(kind="other", authority=address, url=address)
        yield Mention(match.start(), match.start() + len(url), "other", reference=reference)
