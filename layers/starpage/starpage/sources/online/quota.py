"""A rolling request quota, kept in the store so that it holds across threads, processes and Lambdas."""

import datetime
import json
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from starpage.sources.online.errors import ServiceError
from starpage.storage.store import Item, Store

PARTITION = "quotas/1"
MARGIN = 0.25
"""Seconds added to each window, since the service counts a request a little after we do."""
REMEMBERED = 10_000
"""More requests than this would not fit in an item. Beyond it, the service's own refusal is the limit."""


class Rate(NamedTuple):
    requests: int
    seconds: float


class Quota:
    def __init__(
        self, store: Store, key: str, longest_wait: float, rates: Callable[[], Sequence[Rate]] = tuple
    ) -> None:
        self._store = store
        self._key = key
        self._longest_wait = longest_wait
        self._rates = rates

    def spend(self) -> None:
        """Take one request, waiting for it if the wait is short."""
        rates = self._rates()
        while True:
            version, held_until, spent = self._read()
            now = time.time()
            full = (spent[-rate.requests] + rate.seconds + MARGIN for rate in rates if len(spent) >= rate.requests)
            free_at = max([held_until, *full])
            if free_at - now > self._longest_wait:
                retry_at = datetime.datetime.fromtimestamp(int(free_at) + 1, datetime.UTC)
                # Rounded up, or someone who comes back at the stated minute is turned away again.
                minute = retry_at + datetime.timedelta(seconds=59)
                message = f"The quota is used up until {minute:%Y-%m-%d %H:%M} UTC. Try again then."
                raise ServiceError(message, retry_at)
            if free_at > now:
                time.sleep(free_at - now)
            elif not rates or self._write(version, held_until, [*spent, now][-max(rates).requests :]):
                return

    def left(self) -> int | None:
        """Requests still allowed in the longest window; None if we count none."""
        rate = max(self._rates(), key=lambda rate: rate.seconds, default=None)
        if rate is None:
            return None
        return max(rate.requests - sum(at > time.time() - rate.seconds for at in self._read()[2]), 0)

    def hold(self, until: float) -> None:
        """The service has refused: someone else shares the account, or the quota is one that we do not count."""
        while True:
            version, held_until, spent = self._read()
            if self._write(version, max(held_until, until), spent):
                return

    def _read(self) -> tuple[int, float, list[float]]:
        item = self._store.get(PARTITION, self._key)
        held_until, spent = json.loads(item.value) if item else (0, [])
        return item.version if item else 0, held_until, spent

    def _write(self, version: int, held_until: float, spent: list[float]) -> bool:
        return self._store.swap(Item(PARTITION, self._key, json.dumps([held_until, spent[-REMEMBERED:]]), version))
