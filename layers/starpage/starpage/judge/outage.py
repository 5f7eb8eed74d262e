"""What a job's workers have learned of a model being down, so that each citation need not learn it again."""

import time
from dataclasses import dataclass

from starpage.model.record import Record
from starpage.storage.store import Item, Store

STRIKES = 2
PAUSE_SECONDS = 300


class Strikes(Record):
    count: int = 0
    reason: str = ""
    until: float = 0


@dataclass(frozen=True)
class Outage:
    store: Store
    partition: str
    model: str

    def reason(self) -> str | None:
        strikes = self._read()
        return strikes.reason if strikes.count >= STRIKES and time.time() < strikes.until else None

    def strike(self, reason: str, *, lasting: bool) -> None:
        # Not atomic: a strike lost to a race costs only one more try.
        count = STRIKES if lasting else self._read().count + 1
        strikes = Strikes(count=count, reason=reason, until=time.time() + PAUSE_SECONDS)
        self.store.put([Item(self.partition, self._key, strikes.model_dump_json())])

    def clear(self) -> None:
        if self._read().count:
            self.store.delete(self.partition, self._key)

    @property
    def _key(self) -> str:
        return f"model-outage/{self.model}"

    def _read(self) -> Strikes:
        item = self.store.get(self.partition, self._key)
        return Strikes.model_validate_json(item.value) if item else Strikes()
