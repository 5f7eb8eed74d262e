"""The refresh's batches, kept in the work table so that states and messages carry only their numbers."""

from starpage.aws.runtime import work_store
from starpage.pipeline.refresh import RefreshBatch
from starpage.storage.store import Item

PARTITION = "refresh/1"
MOST_BATCHES = 2000
"""100,000 authorities, which keeps an execution's history within its limit. The rest come first the next time."""


def save_batches(batches: list[RefreshBatch]) -> list[int]:
    kept = batches[:MOST_BATCHES]
    work_store().put(Item(PARTITION, str(number), batch.model_dump_json()) for number, batch in enumerate(kept))
    return list(range(len(kept)))


def load_batch(number: int) -> RefreshBatch:
    """Empty for a message that outlived its run."""
    item = work_store().get(PARTITION, str(number))
    return RefreshBatch.model_validate_json(item.value) if item else RefreshBatch(first_checked={})


def drop_batches() -> None:
    work_store().delete(PARTITION)
