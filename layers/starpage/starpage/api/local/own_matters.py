"""The matters on one person's machine, the first of which also lists what `starpage check` did."""

from starpage.model.job import Job
from starpage.model.matter import Caller, Matter
from starpage.pipeline import drafts
from starpage.pipeline.check import LOCAL_MATTER, Check
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.matters import Matters
from starpage.pipeline.review import Link, Thread
from starpage.storage.store import Store


def admit_owner(store: Store, reviewer: str) -> None:
    """Whoever runs the server owns the store, under whichever name they sign."""
    matters = Matters(store)
    held = list(matters.all())
    if all(matter.id != LOCAL_MATTER for matter in held):
        matters.create(Matter(id=LOCAL_MATTER, name="My briefs", members=[reviewer]))
    for matter in held:
        if not matter.admits(Caller(reviewer)):
            matters.change(matter.id, {"members": [*matter.members, reviewer]})


def list_terminal_checks(store: Store, reviewer: str) -> None:
    """Give each finished check of the command line a job, which the app lists."""
    jobs = Jobs(store, LOCAL_MATTER)
    listed = {job.id for job in jobs.newest_first()}
    for item in store.query(drafts.PARTITION):
        check = Check(store, LOCAL_MATTER, item.key)
        # The thread is the last thing that `starpage check` stores.
        if check.id in listed or not check.find("review/thread", Thread):
            continue
        report, earlier = check.report(), check.find("review/earlier", Link)
        checked_at = drafts.Draft.model_validate_json(item.value).checked_at
        job = Job(
            id=check.id,
            kind="check",
            matter=LOCAL_MATTER,
            title=report.document.filename,
            created_by=reviewer,
            created_at=checked_at,
            deadline=checked_at,
            status="done",
            summary=report.summary.model_dump(mode="json"),
            follows=earlier.check if earlier else None,
        )
        jobs.add(job)
