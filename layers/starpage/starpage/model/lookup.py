"""What came of looking for an authority."""

import datetime
from typing import Literal

from starpage.model.finding import Finding
from starpage.model.record import Record

Status = Literal["found", "contradicted", "not_found", "lookup_failed", "not_checked"]

WEB = "the web"
"""The place of an attempt on an address that the brief itself gives."""


class Attempt(Record):
    place: str
    """As a lawyer would name it: "your source files", "the library", "CourtListener"."""
    query: str
    outcome: Literal["found", "missed", "failed", "skipped"]
    detail: str | None = None


class SearchLink(Record):
    label: str
    url: str


class SourceSummary(Record):
    status: Status = "not_checked"
    id: str | None = None
    """The Source to read. A contradicted cite has one when the named case was found elsewhere."""
    case_name: str | None = None
    url: str | None = None
    sha256: str | None = None
    as_of: datetime.date | None = None
    tried: list[Attempt] = []
    search_links: list[SearchLink] = []


class Lookup(Record):
    source: SourceSummary
    findings: list[Finding] = []
    retry_at: datetime.datetime | None = None
    """When a quota that stopped this lookup clears."""
