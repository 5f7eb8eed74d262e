"""A piece of work that runs in the background for a matter."""

import datetime
from typing import Literal

from pydantic import JsonValue

from starpage.model.record import Record

FORMAT_VERSION = 1

JobKind = Literal["check", "trace", "reason"]
JobStatus = Literal["uploading", "queued", "running", "waiting", "paused", "done", "failed", "cancelled", "deleting"]
"""`waiting` is for a quota, and `paused` for a person."""
ENDED: frozenset[JobStatus] = frozenset({"done", "failed", "cancelled", "deleting"})


class Progress(Record):
    stage: str
    done: int = 0
    total: int = 0


class Job(Record):
    format_version: int = FORMAT_VERSION
    id: str
    """Sorts by time of creation. A check has its job's id."""
    kind: JobKind
    matter: str
    title: str
    """What a list shows: for a check, the file's name. As privileged as the file."""
    created_by: str
    created_at: datetime.datetime
    deadline: datetime.datetime
    """A job that has not ended by then has failed, whatever became of its runner."""
    status: JobStatus = "uploading"
    progress: Progress | None = None
    retry_at: datetime.datetime | None = None
    """While waiting: when the source service's quota clears."""
    error: str | None = None
    summary: dict[str, JsonValue] | None = None
    """The headline of the result: for a check, its report's summary."""
    follows: str | None = None
    """The job that this one repeats, or whose draft it revises."""
    outbox: str | None = None
    """For a dropped file, how the paths of its reports begin."""
    interruptions: int = 0
    """How often the local server stopped while running it."""
    announced: bool = False
    """Its ending has been published."""

    @property
    def ended(self) -> bool:
        return self.status in ENDED
