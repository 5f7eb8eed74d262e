"""What a report says and in what order, apart from how Markdown or HTML lays it out."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from starpage.model.report import Entry, Report
from starpage.reports.faults import Fault, faults
from starpage.reports.wording import (
    MISSING_SOURCES,
    Result,
    Tone,
    count,
    model_doubt,
    pin_in_doubt,
    quotation_in_doubt,
    result,
)

TONE_LABELS: dict[Tone, str] = {
    "error": "With errors",
    "warning": "Need a look",
    "unverified": "Unverified",
    "unchecked": "Not checked",
    "found": "Found",
}

DISCLOSURES = (
    "No text was sent",
    "Nothing was sent",
    "Sent to",
    "Citations and names,",
    "Citations were sent",
    "The web addresses in",
)
"""How the notices begin that say what left the machine. Every other notice is a limit of the check."""


class Gap(NamedTuple):
    """One kind of thing that was not checked, with the citations it concerns grouped by authority."""

    title: str
    explanation: str
    authorities: list[list[Entry]]


class Outline(NamedTuple):
    headline: Result
    counts: dict[Tone, int]
    """Each citation once, under its result."""
    errors: list[Fault]
    warnings: list[Fault]
    """Without `unverified`, which belongs to the gaps: dozens of those must not bury three errors."""
    doubted: list[Entry]
    """Citations on which the models disagree, or whose evidence failed."""
    limits: list[str]
    """What went unchecked in the document as a whole."""
    disclosures: list[str]
    gaps: list[Gap]
    missing: list[list[Entry]]
    """The citations of each authority whose source was looked for and not obtained."""
    partial: list[list[Entry]]
    """The citations of each authority that was found, but with a quotation, pin or cite left unconfirmed."""
    notes: list[Fault]
    weakest: list[tuple[str, Entry]]
    """Each section's heading with its weakest citation."""


def outline(report: Report) -> Outline:
    found_faults = [fault for fault in faults(report) if fault.finding.code != "unverified"]
    errors, warnings, notes = (
        [fault for fault in found_faults if fault.finding.severity == severity]
        for severity in ("error", "warning", "note")
    )
    tones = Counter(result(entry).tone for entry in report.citations)
    missing = _by_authority(entry for entry in report.citations if entry.source.status in MISSING_SOURCES)
    gaps = [gap for gap in _gaps(report, missing) if gap.authorities]
    by_id = {entry.id: entry for entry in report.citations}
    return Outline(
        headline=_headline(report, len(errors), len(warnings), len(missing), bool(gaps)),
        counts={tone: tones[tone] for tone in TONE_LABELS},
        errors=errors,
        warnings=warnings,
        doubted=[entry for entry in report.citations if model_doubt(entry)],
        limits=_limits(report),
        disclosures=[notice for notice in report.notices if notice.startswith(DISCLOSURES)],
        gaps=gaps,
        missing=missing,
        partial=_by_authority(entry for entry in report.citations if _is_held(entry) and _has_gap(entry)),
        notes=notes,
        weakest=[(each.section or "(No heading)", by_id[each.citation]) for each in report.weakest],
    )


def gap_reason(entries: list[Entry]) -> str:
    """Why an authority's citations could not be checked in full, where the check gave a reason."""
    if entries[0].source.status in MISSING_SOURCES:
        return MISSING_SOURCES["lookup_failed"] if entries[0].source.status == "lookup_failed" else ""
    messages = (finding.message for entry in entries for finding in entry.findings if finding.code == "unverified")
    return " ".join(dict.fromkeys(messages))


