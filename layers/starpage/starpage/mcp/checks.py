"""Tools that check a draft and read the check."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from mcp.server.mcpserver import Context
from pydantic import Field

from starpage.documents.reader import SUFFIXES
from starpage.mcp.results import MEANINGS, Cursor, Paged, Result, Text, paged
from starpage.mcp.session import CheckName, Session, SourcesFolder, progress_to
from starpage.model.errors import StarpageError
from starpage.model.finding import Code
from starpage.model.report import Entry, Report
from starpage.model.review import ReviewState
from starpage.model.source import PartKind
from starpage.pipeline.review import review_state
from starpage.reports import faults, wording
from starpage.reports.outline import Outline, gap_reason, outline
from starpage.reports.wording import Tone

PLACES_SHOWN = 8


class Point(Result):
    """One thing to fix or to tell the user. A fault that repeats is given once."""

    kind: Literal["error", "warning", "unverified", "note"]
    code: Code | None = None
    authority: Text
    where: str
    """Its places in the draft."""
    message: Text
    draft_words: Text | None = None
    source_words: Text | None = None
    fix: Text | None = None


class CheckResult(Paged):
    check_id: str
    headline: str
    complete: bool
    """False when a page was unread, or some case, statute, regulation or rule could not be verified."""
    citations: dict[Tone, int]
    """Each citation once, under its worst result. Only `found` passed."""
    unverified_means: str | None = None
    review: str
    """What attorneys have ruled."""
    limits: list[Text] = []
    """What this check did not cover."""
    total_points: int
    points: list[Point]
    """Errors, warnings, what is unverified, and then notes of form."""


class CheckedCitation(Result):
    id: str
    text: Text
    where: str
    result: Tone
    label: str
    checks: str
    attorney_verdict: str | None = None
    proposition: Text | None = None
    passage: Text | None = None
    """Where in the source the citation points. Only a passage found by the quotation is certainly the one meant."""
    passage_page: str | None = None
    passage_opinion: PartKind | None = None
    passage_match: str | None = None


class CitationList(Paged):
    total: int
    citations: list[CheckedCitation]


@dataclass
class CheckTools:
    session: Session

    def check_document(
        self,
        context: Context,
        text: Annotated[str | None, Field(description="The whole draft, as Markdown or plain text.")] = None,
        path: Annotated[
            str | None,
            Field(max_length=4096, description="Or a PDF, DOCX, Markdown or text file in the user's folders."),
        ] = None,
        name: Annotated[
            str,
            Field(pattern=r"^\w[\w .-]{0,49}$", description="For text: names its reports. Keep it across revisions."),
        ] = "memo",
        sources: SourcesFolder = None,
        as_of: Annotated[datetime.date | None, Field(description="Read statutes and rules as of this date.")] = None,
    ) -> CheckResult:
        """Check every citation, quotation and pin cite in a draft against its source. Give text or path.

        Use it before you hand over any legal writing, and again after each revision. Fix each error, weigh each
        warning, and tell the user of everything unverified: that is neither a pass nor proof of a fake. If the result
        has a next_cursor, read the rest with read_check.
        """
        options, progress = self.session.remaining_options().model_copy(update={"as_of": as_of}), progress_to(context)
        if path and not text:
            finished = self.session.check_file(self.session.roots.draft(path), options, sources, progress)
        elif text and not path:
            if "\n" not in text.strip() and text.strip().lower().endswith(tuple(SUFFIXES)):
                raise StarpageError("That text is a file's name, so nothing was checked. Give it as path.")
            finished = self.session.check_text(name, text.encode(), options, sources, progress)
        else:
            raise StarpageError("Give the draft as text or as path, and not both.")
        return _check_result(finished.report, finished.review, 0)

    def read_check(self, check: CheckName, cursor: Cursor = 0) -> CheckResult:
        """Read a finished check's errors, warnings and unverified items, worst first, without checking again."""
        stored = self.session.reach(check).check
        report = stored.report()
        return _check_result(report, review_state(stored, report), cursor)

    def list_citations(self, check: CheckName, cursor: Cursor = 0) -> CitationList:
        """List a check's citations in reading order, each with its proposition and the source passage it points to.

        A citation can be real and exactly quoted and still not support its sentence. Read each passage against its
        proposition to judge that yourself.
        """
        stored = self.session.reach(check).check
        report = stored.report()
        review = review_state(stored, report)
        citations, following = paged((_citation(entry, review) for entry in report.citations), cursor)
        return CitationList(total=len(report.citations), citations=citations, next_cursor=following)


def _check_result(report: Report, review: ReviewState, cursor: int) -> CheckResult:
    plan = outline(report)
    everything = [*map(_fault, plan.errors + plan.warnings), *_open_points(plan), *map(_fault, plan.notes)]
    points, following = paged(everything, cursor)
    return CheckResult(
        check_id=review.check,
        headline=plan.headline.label,
        complete=report.summary.complete,
        citations=plan.counts,
        unverified_means=MEANINGS["unverified"] if plan.gaps else None,
        review=wording.review_line(review),
        limits=[] if cursor else [*report.model_use.failures, *plan.limits],
        total_points=len(everything),
        points=points,
        next_cursor=following,
    )


def _fault(fault: faults.Fault) -> Point:
    finding, first = fault.finding, fault.entries[0]
    return Point(
        kind=finding.severity,
        code=finding.code,
        authority=wording.authority_name(first),
        where=_where(fault.entries),
        message=finding.message,
        draft_words=wording.brief_words(finding, first),
        source_words=finding.evidence,
        fix=finding.fix,
    )


def _open_points(plan: Outline) -> Iterator[Point]:
    for entry in plan.doubted:
        message = f"{wording.model_doubt(entry)}. {entry.critic.reasoning or ''}".strip()
        name = wording.authority_name(entry)
        yield Point(
            kind="warning", authority=name, where=_where([entry]), message=message, draft_words=entry.proposition
        )
    for gap in plan.gaps:
        for entries in gap.authorities:
            # What the report says of all the missing authorities is here said once, as `unverified_means`.
            missing = wording.MISSING_SOURCES.get(entries[0].source.status)
            message = missing or f"{gap.title}. {gap_reason(entries) or gap.explanation}"
            name = wording.authority_name(entries[0])
            yield Point(kind="unverified", authority=name, where=_where(entries), message=message)


def _where(entries: list[Entry]) -> str:
    places = list(wording.first_at_each_place(entries))
    rest = len(places) - PLACES_SHOWN
    return ", ".join(places[:PLACES_SHOWN]) + f" and {rest} more" * (rest > 0)


def _citation(entry: Entry, review: ReviewState) -> CheckedCitation:
    (tone, label), passage, ruled = wording.result(entry), entry.passage, review.citations[entry.id]
    decision = ruled.verdict.decision if ruled.verdict else None
    return CheckedCitation(
        id=entry.id,
        text=entry.text,
        where=wording.place(entry),
        result=tone,
        label=label,
        checks=wording.checks_made(entry),
        attorney_verdict=wording.why_awaiting(entry, ruled) if decision else None,
        proposition=entry.proposition,
        passage=passage and passage.text,
        passage_page=passage and passage.page,
        passage_opinion=passage and passage.opinion_type,
        passage_match=passage and wording.MATCH_TIERS[passage.match_tier],
    )
