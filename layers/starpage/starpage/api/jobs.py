"""Routes that every kind of job shares."""

from http import HTTPStatus

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.api_gateway import Router

from starpage.api.backend import MATTER, AsMember
from starpage.api.paging import DEFAULT_LIMIT, After, Limit, Page, page
from starpage.model.job import Job, JobKind
from starpage.pipeline.matters import delete_job

router = Router()
JOB = f"{MATTER}/jobs/<job_id>"


@router.get(f"{MATTER}/jobs", summary="List a matter's jobs, newest first")
def list_jobs(
    matter_id: str, visit: AsMember, kind: JobKind | None = None, limit: Limit = DEFAULT_LIMIT, after: After = None
) -> Page[Job]:
    return page((job for job in visit.jobs.newest_first(after) if kind in (None, job.kind)), limit)


@router.get(JOB, summary="Read a job's status and progress")
def read_job(matter_id: str, job_id: str, visit: AsMember) -> Job:
    return visit.jobs.get(job_id)


@router.post(f"{JOB}/cancel", summary="Cancel a job; one that has ended stays as it is")
def cancel_job(matter_id: str, job_id: str, visit: AsMember) -> Job:
    visit.jobs.update(job_id, status="cancelled")
    job = visit.jobs.get(job_id)
    if job.status == "cancelled":
        visit.backend.runner.cancel(job)
    return job


@router.delete(JOB, summary="Delete a job and all that derives from it", status_code=HTTPStatus.NO_CONTENT)
def remove_job(matter_id: str, job_id: str, visit: AsMember) -> Response[str]:
    delete_job(visit.work, visit.jobs.get(job_id), visit.backend.runner.cancel)
    return Response(HTTPStatus.NO_CONTENT, body="")
