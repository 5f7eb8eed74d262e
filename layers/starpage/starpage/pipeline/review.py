"""Review of a stored check: its state, its verdicts, and their passage to the next draft."""

import json
import uuid
from collections.abc import Callable
from typing import NamedTuple

from pydantic import ValidationError

from starpage.model.dates import now
from starpage.model.errors import NotFoundError, StarpageError
from starpage.model.record import Record, require_known_format
from starpage.model.report import Report
from starpage.model.review import (
    FORMAT_VERSION,
    ReviewFile,
    ReviewState,
    Ruling,
    Verdict,
    VerdictConflictError,
)
from starpage.pipeline.check import Check
from starpage.review.binding import digest, review_of
from starpage.review.history import Conflict, History
from starpage.review.succession import is_redraft, same_citations
from starpage.storage.store import Item

NAMESAKES_COMPARED = 10
"""How many of the latest checks of the same file name may be the earlier draft."""


class Thread(Record):
    """What ties a check to the other drafts of its brief."""

    series: str
    keys: dict[str, str]
    """By citation id, the key that the citation has had since it first appeared."""


class Link(Record):
    check: str


class Namesake(Record):
    """Where a check is listed under its file name."""

    partition: str
    key: str


class Imported(NamedTuple):
    recorded: int
    conflicts: list[Conflict]


def review_state(check: Check, report: Report | None = None) -> ReviewState:
    """Each citation's verdict, and whether the check awaits review. The check must have its report."""
    report = report or check.report()
    return state_from(check, report, history_of(check, report))


def state_from(check: Check, report: Report, history: History) -> ReviewState:
    thread = _thread(check, report)
    standing = {} if history.breaks else history.standing
    citations = {
        entry.id: review_of(entry, thread.keys[entry.id], standing.get(thread.keys[entry.id]))
        for entry in report.citations
    }
    awaiting = sum(citation.awaiting for citation in citations.values())
    return ReviewState(
        check=check.id,
        series=thread.series,
        status="awaiting_review" if awaiting or history.breaks else "nothing_open",
        awaiting=awaiting,
        breaks=history.breaks,
        citations=citations,
    )


def record_verdict(check: Check, ruling: Ruling, reviewer: str) -> Verdict:
    """Raises VerdictConflictError, and records nothing, unless the ruling replaces the standing verdict."""
    if ruling.key not in _thread(check).keys.values():
        raise NotFoundError(f"Check {check.id} has no such citation. Reload the page.")
    verdict = Verdict(**dict(ruling), id=uuid.uuid4().hex, check=check.id, reviewer=reviewer, at=now())
    history = history_of(check)
    for conflict in history.append([verdict], "web app"):
        raise VerdictConflictError(conflict.standing)
    _carry_onward(check, history)
    return verdict


def read_review_file(data: bytes, filename: str) -> ReviewFile:
    try:
        exported = ReviewFile.model_validate(json.loads(data))
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the file"
        raise StarpageError(f"{filename} is not a review that Starpage exported ({where}: {fault['msg']}).") from None
    except (ValueError, RecursionError):
        raise StarpageError(f"{filename} is not a review that Starpage exported: it is not whole JSON.") from None
    require_known_format(filename, exported.format_version, FORMAT_VERSION)
    return exported


def import_review(check: Check, exported: ReviewFile, *, overwrite: bool = False) -> Imported:
    """Record the verdicts of a standalone page. Taking the same file in twice changes nothing."""
    keys, history = set(_thread(check).keys.values()), history_of(check)
    before = len(history.entries)
    verdicts = [verdict for verdict in exported.verdicts if verdict.key in keys]
    conflicts = history.append(verdicts, "review file", overwrite=overwrite)
    _carry_onward(check, history)
    return Imported(len(history.entries) - before, conflicts)


def link_draft(check: Check, earlier: Check) -> None:
    """Make `check` the next draft of `earlier`. Call it before the check's review is first read."""
    if earlier.matter != check.matter or earlier.id == check.id:
        raise StarpageError("The earlier draft must be another check in the same matter.")
    if is_under_review(check):
        raise StarpageError(f"Check {check.id} is already under review, so it cannot be given an earlier draft.")
    earlier.request()
    check.save("review/earlier", Link(check=earlier.id))


