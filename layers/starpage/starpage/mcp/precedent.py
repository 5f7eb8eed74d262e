"""Tools that follow a case backward to a rule's origin, and forward to what later courts did with it."""

from dataclasses import dataclass, field
from typing import Annotated

from mcp.server.mcpserver import Context
from pydantic import Field

from starpage.lineage.seed import begin
from starpage.mcp.authorities import CitationText
from starpage.mcp.results import Cursor, Paged, Result, Text, paged
from starpage.mcp.session import Session, progress_to
from starpage.model.citator import (
    NEGATIVE,
    TREATMENTS,
    CitatorReport,
    Citing,
    Decision,
    Holding,
    ReviewStatus,
    Treatment,
)
from starpage.model.errors import NotFoundError
from starpage.model.lineage import MOST_HOPS, Hop, Trace, TraceOptions
from starpage.pipeline.citator import CaseNotFoundError, find_case, open_citator, report_on
from starpage.pipeline.run import Progress
from starpage.pipeline.trace import UNATTENDED_BUDGET, advance_or_end, forget_if_finished, resume
from starpage.reports import trace_wording

NOT_FOUND = "Nothing is known of this case's treatment. Use look_up_citation to see whether the citation is at fault."


class TracedOpinion(Result):
    number: int
    cited_by: int | None = None
    """The number of the later opinion that cites this one."""
    citation: str
    page: str | None = None
    standing: str
    wording: Text | None = None
    """The proposition in this opinion's words. Absent unless it was found there."""
    closest_passage: Text | None = None
    drift: Text | None = None
    cautions: list[str] = []
    ending: Text | None = None
    next_step: Text | None = None


class TraceResult(Paged):
    summary: Text
    reached_the_end: bool
    """False when the case does not state the proposition, or some line could not be followed."""
    cautions: list[str] = []
    method: list[Text] = []
    opinions: list[TracedOpinion]
    """Newest first, the main line and then each branch."""


class LaterDecision(Result):
    decision: str
    treatment: Treatment
    qualified: str | None = None
    matched_by: str | None = None
    """How its passage was tied to the holding."""
    passage: Text


class HoldingStanding(Result):
    holding_id: str
    statement: Text
    page: str | None = None
    positive_sources: int
    has_negative: bool
    corroborated: bool
    """Enough later decisions follow or explain it, and none that was read is against it."""
    attorney_review: ReviewStatus


class Corroboration(Paged):
    case: str
    coverage: str
    """Decisions that were not read may be against the case."""
    notices: list[Text] = []
    later_decisions: list[LaterDecision] = []
    """For a case, the negative ones, gravest first. For a holding, all that bear on it."""
    holdings: list[HoldingStanding] = []


