"""Writing sources to the local library in batches, with their parsing spread over the cores."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice
from typing import NamedTuple

from starpage.model.citation import Kind
from starpage.model.source import Source
from starpage.processes import WORKERS, worker_pool
from starpage.sources.catalogue import Filing, file_source
from starpage.sources.full_text import FullText
from starpage.sources.importing.bulk import StagedCase, batches
from starpage.sources.library import Library
from starpage.storage.sqlite import SqliteStore

BATCH = 100


class Prepared(NamedTuple):
    kind: Kind
    filing: Filing
    text: str
    sha256: str


class Batch(NamedTuple):
    last_cluster: int
    prepared: list[Prepared]
    failed: list[tuple[str, str]]


class Shelf:
    def __init__(self, store: SqliteStore) -> None:
        self.library = Library(store)
        self.added: Counter[Kind] = Counter()
        self._store = store
        self._full_text = FullText(store)

    def add(self, sources: Iterable[Source]) -> None:
        for batch in batches(map(_prepare, sources), BATCH):
            self.write(batch)

    def write(self, batch: list[Prepared]) -> None:
        with self._store.transaction():
            for kind, filing, text, sha256 in batch:
                self.library.shelve(filing)
                if kind == "case" and text:
                    self._full_text.add(filing.source_id, text, sha256)
        self.added.update(prepared.kind for prepared in batch)


def prepare_cases(cases: Iterable[StagedCase]) -> Iterator[Batch]:
    """Batches in order. Only a few are ever in hand, so memory stays flat."""
    waiting = batches(cases, BATCH)
    first = list(islice(waiting, 3))
    if len(first) < 3:
        yield from map(_prepare_batch, first)
        return
    with worker_pool() as pool:
        running: deque[Future[Batch]] = deque()
        for batch in chain(first, waiting):
            running.append(pool.submit(_prepare_batch, batch))
            if len(running) > WORKERS:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _prepare(source: Source) -> Prepared:
    return Prepared(source.kind, file_source(source), source.text, source.sha256)


def _prepare_batch(cases: list[StagedCase]) -> Batch:
    batch = Batch(cases[-1].cluster_id, [], [])
    for case in cases:
        try:
            batch.prepared.append(_prepare(case.source()))
        except Exception as error:
            # One strange opinion in ten million would otherwise stop every restart at the same place.
            batch.failed.append((f"cluster {case.cluster_id}", f"Its text could not be read ({error!r})."))
    return batch
