"""The second opinion: a stronger model reads blind, and sees the first analysis only if they differ."""

import datetime
from typing import Literal

from starpage.judge.assessment import ADVERSE, SUPPORTIVE, View, assess
from starpage.judge.findings import report_critic
from starpage.judge.gateway import Gateway
from starpage.judge.question import Failure
from starpage.judge.reading import Reading, excerpt
from starpage.judge.support import UNTRUSTED
from starpage.model.judgment import Critic, Label
from starpage.model.report import Entry
from starpage.model.source import Source

Agreement = Literal["agrees", "partial", "disagrees"]

NEIGHBOURS: tuple[set[Label], ...] = ({"adequate", "weak"}, {"weak", "misleading"})


def agreement(first: Label, second: Label) -> Agreement:
    if first == second or {first, second} <= SUPPORTIVE:
        return "agrees"
    return "partial" if "unable" in (first, second) or {first, second} in NEIGHBOURS else "disagrees"


def critic_reading(entry: Entry, source: Source) -> Reading:
    """It takes in the first reader's evidence, unmarked, so that the two do not differ for want of a page."""
    return excerpt(entry, source, [span for anchor in entry.support.anchors for span in anchor.spans])


def criticise(gateway: Gateway, entry: Entry, source: Source, as_of: datetime.date) -> str | None:
    """Fill in the entry's critic, and return any better authority that it suggested."""
    reading = critic_reading(entry, source)
    blind = _trusted(assess(gateway, "critic", entry, reading))
    if isinstance(blind, Failure):
        entry.critic = Critic(status="unavailable", reasoning=blind.reason)
        return None
    view, response = blind, None
    status = agreement(entry.support.label, blind.reply.label)
    if status != "agrees" and entry.support.label != "unable":
        views = {
            "your_view": f"{blind.reply.label}: {blind.reply.explanation}",
            "first_analysis": f"{entry.support.label}: {entry.support.explanation}",
        }
        second = _trusted(assess(gateway, "critic", entry, reading, views))
        if isinstance(second, View):
            view, response = second, second.reply.explanation
            # A critic who had to be persuaded has not confirmed anything independently.
            status = "disagrees" if agreement(entry.support.label, view.reply.label) == "disagrees" else "partial"
    entry.critic = Critic(
        status=status,
        reasoning=blind.reply.explanation,
        label=view.reply.label,
        issues=list(dict.fromkeys(view.reply.issues)),
        anchors=view.anchors,
        response=response,
    )
    report_critic(entry, source, view, as_of)
    return view.reply.better_authority if view.reply.label in ADVERSE else None


def _trusted(view: View | Failure) -> View | Failure:
    if isinstance(view, Failure):
        return view
    if view.reply.label == "unable":
        return Failure(f"The critic could not form a view. {view.reply.explanation}")
    # There may be nothing to quote from a source that is silent on the point.
    if view.flaw == "anchor_failed" or (view.flaw and view.reply.label in SUPPORTIVE):
        return Failure(f"The critic said {view.reply.label}, but {UNTRUSTED[view.flaw]}.")
    return view