@dataclass
class PrecedentTools:
    session: Session
    _traces: dict[tuple[str, str, bool], Trace] = field(default_factory=dict)
    """So that turning a page does not trace again."""

    def trace_proposition(
        self,
        context: Context,
        citation: CitationText,
        proposition: Annotated[str, Field(description="The rule, best in the case's own words; 150 words at most.")],
        siblings: Annotated[bool, Field(description="Follow every case of a string cite.")] = False,
        cursor: Cursor = 0,
    ) -> TraceResult:
        """Follow a proposition back from one case, through the opinions that it cites, to where the rule began.

        Use it to find the original authority, or to see whether later courts stretched the rule. A line that ends at
        an unread opinion has not found the origin.
        """
        asked = (citation, proposition, siblings)
        if not cursor or asked not in self._traces:
            self._traces[asked] = self._trace(*asked, progress_to(context))
        trace = self._traces[asked]
        opinions, following = paged(map(_traced, trace.chain), cursor)
        return TraceResult(
            summary=trace.summary,
            reached_the_end=trace.exit_status == 0,
            cautions=[trace_wording.TRACE_FLAGS[flag] for flag in trace.flags],
            method=[] if cursor else trace_wording.method(trace),
            opinions=opinions,
            next_cursor=following,
        )

    def corroborate_holding(
        self,
        citation: CitationText,
        holding_id: Annotated[str | None, Field(max_length=64, description="From this tool's own list.")] = None,
        cursor: Cursor = 0,
    ) -> Corroboration:
        """See what later courts did with a case: any negative treatment, and how well each holding is corroborated.

        With a holding_id, it gives that holding's provenance: each later decision, with its own words. It knows only
        the decisions that were read, so silence never shows that a case is good law. Only an attorney can approve a
        holding.
        """
        report = self._report(citation)
        items: list[LaterDecision | HoldingStanding]
        if holding_id is None:
            against = [each for each in report.citing if each.treatment in NEGATIVE]
            against.sort(key=lambda each: TREATMENTS.index(each.treatment))
            items = [*map(_later, against), *map(_standing, report.holdings)]
        elif holding := next((each for each in report.holdings if each.id == holding_id), None):
            items = [_standing(holding), *_provenance(holding)]
        else:
            raise NotFoundError("This case has no such holding. Leave holding_id out to list those it has.")
        page, following = paged(items, cursor)
        read, known = report.coverage.citing_read, report.coverage.citing_known
        return Corroboration(
            case=", ".join(filter(None, (report.case_name, report.authority))),
            coverage=f"Read {read} of {known} citing decisions known." if report.id else NOT_FOUND,
            notices=report.notices,
            later_decisions=[item for item in page if isinstance(item, LaterDecision)],
            holdings=[item for item in page if isinstance(item, HoldingStanding)],
            next_cursor=following,
        )

    def _trace(self, citation: str, proposition: str, siblings: bool, progress: Progress) -> Trace:
        users = self.session.remaining_options().model_dump(include={"offline", "model", "max_cost"})
        trace = begin(citation, proposition, TraceOptions(**users, siblings=siblings, budget=UNATTENDED_BUDGET))
        self.session.services.fetch_embedding_model(trace.options.offline)
        stored = resume(trace, self.session.services)
        while not trace.ended:
            progress("Tracing", len(trace.chain), MOST_HOPS)
            trace = advance_or_end(stored, self.session.services)
        forget_if_finished(stored, trace)
        return trace

    def _report(self, citation: str) -> CitatorReport:
        services, options = self.session.services, self.session.options
        try:
            authority, case = find_case(services, citation, options.offline)
        except CaseNotFoundError as error:
            return error.report
        with open_citator(services) as citator:
            return report_on(citator, authority, case, fetch=0 if options.search_history else None)


def _traced(hop: Hop) -> TracedOpinion:
    drift = hop.drift_annotation
    return TracedOpinion(
        number=hop.hop_index + 1,
        cited_by=None if hop.parent is None else hop.parent + 1,
        citation=hop.citation,
        page=hop.pincite_page,
        standing=trace_wording.standing(hop)[1],
        wording=hop.wording,
        closest_passage=None if hop.wording else hop.quoted_passage,
        drift=drift and f"{drift.drift}. {drift.note}",
        cautions=[trace_wording.HOP_FLAGS[flag] for flag in hop.flags],
        ending=trace_wording.ending(hop),
        next_step=hop.suggested_next_step,
    )


def _later(citing: Citing) -> LaterDecision:
    reported = citing.reported_by and f"as reported in {citing.reported_by}"
    qualified = ", ".join(
        filter(None, ("in part" * citing.in_part, "as recognized there" * citing.recognized, reported))
    )
    return LaterDecision(
        decision=citing.caption, treatment=citing.treatment, qualified=qualified, passage=citing.passage
    )


def _standing(holding: Holding) -> HoldingStanding:
    shared = holding.model_dump(include={"statement", "page", "positive_sources", "has_negative", "corroborated"})
    return HoldingStanding(holding_id=holding.id, attorney_review=holding.review_status, **shared)


def _provenance(holding: Holding) -> list[LaterDecision]:
    return [
        LaterDecision(
            decision=Decision(**link.model_dump(include={"case_name", "authority", "year"})).caption,
            treatment=link.treatment,
            matched_by=link.matched_by,
            passage=link.passage,
        )
        for link in holding.links
    ]
