"""Commands in processes of their own, which meet a mishap at a chosen moment."""

import multiprocessing
import os
import resource
import signal
import sqlite3
from contextlib import closing
from functools import partial
from itertools import count

from tests.example import starpage

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["starpage.cli.main", "starpage.cli.checking", "starpage.reports.html", "bs4"])
_statements = count()


def signal_at(statement, number=signal.SIGKILL):
    """Send this process a signal just before one of its SQL statements, counted from 0."""
    connect = sqlite3.connect

    def trace(_):
        if next(_statements) == statement:
            os.kill(os.getpid(), number)

    def traced(*args, **options):
        db = connect(*args, **options)
        db.set_trace_callback(trace)
        return db

    sqlite3.connect = traced


def disk_fills_at(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Command:
    def __init__(self, mishap, *args):
        self._answer, answer = PROCESSES.Pipe(duplex=False)
        self._process = PROCESSES.Process(target=_run, args=(dict(os.environ), mishap, args, answer))
        self._process.start()
        answer.close()

    def wait(self):
        """The run, or None if it was killed."""
        with self._answer:
            try:
                run, self.statements = self._answer.recv()
            except EOFError:
                run = None
        self._process.join()
        return run


def statements_in(*args):
    command = Command(partial(signal_at, -1), *args)
    assert command.wait().status in (0, 1)
    return command.statements


def together(*commands):
    start = PROCESSES.Barrier(len(commands))
    return [command.wait() for command in [Command(start.wait, *args) for args in commands]]


def is_intact(home):
    def intact(path):
        with closing(sqlite3.connect(path)) as db:
            return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    return all(map(intact, home.glob("*.sqlite")))


def _run(environment, mishap, args, answer):
    os.environ.update(environment)
    mishap()
    answer.send((starpage(*args), next(_statements)))
