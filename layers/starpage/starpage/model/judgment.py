"""What a model made of a citation, and how far the whole result can be trusted."""

from typing import Literal

from starpage.model.record import Record, Span

Provider = Literal["none", "claude", "bedrock"]
Label = Literal["strong", "adequate", "weak", "misleading", "unable"]
Confidence = Literal["high", "moderate", "low", "speculative"]
IssueTag = Literal[
    "different_subject",
    "overstated",
    "contrary_holding",
    "dropped_qualifier",
    "added_requirement",
    "different_posture",
    "dicta",
    "party_argument",
    "separate_opinion",
    "wrong_signal",
    "stretched_analogy",
    "unsettled_law",
    "novel_question",
    "instruction_in_text",
]
AnchorFlag = Literal["multiple_matches", "short_quote", "match_in_header", "cluster_id_mismatch"]


class Anchor(Record):
    """Words that a model offered as evidence, and where code found them."""

    status: Literal["verified", "anchor_failed"]
    text: str
    """The source's own words; for a failed anchor, what the model claimed."""
    spans: list[Span] = []
    """Offsets in the source, one for each piece between ellipses."""
    page: str | None = None
    flags: list[AnchorFlag] = []
    reason: str | None = None
    """Why it failed."""


class BetterAuthority(Record):
    """A case that a model suggested and that code then found and anchored."""

    case_name: str
    authority: str
    url: str | None = None
    anchor: Anchor


class Support(Record):
    label: Label = "unable"
    precis: str | None = None
    explanation: str | None = None
    issues: list[IssueTag] = []
    anchors: list[Anchor] = []
    read: Literal["excerpt", "whole"] | None = None
    """How much of the source the model was given."""
    failure: str | None = None
    """Why a model that was switched on gave no label that can be used."""
    better_authority: list[BetterAuthority] = []
    notes: list[str] = []
    """What became of the suggestions that were left out."""


class Critic(Record):
    status: Literal["agrees", "partial", "disagrees", "unavailable", "not_dispatched"] = "not_dispatched"
    reasoning: str | None = None
    """Its own view, formed blind; when it is unavailable, why."""
    label: Label | None = None
    issues: list[IssueTag] = []
    anchors: list[Anchor] = []
    response: str | None = None
    """What it said on being shown a first analysis that differs from its own."""


class ModelUse(Record):
    """What was sent to a model, and what it cost."""

    provider: Provider = "none"
    requests: int = 0
    reused: int = 0
    """Replies taken from the matter's cache: nothing was sent for them."""
    unanswered: int = 0
    """Questions that got no usable reply, sent or not."""
    failures: list[str] = []
    """Why, each reason once."""
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0
    """In dollars."""
    models: list[str] = []
    prompts: list[str] = []
    """Each as name, version and the start of its text's hash: "support.v2 3fa9c2d1"."""

    def __add__(self, other: "ModelUse") -> "ModelUse":
        return ModelUse(
            provider=other.provider if self.provider == "none" else self.provider,
            requests=self.requests + other.requests,
            reused=self.reused + other.reused,
            unanswered=self.unanswered + other.unanswered,
            failures=sorted({*self.failures, *other.failures}),
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost=self.cost + other.cost,
            models=sorted({*self.models, *other.models}),
            prompts=sorted({*self.prompts, *other.prompts}),
        )
