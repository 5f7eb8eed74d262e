"""Whether a case citation names the case that is really there.

An error needs positive evidence: another case on the cited page, or a cite that cannot exist.
That a library lacks a case proves nothing, and neither does a case of the same name elsewhere.
"""

import datetime
import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from starpage.citations.parties import sides
from starpage.model.citation import Cite, Reference
from starpage.model.finding import Finding
from starpage.model.source import CaseRecord
from starpage.verify.names import Likeness, is_named, likeness
from starpage.verify.particulars import SUPREME_COURT_REPORTERS, caption, check_particulars
from starpage.verify.series import impossibility

ORDER_LENGTH = 1500
"""A decision with fewer characters than this can share its page with others that we do not hold."""
FIRST_ORDERS_PAGE = 801
"""Where the orders lists can begin in a volume of U.S. Reports."""
FROM_PROSE = "The name was taken from the words before the citation. Check that it belongs to it."


@dataclass
class Candidates:
    """What one place holds near a reference."""

    at: dict[Cite, list[CaseRecord]] = field(default_factory=dict)
    """The cases that start at each cite."""
    before: dict[Cite, CaseRecord] = field(default_factory=dict)
    """The nearest earlier case in each cite's volume."""
    named: list[CaseRecord] = field(default_factory=list)
    """The results of a search by name."""


class Identity(NamedTuple):
    status: Literal["found", "contradicted", "not_found"]
    case: CaseRecord | None
    """The case that the brief means, even where its cite is wrong."""
    findings: list[Finding]


def identify(reference: Reference, candidates: Candidates) -> Identity:
    identity = _identify(reference, candidates)
    if not (reference.name_from_prose and any(finding.severity == "error" for finding in identity.findings)):
        return identity
    # The prose may have been speaking of another case, so only what the bare cite proves is an error.
    bare = _identify(reference.model_copy(update={"case_name": None}), candidates)
    proved = {finding.code for finding in bare.findings}
    doubts = [
        finding.model_copy(update={"severity": "warning", "message": f"{finding.message} {FROM_PROSE}"})
        for finding in identity.findings
        if finding.severity == "error" and finding.code not in proved
    ]
    return bare._replace(findings=bare.findings + doubts)


def _identify(reference: Reference, candidates: Candidates) -> Identity:
    starting = [case for cite in reference.cites for case in candidates.at.get(cite, [])]
    if case := _best(reference, starting, Likeness.SUBSTITUTED):
        return _confirm(reference, case, candidates)
    if case := _miscited(reference, candidates):
        return _confirm(reference, case, candidates)
    if case := _best(reference, starting, Likeness.ONE_PARTY) or _under_another_caption(reference, starting):
        return _confirm(reference, case, candidates)
    for cite in reference.cites:
        if finding := _contradiction(reference, cite, candidates):
            return Identity("contradicted" if finding.severity == "error" else "not_found", None, [finding])
    return _by_name(reference, candidates.named)


def _best(reference: Reference, cases: list[CaseRecord], least: Likeness) -> CaseRecord | None:
    """The case most like the reference; of duplicate records, the one with the fullest text."""
    name = reference.case_name
    if name is None:
        # With no name to tell them apart, one order cannot stand for the others on its page.
        cases = [case for case in cases if not _shares_page(case)]
    ranked = [
        ((rank, _same_form(name, case), _year(case) == reference.year, bool(case.last_pages), case.length or 0), case)
        for case in cases
        if (rank := likeness(name, case) if name else Likeness.SAME) >= least
    ]
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _same_form(name: str | None, case: CaseRecord) -> bool:
    """ "Ex parte Quill" answers to "Harlow v. Quill" too, but better to a case of its own form."""
    return name is not None and len(sides(name)) == len(sides(case.name))


def _confirm(reference: Reference, case: CaseRecord, candidates: Candidates) -> Identity:
    """Check each of the brief's cites, and then the particulars, against the case that it means."""
    findings = []
    for cite in reference.cites:
        if cite in case.cites or _best(reference, candidates.at.get(cite, []), Likeness.MISSPELT):
            continue
        listed = _listed_for(cite, case)
        proof = _contradiction(reference, cite, candidates)
        if listed or (proof and proof.severity == "error"):
            right = listed or next(iter(case.cites), None)
            findings.append(
                Finding(
                    code="wrong_cite",
                    severity="error",
                    message=f"{case.name} is {f'reported at {right}, ' if right else ''}not at {cite}.",
                    evidence=proof.evidence if proof and proof.evidence else caption(case),
                    fix=str(right) if right else None,
                )
            )
        else:
            findings.append(Finding(code="unverified", severity="note", message=f"No source reached lists {cite}."))
    wrong = any(finding.code == "wrong_cite" for finding in findings)
    return Identity("contradicted" if wrong else "found", case, findings + check_particulars(reference, case))


def _listed_for(cite: Cite, case: CaseRecord) -> Cite | None:
    """The case's own cite in that reporter, or in another series of it. A database can number a case twice."""
    if cite.reporter == "WL" or "LEXIS" in cite.reporter or not cite.page.isdecimal():
        return None
    return next((own for own in case.cites if own.reporter == cite.reporter or own[::2] == cite[::2]), None)


