"""A check as a job: taking it in, and handing out its reports."""

from collections.abc import Iterable

from starpage.documents.limits import MAX_BYTES, MEGABYTE
from starpage.model.errors import LimitError
from starpage.model.job import Job
from starpage.model.report import Report
from starpage.pipeline.check import Check
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.render import ReportFormat, render
from starpage.pipeline.review import is_under_review, link_draft
from starpage.pipeline.services import Services
from starpage.storage.store import Store

STANDARD_FORMATS: tuple[ReportFormat, ...] = ("json", "md", "html")


def require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise LimitError(f"The file is over {MAX_BYTES // MEGABYTE} MB. Send the brief without its exhibits.")


def copy_source_files(earlier: Check, check: Check, replaced: Iterable[str]) -> None:
    """Give a check its own copies of an earlier one's source files, so that either can be deleted alone."""
    skipped = set(replaced)
    for name, data in earlier.source_files().items():
        if name not in skipped:
            check.store.write(check.source_files_prefix + name, data)


def report_path(check: Check, services: Services, form: ReportFormat) -> str:
    """Where a finished check's report is stored, rendering it if it is not there yet."""
    path = _report_path(check, form)
    # The review page shows verdicts, which change after the check has ended.
    if form == "html" or not check.store.paths(path):
        check.store.write(path, render(check, services, form))
    return path


def complete(check: Check, services: Services, report: Report) -> None:
    """Store a check's reports, with the verdicts of the check that it follows, and end its job."""
    jobs = Jobs(check.store, check.matter)
    job = jobs.get(check.id)
    if job.follows and jobs.find(job.follows) and not is_under_review(check):
        link_draft(check, Check(check.store, check.matter, job.follows))
    for form in STANDARD_FORMATS:
        check.store.write(_report_path(check, form), render(check, services, form, report))
    jobs.update(check.id, status="done", progress=None, error=None, summary=report.summary.model_dump(mode="json"))


def deliver(store: Store, job: Job) -> None:
    """Put an ended job's reports, or why there are none, in its outbox."""
    if job.outbox is None:
        return
    if job.status == "done":
        check = Check(store, job.matter, job.id)
        for form in STANDARD_FORMATS:
            store.write(job.outbox + form, store.read(_report_path(check, form)) or b"")
    else:
        deliver_error(store, job.outbox, job.error or "The check was cancelled.")


def deliver_error(store: Store, outbox: str, message: str) -> None:
    store.erase(outbox)
    store.write(f"{outbox}error.txt", f"Starpage did not check this file. {message}\n".encode())


def _report_path(check: Check, form: ReportFormat) -> str:
    return f"{check.prefix}reports/{form}"
