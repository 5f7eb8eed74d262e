"""One step of a job, run so that nothing privileged reaches a log or an execution's history."""

import datetime
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext
from pydantic import JsonValue

from starpage.aws.runtime import load_keys, log, work_store
from starpage.model.dates import now
from starpage.model.errors import StarpageError, StorageError
from starpage.model.job import JobKind, Progress
from starpage.model.record import Record
from starpage.pipeline.check import Check
from starpage.pipeline.crash import describe
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.matters import sweep_if_deleted

Output = dict[str, JsonValue]
Handler = Callable[[dict[str, Any], LambdaContext], Any]


class Ticket(Record):
    """All that a state or a queue message carries: keys, never text."""

    kind: JobKind
    matter: str
    job: str
    batch: int = 0

    @property
    def jobs(self) -> Jobs:
        return Jobs(work_store(), self.matter)

    @property
    def check(self) -> Check:
        return Check(work_store(), self.matter, self.job)

    def report_progress(self, stage: str, done: int = 0, total: int = 0) -> None:
        self.jobs.update(self.job, status="running", progress=Progress(stage=stage, done=done, total=total))

    def wait_until(self, retry_at: datetime.datetime) -> int:
        """Show the job as waiting for a quota. Returns the seconds for its Wait state."""
        self.jobs.update(self.job, status="waiting", retry_at=retry_at)
        return max(1, math.ceil((retry_at - now()).total_seconds()))


Work = Callable[[Ticket], Output]


class RefusedError(Exception):
    """Trying again cannot help. The reason is on the job, behind sign-in."""


class CrashError(Exception):
    """Trying again may help. The log says where it failed."""


@contextmanager
def discreetly() -> Iterator[None]:
    """Lambda logs an escaping exception and Step Functions records it, so let out only its type."""
    try:
        yield
    except RefusedError:
        raise
    except Exception as error:
        log.error("Failed: %s", describe(error), reason=str(error) if isinstance(error, StorageError) else None)
        raise CrashError(type(error).__name__) from None


def perform(work: Work, ticket: Ticket) -> Output:
    log.append_keys(matter=ticket.matter, job=ticket.job, batch=ticket.batch)
    try:
        job = ticket.jobs.find(ticket.job)
        if job is None or job.ended:
            raise RefusedError("The job has ended.")
        load_keys()
        output = work(ticket)
    except StorageError:
        raise
    except StarpageError as error:
        # Only noted: whether the job fails is the state machine's decision.
        ticket.jobs.update(ticket.job, error=str(error))
        log.warning("Refused: %s", describe(error))
        raise RefusedError(type(error).__name__) from None
    finally:
        sweep_if_deleted(work_store(), ticket.kind, ticket.matter, ticket.job)
    log.info("Step done")
    return output


def step(work: Work) -> Handler:
    """A handler for a state that invokes its function with a ticket."""

    def handler(event: dict[str, Any], _: LambdaContext) -> Output:
        with discreetly():
            return perform(work, Ticket.model_validate(event))

    return handler