def _miscited(reference: Reference, candidates: Candidates) -> CaseRecord | None:
    """The named case, when it is certain that the brief means it and has its cite wrong."""
    for cite in reference.cites if reference.case_name else []:
        around = candidates.before.get(cite)
        if around and _page(cite) <= _last_page(around, cite) and _best(reference, [around], Likeness.MISSPELT):
            return around
        namesakes = [case for case in candidates.named if _listed_for(cite, case) and _year(case) == reference.year]
        proof = _contradiction(reference, cite, candidates)
        if not (proof and proof.severity == "error"):
            # Nothing shows the cite to be wrong but a slip in the volume or series of an otherwise equal cite.
            namesakes = [case for case in namesakes if _differs_by_a_slip(cite, case)]
        if case := _best(reference, namesakes, Likeness.SAME):
            return case
    return None


def _differs_by_a_slip(cite: Cite, case: CaseRecord) -> bool:
    listed = _listed_for(cite, case)
    return listed is not None and listed.page == cite.page and _page(cite) > 1


def _under_another_caption(reference: Reference, starting: list[CaseRecord]) -> CaseRecord | None:
    """Popular names ("Civil Rights Cases") and lower courts' "In re" captions need share no word with the parties."""
    name = reference.case_name
    if name is None:
        return None
    lower_court = not any(cite.reporter in SUPREME_COURT_REPORTERS for cite in reference.cites)
    for case in starting:
        popular = any(re.search(r"\bCases?$", title) and len(sides(title)) == 1 for title in (name, case.name))
        in_re = lower_court and len(sides(name)) == 1 < len(sides(case.name))
        if (popular or in_re) and reference.year in (None, _year(case)):
            return case
    return None


def _contradiction(reference: Reference, cite: Cite, candidates: Candidates) -> Finding | None:
    """Proof that the named case does not start at `cite`, given that no case held there has its name."""
    name = reference.case_name
    others = [case for case in candidates.at.get(cite, []) if not _shares_page(case)]
    if name and others:
        return Finding(
            code="name_mismatch",
            severity="error",
            message=f"The case at {cite} is {others[0].name}, not {name.rstrip('.')}.",
            evidence=caption(others[0]),
        )
    around = candidates.before.get(cite)
    # The next case may begin on the page where one ends, so its last page is no proof.
    if around and not candidates.at.get(cite) and 0 < _page(cite) < _last_page(around, cite):
        return Finding(
            code="no_such_case",
            # Bare numbers may be a pin cite that lost its "at".
            severity="error" if name or reference.year else "warning",
            message=f"No case starts at {cite}: that page is inside {around.name.rstrip('.')}.",
            evidence=f"{caption(around)}, which runs to page {_last_page(around, cite)}",
        )
    reason = None if candidates.at.get(cite) else impossibility(cite, reference.year, datetime.date.today())
    if reason:
        message = f"{cite} cannot be right. {reason}"
        return Finding(code="no_such_case", severity="error", message=message, evidence=reason)
    return None


def _by_name(reference: Reference, named: list[CaseRecord]) -> Identity:
    """A case held without this cite: a slip opinion, a database cite, or a missing parallel."""
    name = reference.case_name
    if name is None:
        return Identity("not_found", None, [])
    namesakes = [case for case in named if is_named(name, case) and _same_decision(reference, case)]
    # One with another cite in the same reporter may be an order or a rehearing in the same suit.
    unlisted = [case for case in namesakes if not any(_listed_for(cite, case) for cite in reference.cites)]
    if len({case.date for case in unlisted}) == 1 and (case := _best(reference, unlisted, Likeness.SAME)):
        exact = reference.date is not None and _same_docket(reference, case)
        findings = [
            Finding(
                code="unverified",
                severity="note" if exact else "warning",
                message=f"The case was found by its name, court and date. No source reached lists it as {cite}.",
                evidence=caption(case),
            )
            for cite in reference.cites[:1]
        ]
        return Identity("found", case, findings)
    elsewhere = [
        Finding(
            code="wrong_cite",
            severity="warning",
            message="A case of this name, court and year has another cite. Check which decision is meant.",
            evidence=caption(case),
        )
        for case in namesakes[:1]
    ]
    return Identity("not_found", None, elsewhere)


def _same_decision(reference: Reference, case: CaseRecord) -> bool:
    if reference.court and case.court and reference.court != case.court:
        return False
    if reference.docket_number and case.docket_number and not _same_docket(reference, case):
        return False
    if reference.date:
        return reference.date == case.date
    # A trial court rules many times a year in one suit, so there the year does not pick out a decision.
    appellate = re.fullmatch(r"scotus|ca(\d+|dc|fc)", case.court or "") is not None
    return appellate and reference.court == case.court and reference.year is not None and reference.year == _year(case)


def _same_docket(reference: Reference, case: CaseRecord) -> bool:
    """ "No. 15 C 340" and "1:15-cv-00340-AB" share their year and serial number."""
    ours, theirs = (
        {number.lstrip("0") for number in re.findall(r"\d{2,}", docket or "")}
        for docket in (reference.docket_number, case.docket_number)
    )
    return bool(ours and theirs) and (ours <= theirs or theirs <= ours)


def _shares_page(case: CaseRecord) -> bool:
    if any(_last_page(case, cite) > _page(cite) + 1 for cite in case.cites):
        return False
    if case.length is not None:
        return case.length < ORDER_LENGTH
    return any(cite.reporter == "U.S." and _page(cite) >= FIRST_ORDERS_PAGE for cite in case.cites)


def _page(cite: Cite) -> int:
    return int(cite.page) if cite.page.isdecimal() else 0


def _last_page(case: CaseRecord, cite: Cite) -> int:
    return case.last_pages.get(cite.reporter, -1)


def _year(case: CaseRecord) -> int | None:
    return case.date.year if case.date else None
