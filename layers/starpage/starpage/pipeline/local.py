"""One user's checks on this machine: making them, and finding them again."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from starpage.documents.limits import MAX_BYTES, MEGABYTE
from starpage.model.errors import LimitError, NotFoundError, StarpageError, UnreadableDocumentError
from starpage.model.record import Record
from starpage.model.report import DocumentSummary, Report
from starpage.model.review import ReviewState, Token
from starpage.pipeline.check import LOCAL_MATTER, Check, Request
from starpage.pipeline.drafts import checks_of, remember, within_reach
from starpage.pipeline.files import STDIN, display_name, read_file
from starpage.pipeline.forget import forget_check
from starpage.pipeline.review import follow_earlier_draft, is_under_review, link_draft
from starpage.pipeline.run import Progress, run_check
from starpage.pipeline.services import Services
from starpage.storage.store import Store


class Finished(NamedTuple):
    check: Check
    report: Report
    review: ReviewState


class CheckJson(Record):
    """As much of a report file as names its check."""

    id: Token


class ReportHead(Record):
    """As much of a stored report as names its draft."""

    document: DocumentSummary


def check_draft(
    services: Services,
    request: Request,
    file: Path,
    data: bytes,
    source_files: Mapping[str, bytes],
    progress: Progress,
    earlier: Check | None = None,
    confined: bool = False,
) -> Finished:
    """`file` is STDIN for text that has no file. Nothing is kept of a document that cannot be read.

    A `confined` check takes verdicts from no draft at another path.
    """
    if len(data) > MAX_BYTES:
        # Refused before it is stored, since the store's file never shrinks.
        raise LimitError(f"{request.filename} is over {MAX_BYTES // MEGABYTE} MB. Check it without its exhibits.")
    check, path = Check(services.work, LOCAL_MATTER), None if file == STDIN else file
    # Listed before it is stored, so that `forget` finds whatever a killed check left.
    remember(check, path, data, confined)
    check.fill(request, data, source_files)
    if earlier:
        link_draft(check, earlier)
    try:
        report = run_check(check, services, progress)
    except (UnreadableDocumentError, LimitError):
        forget_check(check)
        raise
    review = follow_earlier_draft(check, report, lambda namesakes: within_reach(namesakes, path, confined))
    return Finished(check, report, review)


def check_named(store: Store, file: Path, confined: bool = False) -> Check:
    """The latest finished check of a brief as it now reads, or the check that a report's JSON came from."""
    if file.suffix.lower() == ".json":
        try:
            return stored_check(store, CheckJson.model_validate_json(read_file(file)).id, file)
        except ValueError:
            raise StarpageError(f"{file} is not a report that `starpage check` wrote.") from None
    # One that was killed before it was tied to its earlier draft would hide that draft's verdicts.
    tied = (check for check in within_reach(checks_of(store, file), file, confined) if is_under_review(check))
    finished = [(check, check.load("report", ReportHead).document) for check in tied]
    if not finished:
        raise NotFoundError(f"{file} has not been checked here. Run `starpage check` on it first.")
    sha256 = hashlib.sha256(read_file(file)).hexdigest() if file.exists() else finished[0][1].sha256
    current = [(check, document) for check, document in finished if document.sha256 == sha256]
    if not current:
        raise NotFoundError(f"{file} has changed since it was checked. Check it again; verdicts carry forward.")
    return next((check for check, document in current if document.filename == display_name(file)), current[0][0])


def stored_check(store: Store, check_id: str, file: Path) -> Check:
    check = Check(store, LOCAL_MATTER, check_id)
    if not check.find("report", Report):
        raise NotFoundError(f"{file} belongs to a check that is not stored here. Use the account that made the check.")
    return check
