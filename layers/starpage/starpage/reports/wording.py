"""The words in which every report states a result, so that no two reports disagree."""

import datetime
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from starpage.model.finding import Code, Finding
from starpage.model.judgment import Critic
from starpage.model.lookup import Attempt
from starpage.model.report import Entry
from starpage.model.review import CitationReview, Decision, ReviewState
from starpage.reports.faults import rank

Tone = Literal["error", "warning", "unverified", "unchecked", "found"]

FINDING_TITLES: dict[Code, str] = {
    "no_such_case": "No such case at this cite",
    "name_mismatch": "Case name differs",
    "wrong_cite": "Wrong cite",
    "no_such_section": "No such section",
    "quote_not_found": "Quotation not found",
    "misquote": "Quotation differs",
    "negative_history": "Negative history",
    "unsupported": "Support in doubt",
    "separate_opinion": "Not the court’s opinion",
    "wrong_pin": "Wrong pin cite",
    "wrong_court": "Wrong court",
    "wrong_year": "Wrong year",
    "unverified": "Unverified",
    "citation_form": "Citation form",
}
MISSING_SOURCES = {"not_found": "Not in the sources reached", "lookup_failed": "Lookup failed"}
QUOTATION_CHECKS = {"verified": "quotation verified", "unchecked": "quotation not checked"}
PIN_CHECKS = {"verified": "pin verified", "in_range": "pin exists", "unchecked": "pin not checked"}
OUTCOMES = {"found": "found", "missed": "not there", "failed": "failed", "skipped": "not asked"}
CRITIC_VIEWS = {
    "agrees": "The critic agrees",
    "partial": "The critic disagrees in part",
    "disagrees": "The critic disagrees",
    "unavailable": "The critic was unavailable",
}
DECISIONS: dict[Decision, str] = {"verified": "Verified", "needs_attention": "Needs attention", "rejected": "Rejected"}
MATCH_TIERS = {
    1: "found by the quotation",
    2: "closest to the parenthetical",
    3: "closest to the proposition in the part cited",
    4: "closest in the whole text",
}
JUDGED_ABOVE = "The analyses are given above, with the finding on this citation."


class Result(NamedTuple):
    """The one thing to say of a citation."""

    tone: Tone
    label: str


def result(entry: Entry) -> Result:
    worst = min(entry.findings, key=rank, default=None)
    if worst and worst.severity != "note" and worst.code != "unverified":
        return Result("error" if worst.severity == "error" else "warning", FINDING_TITLES[worst.code])
    if doubt := model_doubt(entry):
        return Result("warning", doubt)
    if entry.source.status in MISSING_SOURCES:
        return Result("unverified", MISSING_SOURCES[entry.source.status])
    if entry.source.status != "found":
        return Result("unchecked", "Not checked" if entry.reference else "Not checked: its authority is unclear")
    if entry.has_warning or "unchecked" in (entry.checked.quotation, entry.checked.pin):
        return Result("unverified", "Found, but not fully checked")
    return Result("found", "Found")


def model_doubt(entry: Entry) -> str | None:
    """Why the models' view of a citation needs a person, even where it gave rise to no finding."""
    if critic_dissents(entry.critic):
        return CRITIC_VIEWS[entry.critic.status]
    if any(anchor.status == "anchor_failed" for anchor in entry.support.anchors):
        return "The model’s evidence is not in the source"
    return None


def is_unsupported(entry: Entry) -> bool:
    return any(finding.code == "unsupported" for finding in entry.findings)


def beside_judgments(finding: Finding, entry: Entry) -> Finding:
    """A finding less the models' words, for where their analyses are set out next to it."""
    if finding.code != "unsupported":
        return finding
    message = finding.message
    for said in filter(None, (entry.support.explanation, entry.critic.reasoning)):
        message = message.replace(f" {said}", "")
    repeated = any(anchor.text == finding.evidence for anchor in entry.support.anchors)
    return finding.model_copy(update={"message": message, "evidence": None if repeated else finding.evidence})


def critic_dissents(critic: Critic) -> bool:
    return critic.status in ("partial", "disagrees")


