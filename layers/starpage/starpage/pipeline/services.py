"""What the stages work with. Each runner builds one per process."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from starpage.sources.embedding_model import EmbeddingModel, download, is_downloaded
from starpage.sources.library import Library
from starpage.sources.vectors import Vectors
from starpage.storage.home import law_store, models_folder, work_store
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
        return cls(law_store(), work_store(), models_folder())

    @cached_property
    def library(self) -> Library:
        return Library(self.law)

    def fetch_embedding_model(self, offline: bool, complain: Callable[[str], None] = lambda _: None) -> None:
        """A failure is not fatal, and each result says what the lack of the model cost it."""
        if not offline and (failure := download(self.models_folder)):
            complain(failure)

    def vectors(self) -> Vectors | None:
        """None until the embedding model has been downloaded."""
        return Vectors(self._embedding_model, self.law) if is_downloaded(self.models_folder) else None

    @cached_property
    def _embedding_model(self) -> EmbeddingModel:
        return EmbeddingModel(self.models_folder)
