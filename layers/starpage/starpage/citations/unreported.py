"""Decisions cited without a reporter: by docket number, by date alone, or by an identifier such as an ECLI."""

import re
from collections.abc import Iterator
from itertools import chain

from starpage.citations.cases import DOCKET, PLAIN_DOCKET
from starpage.citations.dates import MONTH, YEAR, read_date
from starpage.citations.mention import SLIP_OPINION, Mention, Paragraph
from starpage.citations.name_words import PROSE
from starpage.citations.names import name_before
from starpage.citations.pins import read_pin
from starpage.model.citation import Reference

_NUMBER_SIGN = re.compile(r"N[oO]s?\.? ?[A-Z\d]|Civ\. ")
_BEFORE_PLAIN_DOCKET = re.compile(rf", (?={PLAIN_DOCKET})")
_LABEL_BEFORE = re.compile(r"(?<=[,(] )(?:Ch(?:apter|\.) \d\d? )?(?:[A-Z][a-zA-Z.]{1,8} ){1,3}$")
_DOCKET = re.compile(DOCKET)
_SLIP_OPINION = re.compile(
    r",? (?:[Ss]lip [Oo]p\.?|Comm['’]n Op\.|(?:ECF|NYSCEF Doc\.|Dkt\.?|Doc\.|Paper) (?:No\. )?[\d-]+)"
)
_DATED = re.compile(rf"\([^()]{{0,60}}{YEAR}\)")
# Case C-131/12, Google Spain SL v. AEPD, ECLI:EU:C:2014:317   App. No. 14038/88   [1932] A.C. 562   T.C. Memo. 2019-12
_IDENTIFIER = re.compile(
    rf"ECLI:[A-Z]{{2}}:\w+:\d{{4}}:\w+(?:\.\w+)*|EU:[CTF]:\d{{4}}:\d+|App(?:lication|\.) [Nn]os?\. \d{{2,6}}/\d\d\b"
    rf"|T\.?C\.? (?:Memo\.?|Summ(?:\.|ary) Op(?:\.|inion)) {YEAR}[-–]\d+"
    rf"|[1-9](?<!\w.)(?:\d\d N\.?L\.?R\.?B\.? No\.|\d\d T\.C\. No\.|\d{{3}} I\.C\.J\.(?: Rep\.)?) \d+"
    rf"|\[{YEAR}\] (?:\d )?[A-Z][A-Za-z.]{{1,8}}(?: [A-Z][a-z]+)? (?:I+-)?\d+"
)
# Michigan: unpublished per curiam opinion of the Court of Appeals, issued May 1, 2020 (Docket No. 345678)
_UNPUBLISHED = re.compile(
    rf"unpublished [\w ]{{0,30}}of the Court of Appeals,? \w+ \w+\.? \d\d?, (?P<year>{YEAR}) "
    r"\(Docket Nos?\. (?P<docket>\d+)[^()]{0,60}\)"
)
# California: (Mar. 3, 2020, B123456) [nonpub. opn.]   New York: NYLJ, Mar. 3, 2005 at 18, col 1
_BY_DATE = re.compile(
    rf"(?:\((?:[A-Z][^()]{{0,30}}, )?|N\.?Y\.?L\.?J\.?, ){MONTH}\.? \d\d?, (?P<year>{YEAR})"
    r"(?:, (?:No\. )?(?P<docket>[A-HS]\d{6})\)|,? at \d+, col\.? \d)"
)
_CASE_NUMBER_BEFORE = re.compile(r"(?:Joined )?Cases? [CT][-–]\d+/\d\d,? $")


def _decision(paragraph: Paragraph, start: int, end: int, number: str | None, authority: str | None) -> Mention:
    name = name_before(paragraph, start)
    slip = _SLIP_OPINION.match(paragraph.text, end)
    pin, end = read_pin(paragraph.text, slip.end() if slip else end)
    decided = read_date(paragraph.text, end)
    reference = Reference(kind="case", authority=authority, case_name=name and name.text, docket_number=number)
    if decided:
        reference.year, reference.date, reference.court, end = decided.year, decided.date, decided.court, decided.end
    return Mention(name.start if name else start, end, "case", reference=reference, name=reference.case_name, pin=pin)


def read_identifiers(paragraph: Paragraph) -> Iterator[Mention]:
    for match in paragraph.unclaimed(
        _IDENTIFIER,
        "ECLI:",
        "EU:",
        "App. N",
        "App. n",
        "Application",
        "T.C. ",
        "TC ",
        "] ",
        "B No. ",
        "B. No. ",
        "I.C.J.",
    ):
        mention = _decision(paragraph, match.start(), match.end(), None, match[0])
        if number := paragraph.before(_CASE_NUMBER_BEFORE, mention.start, 30):
            mention.start = number.start()
        yield mention


def read_dockets(paragraph: Paragraph) -> Iterator[Mention]:
    """Smith v. Jones, No. 12-345, slip op. at 5 (D. Mass. May 1, 2020)"""
    signed = (sign.start() for sign in paragraph.unclaimed(_NUMBER_SIGN))
    for position in chain(signed, (comma.end() for comma in paragraph.unclaimed(_BEFORE_PLAIN_DOCKET))):
        docket = _DOCKET.match(paragraph.text, position)
        if not docket:
            continue
        label = paragraph.before(_LABEL_BEFORE, position, 30)
        start = label.start() if label else position
        if not (paragraph.text.endswith((", ", ". ", "("), 0, start) or paragraph.text.startswith(" (", docket.end())):
            continue
        name = name_before(paragraph, start)
        number = docket["docket"].rstrip(". ")
        end = docket.end() - (len(docket["docket"]) - len(number))
        slip = _SLIP_OPINION.match(paragraph.text, end)
        mention = _decision(paragraph, start, end, number, f"No. {number}")
        has_court = mention.reference and mention.reference.court
        # An investigation of the International Trade Commission is named for the goods.
        one_party = name and ((" " not in name.text and name.text not in PROSE) or "-TA-" in number)
        if name and (name.is_caption or (one_party and (slip or has_court))):
            mention.flags += [SLIP_OPINION] * bool(mention.pin)
            yield mention
        elif has_court:
            yield Mention(start, mention.end, None)


def read_unpublished(paragraph: Paragraph) -> Iterator[Mention]:
    for match in paragraph.unclaimed(_UNPUBLISHED):
        mention = _decision(paragraph, match.start(), match.end(), match["docket"], f"No. {match['docket']}")
        if mention.reference:
            mention.reference.year = int(match["year"])
        mention.flags += [SLIP_OPINION] * bool(mention.pin)
        yield mention


def read_by_date(paragraph: Paragraph) -> Iterator[Mention]:
    for match in paragraph.unclaimed(_BY_DATE):
        docket = match["docket"]
        mention = _decision(paragraph, match.start(), match.end(), docket, f"No. {docket}" if docket else match[0])
        if mention.reference and mention.name:
            mention.reference.year = int(match["year"])
            yield mention


def read_named_only(paragraph: Paragraph) -> Iterator[Mention]:
    """Smith v. Jones (9th Cir. 2005)"""
    for match in paragraph.unclaimed(_DATED):
        name = name_before(paragraph, match.start())
        if name and name.is_caption and read_date(paragraph.text, match.start()):
            yield _decision(paragraph, match.start(), match.start(), None, None)
