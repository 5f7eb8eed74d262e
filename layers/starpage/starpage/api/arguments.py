"""Routes for analysing an argument, and for releasing an analysis that is held."""

from http import HTTPStatus
from typing import Literal, Self

from aws_lambda_powertools.event_handler.api_gateway import Router
from pydantic import ConfigDict, NonNegativeFloat, model_validator

from starpage.api.backend import MATTER, AsMember, Visit, require_person
from starpage.api.checks import IdempotencyKey, finished_check, named_after
from starpage.model.errors import ConflictError
from starpage.model.job import Job
from starpage.model.reasoning import Analysis, Jurisdiction, LegalQuestion
from starpage.model.record import Record
from starpage.model.report import CheckOptions
from starpage.model.review import Note
from starpage.model.submission import Download, JobId
from starpage.pipeline.check import Check, Request
from starpage.pipeline.jobs import new_job
from starpage.pipeline.matters import require_open
from starpage.pipeline.reason import QUESTION_FILE, question_draft
from starpage.pipeline.reason_records import Argument, ArgumentFormat, render_analysis
from starpage.reports.argument import render_argument

router = Router()
ARGUMENT = f"{MATTER}/arguments/<job_id>"
LONGEST_TITLE = 200


class ArgumentSubmission(Record):
    """A finished `check`, or else a `question`, whose authorities are checked first as a job of their own."""

    model_config = ConfigDict(extra="forbid")

    check: JobId | None = None
    jurisdiction: Jurisdiction | None = None
    """A brief's forum, where its caption does not give it."""
    question: LegalQuestion | None = None
    offline: bool = False
    model: Literal["claude", "bedrock"]
    max_cost: NonNegativeFloat | None = None

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if bool(self.check) == bool(self.question):
            raise ValueError("give either check or question")
        return self


class Releasing(Record):
    """The name on a release is the caller's own."""

    model_config = ConfigDict(extra="forbid")

    note: Note = ""


class View(Record):
    markup: str
    """A fragment in which every word from a user, a court or a model is escaped."""
    check: str


@router.post(f"{MATTER}/arguments", summary="Analyse an argument", status_code=HTTPStatus.ACCEPTED)
def submit_argument(
    matter_id: str, submission: ArgumentSubmission, visit: AsMember, idempotency_key: IdempotencyKey = None
) -> Job:
    require_open(visit.matter)
    visit.require_model(submission.model)
    asked, check_id = submission.question, submission.check or ""
    title = asked.question[:LONGEST_TITLE] if asked else finished_check(visit, check_id).request().filename
    job = new_job("reason", visit.matter.id, title, visit.caller.name)
    job = visit.jobs.add(job, idempotency_key, submission.model_dump_json())
    if job.status == "uploading":
        check = _check_question(visit, asked, submission.offline) if asked else finished_check(visit, check_id)
        jurisdiction = asked.jurisdiction if asked else submission.jurisdiction
        Argument.begin(check, submission.model, jurisdiction, submission.max_cost, job.id)
    return visit.start(job)


@router.get(ARGUMENT, summary="Read an analysis that is done or held")
def read_argument(matter_id: str, job_id: str, visit: AsMember) -> Analysis:
    return _concluded(visit, job_id).analysis()


@router.get(f"{ARGUMENT}/view", summary="Read an analysis's chains, for a page to show")
def read_argument_view(matter_id: str, job_id: str, visit: AsMember) -> View:
    analysis = _concluded(visit, job_id).analysis()
    return View(markup=render_argument(analysis), check=analysis.check)


@router.post(f"{ARGUMENT}/release", summary="Release a held analysis; people only", status_code=HTTPStatus.ACCEPTED)
def release_argument(matter_id: str, job_id: str, releasing: Releasing, visit: AsMember) -> Job:
    require_person(visit.caller, "release an analysis")
    require_open(visit.matter)
    _concluded(visit, job_id).release(visit.caller.name, releasing.note)
    return visit.start(visit.jobs.resume(job_id))


@router.get(f"{ARGUMENT}/reports/<form>", summary="Get a link to an analysis's report")
def download_argument(matter_id: str, job_id: str, form: ArgumentFormat, visit: AsMember) -> Download:
    argument = _concluded(visit, job_id)
    report = render_analysis(argument.analysis(), form)
    return visit.hand_out(f"{argument.prefix}reports/{form}", report, named_after(argument, f"argument.{form}"))


def _check_question(visit: Visit, asked: LegalQuestion, offline: bool) -> Check:
    job = visit.jobs.add(new_job("check", visit.matter.id, QUESTION_FILE, visit.caller.name))
    check = Check(visit.work, job.matter, job.id)
    options = CheckOptions(offline=offline or visit.backend.offline)
    check.fill(Request(filename=QUESTION_FILE, options=options), question_draft(asked), {})
    visit.start(job)
    return check


def _concluded(visit: Visit, job_id: str) -> Argument:
    job = visit.job(job_id, "reason")
    argument = Argument(visit.work, job.matter, job.id)
    # Just after its release, a job is on its way from paused to done.
    if job.status not in ("paused", "done") and (job.ended or not argument.released()):
        raise ConflictError(f"This analysis has no result: its status is {job.status}.")
    return argument
