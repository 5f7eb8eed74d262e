"""The tool that tests whether a draft's authorities reach its conclusions."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from mcp.server.mcpserver import Context
from pydantic import Field

from starpage.mcp.results import Cursor, Paged, Result, Text, paged
from starpage.mcp.session import CheckName, Session, progress_to
from starpage.model.errors import StarpageError
from starpage.model.reasoning import Analysis, Footing, Hop, Jurisdiction, LegalQuestion
from starpage.model.report import CheckOptions, Entry, Report
from starpage.pipeline.check import Check
from starpage.pipeline.reason import as_reviewed, question_draft, run_argument
from starpage.pipeline.reason_records import ARGUMENT_FORMATS, Argument, render_analysis, require_model
from starpage.pipeline.run import Progress
from starpage.reports import argument_wording as say

HELD = (
    "Its conclusions are withheld from you, and no tool can release them. Ask the user to read the HTML file and run"
    " `starpage release FILE --by NAME`; then call this tool again with the check_id."
)
HELD_WITHOUT_FILE = "Its conclusions are withheld from you. A person releases it from its file, which needs --root."


class Step(Result):
    issue: int
    hop: int
    statement: Text
    authority: str | None = None
    footing: Footing
    confidence: str
    held_down_by: list[Text] = []
    force: Text | None = None
    quotation: Text | None = None
    facts: list[Text] = []


class IssueOutcome(Result):
    issue: int
    question: Text
    outcome: str
    why: Text
    conclusion: Text | None = None
    """The claim that was tested, and no finding that it is right: `outcome` says how far it holds."""
    weakest_hop: int | None = None
    would_change_it: Text | None = None
    opposing_argument: Text | None = None


class AnalysisResult(Paged):
    check_id: str
    status: Literal["ready", "held", "released"]
    headline: str
    authorities: str
    """How many of the cases were found. A chain can rest on a sound rule while its cases are unverified."""
    hold: Text | None = None
    method: str
    files: list[str] = []
    for_a_specialist: list[Text] = []
    not_analysed: list[Text] = []
    issues: list[IssueOutcome] = []
    hops: list[Step] = []
    """Each issue's chain, in order."""


@dataclass
class ArgumentTools:
    session: Session

    def analyse_argument(
        self,
        context: Context,
        check: CheckName | None = None,
        question: Annotated[LegalQuestion | None, Field(description="In place of a checked draft.")] = None,
        jurisdiction: Annotated[Jurisdiction | None, Field(description="The forum, as in '9th Cir.'")] = None,
        cursor: Cursor = 0,
    ) -> AnalysisResult:
        """Test whether a checked draft's authorities and facts reach its conclusions, and find each weakest hop.

        It is slow, costs the user money, and works only if the user gave the server a model. A finished analysis is
        read again free: pass the result's check_id. Never state a conclusion with more confidence than it gives. A
        held analysis gives you no conclusions until a person releases it.
        """
        session, progress = self.session, progress_to(context)
        if question and not check:
            require_model(session.options.model)
            # The analysis reads the passages itself, so the cost limit is all its own.
            options = CheckOptions(offline=session.options.offline)
            draft = question_draft(question)
            # Files go by this name, and a held analysis is released from its file, so each question has its own.
            name = f"question-{hashlib.sha256(draft).hexdigest()[:8]}"
            check = session.check_text(name, draft, options, None, progress).check.id
            jurisdiction = question.jurisdiction
        elif question or not check:
            raise StarpageError("Give check or question, and not both.")
        reached = session.reach(check)
        write = session.report_writer(reached) if session.roots.folders and not cursor else None
        analysis = _stored(reached.check, jurisdiction)
        if analysis is None or (analysis.status == "ready" and not analysis.summary.complete and not cursor):
            analysis = self._analyse(reached.check, jurisdiction, progress)
        files = [write(f"argument.{form}", render_analysis(analysis, form)) for form in ARGUMENT_FORMATS if write]
        return _result(analysis, files, cursor)

    def _analyse(self, check: Check, jurisdiction: str | None, progress: Progress) -> Analysis:
        options = self.session.remaining_options()
        argument = Argument.begin(check, options.model, jurisdiction, options.max_cost)
        return run_argument(argument, self.session.services, progress)


def _stored(check: Check, jurisdiction: str | None) -> Analysis | None:
    """The check's latest analysis, for this forum if one is named, unless an attorney has since rejected a citation."""
    reviewed = as_reviewed(check)
    ids = (path.removeprefix(check.arguments_prefix) for path in check.store.paths(check.arguments_prefix))
    arguments = (Argument(check.store, check.matter, each) for each in ids)
    finished = [
        each.analysis()
        for each in arguments
        if each.find("analysis", Analysis)
        and each.load("checked", Report) == reviewed
        and jurisdiction in (None, each.commission().jurisdiction)
    ]
    return max(finished, key=lambda analysis: (analysis.generated_at, analysis.summary.complete), default=None)


def _result(analysis: Analysis, files: list[str], cursor: int) -> AnalysisResult:
    hold = say.hold(analysis)
    result = AnalysisResult(
        check_id=analysis.check,
        status=analysis.status,
        headline=say.headline(analysis).label,
        authorities=say.sources_line(analysis),
        hold=hold and hold.label,
        method=f"{say.METHOD} {say.verification_line(analysis)} {say.cost_line(analysis)}",
        files=files,
    )
    if analysis.status == "held":
        result.hold = f"{result.hold} {HELD if files or cursor else HELD_WITHOUT_FILE}"
        return result
    page, result.next_cursor = paged(_chains(analysis), cursor)
    result.issues = [item for item in page if isinstance(item, IssueOutcome)]
    result.hops = [item for item in page if isinstance(item, Step)]
    if not cursor:
        result.for_a_specialist, result.not_analysed = analysis.for_a_specialist, analysis.not_analysed
    return result


def _chains(analysis: Analysis) -> Iterator[IssueOutcome | Step]:
    """Every outcome comes before any hop, so that the first page hides no withdrawn conclusion."""
    for number, issue in enumerate(analysis.issues, 1):
        conclusion = issue.conclusion
        yield IssueOutcome(
            issue=number,
            question=issue.question,
            outcome=say.outcome(issue).label,
            why=say.why(issue),
            conclusion=conclusion and conclusion.statement,
            weakest_hop=conclusion and conclusion.weakest_hop,
            would_change_it=conclusion and conclusion.flip,
            opposing_argument=conclusion and conclusion.opposing_argument,
        )
    entries = {entry.id: entry for entry in analysis.citations}
    for number, issue in enumerate(analysis.issues, 1):
        for place, hop in enumerate(issue.conclusion.hops if issue.conclusion else [], 1):
            yield _step(number, place, hop, entries.get(hop.citation or ""))


def _step(issue: int, place: int, hop: Hop, entry: Entry | None) -> Step:
    return Step(
        issue=issue,
        hop=place,
        statement=hop.statement,
        authority=entry and say.cited(entry),
        footing=hop.footing,
        confidence=say.hop_outcome(hop).label,
        held_down_by=[limit.reason for limit in hop.limits if limit.confidence == hop.confidence != "high"],
        force=hop.force and say.force_line(hop.force),
        quotation=hop.quotation,
        facts=[say.fact_line(fact) for fact in hop.facts],
    )
