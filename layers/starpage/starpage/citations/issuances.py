"""What is cited by a series and a number: agency guidance, pattern instructions and state session laws."""

import re
from collections.abc import Iterator

from starpage.citations.dates import YEAR, read_date
from starpage.citations.mention import Mention, Paragraph
from starpage.citations.pins import read_pin
from starpage.model.citation import Kind, Reference

_STATE = r"(?:[A-Z][a-z]{1,4}\. |(?:[A-Z]\.){2} )"
_SECTION = r"(?:,? (?P<section>§§? ?\d[\w.]*(?<!\.)(?:\(\w{1,3}\))*))?"
# Where the Internal Revenue Service printed it: 1999-1 C.B. 361
_BULLETIN = rf"(?:, {YEAR}[-–]\d\d? (?:C\.? ?B|I\.?R\.?B)\.? \d+)?"

_SERIES: tuple[tuple[Kind, tuple[str, ...], str], ...] = (
    ("other", ("Rul. ", "Rev. Proc", "Revenue "), r"Rev(?:\.|enue) (?:Rul(?:\.|ing)|Proc(?:\.|edure)) \d+[-–]\d+"),
    ("other", ("Notice ",), r"I\.?R\.?S\.? Notice \d+[-–]\d+|Notice \d+[-–]\d+(?=, \d{4}[-–])"),
    ("other", ("T.D. ",), r"T\.D\. \d{4}"),
    (
        "other",
        ("Rul. ", "Adv. Mem", "PLR ", "P.L.R."),
        r"(?:I\.R\.S\. )?(?:Priv\. Ltr\. Rul\.|Tech\. Adv\. Mem\.|PLR|P\.L\.R\.) \d[\d-]{5,}",
    ),
    ("other", ("SSR ", "Security Ruling"), r"(?:SSR|Social Security Ruling) \d\d[-–]\d\d?[a-z](?!, \d{4} [A-Z])"),
    (
        "other",
        ("Act Release",),
        r"(?:Securities |Exchange |Advisers |Investment |Company ){1,2}Act Release No\. \d[\d,-]*\d",
    ),
    (
        "other",
        ("Att'y", "Att’y", "Atty"),
        rf"(?:{_STATE}?Att['’]?y\.? Gen\. Op\.|Op\. {_STATE}?Att['’]?y\.? Gen\. {_STATE}?) ?"
        r"(?:No\. [A-Z]{0,2}-?\d[\d-]*|\d+-\d+)",
    ),
    ("secondary", ("Formal Op",), r"(?:ABA )?Formal Op(?:\.|inion) (?:No\. )?\d[\d-]*"),
    ("secondary", ("MPEP", "M.P.E.P", "TMEP", "TBMP"), r"(?:MPEP|M\.P\.E\.P\.|TMEP|TBMP)(?= §)"),
    ("secondary", ("CACI", "CAL", "WPI"), r"(?:CACI|CALCRIM|CALJIC|WPIC?) (?:No\. )?\d+(?:\.\d+)*"),
    ("statute", (", ch.", ", ch "), rf"(?:Stats\.|L\.?|Laws of) {YEAR}, ch\.? \d+"),
    ("statute", ("Laws of Fl",), r"[Cc]h(?:\.|apter) \d+-\d+(?=(?:, §§? [\d-]+)?, Laws of Fl)"),
    ("statute", ("Pub. Act", "Public Act"), r"Pub(?:\.|lic) Act (?:No\. )?\d+-\d+"),
    ("statute", ("Ill. Rev. Stat",), rf"Ill\. Rev\. Stat\.,? (?:{YEAR}, )?ch\. [\d½ /]+, (?:par\.|¶) \d[\w.–-]*\w"),
)
"""Each one's kind, the words of which it holds at least one, and its pattern."""

_READERS = [
    (kind, clues, re.compile(rf"(?<![\w.])(?P<name>{pattern}){_SECTION}{_BULLETIN}(?:, Laws of Fl(?:a\.|orida))?"))
    for kind, clues, pattern in _SERIES
]
_ANY_CLUE = re.compile("|".join(re.escape(clue) for _, clues, _ in _SERIES for clue in clues))


def read_issuances(paragraph: Paragraph) -> Iterator[Mention]:
    if not _ANY_CLUE.search(paragraph.text):
        return
    for kind, clues, pattern in _READERS:
        for match in paragraph.unclaimed(pattern, *clues):
            pin, end = (match["section"], match.end()) if match["section"] else read_pin(paragraph.text, match.end())
            dated = read_date(paragraph.text, end)
            name = match["name"].replace("–", "-")
            authority = f"{name}, Laws of Fla." if "Laws of Fl" in match[0] else name
            reference = Reference(kind=kind, authority=authority, year=dated and dated.year)
            yield Mention(match.start(), dated.end if dated else end, kind, reference=reference, name=name, pin=pin)
