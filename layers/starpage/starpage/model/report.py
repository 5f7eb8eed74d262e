"""The check JSON: the source of truth from which every report renders."""

import datetime

from pydantic import Field, NonNegativeFloat

from starpage.model.citation import Citation
from starpage.model.document import Format
from starpage.model.judgment import Confidence, Critic, ModelUse, Provider, Support
from starpage.model.lookup import SourceSummary
from starpage.model.passage import Checked, Passage
from starpage.model.record import Record

SCHEMA_VERSION = 1


class CheckOptions(Record):
    offline: bool = False
    model: Provider = "none"
    as_of: datetime.date | None = None
    """The date at which to read a provision whose citation names no year; None is today."""
    max_cost: NonNegativeFloat | None = None
    dry_run: bool = False
    """Estimate what the model would cost, and send it nothing."""
    fetch_urls: bool = False
    search_history: bool = False
    """Ask CourtListener whether each case is overruled or reversed."""

    @property
    def asks_model(self) -> bool:
        return self.model != "none" and not self.dry_run

    @property
    def law_date(self) -> datetime.date:
        return self.as_of or datetime.date.today()


class Entry(Citation):
    """A citation with everything that the check learned of it."""

    source: SourceSummary = Field(default_factory=SourceSummary)
    passage: Passage | None = None
    checked: Checked = Field(default_factory=Checked)
    support: Support = Field(default_factory=Support)
    critic: Critic = Field(default_factory=Critic)
    confidence: Confidence = "low"
    confidence_reason: str | None = None
    needs_review: list[str] = []
    """Why a person must rule on it; empty when nothing is open."""

    @classmethod
    def of(cls, citation: Citation) -> "Entry":
        return cls(**vars(citation))

    @property
    def has_error(self) -> bool:
        return any(finding.severity == "error" for finding in self.findings)

    @property
    def has_warning(self) -> bool:
        return any(finding.severity == "warning" for finding in self.findings)


class DocumentSummary(Record):
    filename: str
    sha256: str
    format: Format
    pages: int
    pages_approximate: bool = False
    sections: list[str]
    footnotes: int
    unread_pages: list[int]


class Summary(Record):
    """Counts of citations, but for `authorities`. Each citation counts once under its worst finding."""

    citations: int
    authorities: int
    errors: int
    warnings: int
    found: int
    contradicted: int
    not_found: int
    lookup_failed: int
    not_checked: int
    quotations_verified: int
    quotations_unchecked: int
    pins_unchecked: int
    record_cites: int
    needs_review: int
    complete: bool
    """Every page was read, and every case, statute, regulation and rule was checked against its source."""
    retry_at: datetime.datetime | None = None


class WeakestCitation(Record):
    section: str | None
    citations: int
    """How many the section has."""
    citation: str


class Report(Record):
    schema_version: int = SCHEMA_VERSION
    id: str | None = None
    """The stored check; None for an extraction."""
    generated_at: datetime.datetime
    tool_version: str
    options: CheckOptions
    document: DocumentSummary
    summary: Summary
    model_use: ModelUse = ModelUse()
    notices: list[str] = []
    """What limited this check as a whole, and what left the machine."""
    citations: list[Entry]
    weakest: list[WeakestCitation] = []
    """One for each section that cites anything."""

    @property
    def exit_status(self) -> int:
        return 1 if self.summary.errors else 0 if self.summary.complete else 3
