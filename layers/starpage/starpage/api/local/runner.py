"""Jobs on a thread. Their state is in the store, so a new server takes up what a killed one left."""

import logging
import threading
from collections.abc import Callable
from queue import SimpleQueue

from starpage.api.local.links import Attachment, Links, Upload
from starpage.model.errors import StarpageError
from starpage.model.job import Job, JobKind, Progress
from starpage.model.submission import UploadForm
from starpage.pipeline.check import Check
from starpage.pipeline.crash import describe
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.matters import Matters, delete_job, sweep_if_deleted
from starpage.pipeline.reason_jobs import run_argument_job
from starpage.pipeline.run import Progress as ReportProgress
from starpage.pipeline.run import run_check
from starpage.pipeline.services import Services
from starpage.pipeline.submission import complete
from starpage.pipeline.trace_jobs import run_trace_job

log = logging.getLogger(__name__)


def _check(job: Job, services: Services, progress: ReportProgress) -> None:
    check = Check(services.work, job.matter, job.id)
    complete(check, services, run_check(check, services, progress))


WORK: dict[JobKind, Callable[[Job, Services, ReportProgress], None]] = {
    "check": _check,
    "trace": run_trace_job,
    "reason": run_argument_job,
}
"""By kind of job: what does the work and marks the job done. It must be safe to run again."""

MOST_INTERRUPTIONS = 3
INTERRUPTED = (
    f"Starpage stopped {MOST_INTERRUPTIONS} times while working on this, so the file may be the cause."
    " Save it afresh, or in another format, and submit it again."
)


def _after_interruption(job: Job) -> dict[str, object]:
    """A file that kills the process would otherwise do so at every start, and shut out all other work."""
    if job.status != "running":
        return {}
    count = job.interruptions + 1
    outcome = {"status": "failed", "error": INTERRUPTED} if count >= MOST_INTERRUPTIONS else {"status": "queued"}
    return {"interruptions": count, "progress": None, **outcome}


class JobEndedError(Exception):
    """The job was cancelled or deleted while it ran."""


class ThreadRunner:
    def __init__(self, services: Services, origin: str) -> None:
        self._services, self._origin = services, origin
        self._waiting: SimpleQueue[Job] = SimpleQueue()
        self.uploads: Links[Upload] = Links()
        self.downloads: Links[Attachment] = Links()

    def resume(self) -> None:
        """Begin work, with whatever an earlier server left unfinished."""
        store = self._services.work
        for matter in Matters(store).all():
            jobs = Jobs(store, matter.id)
            for job in reversed(list(jobs.newest_first())):
                if job.status == "deleting":
                    delete_job(store, job, self.cancel)
                elif not job.ended and job.status not in ("uploading", "paused"):
                    jobs.change(job.id, _after_interruption)
                    self.start(job)
        # One job at a time: the PDF library is not safe across threads.
        threading.Thread(target=self._work, daemon=True).start()

    def start(self, job: Job) -> None:
        self.uploads.revoke(job.id)
        self._waiting.put(job)

    def cancel(self, job: Job) -> None:
        """Work in hand stops by itself, when it next reports its progress."""
        self.uploads.revoke(job.id)

    def upload_form(self, path: str, max_bytes: int) -> UploadForm:
        return UploadForm(url=f"{self._origin}/files/{self.uploads.issue(Upload(path, max_bytes))}", fields={})

    def download(self, path: str, filename: str) -> str:
        return f"{self._origin}/files/{self.downloads.issue(Attachment(path, filename))}"

    def _work(self) -> None:
        while True:
            job = self._waiting.get()
            try:
                self._run(job)
            except Exception as error:
                # Not even the failure could be stored, as on a full disk. The next job may fare better.
                log.error("Job %s was left unfinished: %s", job.id, describe(error))

    def _run(self, job: Job) -> None:
        jobs = Jobs(self._services.work, job.matter)

        def progress(stage: str, done: int, total: int) -> None:
            current = jobs.update(job.id, status="running", progress=Progress(stage=stage, done=done, total=total))
            if current is None or current.ended:
                raise JobEndedError

        try:
            progress("Starting", 0, 0)
            WORK[job.kind](job, self._services, progress)
        except JobEndedError:
            pass
        except StarpageError as error:
            jobs.update(job.id, status="failed", error=str(error))
        except Exception as error:
            log.error("Job %s failed: %s", job.id, describe(error))
            jobs.update(job.id, status="failed", error="Starpage failed. The terminal that runs it says where.")
        sweep_if_deleted(jobs.store, job.kind, job.matter, job.id)
