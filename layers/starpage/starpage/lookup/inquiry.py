"""The record of one search for one authority: what was tried, and what came of it."""

import datetime
from collections.abc import Callable
from typing import TypeVar

from starpage.lookup.links import search_links
from starpage.model.citation import PRIMARY_LAW, Reference
from starpage.model.errors import StarpageError
from starpage.model.finding import Finding
from starpage.model.lookup import Attempt, Lookup, SourceSummary
from starpage.model.source import Source
from starpage.sources.online.errors import NotAskedError, ServiceError

T = TypeVar("T")

SUPPLY = "You can supply a copy headed with its citation: check with --sources FOLDER, or use Add sources in the app."
NOT_REACHED = "No source reached has this authority, so it was not checked. Many real authorities are not in them."
NOT_ANSWERED = "A source could not be reached, so this authority was not checked. Run the check again."


class Inquiry:
    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self.tried: list[Attempt] = []
        self.retry_at: datetime.datetime | None = None

    @property
    def failed(self) -> bool:
        return any(attempt.outcome == "failed" for attempt in self.tried)

    def ask(self, place: str, query: str, question: Callable[[], T]) -> T | None:
        """Put a question to one place and record the outcome. An empty answer is a miss."""
        attempt = Attempt(place=place, query=query, outcome="failed")
        self.tried.append(attempt)
        try:
            answer = question()
        except NotAskedError as reason:
            attempt.outcome, attempt.detail = "skipped", str(reason)
        except Exception as error:
            self._explain(attempt, error)
        else:
            attempt.outcome = "found" if answer else "missed"
            return answer
        return None

    def safely(self, step: Callable[[], T]) -> T | None:
        """Whatever goes wrong with one authority must not cost the others their check."""
        try:
            return step()
        except Exception as error:
            self.tried.append(Attempt(place="Starpage", query=self.reference.authority or "", outcome="failed"))
            self._explain(self.tried[-1], error)
            return None

    def _explain(self, attempt: Attempt, error: Exception) -> None:
        # A foreign exception's own message could quote anything, a supplied file or a token included.
        ours = isinstance(error, StarpageError)
        attempt.detail = str(error) if ours else f"The answer could not be read ({type(error).__name__})."
        if isinstance(error, ServiceError) and error.retry_at:
            self.retry_at = max(error.retry_at, self.retry_at or error.retry_at)

    def conclude(self, summary: SourceSummary, findings: list[Finding]) -> Lookup:
        summary.tried = self.tried
        if summary.id is None:
            summary.search_links = search_links(self.reference)
        return Lookup(source=summary, findings=findings, retry_at=None if summary.id else self.retry_at)

    def missing(self, message: str = NOT_REACHED, leads: list[Finding] | None = None) -> Lookup:
        """Nothing was found. That is "not in our sources" only if every one of them answered."""
        if self.reference.kind not in PRIMARY_LAW:
            return self.conclude(SourceSummary(status="not_checked"), [])
        if self.failed:
            return self.conclude(SourceSummary(status="lookup_failed"), [unverified(NOT_ANSWERED)])
        return self.conclude(SourceSummary(status="not_found"), [*(leads or []), unverified(message)])


def unverified(message: str) -> Finding:
    return Finding(code="unverified", severity="warning", message=f"{message} {SUPPLY}")


def summarise(source: Source) -> SourceSummary:
    return SourceSummary(
        status="found",
        id=source.id,
        case_name=source.case.name if source.case else None,
        url=source.url,
        sha256=source.sha256,
        as_of=source.as_of,
    )
