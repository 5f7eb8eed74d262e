"""One reader's view of one citation, with its evidence looked for in the source."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from starpage.citations.attribution import NAMES_SEPARATE_OPINION
from starpage.judge.anchors import locate
from starpage.judge.gateway import Gateway
from starpage.judge.question import PROMPTS, Failure, Prompt, Question
from starpage.judge.reading import Reading
from starpage.judge.settings import Tier
from starpage.model.judgment import Anchor, IssueTag, Label
from starpage.model.record import Record
from starpage.model.report import Entry

Role = Literal["support", "critic"]

SUPPORTIVE: frozenset[Label | None] = frozenset({"strong", "adequate"})
ADVERSE: frozenset[Label | None] = frozenset({"weak", "misleading"})
MOST_ANCHORS = 3
ANCHOR_RETRIES = 2
TIERS: dict[Role, Tier] = {"support": "sonnet", "critic": "opus"}
BRIEFINGS: dict[Role, str] = {"support": "support.v2.md", "critic": "critic.v2.md"}
TYPICAL_REPLY_TOKENS = 400


class Assessment(Record):
    # The label comes after the evidence and the reasons, so that it is written in their light.
    anchors: list[str]
    explanation: str
    issues: list[IssueTag]
    on_cited_pages: bool | None
    label: Label
    better_authority: str | None


class ProvisionAssessment(Assessment):
    label: Literal["strong", "misleading", "unable"]


def _prompt(role: Role, labels: str, reply: type[Assessment]) -> Prompt[Assessment]:
    files = tuple(PROMPTS / name for name in (BRIEFINGS[role], "standard.v3.md", labels))
    return Prompt(files, TIERS[role], reply, TYPICAL_REPLY_TOKENS)


OPINION_PROMPTS = {role: _prompt(role, "opinion.v3.md", Assessment) for role in TIERS}
PROVISION_PROMPTS = {role: _prompt(role, "provision.v1.md", ProvisionAssessment) for role in TIERS}


@dataclass(frozen=True)
class View:
    reply: Assessment
    anchors: list[Anchor]

    @property
    def flaw(self) -> Literal["anchor_failed", "no_quote_claimed"] | None:
        if any(anchor.status == "anchor_failed" for anchor in self.anchors):
            return "anchor_failed"
        return None if self.anchors or self.reply.label == "unable" else "no_quote_claimed"


def question(role: Role, entry: Entry, reading: Reading, more: Mapping[str, str] | None = None) -> Question[Assessment]:
    """It holds nothing of the brief but this citation and its claim, so that edits elsewhere leave it cached."""
    enacted = entry.kind in ("statute", "regulation", "rule", "constitution")
    text = reading.text()
    fields = {
        "excerpt": None if reading.whole else text,
        "extent": "all of the source" if reading.whole else "an excerpt",
        "proposition": entry.proposition,
        "signal": entry.signal,
        "citation": entry.text,
        "parenthetical": "\n".join(entry.parentheticals),
        "disclosed": "the brief names a separate opinion" if NAMES_SEPARATE_OPINION in entry.flags else None,
        "cited_within": entry.relation and f'another citation\'s "{entry.relation}" parenthetical',
        "cited_pages" if entry.kind == "case" else "cited_subsection": entry.pin,
        **(more or {}),
    }
    return Question((PROVISION_PROMPTS if enacted else OPINION_PROMPTS)[role], fields, text if reading.whole else None)


def assess(
    gateway: Gateway, role: Role, entry: Entry, reading: Reading, more: Mapping[str, str] | None = None
) -> View | Failure:
    """Ask, and send back each anchor that is not in the source with the reason and the nearest text."""
    reply = gateway.ask(question(role, entry, reading, more))
    if isinstance(reply, Failure):
        return reply
    view = _view(reply, entry, reading)
    for retry in range(1, ANCHOR_RETRIES + 1):
        if view.flaw != "anchor_failed":
            break
        problems = [f'"{anchor.text}": {anchor.reason}' for anchor in view.anchors if anchor.reason]
        feedback = {
            "your_last_reply": view.reply.model_dump_json(),
            "anchor_problems": "\n".join([*problems, f"This is retry {retry} of {ANCHOR_RETRIES}."]),
        }
        reply = gateway.ask(question(role, entry, reading, {**(more or {}), **feedback}))
        if isinstance(reply, Failure):
            break
        view = _view(reply, entry, reading)
    return view


def _view(reply: Assessment, entry: Entry, reading: Reading) -> View:
    claimed = [text for text in dict.fromkeys(reply.anchors) if text.strip()][:MOST_ANCHORS]
    return View(reply, [locate(text, entry, reading.source) for text in claimed])