def follow_earlier_draft(
    check: Check, report: Report, choose: Callable[[list[Check]], list[Check]] = list
) -> ReviewState:
    """For a finished local check: unless told its earlier draft, look for one under the same file name."""
    partition = f"matters/{check.matter}/file-names/{digest(report.document.filename)}"
    if not check.find("review/earlier", Link):
        links = (Link.model_validate_json(item.value) for item in check.store.query(partition, descending=True))
        namesakes = [Check(check.store, check.matter, link.check) for link in links]
        for earlier in choose(namesakes)[:NAMESAKES_COMPARED]:
            if is_redraft(earlier.document(), check.document()):
                link_draft(check, earlier)
                break
    listed = Namesake(partition=partition, key=f"{now():%Y%m%d%H%M%S%f}/{check.id}")
    check.save("review/namesake", listed)
    check.store.put([Item(listed.partition, listed.key, Link(check=check.id).model_dump_json())])
    return review_state(check, report)


def forget_reviews(check: Check) -> None:
    """Call before erasing the check's blobs. Later drafts keep the verdicts that were carried to them."""
    if listed := check.find("review/namesake", Namesake):
        check.store.delete(listed.partition, listed.key)
    if earlier := _earlier(check):
        check.store.delete(partition_of(earlier), f"later/{check.id}")
    check.store.delete(partition_of(check))


def is_under_review(check: Check) -> bool:
    """The check has finished, and is tied to any earlier draft."""
    return check.find("review/thread", Thread) is not None


def history_of(check: Check, report: Report | None = None) -> History:
    _thread(check, report)
    return History(check.store, partition_of(check), check.id)


def partition_of(check: Check) -> str:
    return f"matters/{check.matter}/reviews/{check.id}"


def _thread(check: Check, report: Report | None = None) -> Thread:
    return check.find("review/thread", Thread) or _open_review(check, report or check.report())


def _open_review(check: Check, report: Report) -> Thread:
    """Every step can be repeated, and the thread is saved last, so a crash or a race here loses nothing."""
    thread = Thread(series=check.id, keys={entry.id: f"{check.id}-{entry.id}" for entry in report.citations})
    History.begin(check.store, partition_of(check))
    earlier, earlier_report = _earlier(check), None
    # A draft whose check failed has no report, but the one before it may.
    while earlier and not (earlier_report := earlier.find("report", Report)):
        earlier = _earlier(earlier)
    if earlier and earlier_report:
        before = _thread(earlier, earlier_report)
        pairs = same_citations(earlier_report.citations, report.citations)
        thread = Thread(series=before.series, keys=thread.keys | {new: before.keys[old] for new, old in pairs.items()})
        check.save("review/earlier", Link(check=earlier.id))
        check.store.put([Item(partition_of(earlier), f"later/{check.id}", Link(check=check.id).model_dump_json())])
        _carry(history_of(earlier), check, thread)
    check.save("review/thread", thread)
    return thread


def _earlier(check: Check) -> Check | None:
    link = check.find("review/earlier", Link)
    return Check(check.store, check.matter, link.check) if link else None


def _carry(source: History, later: Check, thread: Thread) -> History:
    """Replay a history into a later draft's. Where the later draft has a verdict of its own, that one stays."""
    history, keys = History(later.store, partition_of(later), later.id), set(thread.keys.values())
    if not source.breaks and not history.breaks:
        history.append([entry.verdict for entry in source.entries if entry.verdict.key in keys], "earlier draft")
    return history


def _carry_onward(check: Check, history: History) -> None:
    """A review often comes back after the next draft was checked."""
    pending = [(check, history)]
    while pending:
        draft, source = pending.pop()
        for item in draft.store.query(partition_of(draft), "later/"):
            later = Check(draft.store, draft.matter, Link.model_validate_json(item.value).check)
            pending.append((later, _carry(source, later, _thread(later))))