def _headline(report: Report, errors: int, warnings: int, missing: int, has_gaps: bool) -> Result:
    look = f", and {count(warnings, 'point')} to look at" if warnings else ""
    incomplete = "" if report.summary.complete else f"The check is incomplete: {_shortfall(report, missing)}."
    if errors:
        return Result("error", f"{count(errors, 'error')} to fix{look}. {incomplete}".strip())
    if incomplete:
        # A brief of invented cites has no provable error either, so the good news comes second.
        rest = f" No errors found in the rest{look}." if report.citations else ""
        return Result("warning" if warnings else "unverified", incomplete + rest)
    if not report.citations:
        return Result("unchecked", "No citations were found in this document.")
    if has_gaps and not warnings:
        return Result("unverified", "No errors found, but not everything could be checked.")
    return Result("warning" if warnings else "found", f"No errors found{look}.")


def _shortfall(report: Report, missing: int) -> str:
    unread = len(report.document.unread_pages)
    unjudged = sum(bool(entry.support.failure) or entry.critic.status == "unavailable" for entry in report.citations)
    parts = [
        f"{count(missing, 'authority', 'authorities')} could not be verified" if missing else "",
        f"{count(unread, 'page')} could not be read" if unread else "",
        f"the model did not finish judging {count(unjudged, 'citation')}" if unjudged else "",
    ]
    return " and ".join(filter(None, parts)) or "see what was not checked"


def _limits(report: Report) -> list[str]:
    limits = []
    if unread := report.document.unread_pages:
        pages = ", ".join(map(str, unread))
        limits.append(f"{count(len(unread), 'page')} could not be read, so nothing there was checked: PDF p. {pages}.")
    if unassessed := sum(entry.support.label == "unable" for entry in report.citations):
        limits.append(
            f"Support was not assessed for {count(unassessed, 'citation')}. A source can be real and exactly"
            " quoted and still not bear out the point; that takes a reading of the passage."
        )
    if record_cites := report.summary.record_cites:
        limits.append(f"{count(record_cites, 'reference')} to the record, an appendix or another brief went unchecked.")
    if report.document.pages_approximate:
        limits.append("Page numbers are approximate, since this file does not fix its page breaks.")
    return limits + [notice for notice in report.notices if not notice.startswith(DISCLOSURES)]


def _gaps(report: Report, missing: list[list[Entry]]) -> list[Gap]:
    held = [entry for entry in report.citations if _is_held(entry)]
    return [
        Gap(
            "Unverified authorities",
            "No source that was reached has these, so their quotations and pins are unchecked too. Many real"
            " authorities are missing from these sources, but nothing here confirms that these exist. Pull each one"
            " before filing, or supply its text and check again.",
            missing,
        ),
        Gap(
            "Quotations not checked",
            "The words could not be compared with the cited authority.",
            _by_authority(entry for entry in held if _quotation_unread(entry)),
        ),
        Gap(
            "Pins not checked",
            "The cited page or subsection could not be located in the text that is held.",
            _by_authority(entry for entry in held if _pin_unread(entry)),
        ),
        Gap(
            "Verified only in part",
            "The authority was found, but something about it could not be confirmed.",
            _by_authority(
                entry for entry in held if gap_reason([entry]) and not (_quotation_unread(entry) or _pin_unread(entry))
            ),
        ),
        Gap(
            "Not looked up",
            "Material that no source covers, and short forms whose authority is unclear.",
            _by_authority(entry for entry in report.citations if entry.source.status == "not_checked"),
        ),
    ]


def _is_held(entry: Entry) -> bool:
    """A case that is proved to be at another cite may be known without its text."""
    return entry.source.status == "found" or bool(
        entry.source.id or (entry.source.status == "contradicted" and entry.source.case_name)
    )


def _has_gap(entry: Entry) -> bool:
    unconfirmed = any(finding.code == "unverified" and finding.severity != "note" for finding in entry.findings)
    return unconfirmed or _quotation_unread(entry) or _pin_unread(entry)


def _quotation_unread(entry: Entry) -> bool:
    return entry.checked.quotation == "unchecked" and not quotation_in_doubt(entry)


def _pin_unread(entry: Entry) -> bool:
    return entry.checked.pin == "unchecked" and not pin_in_doubt(entry)


def _by_authority(entries: Iterable[Entry]) -> list[list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.authority or entry.text, []).append(entry)
    return list(groups.values())
