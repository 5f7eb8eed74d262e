"""Findings on how a quotation's words differ from the passage that it comes from."""

import re
from collections.abc import Iterator

from starpage.model.finding import Finding, Severity
from starpage.verify.quotation import Match
from starpage.verify.wording import DENIALS, IDLE_NEGATION

_DECLARES_CITATIONS = re.compile(r"citation|cleaned up|simplified|footnote|references? omitted", re.IGNORECASE)
_DECLARES_ALTERATIONS = re.compile(r"alteration|bracket|capitali[sz]|cleaned up|simplified|modified", re.IGNORECASE)
_JUST_NEGATED = re.compile(r"(?<!\bor )(?<!\bif )\b(not|never|cannot|[Nn]o) $")
_BRACKETED = re.compile(r"\[[^\[\]]*\]")
_LEAD = 80
_MOST_SHOWN = 3
_LONGEST_SHOWN = 90


def wording_findings(match: Match, parentheticals: list[str], severity: Severity) -> Iterator[Finding]:
    """`severity` is that of a plain change of wording; the lesser differences are warnings and notes."""
    declared = " ".join(parentheticals)
    if match.having("changed"):
        yield _misquote(match, severity, f"The quotation differs from the source: {_described(match)}.")
    elif match.having("doubtful"):
        cause = "The fault may be in our copy; compare the printed source."
        yield _misquote(match, "warning", f"The quotation may differ from the source: {_described(match)}. {cause}")
    elif match.having("citation") and not _DECLARES_CITATIONS.search(declared):
        yield Finding(
            code="citation_form",
            severity="note",
            message="The quotation leaves out a citation without saying so.",
            evidence=passage_quoted(match),
            fix="Add “(citation omitted)”.",
            diff=match.diff("citation"),
        )
    for step in match.having("hidden")[:1]:
        mark, omitted = match.quoted(step.ours).strip(), _shortened(match.printed(step.theirs))
        unmatched = "cuts off an exception" if step.ours[0].kind == "ellipsis" else "adds a negation"
        effect = f"stands for “{omitted}”" if omitted else unmatched
        yield Finding(
            code="misquote",
            severity="warning",
            message=f"“{mark}” in the quotation {effect}, which may change its meaning.",
            evidence=passage_quoted(match, beyond=0 if omitted else 120),
            fix="Restore the source's words, or confirm that the sense is unchanged.",
            diff=match.diff("hidden"),
        )
    if match.verbatim and not _DECLARES_ALTERATIONS.search(declared):
        yield from _changed_case(match)


def negation_left_outside(match: Match, proposition: str) -> Finding | None:
    """The source says "is not liable for the loss", and the brief that the owner is "liable for the loss"."""
    start = match.span.start
    lead = match.source.text[max(start - _LEAD, 0) : start]
    negation = _JUST_NEGATED.search(lead)
    own_words = proposition.replace(match.quotation.strip(".,;: "), "") + " ".join(_BRACKETED.findall(match.quotation))
    if (
        not negation
        or not proposition
        or DENIALS.search(own_words)
        or IDLE_NEGATION.match(lead[negation.start() :] + passage_quoted(match))
    ):
        return None
    return Finding(
        code="misquote",
        severity="warning",
        message=f"The quotation starts just after the source's “{negation[1]}”, which may change its meaning.",
        evidence=f"{' '.join(lead.split()[1:])} {passage_quoted(match)}",
        fix="Restore the negation, or confirm that the sense is unchanged.",
    )


def passage_quoted(match: Match, beyond: int = 0) -> str:
    start, end = match.span
    text = " ".join(match.source.text[start : end + beyond].split())
    return text.rpartition(" ")[0] if beyond else text


def _misquote(match: Match, severity: Severity, message: str) -> Finding:
    words = passage_quoted(match)
    fix = f"Quote it as “{words}”, or mark the change with brackets or an ellipsis."
    if not match.having("changed"):
        fix = "Check the words against the printed source."
    diff = match.diff("changed", "doubtful")
    return Finding(code="misquote", severity=severity, message=message, evidence=words, fix=fix, diff=diff)


def _described(match: Match) -> str:
    changes = []
    for differs, ours, theirs in match.runs("changed", "doubtful"):
        quoted, printed = _shortened(match.quoted(ours)), _shortened(match.printed(theirs))
        if differs and quoted and printed:
            changes.append(f"the brief has “{quoted}” where the source has “{printed}”")
        elif differs:
            changes.append(f"the brief adds “{quoted}”" if quoted else f"the brief leaves out “{printed}”")
    rest = len(changes) - _MOST_SHOWN
    return "; ".join(changes[:_MOST_SHOWN] + [f"and {rest} more"] * (rest > 0))


def _shortened(words: str) -> str:
    return words if len(words) <= _LONGEST_SHOWN else words[:_LONGEST_SHOWN].rpartition(" ")[0] + " …"


def _changed_case(match: Match) -> Iterator[Finding]:
    """Only the first word's: capitals inside a quotation vary with the edition."""
    first = match.steps[0]
    if first.reason != "same" or first.ours[0].kind != "plain":
        return
    ours, theirs = first.ours[0], first.theirs[0]
    quoted, printed = match.quoted([ours]), match.printed([theirs])
    bracketed = "[" in match.quotation[: ours.start] or match.source.text[theirs.start - 1] == "["
    if quoted[0] != printed[0] and quoted[1:] == printed[1:] and not bracketed:
        yield Finding(
            code="citation_form",
            severity="note",
            message=f"The source has “{printed}”; a change of case needs brackets.",
            evidence=passage_quoted(match),
            fix=f"Write “[{quoted[0]}]{quoted[1:]}”.",
        )
