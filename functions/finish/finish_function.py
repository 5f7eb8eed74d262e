"""End a job of any kind: fail it unless it has ended, fill its outbox and publish the event.

A state machine calls this last. A rule calls it too when an execution is stopped or times out.
"""

import json
from typing import Any

import boto3
from aws_lambda_powertools.utilities.typing import LambdaContext

from starpage.aws.runtime import log, work_store
from starpage.aws.steps import CrashError, Ticket, discreetly
from starpage.model.job import Job
from starpage.pipeline.matters import sweep_if_deleted
from starpage.pipeline.submission import deliver

UNEXPLAINED = "Starpage failed before it could finish. Submit it again; if it fails again, tell an administrator."


def handler(event: dict[str, Any], _: LambdaContext) -> None:
    with discreetly():
        ticket = Ticket.model_validate(json.loads(event["detail"]["input"]) if "detail" in event else event)
        job = ticket.jobs.change(ticket.job, _failure)
        if job is None or job.status == "deleting" or job.announced:
            return
        deliver(work_store(), job)
        _announce(job)
        log.info("Job ended", matter=job.matter, job=job.id, status=job.status)
        ticket.jobs.change(job.id, lambda _: {"announced": True})
        if sweep_if_deleted(work_store(), job.kind, job.matter, job.id) and job.outbox:
            work_store().erase(job.outbox)


def _failure(job: Job) -> dict[str, Any]:
    return {} if job.ended else {"status": "failed", "retry_at": None, "error": job.error or UNEXPLAINED}


def _announce(job: Job) -> None:
    detail = job.model_dump_json(include={"id", "kind", "matter", "status", "summary"})
    entry: Any = {"Source": "starpage", "DetailType": "Job ended", "Detail": detail}
    if boto3.client("events").put_events(Entries=[entry])["FailedEntryCount"]:
        raise CrashError
