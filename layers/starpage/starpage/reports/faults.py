"""A report's findings with repeats folded together, worst first."""

from collections.abc import Hashable
from typing import NamedTuple, get_args

from starpage.model.finding import Code, Finding, Severity
from starpage.model.report import Entry, Report

SEVERITIES: tuple[Severity, ...] = get_args(Severity)
CODES: tuple[Code, ...] = get_args(Code)


class Fault(NamedTuple):
    finding: Finding
    entries: list[Entry]
    """The citations that share it, in reading order."""


def faults(report: Report) -> list[Fault]:
    """Each distinct fault once, so that a wrong name repeated over ten short cites is one thing to fix."""
    grouped: dict[Hashable, Fault] = {}
    for entry in report.citations:
        for finding in entry.findings:
            entries = grouped.setdefault(_sameness(finding, entry), Fault(finding, [])).entries
            if not entries or entries[-1] is not entry:
                entries.append(entry)
    return sorted(grouped.values(), key=lambda fault: rank(fault.finding))


def rank(finding: Finding) -> tuple[int, int]:
    """Sorts the worst finding first."""
    return SEVERITIES.index(finding.severity), CODES.index(finding.code)


def _sameness(finding: Finding, entry: Entry) -> Hashable:
    # Two sentences can earn the same message from the same source, and each needs its own repair.
    words: tuple[str | None, ...] = ()
    if finding.code in ("misquote", "quote_not_found"):
        words = tuple(quote.text for quote in entry.quotes)
    elif finding.code == "unsupported":
        words = (entry.proposition,)
    return entry.authority or entry.id, finding.model_dump_json(), words
