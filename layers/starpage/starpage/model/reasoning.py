"""An argument analysis: the JSON from which its reports render."""

import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints

from starpage.model.judgment import Confidence, ModelUse
from starpage.model.passage import Passage
from starpage.model.record import Record
from starpage.model.report import DocumentSummary, Entry
from starpage.model.review import Note, Person, Token

SCHEMA_VERSION = 1

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=10_000)]
Jurisdiction = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
IssueKind = Literal["merits", "procedure", "remedy", "conflict_of_laws"]
HopKind = Literal["definition", "scope", "duty", "exception", "consequence"]
FactStatus = Literal["stated", "assumed", "missing"]
Weight = Literal["binding", "persuasive", "unknown"]
Footing = Literal["verified", "unverified", "contradicted"]
Standing = Literal["stands", "preliminary", "withdrawn"]
Stage = Literal["framed", "chained", "verified", "left_out"]


class LegalQuestion(Record):
    """What is analysed when there is no brief."""

    model_config = ConfigDict(extra="forbid")

    question: Words
    jurisdiction: Jurisdiction
    facts: Annotated[list[Words], Field(max_length=200)] = []
    authorities: Annotated[list[Words], Field(min_length=1, max_length=200)]
    """Each a full citation, alone or after the sentence that it is offered for."""


class Forum(Record):
    name: str | None = None
    court: str | None = None
    """A CourtListener id, when the name is that of a known court."""
    given: bool = False
    """The user named it. Otherwise the model read it from the draft."""


class Force(Record):
    """Whether an authority binds the forum."""

    weight: Weight
    reason: str
    decided_by: Literal["code", "model"] = "code"


class Fact(Record):
    statement: str
    status: FactStatus
    """`stated` only where code found the words in the draft. Nothing is compared with the record."""
    words: str | None = None
    page: str | None = None


class Limit(Record):
    """One reason why a hop's confidence can be no higher."""

    confidence: Confidence
    reason: str
    set_by: Literal["checker", "rules", "analysis", "verification"]
    fault: bool = False
    """The verification pass found something wrong with the step itself."""


class Hop(Record):
    kind: HopKind
    statement: str
    jurisdiction: str
    citation: str | None
    """The id of a checked citation; None when the step has no authority."""
    footing: Footing
    force: Force | None = None
    quotation: str | None = None
    """The source's words for this step, as code found them."""
    passage: Passage | None = None
    facts: list[Fact] = []
    limits: list[Limit]
    confidence: Confidence
    """The lowest of its limits."""


class Precedent(Record):
    citation: str
    force: Force
    likenesses: list[str]
    differences: list[str]


class Conclusion(Record):
    statement: str
    rule: str
    application: str
    hops: list[Hop]
    weakest_hop: int
    """Counted from 1."""
    confidence: Confidence
    standing: Standing
    verified: bool = False
    """The verification pass ruled on every hop."""
    downgraded_from: Confidence | None = None
    precedent: Precedent | None
    flip: str
    """The smallest change of fact that would change the result."""
    opposing_argument: str


class Issue(Record):
    question: str
    contention: str | None
    """The answer that the brief asks for; None for a question."""
    kind: IssueKind
    jurisdiction: str
    """Whose law supplies the rule."""
    citations: list[str]
    """Ids of the citations that bear on it."""
    conclusion: Conclusion | None = None
    failure: str | None = None
    """Why it has no conclusion, or no verification."""


class LogLine(Record):
    stage: Stage
    text: str


class Release(Record):
    """A person's decision that a held result may be used. It changes no confidence."""

    by: Person
    note: Note = ""
    at: datetime.datetime


class Tally(Record):
    issues: int
    conclusions: int
    preliminary: int
    withdrawn: int
    low: int
    speculative: int
    verified: int
    downgraded: int
    high_risk: bool
    complete: bool
    """Every issue that was framed has a conclusion that went through verification."""


class Analysis(Record):
    schema_version: int = SCHEMA_VERSION
    id: Token
    check: str
    generated_at: datetime.datetime
    tool_version: str
    document: DocumentSummary
    status: Literal["ready", "held", "released"]
    release: Release | None = None
    summary: Tally
    forum: Forum
    issues: list[Issue]
    for_a_specialist: list[str]
    not_analysed: list[str]
    """Arguments that no issue covers, and threshold points that the draft omits."""
    citations: list[Entry]
    """Those that the issues name, as the check left them."""
    model_use: ModelUse
    log: list[LogLine]

    @property
    def exit_status(self) -> int:
        summary = self.summary
        if self.status == "held":
            return 4
        if summary.withdrawn or summary.high_risk:
            return 1
        return 0 if summary.complete and not (summary.preliminary or summary.low) else 3
