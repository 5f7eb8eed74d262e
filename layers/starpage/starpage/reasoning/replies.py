"""The three questions put to the model, and the shapes of its replies. Nothing here is trusted."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from starpage.judge.question import Prompt
from starpage.model.judgment import Confidence
from starpage.model.reasoning import FactStatus, HopKind, IssueKind, Weight
from starpage.model.record import Record

PROMPTS = Path(__file__).parent / "prompts"
GROUND_RULES = PROMPTS / "ground-rules.v1.md"
SCALE = PROMPTS / "scale.v1.md"

FaultKind = Literal["rule", "fact", "inference", "assumption"]


class FramedIssue(Record):
    question: str
    contention: str | None
    kind: IssueKind
    jurisdiction: str
    citations: list[str]


class Framing(Record):
    forum: str | None
    issues: list[FramedIssue]
    for_a_specialist: list[str]
    not_analysed: list[str]


class ClaimedFact(Record):
    statement: str
    status: FactStatus
    verbatim: str | None


class Step(Record):
    kind: HopKind
    statement: str
    jurisdiction: str
    citation: str | None
    verbatim: str | None
    weight: Weight
    facts: list[ClaimedFact]
    reason: str
    confidence: Confidence


class Comparison(Record):
    citation: str
    weight: Weight
    likenesses: list[str]
    differences: list[str]


class Chain(Record):
    rule: str
    hops: Annotated[list[Step], Field(min_length=1)]
    application: str
    conclusion: str
    precedent: Comparison | None
    flip: str
    opposing_argument: str


class Fault(Record):
    kind: FaultKind
    explanation: str


class HopReview(Record):
    hop: int
    faults: list[Fault]
    reason: str
    confidence: Confidence


class Verification(Record):
    reviews: list[HopReview]


FRAME = Prompt((PROMPTS / "frame.v1.md", GROUND_RULES), "opus", Framing, 2500, max_tokens=8000, effort="medium")
CHAIN = Prompt((PROMPTS / "chain.v1.md", SCALE, GROUND_RULES), "opus", Chain, 4500, max_tokens=12000, effort="medium")
VERIFY = Prompt(
    (PROMPTS / "verify.v1.md", SCALE, GROUND_RULES), "opus", Verification, 2500, max_tokens=8000, effort="medium"
)
