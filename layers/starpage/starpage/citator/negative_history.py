"""The finding for a citation to a case that is overruled, reversed or vacated."""

from starpage.citations.courts import date_parenthetical
from starpage.citator.reading import Reader
from starpage.model.citator import History, done_by
from starpage.model.finding import Finding, Severity
from starpage.model.report import Entry
from starpage.model.source import Source
from starpage.verify.overlap import stems
from starpage.verify.pins import overlaps

_NOUNS = {"overruled": "overruling", "reversed": "reversal", "vacated": "vacatur"}

FEWEST_STEMS = 5
SAME_POINT = 0.7
"""The share of a proposition's words that an overruling passage has when it is about that proposition."""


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
    reported = f", as reported in {history.reporter}" if history.reporter else ""
    bluebook = {"overruled": f"{done} by", "reversed": "rev'd" + " in part" * history.in_part + ","}
    by, fate = history.by, done_by(history.treatment, history.in_part, history.recognized)
    message = f"This case {'has been' if history.recognized else 'was'} {fate} {by.caption}{reported}."
    cited = ", ".join(filter(None, (by.case_name, by.authority))) + date_parenthetical(by.court, by.year)
    fix = f"{bluebook.get(history.treatment, done + ',')} {cited}"
    if history.recognized:
        fix = f"{_NOUNS[history.treatment]} recognized by {cited}"
    return Finding(
        code="negative_history",
        # A case that another court is said to quote or cite is that court's authority, and not the brief's.
        severity="note" if entry.parent else severity,
        message=f"{message} {bearing}",
        evidence=history.passage,
        fix=fix if history.by.authority else None,
    )
