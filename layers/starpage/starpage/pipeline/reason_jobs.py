"""An argument analysis as a job, which does not end while its result is held."""

import datetime

from starpage.model.dates import now
from starpage.model.errors import StarpageError
from starpage.model.job import Job
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.reason import conclude, run_argument
from starpage.pipeline.reason_records import Argument
from starpage.pipeline.run import Progress
from starpage.pipeline.services import Services

TIME_TO_RELEASE = datetime.timedelta(days=30)
UNRELEASED = f"It was held for a person, and nobody released it within {TIME_TO_RELEASE.days} days."


def is_checked(argument: Argument) -> bool:
    """False while the check of a question's authorities is still running."""
    check = Jobs(argument.store, argument.matter).get(argument.commission().check)
    if check.ended and check.status != "done":
        raise StarpageError(f"Its authorities were not checked. {check.error or 'The check was cancelled.'}")
    return check.ended


def settle(argument: Argument) -> bool:
    """Mark the job done, unless its result is held. Returns whether it is."""
    analysis, jobs = conclude(argument), Jobs(argument.store, argument.matter)
    held = analysis.status == "held"
    jobs.update(argument.id, summary=analysis.summary.model_dump(mode="json"), progress=None, error=None)
    if not held:
        jobs.update(argument.id, status="done")
    return held


def hold(argument: Argument) -> None:
    # A little longer than a state machine waits, so that it reports the lapse first.
    deadline = now() + TIME_TO_RELEASE + datetime.timedelta(hours=1)
    Jobs(argument.store, argument.matter).update(argument.id, status="paused", deadline=deadline)


def run_argument_job(job: Job, services: Services, progress: Progress) -> None:
    """For a runner that takes jobs in turn, so that the check has already ended."""
    argument = Argument(services.work, job.matter, job.id)
    is_checked(argument)
    run_argument(argument, services, progress)
    if settle(argument):
        hold(argument)
