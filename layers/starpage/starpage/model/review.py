"""A lawyer's verdicts on citations, their history, and the audit record."""

import datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, StringConstraints

from starpage.model.errors import StarpageError
from starpage.model.record import Record
from starpage.model.report import Report

FORMAT_VERSION = 1
MAX_NOTE = 5_000

Decision = Literal["verified", "needs_attention", "rejected"]
Route = Literal["web app", "review file", "earlier draft"]
"""How a verdict reached a check. In a review file the name and time are the reviewer's own word."""
Person = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=320)]
Note = Annotated[str, StringConstraints(max_length=MAX_NOTE)]
Token = Annotated[str, StringConstraints(pattern=r"^[\w-]{1,100}$")]


class Binding(Record):
    """Digests of what the reviewer had in view. A verdict holds for as long as they all do."""

    citation: Token
    proposition: Token
    quotation: Token
    source: Token
    later_history: Token


class Ruling(Record):
    """What a reviewer submits."""

    key: Token
    """Names one citation through all the drafts of a brief."""
    binding: Binding
    decision: Decision | None
    """None withdraws a verdict, or leaves a note without one."""
    note: Note = ""
    replaces: Token | None
    """The id of the verdict that the reviewer saw, so that an unseen one is never overwritten."""


class Verdict(Ruling):
    id: Token
    check: Token
    """The check on which it was given."""
    reviewer: Person
    at: AwareDatetime


class HistoryEntry(Record):
    number: int
    verdict: Verdict
    route: Route
    recorded_at: datetime.datetime
    hash: str
    """Of the fields above and the previous entry's hash."""


class CitationReview(Record):
    key: str
    binding: Binding
    needs_review: list[str]
    verdict: Verdict | None
    changed: list[str]
    """The parts of the binding that differ from the verdict's; any at all make it stale."""
    awaiting: bool


class ReviewState(Record):
    check: Token
    series: str
    """The first check of this brief, which all its drafts share."""
    status: Literal["awaiting_review", "nothing_open"]
    awaiting: int
    breaks: list[str]
    """Signs that the stored history was altered. While there are any, no verdict counts."""
    citations: dict[str, CitationReview]
    """By citation id."""


class ReviewFile(Record):
    """The review.json that the standalone page exports."""

    format_version: int
    check: Token
    verdicts: list[Verdict]


class Audit(Record):
    format_version: int = FORMAT_VERSION
    generated_at: datetime.datetime
    report: Report
    review: ReviewState
    history: list[HistoryEntry]
    seal: str = ""
    """The hash of everything above."""


class VerdictConflictError(StarpageError):
    """Someone else ruled on the citation after this reviewer last saw it."""

    def __init__(self, standing: Verdict | None) -> None:
        super().__init__("The verdict on this citation has changed since you saw it. Read it, then decide again.")
        self.standing = standing


class AlteredHistoryError(StarpageError):
    """A check's verdict history fails its hash chain, so nothing may be added to it or certified from it."""
