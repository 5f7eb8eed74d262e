"""Confidence as the weakest link, and the reasons why a citation needs a person."""

from collections.abc import Iterator
from typing import get_args

from starpage.model.citation import PRIMARY_LAW
from starpage.model.finding import Code
from starpage.model.judgment import Confidence, IssueTag
from starpage.model.report import Entry

HISTORY_SEARCHED = "later_history_searched"
"""The flag without which a case stops at moderate."""

Link = tuple[Confidence, str]
LEVELS: tuple[Confidence, ...] = get_args(Confidence)

FINDINGS: dict[Code, str] = {
    "no_such_case": "No such case is at this citation.",
    "name_mismatch": "Another case is at this citation.",
    "wrong_cite": "The case is reported at another citation.",
    "no_such_section": "The section does not exist.",
    "quote_not_found": "The quotation was not found in the source.",
    "misquote": "The quotation differs from the source.",
    "negative_history": "The authority has negative history.",
    "unsupported": "The source may not bear out the proposition.",
    "separate_opinion": "The cited words may not be the court's.",
    "wrong_pin": "The pin cite does not match the source.",
    "wrong_court": "The source names another court.",
    "wrong_year": "The source gives another year.",
    "unverified": "The citation could not be verified.",
    "citation_form": "The citation's form needs a look.",
}
NOT_FOUND = {
    "contradicted": "The sources contradict the citation.",
    "not_found": "The authority is in no source that was reached.",
    "lookup_failed": "The lookup failed.",
    "not_checked": "The authority was not looked up.",
}
ISSUES: dict[IssueTag, Link] = {
    "novel_question": ("speculative", "The question is a novel one."),
    "unsettled_law": ("low", "The source treats the law as unsettled."),
    "stretched_analogy": ("low", "The analogy is stretched."),
    "party_argument": ("low", "The passage recites a party's argument."),
    "instruction_in_text": ("low", "The brief or the source holds words addressed to a model."),
    "dicta": ("moderate", "The passage is dicta."),
    "different_posture": ("moderate", "The case was decided in a different procedural posture."),
}
CRITIC: dict[str, Link] = {
    "disagrees": ("low", "The critic disagrees."),
    "partial": ("moderate", "The critic agrees only in part."),
    "unavailable": ("moderate", "The critic was unavailable."),
}
FLAGS: dict[str, Link] = {
    "anchor_failed": ("low", "The model's evidence is not in the source, so its label is not trusted."),
    "no_quote_claimed": ("low", "The model quoted nothing from the source for its label."),
    "unresolved_short_form": ("low", "The short form could not be tied to an authority."),
}


def rate(entry: Entry) -> None:
    """Set confidence to the minimum over identity, passage, support and validity, and list what is open."""
    doubts = list(_doubts(entry))
    links: list[Link] = [*doubts, *_gaps(entry)] or [("high", "Authority, passage, support and history were checked.")]
    entry.confidence = max((level for level, _ in links), key=LEVELS.index)
    entry.confidence_reason = " ".join(dict.fromkeys(reason for level, reason in links if level == entry.confidence))
    entry.needs_review = list(dict.fromkeys(reason for _, reason in doubts))


def _doubts(entry: Entry) -> Iterator[Link]:
    """What a person must rule on."""
    if entry.source.status != "found" and entry.kind in PRIMARY_LAW:
        yield "low", NOT_FOUND[entry.source.status]
    for finding in entry.findings:
        repeats_status = finding.code == "unverified" and entry.source.status != "found" and entry.kind in PRIMARY_LAW
        if finding.severity != "note" and not repeats_status:
            yield "low", FINDINGS[finding.code]
    yield from (FLAGS[flag] for flag in entry.flags if flag in FLAGS)
    if entry.support.failure:
        yield "moderate", entry.support.failure
    yield from (link for link in _issues(entry) if link[0] != "moderate")
    if entry.critic.status in CRITIC:
        yield CRITIC[entry.critic.status]


def _gaps(entry: Entry) -> Iterator[Link]:
    """What limits confidence without calling for a ruling."""
    if entry.source.status != "found" and entry.kind not in PRIMARY_LAW:
        yield "low", NOT_FOUND[entry.source.status]
    if entry.checked.quotation == "unchecked":
        yield "moderate", "The quotation could not be checked."
    if entry.checked.pin == "unchecked":
        yield "moderate", "The pin cite could not be checked."
    if entry.passage and entry.passage.match_tier == 4:
        yield "moderate", "The passage was found only by searching the whole source."
    if "ambiguous_proposition" in entry.flags:
        yield "moderate", "It is unclear what the citation is offered for."
    if entry.support.label == "unable" and not entry.support.failure:
        verified = entry.checked.quotation == "verified"
        yield "moderate", "Quotation verified; support not assessed." if verified else "Support not assessed."
    yield from _issues(entry)
    if entry.kind == "case" and HISTORY_SEARCHED not in entry.flags:
        yield "moderate", "Later history not searched."


def _issues(entry: Entry) -> list[Link]:
    return [ISSUES[tag] for tag in (*entry.support.issues, *entry.critic.issues) if tag in ISSUES]
