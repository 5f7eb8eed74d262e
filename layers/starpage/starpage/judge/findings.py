"""What follows from a model's view. Code decides that, and never touches an error that code proved."""

import datetime

from starpage.citations.attribution import NAMES_SEPARATE_OPINION
from starpage.judge.assessment import ADVERSE, SUPPORTIVE, View
from starpage.model.finding import Code, Finding
from starpage.model.judgment import Anchor
from starpage.model.report import Entry
from starpage.model.source import Source
from starpage.verify.pincite import amendment
from starpage.verify.pins import overlaps, pin_spans
from starpage.verify.separate_opinions import SEPARATE, undisclosed

VERDICTS = {
    "weak": "The source is on the topic but does not establish this point.",
    "misleading": "The source does not say what it is cited for.",
}


def on_pin(anchor: Anchor, entry: Entry, source: Source) -> bool:
    pinned = pin_spans(entry, source) or ()
    return any(overlaps(span, pinned) for span in anchor.spans)


def report_view(entry: Entry, source: Source, view: View) -> None:
    if view.reply.label in ADVERSE:
        _withdraw_warning(entry, "unsupported")
        entry.findings.append(_unsupported(VERDICTS[view.reply.label], view))
    elif view.reply.label in SUPPORTIVE and not view.flaw:
        _report_place(entry, source, view)


def report_excerpt(entry: Entry, view: View) -> None:
    """The rest of the source went unread, so there is no label. What the excerpt showed must still be seen."""
    if view.reply.label in ADVERSE:
        _withdraw_warning(entry, "unsupported")
        verdict = "The passage that was read does not bear this out, and the rest of the source was not read."
        entry.findings.append(_unsupported(verdict, view))


def report_critic(entry: Entry, source: Source, view: View, as_of: datetime.date) -> None:
    first, agreed = entry.support.label, entry.critic.status == "agrees"
    anchored = not view.flaw and not {"anchor_failed", "no_quote_claimed"} & set(entry.flags)
    if view.reply.label in ADVERSE and first not in ADVERSE:
        _withdraw_warning(entry, "unsupported")
        entry.findings.append(_unsupported(f"The critic finds the citation {view.reply.label}.", view))
    elif agreed and anchored and first == "misleading":
        _confirm(entry, source, as_of)
    elif agreed and first in SUPPORTIVE:
        # The passage search only guesses. Two anchored readings outweigh it, unless someone tried to steer them.
        if "instruction_in_text" not in (*entry.support.issues, *view.reply.issues):
            _withdraw_warning(entry, "unsupported")
            readings = (entry.support.anchors, view.anchors)
            if not entry.quotes and all(any(on_pin(a, entry, source) for a in anchors) for anchors in readings):
                _withdraw_warning(entry, "wrong_pin")
        _report_place(entry, source, view)


def _unsupported(verdict: str, view: View) -> Finding:
    evidence = next((anchor.text for anchor in view.anchors if anchor.status == "verified"), None)
    message = f"{verdict} {view.reply.explanation}"
    fix = "Read the passage, then reword the sentence or cite an authority that says it."
    return Finding(code="unsupported", severity="warning", message=message, evidence=evidence, fix=fix)


def _confirm(entry: Entry, source: Source, as_of: datetime.date) -> None:
    """Make the warning an error, unless the text that was read may not be the text that was cited."""
    for finding in entry.findings:
        if finding.code != "unsupported":
            continue
        if doubt := amendment(entry, source, as_of):
            finding.message += doubt
        elif pin_spans(entry, source) == [] or "section_range" in entry.flags:
            finding.message += " The citation reaches beyond the text that was read."
        else:
            finding.severity = "error"


def _withdraw_warning(entry: Entry, code: Code) -> None:
    entry.findings = [f for f in entry.findings if f.code != code or f.severity != "warning"]


def _report_place(entry: Entry, source: Source, view: View) -> None:
    """The source supports the claim: is it on the cited page, and is it the court that speaks?"""
    raised = {finding.code for finding in entry.findings if finding.severity != "note"}
    best = view.anchors[0]
    if (
        "wrong_pin" not in raised
        and view.reply.on_cited_pages is False
        and entry.checked.pin != "verified"
        and pin_spans(entry, source)
        and not any(on_pin(anchor, entry, source) for anchor in view.anchors)
    ):
        where = f"at {best.page}" if best.page else "elsewhere in the source"
        message = f"The supporting passage is {where}, not at {entry.pin}."
        fix = best.page and f"Cite {best.page}."
        entry.findings.append(
            Finding(code="wrong_pin", severity="warning", message=message, evidence=best.text, fix=fix)
        )
    parts = [source.part_at(anchor.spans[0].start) for anchor in view.anchors]
    separate = [part for part in parts if part and part.kind in SEPARATE]
    if "separate_opinion" not in raised and separate == parts and NAMES_SEPARATE_OPINION not in entry.flags:
        entry.findings.append(undisclosed(separate[0], "The supporting passage is", best.text, "warning"))
