"""One check's verdicts as an append-only, hash-chained list of store items.

The history is the only state: a citation's verdict is its last entry. Claiming the next number with
`swap` orders all writers, and a head item remembers the length, so that a lost tail shows too.
"""

from typing import NamedTuple

from pydantic import ValidationError

from starpage.model.dates import now
from starpage.model.review import AlteredHistoryError, HistoryEntry, Route, Verdict
from starpage.review.binding import digest
from starpage.storage.store import Item, Store

HEAD = "head"
ENTRIES = "history/"


class Conflict(NamedTuple):
    refused: Verdict
    standing: Verdict | None


class History:
    """A snapshot, which `append` brings up to date."""

    def __init__(self, store: Store, partition: str, check_id: str) -> None:
        self._store, self._partition, self._check_id = store, partition, check_id
        self._read()

    @staticmethod
    def begin(store: Store, partition: str) -> None:
        store.swap(Item(partition, HEAD, "0"))

    def require_intact(self) -> None:
        if self.breaks:
            raise AlteredHistoryError(
                f"The verdict history of check {self._check_id} was altered. {self.breaks[0]}"
                " Restore it from a backup, or check the brief again and review it afresh."
            )

    def append(self, verdicts: list[Verdict], route: Route, *, overwrite: bool = False) -> list[Conflict]:
        """Add those not yet here, in order. Returns, for each citation, a verdict that did not see the standing one."""
        self.require_intact()
        conflicts = {}
        # One that was held back before must not now land on top of its own author's later verdict.
        settled = {verdict.key: place for place, verdict in enumerate(verdicts) if verdict.id in self._ids}
        for place, verdict in enumerate(verdicts):
            while verdict.id not in self._ids and place > settled.get(verdict.key, -1):
                standing = self.standing.get(verdict.key)
                if verdict.replaces != (standing and standing.id) and not overwrite:
                    conflicts[verdict.key] = Conflict(verdict, standing)
                    break
                conflicts.pop(verdict.key, None)
                self._claim_next(verdict.model_copy(update={"replaces": standing and standing.id}), route)
        self._advance_head()
        return list(conflicts.values())

    def _claim_next(self, verdict: Verdict, route: Route) -> None:
        entry = HistoryEntry(number=len(self.entries) + 1, verdict=verdict, route=route, recorded_at=now(), hash="")
        entry.hash = _hash(entry, self.entries[-1].hash if self.entries else self._check_id)
        if self._store.swap(Item(self._partition, f"{ENTRIES}{entry.number:08}", entry.model_dump_json())):
            self._take(entry)
        else:
            self._read()
            self.require_intact()

    def _advance_head(self) -> None:
        # A writer that dies before this leaves the head behind the entries, which is sound; ahead is not.
        while (head := self._store.get(self._partition, HEAD)) and int(head.value) < len(self.entries):
            self._store.swap(head._replace(value=str(len(self.entries))))

    def _read(self) -> None:
        self.entries: list[HistoryEntry] = []
        self.standing: dict[str, Verdict] = {}
        self._ids: set[str] = set()
        # The head first: read second, it could count an entry that another writer added in between.
        head = self._store.get(self._partition, HEAD)
        self.breaks = []
        for place, item in enumerate(self._store.query(self._partition, ENTRIES), 1):
            try:
                self._take(HistoryEntry.model_validate_json(item.value))
            except ValidationError:
                self.breaks.append(f"Entry {place} is unreadable.")
            if item.key != f"{ENTRIES}{place:08}" and not self.breaks:
                self.breaks.append(f"Entry {place} was removed.")
        self.breaks = self.breaks or chain_breaks(self.entries, self._check_id)
        if head is None or not head.value.isdecimal():
            self.breaks.append("The record of its length is gone.")
        elif int(head.value) > len(self.entries):
            self.breaks.append(f"It had {head.value} entries and now has {len(self.entries)}.")

    def _take(self, entry: HistoryEntry) -> None:
        self.entries.append(entry)
        self.standing[entry.verdict.key] = entry.verdict
        self._ids.add(entry.verdict.id)


def chain_breaks(entries: list[HistoryEntry], check_id: str) -> list[str]:
    """The first place where a history is not as it was written. Nothing after it can be trusted."""
    previous = check_id
    for place, entry in enumerate(entries, 1):
        if entry.number != place:
            return [f"Entry {place} was removed or moved."]
        if entry.hash != _hash(entry, previous):
            return [f"Entry {place} was changed."]
        previous = entry.hash
    return []


def _hash(entry: HistoryEntry, previous: str) -> str:
    return digest([previous, entry.model_dump(mode="json", exclude={"hash"})])
