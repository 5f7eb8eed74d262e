"""Make one hop of a trace, or hold or give up its execution's wait for a person or a quota."""

import datetime
from functools import partial
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from starpage.aws.embedding import download_model
from starpage.aws.runtime import services, settings, work_store
from starpage.aws.steps import Output, Ticket, discreetly, perform
from starpage.lineage.endings import abandon
from starpage.model.dates import now
from starpage.model.lineage import Trace
from starpage.pipeline.trace import advance
from starpage.pipeline.trace_jobs import TRACING, complete_trace, pause_job
from starpage.pipeline.trace_store import StoredTrace


def handler(event: dict[str, Any], _: LambdaContext) -> Output:
    with discreetly():
        work = partial(hold, event["token"]) if "token" in event else give_up if event.get("give_up") else hop
        return perform(work, Ticket.model_validate(event["ticket"]))


def hop(ticket: Ticket) -> Output:
    stored = _stored(ticket)
    download_model(services().law, services().models_folder)
    trace = advance(stored, services())
    if trace.ended:
        complete_trace(stored)
        return {"next": "finish"}
    if trace.retry_at:
        if trace.retry_at - now() > datetime.timedelta(minutes=settings().quota_wait_minutes):
            return give_up(ticket)
        return {"next": "wait", "seconds": ticket.wait_until(trace.retry_at)}
    ticket.report_progress(TRACING, len(trace.chain))
    return {"next": "ask" if trace.pause else "hop"}


def hold(token: str, ticket: Ticket) -> Output:
    """The token is stored before the job shows as paused, so that a decision always finds it."""
    stored = _stored(ticket)
    stored.store.write(stored.token_path, token.encode())
    pause_job(stored)
    return {}


def give_up(ticket: Ticket) -> Output:
    """End the open lines, unless a decision came at the last moment. The chain so far is still reported."""

    def ended(trace: Trace) -> Trace:
        if trace.pause:
            return abandon(trace, "user_stopped_at_checkpoint")
        return abandon(trace, "network_error") if trace.retry_at else trace

    _stored(ticket).change(ended)
    return {"next": "hop"}


def _stored(ticket: Ticket) -> StoredTrace:
    return StoredTrace(work_store(), ticket.matter, ticket.job)