def quotation_in_doubt(entry: Entry) -> bool:
    """The words were compared, and a warning gives the result. Of several quotations, another may have gone unread."""
    warned = any(finding.code in ("misquote", "quote_not_found") for finding in entry.findings)
    return warned and entry.checked.quotation == "unchecked" and len(entry.quotes) == 1


def pin_in_doubt(entry: Entry) -> bool:
    return entry.checked.pin == "unchecked" and any(finding.code == "wrong_pin" for finding in entry.findings)


def checks_made(entry: Entry) -> str:
    """As in "quotation verified; support not assessed"."""
    label = entry.support.label
    parts = [
        "quotation in doubt" if quotation_in_doubt(entry) else QUOTATION_CHECKS.get(entry.checked.quotation),
        "pin in doubt" if pin_in_doubt(entry) else PIN_CHECKS.get(entry.checked.pin),
        "support not assessed"
        if label == "unable"
        else f"support {label}{' (in doubt)' if model_doubt(entry) else ''}",
    ]
    return "; ".join(filter(None, parts))


def authority_name(entry: Entry) -> str:
    """A short form without an antecedent goes by its own words: a party's name alone is not enough to pull it."""
    if entry.form == "short" and not entry.authority:
        return entry.text
    return ", ".join(filter(None, [entry.case_name, entry.authority])) or entry.text


def brief_words(finding: Finding, entry: Entry) -> str:
    """As much of the brief as a finding is about."""
    if finding.code in ("unsupported", "negative_history") or (finding.code == "wrong_pin" and not entry.quotes):
        return f"{entry.proposition or ''} {entry.text}".strip()
    if finding.code in ("misquote", "quote_not_found", "separate_opinion", "wrong_pin", "citation_form"):
        return " ".join([*(f"“{quote.text}”" for quote in entry.quotes), entry.text])
    return entry.text


def place(entry: Entry) -> str:
    """Where a citation is printed: "p. 7 n.2", or its paragraph in a draft without pages."""
    at = entry.location
    page = f"p. {at.page}" if at.page else f"PDF p. {at.pdf_page}" if at.pdf_page else f"¶ {at.block + 1}"
    return f"{page} n.{at.footnote}" if at.footnote else page


def places(entries: Iterable[Entry]) -> str:
    return ", ".join(first_at_each_place(entries))


def first_at_each_place(entries: Iterable[Entry]) -> dict[str, Entry]:
    firsts: dict[str, Entry] = {}
    for entry in entries:
        firsts.setdefault(place(entry), entry)
    return firsts


def worst_first(entry: Entry) -> list[Finding]:
    return sorted(entry.findings, key=rank)


def attempt_line(attempt: Attempt) -> str:
    line = f"{attempt.place}, for {attempt.query}: {OUTCOMES[attempt.outcome]}"
    return f"{line} ({attempt.detail})" if attempt.detail else line


def review_line(state: ReviewState) -> str:
    """As in "Awaiting review: 3 citations. Of 40 in all, 30 verified, 1 rejected."."""
    if state.breaks:
        return f"Awaiting review: the verdict history was altered, so no verdict counts. {state.breaks[0]}"
    tally = Counter(
        "stale" if review.changed else DECISIONS[review.verdict.decision].lower()
        for review in state.citations.values()
        if review.verdict and review.verdict.decision
    )
    tally["without a verdict"] = len(state.citations) - tally.total()
    verdicts = ", ".join(f"{number} {label}" for label, number in tally.items() if number) or "none to review"
    status = f"Awaiting review: {count(state.awaiting, 'citation')}" if state.awaiting else "Nothing awaits review"
    return f"{status}. Of {len(state.citations)} in all, {verdicts}."


def why_awaiting(entry: Entry, review: CitationReview) -> str:
    if not (review.verdict and review.verdict.decision):
        return result(entry).label if result(entry).tone != "found" else ", ".join(review.needs_review)
    changed = ", ".join(review.changed).replace("_", " ")
    return f"Stale verdict ({changed} changed)" if changed else DECISIONS[review.verdict.decision]


def moment(time: datetime.datetime) -> str:
    return f"{time.astimezone(datetime.UTC):%Y-%m-%d %H:%M} UTC"


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def is_web_link(url: str | None) -> bool:
    """Addresses come from briefs and outside services, and `javascript:` is an address too."""
    return url is not None and url.lower().startswith(("http://", "https://"))
