"""Once a case is identified: whether the brief gives its name, year and court correctly."""

import re

from starpage.citations.courts import court_abbreviation, court_name, date_parenthetical
from starpage.model.citation import Reference
from starpage.model.dates import spell_date
from starpage.model.finding import Finding, Severity
from starpage.model.source import CaseRecord
from starpage.verify.names import Likeness, likeness, shares_only_a_word

SUPREME_COURT_REPORTERS = frozenset({"U.S.", "S. Ct.", "L. Ed.", "L. Ed. 2d"})
DATED_BY_TERM_UNTIL = 1900
"""Early reports print the term and not the day, so careful writers differ by a year."""
LATE_FILING_MONTHS = 2
"""Databases sometimes file a December decision under the day it was amended or a rehearing was denied."""

NAME_DOUBTS: dict[Likeness, tuple[Severity, str]] = {
    Likeness.MISSPELT: ("warning", "A party's name is spelled differently in the source."),
    Likeness.REVERSED: ("warning", "The source gives the parties in the opposite order."),
    Likeness.SUBSTITUTED: ("warning", "One party differs. It is an official, so this may be a successor in office."),
    Likeness.ONE_PARTY: ("warning", "Only one of the parties matches the source. Check that this is the case meant."),
    Likeness.DIFFERENT: ("warning", "The source has another caption. Check that the case also goes by this name."),
}


def caption(case: CaseRecord) -> str:
    """ "Mapp v. Ohio, 367 U.S. 643 (1961)" """
    cite = f", {case.cites[0]}" if case.cites else f", No. {case.docket_number}" if case.docket_number else ""
    return f"{case.name}{cite}" + date_parenthetical(case.court, case.date.year if case.date else None)


def check_particulars(reference: Reference, case: CaseRecord) -> list[Finding]:
    findings = (_name(reference, case), _year(reference, case), _court(reference, case))
    return [finding for finding in findings if finding]


def _name(reference: Reference, case: CaseRecord) -> Finding | None:
    how = likeness(reference.case_name, case) if reference.case_name else Likeness.SAME
    if how == Likeness.SAME and reference.case_name and shares_only_a_word(reference.case_name, case):
        how = Likeness.ONE_PARTY
    if how not in NAME_DOUBTS:
        return None
    severity, message = NAME_DOUBTS[how]
    # A database may keep the docket's caption where the reporter prints a successor's or a lead party's name.
    slip = how in (Likeness.MISSPELT, Likeness.REVERSED)
    fix = case.name if slip else f"The source calls it {case.name.rstrip('.')}. Use the name that the reporter prints."
    return Finding(code="name_mismatch", severity=severity, message=message, evidence=caption(case), fix=fix)


def _year(reference: Reference, case: CaseRecord) -> Finding | None:
    if reference.year is None or case.date is None or reference.year == case.date.year:
        return None
    gap = case.date.year - reference.year
    severity: Severity = "error"
    # A reargued case can be filed under its first decision, while its LEXIS number carries the right year.
    record_disagrees = any(cite.volume == str(reference.year) for cite in case.cites)
    if record_disagrees or (abs(gap) == 1 and (case.date_approximate or case.date.year <= DATED_BY_TERM_UNTIL)):
        severity = "note"
    elif gap == 1 and case.date.month <= LATE_FILING_MONTHS and not case.date_printed:
        severity = "warning"
    day = f"about {case.date.year}" if case.date_approximate else spell_date(case.date)
    return Finding(
        code="wrong_year",
        severity=severity,
        message=f"The brief dates this case {reference.year}; the source says {case.date.year}.",
        evidence=f"{caption(case)}, decided {day}",
        fix=str(case.date.year),
    )


def _court(reference: Reference, case: CaseRecord) -> Finding | None:
    ours, theirs = reference.court, case.court
    if not ours or not theirs or ours == theirs:
        return None
    if ours == "scotus" and any(cite.reporter in SUPREME_COURT_REPORTERS for cite in reference.cites):
        return None  # The reporter implied it, and the first volumes also report other courts.
    circuit = re.compile(r"ca(\d+|dc|fc)|scotus")
    federal = circuit.fullmatch(ours) or circuit.fullmatch(theirs)
    shorter, longer = sorted((ours, theirs), key=len)
    if not federal and len(shorter) > 5 and longer.startswith(shorter):
        return None  # A court and one of its districts: "calctapp", "calctapp2d".
    # Databases divide one state's courts in different ways, so a difference within a state is no proof.
    one_state = not federal and ours[:2] == theirs[:2] and not (ours.endswith("d") and theirs.endswith("d"))
    return Finding(
        code="wrong_court",
        severity="warning" if one_state else "error",
        message=f"The brief gives the court as {court_name(ours)}; the source says {court_name(theirs)}.",
        evidence=caption(case),
        fix="Give the year alone." if theirs == "scotus" else court_abbreviation(theirs),
    )
