"""The storage interface: blobs by path (S3), and small items sorted within a partition (DynamoDB).

The library, checks, verdicts and quotas are each written once on top of it. There are two stores:
one for public law, shared by everyone, and one for privileged work.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

LAST_CHARACTER = "\U0010ffff"


class Item(NamedTuple):
    partition: str
    key: str
    value: str
    """JSON, under 350 KB."""
    version: int = 0
    """Counts the `swap`s that made this value; `put` stores it as given."""


class Store(Protocol):
    def read(self, path: str) -> bytes | None: ...

    def write(self, path: str, data: bytes) -> None: ...

    def paths(self, prefix: str) -> list[str]:
        """The paths that start with `prefix`, sorted."""

    def erase(self, prefix: str) -> None:
        """Remove, beyond recovery, every blob whose path starts with `prefix`."""

    def get(self, partition: str, key: str) -> Item | None: ...

    def put(self, items: Iterable[Item]) -> None:
        """Store the items, replacing those with the same keys."""

    def swap(self, item: Item) -> bool:
        """Store the item as `version + 1`, only if the stored one is still at `version` (0: absent)."""

    def query(
        self,
        partition: str,
        prefix: str = "",
        *,
        after: str | None = None,
        descending: bool = False,
        limit: int | None = None,
    ) -> Iterator[Item]:
        """A partition's items in key order, starting beyond `after` in the direction of travel."""

    def delete(self, partition: str, key: str | None = None) -> None:
        """Remove one item, or with no key the whole partition."""


def key_range(prefix: str, after: str | None = None, descending: bool = False) -> tuple[str, str]:
    """The lowest and highest key that a query can reach. The range includes `after` itself."""
    low, high = prefix, prefix + LAST_CHARACTER
    if after is None:
        return low, high
    return (low, min(high, after)) if descending else (max(low, after), high)
