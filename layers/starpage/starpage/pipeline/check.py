"""One check's stored records. Stages talk to each other through these and nothing else."""

import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, cast

from starpage.model.citation import Reference
from starpage.model.document import Document
from starpage.model.errors import NotFoundError
from starpage.model.judgment import ModelUse
from starpage.model.lookup import Lookup
from starpage.model.record import Record, require_known_format
from starpage.model.report import CheckOptions, Entry, Report
from starpage.storage.store import Store

FORMAT_VERSION = 1
LOCAL_MATTER = "local"

BatchStage = Literal["parse", "pincite", "analysis", "critic"]
R = TypeVar("R", bound=Record)
T = TypeVar("T")


class Request(Record):
    format_version: int = FORMAT_VERSION
    filename: str
    options: CheckOptions = CheckOptions()


class Plan(Record):
    """What the parse stage found, and how the work is divided."""

    references: list[Reference]
    """Each distinct reference once."""
    reference_of: dict[str, int]
    """By citation id, its place in `references`."""
    order: list[str]
    """Citation ids in reading order."""
    batches: int
    record_cites: int
    model_use: ModelUse = ModelUse()


class Lookups(Record):
    results: list[Lookup]
    """One for each of the plan's references, in order."""
    notices: list[str] = []


class Batch(Record):
    """Citations that travel together; those of one authority are side by side."""

    entries: list[Entry]
    lead_ins: dict[str, str] = {}
    """By citation id, the words before a case's proposition, so that a stage need not load the whole document."""
    notices: list[str] = []
    model_use: ModelUse = ModelUse()


@dataclass(frozen=True)
class Check:
    store: Store
    matter: str
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    _held: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    """What every batch needs and grows with the brief, read once so that time does not grow with its square."""

    @classmethod
    def create(
        cls,
        store: Store,
        matter: str,
        request: Request,
        draft: bytes,
        source_files: Mapping[str, bytes] | None = None,
    ) -> "Check":
        check = cls(store, matter)
        check.fill(request, draft, source_files or {})
        return check

    def fill(self, request: Request, draft: bytes, source_files: Mapping[str, bytes]) -> None:
        self.save("request", request)
        self.store.write(self.draft_path, draft)
        for name, data in source_files.items():
            self.store.write(self.source_files_prefix + name, data)

    @property
    def prefix(self) -> str:
        return f"matters/{self.matter}/checks/{self.id}/"

    @property
    def draft_path(self) -> str:
        return f"{self.prefix}draft"

    @property
    def source_files_prefix(self) -> str:
        return f"{self.prefix}source-files/"

    @property
    def arguments_prefix(self) -> str:
        """Under it, an empty blob named for each argument analysis of this check."""
        return f"{self.prefix}arguments/"

    def save(self, name: str, record: Record) -> None:
        if isinstance(record, Document | Plan | Lookups):
            self._held.clear()
        self.store.write(f"{self.prefix}{name}.json", record.model_dump_json().encode())

    def find(self, name: str, kind: type[R]) -> R | None:
        data = self.store.read(f"{self.prefix}{name}.json")
        return None if data is None else kind.model_validate_json(data)

    def load(self, name: str, kind: type[R]) -> R:
        record = self.find(name, kind)
        if record is None:
            raise NotFoundError(f"Check {self.id} has no {name}: it was deleted, or has not got that far.")
        return record

    def request(self) -> Request:
        request = self.load("request", Request)
        require_known_format(f"Check {self.id}", request.format_version, FORMAT_VERSION)
        return request

    def draft(self) -> bytes:
        data = self.store.read(self.draft_path)
        if data is None:
            raise NotFoundError(f"Check {self.id} has no document: it was deleted, or never uploaded.")
        return data

    def source_files(self) -> dict[str, bytes]:
        prefix = self.source_files_prefix
        return {path.removeprefix(prefix): self.store.read(path) or b"" for path in self.store.paths(prefix)}

    def document(self) -> Document:
        """Callers share the result, and must not change it."""
        return self.hold("document", lambda: self.load("document", Document))

    def plan(self) -> Plan:
        return self.load("plan", Plan)

    def lookups(self) -> Lookups:
        """Empty until the lookup stage has run."""
        return self.find("lookups", Lookups) or Lookups(results=[])

    def lookups_by_citation(self) -> dict[str, Lookup]:
        def read() -> dict[str, Lookup]:
            results = self.lookups().results
            return {citation_id: results[place] for citation_id, place in self.plan().reference_of.items() if results}

        return self.hold("lookups", read)

    def report(self) -> Report:
        return self.load("report", Report)

    def batch(self, index: int, stage: BatchStage) -> Batch:
        return self.load(f"batches/{index}/{stage}", Batch)

    def find_batch(self, index: int, stage: BatchStage) -> Batch | None:
        return self.find(f"batches/{index}/{stage}", Batch)

    def save_batch(self, index: int, stage: BatchStage, batch: Batch) -> None:
        self.save(f"batches/{index}/{stage}", batch)

    def hold(self, name: str, read: Callable[[], T]) -> T:
        if name not in self._held:
            self._held[name] = read()
        return cast(T, self._held[name])
