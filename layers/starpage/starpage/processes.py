"""Running work that is bound by the processor: the collector's setting, and a process for each core."""

import gc
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concurrent.futures import Executor

WORKERS = min(os.cpu_count() or 1, 4)
"""They share one SQLite file, whose single writer keeps up with about four."""


def tune() -> None:
    # A check makes millions of objects and few cycles, and multiplies no vector long enough to share among threads.
    gc.set_threshold(100_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@contextmanager
def worker_pool() -> Iterator["Executor"]:
    """Leaving it, as on Ctrl-C, drops the work that has not begun."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(WORKERS, get_context("spawn"), _start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    tune()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    """A worker would outlive a killed command, waiting for work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
