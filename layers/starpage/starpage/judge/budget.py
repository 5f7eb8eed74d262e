"""A spending limit that holds across threads and machines: the worst case is set aside before each request."""

import threading
import time
import uuid
from dataclasses import dataclass
from typing import NamedTuple

from starpage.model.record import Record
from starpage.storage.store import Item, Store

KEY = "model-spending"
POLL_SECONDS = 0.1


class Hold(NamedTuple):
    dollars: float
    expires: float
    """Past this time its holder has died, and the money counts as spent."""


class Ledger(Record):
    spent: float = 0
    holds: dict[str, Hold] = {}


_process = Ledger()
_process_lock = threading.Lock()


def spent_by_process() -> float:
    """In dollars, over all its jobs, whether or not they finished or are still stored."""
    return _process.spent


@dataclass(frozen=True)
class Budget:
    store: Store
    partition: str
    limit: float | None

    def reserve(self, dollars: float, seconds: float) -> str | None:
        """A ticket for `settle`, or None past the limit. Waits while only others' holds are in the way."""
        ticket = uuid.uuid4().hex
        while self.limit is not None:
            ledger, version = self._read()
            now = time.time()
            gone = ledger.spent + sum(hold.dollars for hold in ledger.holds.values() if hold.expires <= now)
            if gone + dollars > self.limit:
                return None
            ledger.holds[ticket] = Hold(dollars, now + seconds)
            if ledger.spent + sum(hold.dollars for hold in ledger.holds.values()) > self.limit:
                time.sleep(POLL_SECONDS)
            elif self._write(ledger, version):
                break
        return ticket

    def settle(self, ticket: str, dollars: float) -> None:
        with _process_lock:
            _process.spent += dollars
        while self.limit is not None:
            ledger, version = self._read()
            if ledger.holds.pop(ticket, None) is None:
                return  # The check was deleted meanwhile.
            ledger.spent += dollars
            if self._write(ledger, version):
                return

    def _read(self) -> tuple[Ledger, int]:
        item = self.store.get(self.partition, KEY)
        return (Ledger.model_validate_json(item.value), item.version) if item else (Ledger(), 0)

    def _write(self, ledger: Ledger, version: int) -> bool:
        return self.store.swap(Item(self.partition, KEY, ledger.model_dump_json(), version))
