"""Sealing an audit record, and telling whether a copy of one is as it was sealed."""

import hashlib
import json
import re
from typing import NamedTuple

from starpage.model.record import require_known_format
from starpage.model.review import FORMAT_VERSION, Audit
from starpage.review.binding import digest
from starpage.review.history import chain_breaks

PAGE_SEAL = re.compile(rb"<!-- page sha256 (\w{64}) -->\n?\Z")
EMBEDDED_RECORD = re.compile(rb'<script type="application/json" data-name="audit">([^<]*)</script>')


class Copy(NamedTuple):
    """What a file that claims to be an audit record holds."""

    audit: Audit | None
    seals: list[str]
    breaks: list[str]


def seal_record(audit: Audit) -> Audit:
    return audit.model_copy(update={"seal": digest(audit.model_dump(mode="json", exclude={"seal"}))})


def page_seal(page: bytes) -> str:
    return hashlib.sha256(page).hexdigest()


def seal_page(page: bytes) -> bytes:
    """The printed words are sealed as well as the record they came from, since they are what a court reads."""
    return page + f"<!-- page sha256 {page_seal(page)} -->\n".encode()


def read_copy(data: bytes) -> Copy:
    """Read an audit in JSON or HTML and check it against itself."""
    embedded = EMBEDDED_RECORD.search(data)
    try:
        fields = json.loads(embedded[1] if embedded else data)
        audit = Audit.model_validate(fields)
    except (ValueError, RecursionError):
        return Copy(None, [], ["It is not a whole audit record: it was cut short or edited, or is some other file."])
    require_known_format("This audit record", audit.format_version, FORMAT_VERSION)
    seals, breaks = [audit.seal], chain_breaks(audit.history, audit.review.check)
    # The fields as written, not as parsed: parsing would drop one that was added and restore one that was removed.
    if digest({name: value for name, value in fields.items() if name != "seal"}) != audit.seal:
        breaks.append("The record does not match its seal.")
    if embedded:
        stated = PAGE_SEAL.search(data)
        seals.append(page_seal(data[: stated.start()] if stated else data))
        if not stated or stated[1].decode() != seals[-1]:
            breaks.append("The page does not match its seal.")
    return Copy(audit, seals, breaks)
