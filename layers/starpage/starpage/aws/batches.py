"""The stages that take a check's citations a batch at a time."""

from collections.abc import Callable

from starpage.aws.queues import queued_step
from starpage.aws.runtime import services
from starpage.aws.steps import Handler, Output, Ticket
from starpage.model.job import Progress
from starpage.pipeline.check import BatchStage, Check
from starpage.pipeline.matters import Matters
from starpage.pipeline.services import Services

CHECKING = "Checking citations"
MAX_BATCHES = 600
"""As many as fit in one execution's history of 25,000 events, beside the longest quota wait."""


def judged(check: Check) -> bool:
    """Asked before every use of the model, since a matter may forbid it while a check is running."""
    return check.request().options.asks_model and Matters(check.store).get(check.matter).allow_model


def batch_step(name: BatchStage, stage: Callable[[Check, int, Services], None]) -> Handler:
    def work(ticket: Ticket) -> Output:
        check = ticket.check
        wanted = name == "pincite" or judged(check)
        # A duplicate message must not pay for the model twice.
        if wanted and not check.find_batch(ticket.batch, name):
            stage(check, ticket.batch, services())
        goes_on = name != "critic" and judged(check)
        if not goes_on:
            _count_finished(ticket, name)
        return {"goes_on": goes_on}

    return queued_step(work)


def _count_finished(ticket: Ticket, last: BatchStage) -> None:
    """Counted from the stored batches, so that a duplicate cannot count twice."""
    check = ticket.check
    stored = [path.rpartition("/")[2] for path in check.store.paths(f"{check.prefix}batches/")]
    progress = Progress(stage=CHECKING, done=stored.count(f"{last}.json"), total=stored.count("parse.json"))
    ticket.jobs.change(
        ticket.job,
        lambda job: (
            {"progress": progress}
            if job.progress and job.progress.stage == CHECKING and job.progress.done < progress.done
            else {}
        ),
    )
