"""What the stages work with. Each runner builds one per process."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from starpage.sources.library import Library
from starpage.storage.home import home, law_store, work_store
from starpage.storage.store import Store


@dataclass
class Services:
    law: Store
    """Public law, shared by the firm."""
    work: Store
    """Privileged work, each record under its matter."""
    models_folder: Path
    """Where the embedding model's files are kept."""

    @classmethod
    def local(cls) -> "Services":
        return cls(law_store(), work_store(), home() / "models")

    @cached_property
    def library(self) -> Library:
        return Library(self.law)
