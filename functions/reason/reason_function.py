"""The steps of an argument analysis. Each event names its step."""

from functools import partial
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from starpage.aws.runtime import services, work_store
from starpage.aws.steps import Output, Ticket, Work, discreetly, perform
from starpage.pipeline import reason, reason_jobs
from starpage.pipeline.reason_records import Argument


def handler(event: dict[str, Any], _: LambdaContext) -> Output:
    with discreetly():
        steps: dict[str, Work] = {"frame": frame, "issue": issue, "settle": settle, "lapse": lapse}
        work = partial(hold, event["token"]) if "token" in event else steps[event["step"]]
        return perform(work, Ticket.model_validate(event["ticket"]))


def frame(ticket: Ticket) -> Output:
    if not reason_jobs.is_checked(_argument(ticket)):
        ticket.report_progress("Checking the authorities")
        return {"checked": False}
    ticket.report_progress(reason.FRAMING)
    return {"checked": True, "issues": list(range(reason.frame(_argument(ticket), services())))}


def issue(ticket: Ticket) -> Output:
    ticket.report_progress(reason.CHAINING)
    reason.analyse_issue(_argument(ticket), ticket.batch, services())
    return {}


def settle(ticket: Ticket) -> Output:
    return {"held": reason_jobs.settle(_argument(ticket))}


def hold(token: str, ticket: Ticket) -> Output:
    """The token is stored before the job shows as paused, so that a release always finds it."""
    argument = _argument(ticket)
    argument.store.write(argument.token_path, token.encode())
    reason_jobs.hold(argument)
    return {}


def lapse(ticket: Ticket) -> Output:
    """Waiting is never a release: the job fails, unless one came at the last moment."""
    if reason_jobs.settle(_argument(ticket)):
        ticket.jobs.update(ticket.job, status="failed", error=reason_jobs.UNRELEASED)
    return {}


def _argument(ticket: Ticket) -> Argument:
    return Argument(work_store(), ticket.matter, ticket.job)
