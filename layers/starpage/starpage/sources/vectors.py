"""Cosines between a brief's words and a source's sentences, with the sources' vectors kept for next time."""

import struct
from collections.abc import Sequence

from starpage.model.record import Span
from starpage.model.source import SUPPLIED, Source
from starpage.sources.embedding_model import NAME, EmbeddingModel
from starpage.storage.store import Store
from starpage.verify.similarity import Vector

PREFIX = f"vectors/1/{NAME}/"
ROW = struct.Struct("<II768s")
"""A stretch's offsets, and its 384 half-precision numbers."""


class Vectors:
    """For one batch of work; call `save` at its end. A brief's own vectors are never stored."""

    def __init__(self, model: EmbeddingModel, law: Store) -> None:
        self._model, self._law = model, law
        self._known: dict[str, dict[Span, bytes]] = {}
        self._unsaved: set[str] = set()
        self._latest: tuple[str, Vector] | None = None

    def cosines(self, text: str, source: Source, spans: Sequence[Span]) -> list[float]:
        import numpy as np

        known = self._of(source)
        new = [span for span in spans if span not in known]
        asked = [] if self._latest and self._latest[0] == text else [text]
        vectors = self._model([*asked, *(source.text[start:end] for start, end in new)])
        self._latest = latest = (text, vectors[0]) if asked or not self._latest else self._latest
        known.update(zip(new, (vector.tobytes() for vector in vectors[len(asked) :]), strict=True))
        # A supplied file belongs to its matter, so nothing of it goes to the shared store.
        if new and not source.id.startswith(SUPPLIED):
            self._unsaved.add(source.sha256)
        query = latest[1].astype(np.float32)
        return [round(float(query @ np.frombuffer(known[span], dtype=np.float16)), 4) for span in spans]

    def save(self) -> None:
        while self._unsaved:
            sha256 = self._unsaved.pop()
            rows = (ROW.pack(*span, vector) for span, vector in self._known[sha256].items())
            self._law.write(PREFIX + sha256, b"".join(rows))

    def _of(self, source: Source) -> dict[Span, bytes]:
        if source.sha256 not in self._known:
            rows = ROW.iter_unpack(self._law.read(PREFIX + source.sha256) or b"")
            self._known[source.sha256] = {Span(start, end): vector for start, end, vector in rows}
        return self._known[source.sha256]
