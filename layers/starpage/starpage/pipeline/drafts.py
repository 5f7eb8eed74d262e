"""Which stored checks belong to which file on this machine."""

import datetime
import hashlib
from pathlib import Path

from starpage.model.dates import now
from starpage.model.record import Record
from starpage.pipeline.check import LOCAL_MATTER, Check
from starpage.storage.store import Item, Store

PARTITION = f"matters/{LOCAL_MATTER}/drafts"


class Draft(Record):
    place: str | None
    """A hash of the path, which may name a client. None for standard input."""
    sha256: str
    checked_at: datetime.datetime
    confined: bool = False
    """Checked by an assistant, which may see nothing of a file elsewhere, though its name or content is the same."""


def remember(check: Check, path: Path | None, data: bytes, confined: bool = False) -> None:
    draft = Draft(
        place=_place(path) if path else None,
        sha256=hashlib.sha256(data).hexdigest(),
        checked_at=now(),
        confined=confined,
    )
    check.store.put([Item(PARTITION, check.id, draft.model_dump_json())])


def checks_of(store: Store, path: Path) -> list[Check]:
    """Every check of a file at this path or with this content, newest first. The file may be gone."""
    sha256 = hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None
    place = _place(path)
    drafts = [(Draft.model_validate_json(item.value), item.key) for item in store.query(PARTITION)]
    found = [(draft.checked_at, key) for draft, key in drafts if draft.place == place or draft.sha256 == sha256]
    return [Check(store, LOCAL_MATTER, key) for _, key in sorted(found, reverse=True)]


def within_reach(checks: list[Check], path: Path | None, confined: bool) -> list[Check]:
    """Of these checks, those whose verdicts may stand for the file at this path, best first."""
    place = _place(path) if path else None
    reached, last_resorts = list[Check](), list[Check]()
    for check in checks:
        item = check.store.get(PARTITION, check.id)
        draft = Draft.model_validate_json(item.value) if item else None
        if place and draft and draft.place == place:
            reached.append(check)
        elif not confined:
            # An assistant's check of a copy lacks the original's verdicts, and must not hide them.
            (last_resorts if draft and draft.confined else reached).append(check)
    return reached + last_resorts


def _place(path: Path) -> str:
    return hashlib.sha256(bytes(path.resolve())).hexdigest()
