"""References to the record, an appendix or another brief."""

import re
from collections.abc import Iterator
from itertools import chain

from starpage.citations.mention import Mention, Paragraph
from starpage.citations.pins import DASH
from starpage.citations.record_labels import FILING_WORDS, FILINGS, LABELS, QUALIFIERS

FILING = "filing"

_PLACE = (
    rf"[A-Z]{{0,3}}-?\d+[a-z]?(?:[:.]\d+)*(?:{DASH}[A-Z]{{0,3}}\d+[a-z]?(?::\d+)?)?"
    r"(?:,? (?:& )?nn?\. ?\d+(?:[-–]\d+)?)?"
)
_LEAD = r"(?:(?:,? ?(?:at|Nos?\.|#|pp?\.|pg\.|[Vv]ol\.|¶¶?|paras?\.) ?){1,3}|[ .-]?)"
_LOCATOR = re.compile(
    rf"{_LEAD}{_PLACE}(?:(?:,? (?:at ¶|at|pp?\.|¶¶?) ?|, (?!\d+ [A-Z])){_PLACE}){{0,20}}(?!\w)| [A-Z]{{1,2}}\b(?!\.\w)"
)
# A capital or "slip op." may begin a label. Looking that word up is quicker than a pattern of every label.
_WORD = re.compile(
    r"[A-Z](?<![A-Za-z].)(?:(?:\. ?[A-Z](?=\.)){1,4}+|[A-Za-z&’']*+)\.?"
    r"(?=[ ,.-]?(?:[\d¶#]|[A-Z]{1,2}\b| ?(?:at|Nos?|pp?|pg|[Vv]ol|paras?|entry)\b))"
)
_QUALIFIER = "|".join(map(re.escape, sorted(QUALIFIERS)))
_QUALIFIED = re.compile(
    r"(?<![\w.’'])(?:\d{1,2}[ -]?|(?:[A-Z]\.){1,4} ?|"
    rf"(?:{_QUALIFIER}|[A-Z]\w+[’']s?) ){{1,4}}$"
)
_LETTERED = ("Ex", "Attach", "Tab", "Appendix")
_ELSEWHERE = re.compile(
    rf"(?:Ante|ante|Post|post|Supra|Infra|Slip op\.|slip op\.|Docket entry)(?=,? (?:at|No\.) ){_LEAD}{_PLACE}"
)
_WHOLE_PAPER = re.compile(
    rf"See (?:generally |also )?(?P<paper>(?:(?:{_QUALIFIER}|[A-Z][\w’']+) ){{0,2}}(?P<label>[A-Z][A-Za-z’']+))"
    r"(?:,? passim)?(?=\.?\)|;|\. [A-Z“\"]|\.$)"
)
_PARAGRAPH_SIGN = re.compile(rf"¶¶? ?{_PLACE}(?:, {_PLACE}){{0,20}}")
# A sentence with no verb, only a title and a number or "Note", is a citation of something: (V7-1360.)
_UNKNOWN = re.compile(
    r"[.”\"](?:(?<=[a-z]{3}\.)|(?<=[.,][”\"])) (?P<bracket>\()?(?:See )?"
    r"(?P<source>(?=[A-Z])(?:[A-Z][\w’'.]{0,20} (?:(?:of|to|at) )?){0,7}"
    r"(?:[A-Z]{1,4}\d{0,3}[-.]?\d[\d:–-]*|(?<= )\d[\d:–-]*a?|(?<=[a-z.] )Notes?))(?=(?(bracket)[.;)]|[.;](?: |$)))"
)
# U.S. Patent No. 7,654,321 col. 4 ll. 10-15   ’321 patent at 4:10-15
_PATENT = re.compile(
    rf"(?:U\.S\. Pat(?:ent|\.) No\. [\d,]+|[’'‘]\d{{3}} [Pp]atent),? (?:at )?(?:col\. ?\d+,? ll?\. ?|(?=\d+:)){_PLACE}"
)
_FILING_BEFORE = re.compile(rf"\b(?:{FILINGS})(?![a-z])(?:,? (?:[A-Z\d&][^ ;]*|{FILING_WORDS})){{0,16}},? $")


def is_record_label(text: str) -> bool:
    return text in LABELS or text.rsplit(" ", 1)[-1] in ("Tr.", "Br.", "R.R.", "Dep.", "Decl.")


def read_filings(paragraph: Paragraph) -> Iterator[Mention]:
    """Brief for Petitioner at 5, Smith v. Jones, 1 U.S. 2 (1990): the words are the paper's, not the court's."""
    for case in [each for each in paragraph.mentions if each.kind == "case" and each.form in ("full", "supra")]:
        if paragraph.text.endswith(", ", 0, case.start) and (
            filing := paragraph.before(_FILING_BEFORE, case.start, 160)
        ):
            if case.form == "full" and not case.cites:
                case.kind, case.reference, case.name = None, None, None
            yield Mention(filing.start(), case.start - 2, None, flags=[FILING])


def read_record_cites(paragraph: Paragraph) -> Iterator[Mention]:
    """Pet. App. 12a   JA82   2-ER-114   Compl. ¶ 5   ECF No. 32 at 4   Tr. 12:3-9   Ex. B"""
    text = paragraph.text
    for word in paragraph.unclaimed(_WORD):
        label, start = word[0].replace(" ", ""), word.start()
        locator = _LOCATOR.match(text, word.end()) if label in LABELS or label.rstrip(".") in LABELS else None
        if not locator or (locator[0][-1].isupper() and not label.startswith(_LETTERED)):
            continue
        # The end of some longer abbreviation: H.R. 4639
        if label == "R." and text.endswith(".", 0, start):
            continue
        qualified = paragraph.before(_QUALIFIED, start, 40)
        yield Mention(qualified.start() if qualified else start, locator.end(), None, pin=locator[0])


def read_patents(paragraph: Paragraph) -> Iterator[Mention]:
    """A patent that is cited by column and line is evidence in the case."""
    for match in paragraph.unclaimed(_PATENT, "atent", "Pat."):
        yield Mention(*match.span(), None)


def read_unlabelled(paragraph: Paragraph) -> Iterator[Mention]:
    """A paragraph of some pleading, a whole paper, or a page of the text in hand: ¶ 12   See Compl.   Ante, at 268"""
    for match in paragraph.unclaimed(_WHOLE_PAPER):
        if match["label"] in LABELS or match["label"] + "." in LABELS:
            yield Mention(*match.span("paper"), None)
    for match in chain(paragraph.unclaimed(_PARAGRAPH_SIGN), paragraph.unclaimed(_ELSEWHERE, " at ", " No. ")):
        yield Mention(match.start(), match.end(), None)


def read_unknown_sources(paragraph: Paragraph) -> Iterator[Mention]:
    """What is cited in a form of the writer's own. An Id. or a quotation that follows is not the last case's."""
    for match in paragraph.unclaimed(_UNKNOWN):
        yield Mention(*match.span("source"), None)
