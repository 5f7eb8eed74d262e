"""The firm's matters, and the deletion of their work."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from starpage.model.errors import ConflictError, NotFoundError
from starpage.model.job import Job, JobKind
from starpage.model.matter import FORMAT_VERSION, Caller, Matter
from starpage.model.record import require_known_format
from starpage.pipeline.check import Check
from starpage.pipeline.forget import forget_check, forget_matter
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.reason_records import Argument
from starpage.pipeline.trace_store import StoredTrace
from starpage.storage.records import change_record
from starpage.storage.store import Item, Store

# Outside `matters/<matter>/`, so that the retention period ends a matter's work and not the matter.
DIRECTORY = "matters"
INBOX = "inbox/"
OUTBOX = "outbox/"

FORGETTERS: dict[JobKind, Callable[[Store, str, str], object]] = {
    "check": lambda store, matter, job_id: forget_check(Check(store, matter, job_id)),
    "reason": lambda store, matter, job_id: forget_check(Argument(store, matter, job_id)),
    "trace": lambda store, matter, job_id: StoredTrace(store, matter, job_id).forget(),
}
"""By kind of job: what removes everything that it stored."""


class NoSuchMatterError(NotFoundError):
    """Said alike of a matter that is absent and one that is another's, so that its existence is not given away."""

    def __init__(self) -> None:
        super().__init__("There is no such matter, or you are not a member of it. Ask an administrator.")


@dataclass(frozen=True)
class Matters:
    store: Store

    def create(self, matter: Matter) -> None:
        if not self.store.swap(Item(DIRECTORY, matter.id, matter.model_dump_json())):
            raise ConflictError(f"There is already a matter {matter.id}. Choose another id.")

    def change(self, matter_id: str, changes: dict[str, Any]) -> Matter:
        matter = change_record(self.store, DIRECTORY, matter_id, _read, lambda old: old.model_copy(update=changes))
        if matter is None:
            raise NoSuchMatterError
        return matter

    def get(self, matter_id: str) -> Matter:
        item = self.store.get(DIRECTORY, matter_id)
        if item is None:
            raise NoSuchMatterError
        return _read(item)

    def enter(self, matter_id: str, caller: Caller) -> Matter:
        """The matter, for a member of it."""
        matter = self.get(matter_id)
        if not matter.admits(caller):
            raise NoSuchMatterError
        return matter

    def all(self, after: str | None = None) -> Iterator[Matter]:
        return map(_read, self.store.query(DIRECTORY, after=after))

    def delete(self, matter_id: str, stop: Callable[[Job], None]) -> None:
        """Remove a matter and all its work. Its record goes last, so that an interrupted deletion can be repeated."""
        self.change(matter_id, {"closed": True})
        self.empty(matter_id, stop)
        self.store.delete(DIRECTORY, matter_id)

    def empty(self, matter_id: str, stop: Callable[[Job], None]) -> None:
        jobs = Jobs(self.store, matter_id)
        for job in jobs.newest_first():
            delete_job(self.store, job, stop)
        self.store.delete(jobs.keys_partition)
        forget_matter(self.store, matter_id)
        for box in (INBOX, OUTBOX):
            self.store.erase(f"{box}{matter_id}/")


def require_open(matter: Matter) -> None:
    if matter.closed:
        raise ConflictError(f"Matter {matter.id} is closed. An administrator can reopen it.")


def delete_job(store: Store, job: Job, stop: Callable[[Job], None]) -> None:
    """Remove a job and all that derives from it."""
    jobs = Jobs(store, job.matter)
    # Marked first: a worker that is still writing sees the mark afterwards, and sweeps up after itself.
    jobs.change(job.id, lambda _: {"status": "deleting"})
    if not job.ended:
        stop(job)
    FORGETTERS[job.kind](store, job.matter, job.id)
    if job.outbox:
        store.erase(job.outbox)
    store.delete(jobs.partition, job.id)


def sweep_if_deleted(store: Store, kind: JobKind, matter: str, job_id: str) -> bool:
    """For a worker to call last: remove what it wrote for a job that was deleted meanwhile."""
    job = Jobs(store, matter).find(job_id)
    deleted = job is None or job.status == "deleting"
    if deleted:
        FORGETTERS[kind](store, matter, job_id)
    return deleted


def _read(item: Item) -> Matter:
    matter = Matter.model_validate_json(item.value)
    require_known_format(f"Matter {matter.id}", matter.format_version, FORMAT_VERSION)
    return matter
