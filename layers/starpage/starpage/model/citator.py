"""What later courts did with a case. It is shared by the firm, so it holds courts' words only."""

import datetime
from typing import Literal, NamedTuple, get_args

from starpage.model.citation import Cite
from starpage.model.record import Record, Span
from starpage.model.source import CaseRecord

SCHEMA_VERSION = 1

Treatment = Literal[
    "overruled",
    "reversed",
    "vacated",
    "questioned",
    "criticized",
    "distinguished",
    "unclassified",
    "followed",
    "explained",
    "mentioned",
]
"""Gravest first. `overruled` takes in abrogated and disapproved."""

TREATMENTS: tuple[Treatment, ...] = get_args(Treatment)
FATAL: frozenset[Treatment] = frozenset({"overruled", "reversed", "vacated"})
NEGATIVE: frozenset[Treatment] = FATAL | {"questioned", "criticized", "distinguished"}
POSITIVE: frozenset[Treatment] = frozenset({"followed", "explained"})

ReviewStatus = Literal["pending", "approved", "rejected"]


class Decision(Record):
    """A later decision, as far as it is known: one that is only reported may have no record."""

    id: str | None = None
    authority: str | None = None
    cluster_id: int | None = None
    case_name: str | None = None
    year: int | None = None
    date: datetime.date | None = None
    court: str | None = None
    url: str | None = None

    @classmethod
    def of(cls, case: CaseRecord) -> "Decision":
        return cls(
            id=case.id,
            authority=leading_cite(case),
            cluster_id=case.cluster_id,
            case_name=case.name,
            year=case.date.year if case.date else None,
            date=case.date,
            court=case.court,
            url=case.url,
        )

    @property
    def key(self) -> str:
        return self.authority or self.id or self.caption

    @property
    def caption(self) -> str:
        named = ", ".join(filter(None, (self.case_name, self.authority))) or "a later decision"
        return f"{named} ({self.year})" if self.year else named


class HistoryNote(Record):
    """A court's statement that a case is overruled, reversed or vacated, as the library indexes it."""

    treatment: Treatment
    speaker: Decision
    by: Decision | None = None
    """The decision that did it, when the speaker only reports it. It is empty if the speaker names none."""
    by_cites: list[Cite] = []
    cited: Decision = Decision()
    """The name, year and court that the speaker gives the case, since a cite may be shared or misprinted."""
    separate: bool = False
    """The speaker is a dissent or a concurrence."""
    in_part: bool = False
    passage: str
    quotations: list[str] = []
    """What the speaker quotes beside the statement, which may show the holding meant."""


class History(Record):
    """An overruling, reversal or vacatur by a court with the power, credited to the decision that did it."""

    treatment: Treatment
    by: Decision
    reported_by: Decision | None = None
    separate: bool = False
    """The report is a dissent's or a concurrence's."""
    in_part: bool = False
    passage: str
    quotations: list[str] = []

    @property
    def recognized(self) -> bool:
        """A court says that the case has fallen, and no decision known says to whom."""
        return self.by == self.reported_by

    @property
    def reporter(self) -> str | None:
        """Whose words the passage gives, when they are not those of the decision credited."""
        if not self.reported_by or self.recognized:
            return None
        return "a separate opinion in " * self.separate + self.reported_by.caption


class CitingPassage(Record):
    treatment: Treatment
    text: str
    by_the_court: bool = True
    """False in a dissent or concurrence, which neither follows nor overrules anything."""
    in_part: bool = False
    quoted: Span | None = None
    """The words of the cited opinion that it quotes."""
    pinned: list[Span] = []
    """The text of the cited opinion that is on the pages it cites."""
    holding: str | None = None
    match_score: float | None = None
    matched_by: Literal["quotation", "pin", "similarity"] | None = None


class Reading(Record):
    """One citing decision, read for one cited case."""

    decision: Decision
    passages: list[CitingPassage]
    """Gravest first."""
    reported_by: str | None = None
    recognized: bool = False
    by_model: bool = False
    basis: str = ""
    """A digest of the texts read, so that only what changes is read again."""
    linked_to: str = ""
    """A digest of the holdings among which its passages were matched."""


class Statement(NamedTuple):
    """A sentence of the court's own opinion. Its id follows its words, so a ruling on it outlives a rebuild."""

    id: str
    span: Span
    text: str


class Statements(Record):
    basis: str
    """A digest of the text and of the places in it that were pointed to."""
    found: list[Statement]


class Search(Record):
    """The last search of CourtListener for a case's later history."""

    at: datetime.datetime
    from_the_start: bool
    """False while only decisions since some date have been searched."""


class Ruling(Record):
    """A person's approval or rejection of a holding."""

    status: ReviewStatus
    reviewer: str
    at: datetime.datetime
    despite: list[str] = []
    """The overrulings known at the time. Any other sends an approved holding back."""


class Citing(Decision):
    treatment: Treatment
    passage: str
    in_part: bool = False
    reported_by: str | None = None
    """The later case whose words `passage` gives, when they are not this decision's own."""
    recognized: bool = False
    """It says that the case has been overruled, and no decision known says by which."""
    classified_by: Literal["rules", "model"] = "rules"


class HoldingLink(Record):
    authority: str | None
    case_name: str | None
    year: int | None
    treatment: Treatment
    in_part: bool = False
    recognized: bool = False
    match_score: float | None
    matched_by: str | None
    """None for an overruling that counts against the whole case."""
    passage: str


class Holding(Record):
    id: str
    statement: str
    passage: str
    page: str | None = None
    span: Span
    positive_sources: int
    has_negative: bool
    corroborated: bool
    review_status: ReviewStatus
    reviewed_by: str | None = None
    sent_back: bool = False
    """It had been approved before the case was overruled."""
    suggestion: str | None = None
    """A citing court's shorter wording."""
    links: list[HoldingLink]


class Coverage(Record):
    citing_known: int = 0
    citing_read: int = 0
    searched_at: datetime.datetime | None = None
    """When CourtListener was last asked. Without it, only the library's cases are known."""


class CitatorReport(Record):
    schema_version: int = SCHEMA_VERSION
    id: str | None = None
    """The case in the library; None if it was not found."""
    authority: str
    case_name: str | None = None
    year: int | None = None
    coverage: Coverage = Coverage()
    citing: list[Citing] = []
    holdings: list[Holding] = []
    notices: list[str] = []


def done_by(treatment: Treatment, in_part: bool, recognized: bool) -> str:
    """The words that go before the later decision's name."""
    return treatment + " in part" * in_part + (", as recognized in" if recognized else " by")


def leading_cite(case: CaseRecord) -> str | None:
    """The cite that a lawyer would give: U.S. Reports before its parallels."""
    cite = min(case.cites, key=lambda cite: cite.reporter != "U.S.", default=None)
    return str(cite) if cite else None
