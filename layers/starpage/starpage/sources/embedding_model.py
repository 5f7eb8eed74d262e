"""The small sentence-embedding model: its one download, and running it on this machine."""

import hashlib
import logging
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from starpage.verify.similarity import Vector

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
NAME = "all-MiniLM-L6-v2"
TOKENIZER, WEIGHTS = "tokenizer.json", "onnx/model_quantized.onnx"
FILES = {
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
"""With their SHA-256: the thresholds for warnings were set on these very weights."""


def is_downloaded(models_folder: Path) -> bool:
    return all((models_folder / NAME / file).is_file() for file in FILES)


def download(models_folder: Path) -> str | None:
    """Fetch the model unless it is here. Returns what went wrong, if anything; a check can do without."""
    if is_downloaded(models_folder):
        return None
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        with disable_progress_bars():
            for file, sha256 in FILES.items():
                path = Path(hf_hub_download(REPOSITORY, file, local_dir=models_folder / NAME, token=False))
                if hashlib.sha256(path.read_bytes()).hexdigest() != sha256:
                    path.unlink()
                    return f"The embedding model was not installed: {file} is not the expected file."
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and the system's.
        return f"The embedding model could not be downloaded ({type(error).__name__})."
    return None


class EmbeddingModel:
    """Loaded on first use, since many checks never need it."""

    def __init__(self, models_folder: Path) -> None:
        self._folder = models_folder / NAME

    def __call__(self, texts: Sequence[str]) -> list["Vector"]:
        import numpy as np

        tokenizer, session, pool = self._loaded

        # One text a run: the model is quantised per run, so in a batch a vector would depend on its neighbours.
        def embed(text: str) -> "Vector":
            ids = np.array([tokenizer.encode(text, padding=None).ids], dtype=np.int64)
            feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            mean = session.run(None, feed)[0][0].mean(axis=0)
            return np.asarray(mean / np.linalg.norm(mean), dtype=np.float16)

        return list(pool.map(embed, texts))

    @cached_property
    def _loaded(self) -> tuple[Any, Any, ThreadPoolExecutor]:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        session = onnxruntime.InferenceSession(self._folder / WEIGHTS, options, providers=["CPUExecutionProvider"])
        tokenizer = Tokenizer.from_file(str(self._folder / TOKENIZER)).compile()
        return tokenizer, session, ThreadPoolExecutor(os.cpu_count())
