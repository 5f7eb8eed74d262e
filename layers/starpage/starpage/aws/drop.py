"""The S3 drop: a file put under inbox/<matter>/ gets its reports, or an error, under outbox/<matter>/."""

from starpage.aws.runner import runner
from starpage.aws.runtime import settings, work_store
from starpage.model.errors import StarpageError, StorageError
from starpage.model.report import CheckOptions
from starpage.pipeline.check import Check, Request
from starpage.pipeline.files import is_hidden
from starpage.pipeline.jobs import Jobs, new_job
from starpage.pipeline.matters import INBOX, OUTBOX, Matters, NoSuchMatterError, require_open
from starpage.pipeline.submission import deliver_error, require_size

DROPPED_BY = "S3 drop"


def outbox_of(key: str) -> str:
    """The file's extension stays, so that brief.pdf and brief.docx do not overwrite each other's reports."""
    return f"{OUTBOX}{key.removeprefix(INBOX)}-cite-check."


def is_document(key: str) -> bool:
    """A folder's key ends in a slash."""
    name = key.rpartition("/")[2]
    return bool(name) and not is_hidden(name)


def take_in(key: str, version: str, size: int) -> None:
    """Move one version of a dropped file into a check, and start it. A refused file stays where it is."""
    try:
        _take_in(key, version, size)
    except StorageError:
        raise
    except NoSuchMatterError:
        deliver_error(work_store(), outbox_of(key), f"No matter has this id. Put the file under {INBOX}<matter id>/.")
    except StarpageError as error:
        deliver_error(work_store(), outbox_of(key), str(error))


def _take_in(key: str, version: str, size: int) -> None:
    require_size(size)
    store = work_store()
    draft = store.read(key, version)
    if draft is None:
        # A duplicate event for a file that has been taken in.
        return
    matter = Matters(store).get(key.removeprefix(INBOX).partition("/")[0])
    require_open(matter)
    filename, jobs = key.rpartition("/")[2], Jobs(store, matter.id)
    job = jobs.add(new_job("check", matter.id, filename, DROPPED_BY, outbox=outbox_of(key)), f"{key}\n{version}")
    if job.status == "uploading":
        check = Check(store, matter.id, job.id)
        options = CheckOptions(offline=settings().offline, model=settings().provider if matter.allow_model else "none")
        check.fill(Request(filename=filename, options=options), draft, {})
        # An earlier file's reports must not pass for this one's.
        store.erase(outbox_of(key))
    if jobs.queue(job.id).status == "queued":
        runner().start(job)
    store.erase_version(key, version)
