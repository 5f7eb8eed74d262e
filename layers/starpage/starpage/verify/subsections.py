"""Telling a subsection that a provision lacks from one that our text merely does not tag.

Publishers leave run-in subdivisions untagged and converted texts nest some wrongly, so the printed labels decide.
"""

import re

from starpage.model.finding import Finding
from starpage.model.record import Span
from starpage.model.source import Source, Subsection

_PATH = re.compile(r"(?:\(\w{1,6}\) ?)+")
_LABEL = re.compile(r"\((\w+)\)")
# "under subparagraph (C)", "paragraphs (1) and (2)"
_CROSS_REFERENCE = re.compile(r"(?i)(?:section|graph|clause|division|item)s?(?: ?\(\w+\),?| (?:and|or|through))* $")
_LOOK_BACK = 60
_ROMAN = frozenset("ivxIVX")


def absent_subsection(pin: str, source: Source, quoted_at: int | None = None) -> Finding | None:
    """A warning if a label in the pin opens nothing in its place. `quoted_at` is where the quoted words were found."""
    path = _PATH.match(pin)
    lettered = bool(source.subsections) and source.subsections[0].label == "(a)"
    places, reached = [Span(0, len(source.text))], ""
    for label in _LABEL.findall(path[0]) if path else []:
        at_wrong_level = not reached and lettered and not label.islower()
        reached += f"({label})"
        printed = [] if at_wrong_level else [span for place in places for span in _opened(label, source.text, place)]
        places = sorted({*printed, *(Span(s.start, s.end) for s in source.subsections if s.label == reached)})
        if not places:
            holder = None if quoted_at is None else innermost(source, quoted_at)
            fix = f"Cite {holder.label}." if holder else "Find the subsection that is meant and correct the pin."
            message = f"Our text has no subsection {reached}."
            return Finding(code="wrong_pin", severity="warning", message=message, fix=fix)
    return None


def innermost(source: Source, offset: int) -> Subsection | None:
    holders = (subsection for subsection in source.subsections if subsection.start <= offset < subsection.end)
    return min(holders, key=lambda subsection: subsection.end - subsection.start, default=None)


def _opened(label: str, text: str, within: Span) -> list[Span]:
    """What the label opens, as (B) does in "if they (A) delay, or (B) deprive" but not in "Rule 23(c)(2)(B)"."""
    opening = re.compile(rf"(?<![\w)])(?:\(\w+\))*?\({label}\)")
    spans = []
    for found in opening.finditer(text, *within):
        if not _CROSS_REFERENCE.search(text[max(found.start() - _LOOK_BACK, 0) : found.start()]):
            after = _successor(label)
            end = text.rfind(f"\n({after})", found.end(), within.end) if after else -1
            spans.append(Span(found.end() - len(label) - 2, within.end if end < 0 else end))
    return spans


def _successor(label: str) -> str | None:
    """The label that ends a subdivision, unless it could be one inside it: (i) may follow (h) or stand in it."""
    if label.isdecimal():
        return str(int(label) + 1)
    after = chr(ord(label) + 1) if len(label) == 1 else None
    return None if after in _ROMAN or label in _ROMAN else after
