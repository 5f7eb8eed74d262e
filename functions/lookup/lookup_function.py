"""Find a check's authorities, and say how long to wait if a quota got in the way."""

import datetime

from starpage.aws.batches import CHECKING
from starpage.aws.queues import queued_step
from starpage.aws.runtime import services, settings
from starpage.aws.steps import Output, Ticket
from starpage.pipeline.lookup import lookup


@queued_step
def handler(ticket: Ticket) -> Output:
    job, plan = ticket.jobs.get(ticket.job), ticket.check.plan()
    if job.progress and job.progress.stage == CHECKING:
        # A duplicate message: the batches are already reading these lookups.
        return {"wait": 0}
    ticket.report_progress("Finding sources", total=len(plan.references))
    retry_at = lookup(ticket.check, services())
    if retry_at and retry_at <= job.created_at + datetime.timedelta(minutes=settings().quota_wait_minutes):
        return {"wait": ticket.wait_until(retry_at)}
    ticket.report_progress(CHECKING, total=plan.batches)
    return {"wait": 0}
