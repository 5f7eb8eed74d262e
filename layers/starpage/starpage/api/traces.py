"""Routes for tracing a proposition, and for answering a trace that has paused."""

from functools import partial
from http import HTTPStatus

from aws_lambda_powertools.event_handler.api_gateway import Router

from starpage.api.backend import MATTER, AsMember, Visit
from starpage.api.checks import IdempotencyKey, finished_check
from starpage.lineage.pauses import decide
from starpage.lineage.seed import begin
from starpage.model.errors import ConflictError
from starpage.model.job import Job
from starpage.model.lineage import Decision, Trace, TraceSubmission
from starpage.model.record import Record
from starpage.model.submission import Download
from starpage.pipeline.jobs import new_job
from starpage.pipeline.matters import require_open
from starpage.pipeline.trace_jobs import begin_from
from starpage.pipeline.trace_store import StoredTrace
from starpage.reports.trace import TraceFormat, render_trace, report_name, timeline

router = Router()
TRACE = f"{MATTER}/traces/<job_id>"


class Timeline(Record):
    html: str
    """A fragment in which every word from a user or a court is escaped."""


@router.post(f"{MATTER}/traces", summary="Trace a proposition to its origin", status_code=HTTPStatus.ACCEPTED)
def submit_trace(
    matter_id: str, submission: TraceSubmission, visit: AsMember, idempotency_key: IdempotencyKey = None
) -> Job:
    require_open(visit.matter)
    visit.require_model(submission.options.model)
    options = submission.options.model_copy(update={"offline": submission.options.offline or visit.backend.offline})
    if submission.check and submission.citation:
        check = finished_check(visit, submission.check)
        # A brief that was kept off the network stays off it.
        options.offline |= check.request().options.offline
        trace = begin_from(check, submission.citation, submission.proposition, options)
    else:
        trace = begin(submission.cite or "", submission.proposition or "", options)
    job = new_job("trace", visit.matter.id, trace.seed, visit.caller.name)
    job = visit.jobs.add(job, idempotency_key, submission.model_dump_json())
    _stored(visit, job).create(trace)
    return visit.start(job)


@router.get(TRACE, summary="Read a trace as far as it has got, with the question that it has paused on")
def read_trace(matter_id: str, job_id: str, visit: AsMember) -> Trace:
    return _stored(visit, visit.job(job_id, "trace")).load()


@router.get(f"{TRACE}/timeline", summary="Read a trace's timeline, for a page to show")
def read_timeline(matter_id: str, job_id: str, visit: AsMember) -> Timeline:
    return Timeline(html=timeline(_stored(visit, visit.job(job_id, "trace")).load()))


@router.post(f"{TRACE}/decision", summary="Continue, choose or stop a paused trace", status_code=HTTPStatus.ACCEPTED)
def answer_trace(matter_id: str, job_id: str, decision: Decision, visit: AsMember) -> Job:
    job = visit.job(job_id, "trace")
    stored = _stored(visit, job)
    if decision.action != "stop":
        require_open(visit.matter)
        visit.require_model(stored.load().options.model)
    # A queued job may be one that an earlier try at this request failed to wake.
    if job.status not in ("paused", "queued"):
        raise ConflictError(f"This trace is not waiting for a decision: its status is {job.status}.")
    if job.status == "paused" and stored.load().pause:
        stored.change(partial(decide, decision=decision))
    visit.jobs.resume(job.id)
    return visit.start(job)


@router.get(f"{TRACE}/reports/<form>", summary="Get a link to a trace's report")
def download_trace(matter_id: str, job_id: str, form: TraceFormat, visit: AsMember) -> Download:
    job = visit.job(job_id, "trace")
    if job.status != "done":
        raise ConflictError(f"This trace has no report: its status is {job.status}.")
    stored = _stored(visit, job)
    trace = stored.load()
    report = render_trace(trace, form).encode()
    return visit.hand_out(f"{stored.prefix}reports/{form}", report, report_name(trace, form))


def _stored(visit: Visit, job: Job) -> StoredTrace:
    return StoredTrace(visit.work, job.matter, job.id)
