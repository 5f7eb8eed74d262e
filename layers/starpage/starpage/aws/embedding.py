"""The embedding model, from the stack's law bucket into a function."""

import os
from pathlib import Path

from starpage.sources import embedding_model
from starpage.storage.store import Store

MODELS = "models/"
MODEL_FILES = [f"{embedding_model.NAME}/{file}" for file in embedding_model.FILES]


def download_model(law: Store, folder: Path) -> None:
    """Fetch the files that the folder lacks, if the stack has them."""
    for name in MODEL_FILES:
        file = folder / name
        if not file.exists() and (data := law.read(MODELS + name)):
            file.parent.mkdir(parents=True, exist_ok=True)
            # Renamed into place, so that a function that dies here leaves no half of a file.
            partial = file.with_suffix(f".{os.getpid()}")
            partial.write_bytes(data)
            partial.replace(file)
