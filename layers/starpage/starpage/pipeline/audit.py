"""Issuing a check's audit record, and verifying one."""

from typing import NamedTuple

from starpage.model.dates import now
from starpage.model.review import Audit
from starpage.pipeline.check import Check, Request
from starpage.pipeline.review import history_of, partition_of, state_from
from starpage.reports.audit import render_audit
from starpage.review.seal import page_seal, read_copy, seal_page, seal_record
from starpage.storage.store import Item, Store


class IssuedAudit(NamedTuple):
    record: Audit
    json: bytes
    html: bytes


class Verification(NamedTuple):
    breaks: list[str]
    """Empty when nothing was altered."""
    seal: str | None
    compared: bool
    """The check is in this store, so the copy was compared with what was issued and not only with itself."""


def issue_audit(check: Check) -> IssuedAudit:
    """The record as it stands, reviewed or not. Raises AlteredHistoryError rather than certify a broken chain."""
    report = check.report()
    history = history_of(check, report)
    history.require_intact()
    record = seal_record(
        Audit(generated_at=now(), report=report, review=state_from(check, report, history), history=history.entries)
    )
    page = render_audit(record).encode()
    # Anyone can compute a fresh seal for an edited copy, but it will not be one of these.
    check.store.put(Item(partition_of(check), f"issued/{seal}", "{}") for seal in (record.seal, page_seal(page)))
    return IssuedAudit(record, record.model_dump_json(indent=1).encode(), seal_page(page))


def verify_audit(data: bytes, store: Store, matter: str) -> Verification:
    """Verify an issued record, in JSON or HTML, against itself and against the stored history."""
    audit, seals, breaks = read_copy(data)
    if audit is None:
        return Verification(breaks, None, compared=False)
    check = Check(store, matter, audit.review.check)
    held = check.find("request", Request) is not None
    if held and not breaks:
        history = history_of(check)
        breaks = [f"Stored history: {sign}" for sign in history.breaks]
        if not all(store.get(partition_of(check), f"issued/{seal}") for seal in seals):
            breaks.append("No record with this seal was issued for its check.")
        if history.entries[: len(audit.history)] != audit.history:
            breaks.append("The stored history no longer begins with the entries in this record.")
    return Verification(breaks, audit.seal, compared=held)
