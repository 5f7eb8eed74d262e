"""Forgetting briefs on this machine, whether they came by the command line or by the web app."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from starpage.model.job import Job
from starpage.pipeline.check import LOCAL_MATTER, Check
from starpage.pipeline.drafts import checks_of
from starpage.pipeline.files import read_file
from starpage.pipeline.forget import forget_check
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.matters import Matters, delete_job
from starpage.storage.store import Store


def forget_file(store: Store, path: Path) -> int:
    """Forget every check, in any matter, of what the file holds or held when it was checked. Returns how many."""
    named = checks_of(store, path)
    contents = {_content(check) for check in named} - {None}
    if path.is_file():
        contents.add(hashlib.sha256(read_file(path)).digest())
    copies = [check for check in _stored_checks(store) if check not in named and _content(check) in contents]
    # The copies go first: if this is interrupted, only the named checks can lead back to them.
    for check in copies + named:
        if job := Jobs(store, check.matter).find(check.id):
            delete_job(store, job, _let_stop)
        else:
            forget_check(check)
    return len(copies + named)


def forget_everything(store: Store) -> None:
    matters = Matters(store)
    for matter in list(matters.all()):
        if matter.id != LOCAL_MATTER:
            matters.delete(matter.id, _let_stop)
    # Its record stays, for a server that is running.
    matters.empty(LOCAL_MATTER, _let_stop)


def _stored_checks(store: Store) -> Iterator[Check]:
    for path in store.paths("matters/"):
        match path.split("/"):
            case [_, matter, "checks", check_id, "draft"]:
                yield Check(store, matter, check_id)


def _content(check: Check) -> bytes | None:
    draft = check.store.read(check.draft_path)
    return None if draft is None else hashlib.sha256(draft).digest()


def _let_stop(job: Job) -> None:
    """A server's job stops by itself on finding that it was deleted."""
