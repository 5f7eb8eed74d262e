"""Jobs that wait on the network, run side by side."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, as_completed
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


def as_done(jobs: Mapping[int, Callable[[], T]], threads: int) -> Iterator[tuple[int, T]]:
    """Each job's key and result. Unlike an executor's, these threads let Ctrl-C end a wait for a quota."""
    if threads == 1 or len(jobs) <= 1:
        yield from ((key, job()) for key, job in jobs.items())
        return
    keys = {Future[T](): key for key in jobs}
    waiting = deque(keys)

    def work() -> None:
        with suppress(IndexError):
            while future := waiting.popleft():
                try:
                    future.set_result(jobs[keys[future]]())
                except Exception as error:
                    future.set_exception(error)

    for _ in range(min(threads, len(jobs))):
        threading.Thread(target=work, daemon=True).start()
    try:
        yield from ((keys[future], future.result()) for future in as_completed(keys))
    finally:
        waiting.clear()
