"""Where a trace is kept: one item under its matter, so that a hop is saved whole or not at all."""

from collections.abc import Callable
from dataclasses import dataclass

from starpage.judge.replies import Replies
from starpage.model.errors import NotFoundError
from starpage.model.lineage import FORMAT_VERSION, Trace
from starpage.model.record import require_known_format
from starpage.pipeline.check import Check
from starpage.pipeline.jobs import Jobs
from starpage.storage.records import change_record
from starpage.storage.store import Item, Store


@dataclass(frozen=True)
class StoredTrace:
    store: Store
    matter: str
    id: str

    @property
    def partition(self) -> str:
        return _partition(self.matter)

    @property
    def prefix(self) -> str:
        """Of its reports, and of what the model's gateway keeps for it."""
        return f"{self.partition}/{self.id}/"

    @property
    def token_path(self) -> str:
        """Where a paused execution leaves the token that wakes it."""
        return f"{self.prefix}token"

    def create(self, trace: Trace) -> None:
        """A trace that is already stored stays as it is."""
        if trace.check:
            # The mark comes first, so that no trace is ever stored where forgetting its check would miss it.
            self.store.write(_marks(Check(self.store, self.matter, trace.check)) + self.id, b"")
        self.store.swap(Item(self.partition, self.id, trace.model_dump_json()))

    def load(self) -> Trace:
        return self.change(lambda trace: trace)

    def change(self, move: Callable[[Trace], Trace]) -> Trace:
        """Apply a move to the stored chain, again if another writer got in first."""
        trace = change_record(self.store, self.partition, self.id, _read, move)
        if trace is None:
            raise NotFoundError("This matter has no such trace. It may have been deleted.")
        return trace

    def forget(self) -> None:
        """The chain goes last, so that an interrupted deletion can be run again."""
        Replies(self.store, self.matter, self.prefix).forget()
        self.store.delete(self.prefix)
        self.store.erase(self.prefix)
        self.store.delete(self.partition, self.id)


def forget_traces_from(check: Check) -> None:
    """Their jobs go too, since a job's title names the brief's citation."""
    for path in check.store.paths(_marks(check)):
        trace_id = path.removeprefix(_marks(check))
        check.store.delete(Jobs(check.store, check.matter).partition, trace_id)
        StoredTrace(check.store, check.matter, trace_id).forget()


def forget_traces_of(store: Store, matter: str) -> None:
    for trace_id in [item.key for item in store.query(_partition(matter))]:
        StoredTrace(store, matter, trace_id).forget()


def _partition(matter: str) -> str:
    return f"matters/{matter}/traces"


def _marks(check: Check) -> str:
    return f"{check.prefix}traces/"


def _read(item: Item) -> Trace:
    trace = Trace.model_validate_json(item.value)
    require_known_format("This trace", trace.format_version, FORMAT_VERSION)
    return trace
