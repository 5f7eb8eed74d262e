"""A matter's jobs, on any store. Once a job has ended, no late worker can change its outcome."""

import datetime
import hashlib
import json
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from starpage.model.dates import now
from starpage.model.errors import ConflictError, NotFoundError
from starpage.model.job import FORMAT_VERSION, Job, JobKind, JobStatus
from starpage.model.record import require_known_format
from starpage.storage.records import change_record
from starpage.storage.store import Item, Store

TIME_TO_UPLOAD = datetime.timedelta(hours=1)
TIME_TO_RUN = datetime.timedelta(hours=25)
"""An hour more than a state machine allows itself, so that it reports its own time-out first."""


def new_job(kind: JobKind, matter: str, title: str, created_by: str, **details: Any) -> Job:
    created = now()
    return Job(
        id=f"{int(created.timestamp() * 1e6):014x}{secrets.token_hex(9)}",
        kind=kind,
        matter=matter,
        title=title,
        created_by=created_by,
        created_at=created,
        deadline=created + TIME_TO_UPLOAD,
        **details,
    )


@dataclass(frozen=True)
class Jobs:
    store: Store
    matter: str

    @property
    def partition(self) -> str:
        return f"matters/{self.matter}/jobs"

    @property
    def keys_partition(self) -> str:
        return f"matters/{self.matter}/idempotency-keys"

    def add(self, job: Job, idempotency_key: str | None = None, request: str = "") -> Job:
        """Store a new job, or return the one that its creator already made with this key and request."""
        self.store.swap(Item(self.partition, job.id, job.model_dump_json()))
        if idempotency_key is None:
            return job
        key, fingerprint = _digest(f"{job.created_by}\n{idempotency_key}"), _digest(request)
        # The job is stored before its key is claimed, so a key without a job means that the job was deleted.
        while True:
            claim = self.store.get(self.keys_partition, key)
            first_id, first_fingerprint = json.loads(claim.value) if claim else (None, None)
            if first_id and (first := self.find(first_id)):
                self.store.delete(self.partition, job.id)
                if first_fingerprint != fingerprint:
                    raise ConflictError("That idempotency key was used for a different request. Send a new key.")
                return first
            mine = Item(self.keys_partition, key, json.dumps([job.id, fingerprint]), claim.version if claim else 0)
            if self.store.swap(mine):
                return job

    def find(self, job_id: str) -> Job | None:
        item = self.store.get(self.partition, job_id)
        return _read(item) if item else None

    def get(self, job_id: str) -> Job:
        job = self.find(job_id)
        if job is None:
            raise NotFoundError("This matter has no such job. It may have been deleted.")
        return job

    def newest_first(self, after: str | None = None) -> Iterator[Job]:
        return map(_read, self.store.query(self.partition, after=after, descending=True))

    def change(self, job_id: str, changes: Callable[[Job], dict[str, Any]]) -> Job | None:
        """Apply the changes that a job's present state calls for, again if another writer got in first."""
        return change_record(self.store, self.partition, job_id, _read, lambda job: job.model_copy(update=changes(job)))

    def update(self, job_id: str, **changes: Any) -> Job | None:
        """Change a job unless it has ended, and return it as it now stands."""
        return self.change(job_id, lambda job: {} if job.ended else {"retry_at": None, **changes})

    def queue(self, job_id: str) -> Job:
        """Note that a job has all its input and is ready for a runner."""
        return self._queue(job_id, "uploading")

    def resume(self, job_id: str) -> Job:
        """Note that a paused job has had its answer."""
        return self._queue(job_id, "paused")

    def _queue(self, job_id: str, after: JobStatus) -> Job:
        queued = {"status": "queued", "deadline": now() + TIME_TO_RUN}
        return self.change(job_id, lambda job: queued if job.status == after else {}) or self.get(job_id)


def _read(item: Item) -> Job:
    job = Job.model_validate_json(item.value)
    require_known_format(f"Job {job.id}", job.format_version, FORMAT_VERSION)
    if job.ended or now() < job.deadline:
        return job
    cause = "Its files were not uploaded within an hour." if job.status == "uploading" else "It did not finish in time."
    return job.model_copy(update={"status": "failed", "error": f"{cause} Submit it again."})


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
