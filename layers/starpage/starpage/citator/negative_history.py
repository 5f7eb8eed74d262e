"""The finding for a citation to a case that is overruled, reversed or vacated."""

import re

from starpage.citator.reading import Reader
from starpage.model.citator import History, Treatment
from starpage.model.finding import Finding, Severity
from starpage.model.record import Span
from starpage.model.report import Entry
from starpage.model.source import Source
from starpage.verify.overlap import stems
from starpage.verify.pins import overlaps

_ON_APPEAL = re.compile(r"\b(?:[Rr]ev['’]?[dg]\b|[Rr]evers(?:ed|ing|al)|[Vv]acat(?:ed|ing|ur))")
DISCLOSURE: dict[Treatment, re.Pattern[str]] = {
    "overruled": re.compile(
        r"(?<!objection was )[Oo]verrul(?!\w+ (?:[\w’']+ ){1,2}(?:objection|motion|demurrer))"
        r"|[Aa]brogat|[Dd]isapprov|[Rr]epudiat|[Ss]uperseded|[Rr]eceded from"
        r"|no longer good law"
    ),
    "reversed": _ON_APPEAL,
    "vacated": _ON_APPEAL,
}
"""How a brief owns up to each."""

DISCLOSURE_REACH = 400
_DENIED = re.compile(r"(?:\b(?:not|never|nor|without|(?:declin|refus)\w+ to)|n['’]t) (?:\w+ ){0,2}$")
_OTHER_CASE = re.compile(r" vs?\. |;")
_NEW_SENTENCE = re.compile(r"(?<=[a-z\d)\]])\.[”\"*_]* (?=[A-Z*_“\"])|^\. ")
_POINTS_BACK = re.compile(r"\b(?:[Ii]ts?|[Tt]h(?:at|is|e) (?:case|decision|holding|opinion|ruling|rule|judgment))\b")
_HAS_OBJECT = re.compile(r"\w* [*_]*[A-Z]")
_HAS_AGENT = re.compile(r"\w*(?: in part| on other grounds)*(?:,| by | in | sub nom)")

FEWEST_STEMS = 5
SAME_POINT = 0.7
"""The share of a proposition's words that an overruling passage has when it is about that proposition."""


def discloses(text: str, mention: Span, treatment: Treatment) -> bool:
    """Whether the words around a mention of a case own up to its fate. A neighbour's history is no disclosure."""
    start = max(mention.start - DISCLOSURE_REACH, 0)
    for word in DISCLOSURE[treatment].finditer(text, start, mention.end + DISCLOSURE_REACH):
        if _DENIED.search(text, max(word.start() - 40, 0), word.start()):
            continue
        if word.start() < mention.start:
            # Ives overruled Hale, but not: Pell, overruled by Hale.
            between = text[word.end() : mention.start]
            ours = not (_HAS_AGENT.match(between) or _NEW_SENTENCE.search(between))
        else:
            # Hale was overruled, but not: Hale (overruling Pell).
            between = text[mention.end : word.start()].removeprefix(" v. ")
            _, *later = _NEW_SENTENCE.split(between)
            ours = not _HAS_OBJECT.match(text, word.end()) and (not later or bool(_POINTS_BACK.search(later[-1])))
        if ours and not _OTHER_CASE.search(between):
            return True
    return False


def finding_for(entry: Entry, histories: list[History], source: Source | None) -> Finding:
    reader = Reader(source.case, source) if source and source.case else None
    ours = entry.passage.highlights if entry.passage and entry.passage.match_tier < 4 else []
    quoted = [reader.first_quoted(history.quotations) if reader else None for history in histories]
    for history, span in zip(histories, quoted, strict=True):
        if (span and overlaps(span, ours)) or _same_point(entry, history):
            return _finding(entry, history, "error", "The later court's words concern the point for which it is cited.")
    history = histories[0]
    if history.in_part and quoted[0] and ours:
        return _finding(entry, history, "warning", "The later court quotes another passage than the one relied on.")
    return _finding(entry, history, "warning", "Check whether that reaches the point for which it is cited.")


def _same_point(entry: Entry, history: History) -> bool:
    wanted, said = stems(entry.proposition or ""), set(stems(history.passage))
    shared = sum(stem in said for stem in wanted)
    return not history.reported_by and len(wanted) >= FEWEST_STEMS and shared >= SAME_POINT * len(wanted)


def _finding(entry: Entry, history: History, severity: Severity, bearing: str) -> Finding:
    done = history.treatment + " in part" * history.in_part
    reported = f", as reported in {history.reported_by.caption}" if history.reported_by else ""
    bluebook = {"overruled": f"{done} by", "reversed": "rev'd" + " in part" * history.in_part + ","}
    message = f"This case was {done} by {history.by.caption}{reported}."
    fix = f"{bluebook.get(history.treatment, done + ',')} {history.by.caption}"
    if history.by == history.reported_by:
        message = f"This case has been {done}, as recognized in {history.by.caption}."
        fix = f"overruling recognized by {history.by.caption}"
    return Finding(
        code="negative_history",
        # A case that another court is said to quote or cite is that court's authority, and not the brief's.
        severity="note" if entry.parent else severity,
        message=f"{message} {bearing}",
        evidence=history.passage,
        fix=fix if history.by.authority else None,
    )
