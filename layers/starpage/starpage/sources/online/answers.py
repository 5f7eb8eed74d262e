"""What a service has already said, so that nothing is asked twice. Texts go into the library itself."""

import datetime
import hashlib
import json
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from starpage.model.source import Source
from starpage.sources.library import Library
from starpage.storage.store import Item

T = TypeVar("T")

MISS_LIFE = datetime.timedelta(days=1)
LIFE = datetime.timedelta(days=30)
CLAIMS = "claims/1"
CLAIM_SECONDS = 20
"""After this a claim is taken to be abandoned. At worst, something is then fetched twice."""
POLL_SECONDS = 0.2


class Answers:
    """One service's answers, as JSON. An empty one is a miss, and expires soonest."""

    def __init__(self, library: Library, service: str) -> None:
        self._library = library
        self._store = library.store
        self._service = service
        self._locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._guard = threading.Lock()

    def recall(self, question: str) -> Any | None:
        data = self._store.read(f"answers/1/{self._digest(question)}")
        expires, answer = json.loads(zlib.decompress(data)) if data else (0, None)
        return answer if expires > time.time() else None

    def keep(self, question: str, answer: object, life: datetime.timedelta = LIFE) -> None:
        expires = time.time() + (life if answer else min(life, MISS_LIFE)).total_seconds()
        self._store.write(f"answers/1/{self._digest(question)}", zlib.compress(json.dumps([expires, answer]).encode()))

    def once(self, question: str, ask: Callable[[], T], life: datetime.timedelta = LIFE) -> T:
        """The answer, which is never None, asked for only if no one has it or is getting it."""
        answer = self.recall(question)
        if answer is None:
            with self.claim(question):
                answer = self.recall(question)
                if answer is None:
                    answer = ask()
                    self.keep(question, answer, life)
        return cast(T, answer)

    def text(self, question: str, fetch: Callable[[], Source | None]) -> Source | None:
        """As `once`, for a text, which is added to the library."""

        def shelve() -> str:
            source = fetch()
            if source:
                self._library.add(source)
            return source.id if source else ""

        source_id = self.once(question, shelve)
        return self._library.source(source_id) if source_id else None

    @contextmanager
    def claim(self, question: str) -> Iterator[None]:
        """Make others who want the same thing wait: this process's threads on a lock, the rest on the store."""
        key = self._digest(question)
        with self._guard:
            lock = self._locks.setdefault(key, threading.Lock())
        with lock:
            while not self._take(key):
                time.sleep(POLL_SECONDS)
            try:
                yield
            finally:
                self._store.delete(CLAIMS, key)

    def _take(self, key: str) -> bool:
        held = self._store.get(CLAIMS, key)
        if held and json.loads(held.value) > time.time():
            return False
        return self._store.swap(Item(CLAIMS, key, json.dumps(time.time() + CLAIM_SECONDS), held.version if held else 0))

    def _digest(self, question: str) -> str:
        # The store is shared by the whole firm, so it does not spell out what someone looked for.
        return hashlib.sha256(f"{self._service} {question}".encode()).hexdigest()
