"""Routes for submitting a brief and fetching its reports."""

from http import HTTPStatus
from pathlib import PurePosixPath
from typing import Annotated

from aws_lambda_powertools.event_handler.api_gateway import Router
from aws_lambda_powertools.event_handler.openapi.params import Header

from starpage.api.backend import MATTER, AsMember, Visit
from starpage.documents.limits import MAX_BYTES
from starpage.model.errors import ConflictError
from starpage.model.job import Job
from starpage.model.record import Record
from starpage.model.review import ReviewState
from starpage.model.submission import Download, Receipt, Submission
from starpage.pipeline.check import Check, Request
from starpage.pipeline.jobs import new_job
from starpage.pipeline.matters import require_open
from starpage.pipeline.render import ReportFormat
from starpage.pipeline.review import review_state
from starpage.pipeline.submission import copy_source_files, report_path

router = Router()
CHECK = f"{MATTER}/checks/<job_id>"
PASTED = "pasted-text.txt"

IdempotencyKey = Annotated[
    str | None,
    Header(alias="idempotency-key", max_length=200, description="Send the same key again to get the same job."),
]


class Awaited(Record):
    """The files that a check cannot start without: by path in the store, the name that the client knows."""

    names: dict[str, str]


@router.post(f"{MATTER}/checks", summary="Submit a brief", status_code=HTTPStatus.ACCEPTED)
def submit(matter_id: str, submission: Submission, visit: AsMember, idempotency_key: IdempotencyKey = None) -> Receipt:
    require_open(visit.matter)
    visit.require_model(submission.options.model)
    earlier_id = submission.rerun_of or submission.follows
    earlier = _check(visit, visit.job(earlier_id, "check")) if earlier_id else None
    filename = earlier.request().filename if earlier and submission.rerun_of else submission.filename or PASTED
    draft = earlier.draft() if earlier and submission.rerun_of else (submission.text or "").encode()

    job = new_job("check", visit.matter.id, filename, visit.caller.name, follows=earlier_id)
    job = visit.jobs.add(job, idempotency_key, submission.model_dump_json())
    if job.status != "uploading":
        return Receipt(job=visit.start(job))

    check = _check(visit, job)
    options = submission.options.model_copy(update={"offline": submission.options.offline or visit.backend.offline})
    check.save("request", Request(filename=filename, options=options))
    awaited = {check.source_files_prefix + name: name for name in submission.source_files}
    if submission.uploads_draft:
        awaited[check.draft_path] = filename
    else:
        check.store.write(check.draft_path, draft)
    if earlier:
        copy_source_files(earlier, check, replaced=submission.source_files)
    if not awaited:
        return Receipt(job=visit.start(job))
    check.save("awaited", Awaited(names=awaited))
    forms = {path: visit.backend.runner.upload_form(path, MAX_BYTES) for path in awaited}
    draft_upload = forms.pop(check.draft_path, None)
    return Receipt(job=job, draft_upload=draft_upload, source_uploads={awaited[path]: forms[path] for path in forms})


@router.post(f"{CHECK}/start", summary="Start a check whose files are uploaded", status_code=HTTPStatus.ACCEPTED)
def start(matter_id: str, job_id: str, visit: AsMember) -> Job:
    require_open(visit.matter)
    job = visit.job(job_id, "check")
    if job.status == "uploading":
        check = _check(visit, job)
        stored = set(check.store.paths(check.prefix))
        if missing := [name for path, name in check.load("awaited", Awaited).names.items() if path not in stored]:
            raise ConflictError(f"Not uploaded yet: {', '.join(missing)}. Post each file to its form first.")
    return visit.start(job)


@router.get(f"{CHECK}/reports/<form>", summary="Get a link to a report")
def download_report(matter_id: str, job_id: str, form: ReportFormat, visit: AsMember) -> Download:
    check = finished_check(visit, job_id)
    return visit.link(report_path(check, visit.backend.services, form), named_after(check, f"cite-check.{form}"))


@router.get(f"{CHECK}/review", summary="Read each citation's verdict, and whether the check awaits review")
def read_review(matter_id: str, job_id: str, visit: AsMember) -> ReviewState:
    return review_state(finished_check(visit, job_id))


def finished_check(visit: Visit, job_id: str) -> Check:
    job = visit.job(job_id, "check")
    if job.status != "done":
        raise ConflictError(f"This check has no report: its status is {job.status}.")
    return _check(visit, job)


def named_after(check: Check, ending: str) -> str:
    return f"{PurePosixPath(check.request().filename).stem}-{ending}"


def _check(visit: Visit, job: Job) -> Check:
    return Check(visit.work, job.matter, job.id)
