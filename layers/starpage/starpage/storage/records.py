"""Changing a stored record while others may be changing it too."""

from collections.abc import Callable
from typing import TypeVar

from starpage.model.record import Record
from starpage.storage.store import Item, Store

R = TypeVar("R", bound=Record)


def change_record(
    store: Store, partition: str, key: str, read: Callable[[Item], R], change: Callable[[R], R]
) -> R | None:
    """The record as changed, or None if there is none. `change` runs again whenever another writer gets in first."""
    while item := store.get(partition, key):
        record = read(item)
        changed = change(record)
        if changed == record or store.swap(item._replace(value=changed.model_dump_json())):
            return changed
    return None
