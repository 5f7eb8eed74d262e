"""References to the record, an appendix or another brief."""

import re
from collections.abc import Iterator

from starpage.citations.mention import Mention, Paragraph
from starpage.citations.pins import DASH
from starpage.citations.record_labels import BARE_LABELS, LABELS, QUALIFIERS

_LABEL = "|".join(label.replace(".", r"\. ?") for label in sorted(LABELS | BARE_LABELS, key=len, reverse=True))
_PLACE = rf"[A-Z]{{0,3}}-?\d+[a-z]?(?:[:.]\d+)*(?:{DASH}[A-Z]{{0,3}}\d+[a-z]?(?::\d+)?)?(?:,? (?:& )?nn?\. ?\d+)?"
_LEAD = r"(?:(?:,? ?(?:at|Nos?\.|#|pp?\.|pg\.|[Vv]ol\.|¶¶?|paras?\.) ?){1,3}|[ .-]?)"
_LOCATOR = re.compile(
    rf"{_LEAD}{_PLACE}(?:(?:,? (?:at|pp?\.|¶¶?) ?|, (?!\d+ [A-Z])){_PLACE}){{0,20}}(?!\w)| [A-Z]{{1,2}}\b(?!\.\w)"
)
_ANCHOR = re.compile(rf"(?:{_LABEL})(?![a-z])")
_QUALIFIED = re.compile(
    rf"(?<![\w.’'])(?:\d{{1,2}}[ -]?|(?:{'|'.join(map(re.escape, QUALIFIERS))}|(?:[A-Z]\.){{2,4}}|[A-Z]\w+[’']s?) ){{1,4}}$"
)
_LETTERED = ("Ex", "Attach", "Tab", "Appendix")
_PARAGRAPH_SIGN = re.compile(rf"¶¶? ?{_PLACE}(?:, {_PLACE}){{0,20}}")


def is_record_label(text: str) -> bool:
    return text in LABELS or text in BARE_LABELS or text.rsplit(" ", 1)[-1] in ("Tr.", "Br.", "R.R.", "Dep.", "Decl.")


def read_record_cites(paragraph: Paragraph) -> Iterator[Mention]:
    """Pet. App. 12a   JA82   2-ER-114   Compl. ¶ 5   ECF No. 32 at 4   Tr. 12:3-9   Ex. B"""
    text = paragraph.text
    for label in paragraph.unclaimed(_ANCHOR):
        start, end = label.start(), label.start() + len(label[0].rstrip())
        locator = _LOCATOR.match(text, end)
        if not locator or text[start - 1 : start].isalpha():
            continue
        if locator[0][-1].isupper() and not label[0].startswith(_LETTERED):
            continue
        if text[start - 1 : start] == "." and text[start - 2 : start - 1].isupper():
            continue
        qualified = paragraph.before(_QUALIFIED, start, 40)
        yield Mention(qualified.start() if qualified else start, locator.end(), None)
    if "¶" in text:
        for match in paragraph.unclaimed(_PARAGRAPH_SIGN):
            yield Mention(match.start(), match.end(), None)
