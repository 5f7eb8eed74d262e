"""The fictional example brief and library, and the command line as a user runs it."""

import contextlib
import io
import json
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from starpage.cli.main import main

EXAMPLES = Path(__file__).parents[1] / "examples"
BRIEF = EXAMPLES / "brief.md"
LIBRARY = EXAMPLES / "library"


class Run(NamedTuple):
    status: int
    out: str
    err: str


def starpage(*args, stdin=b""):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    with (
        mock.patch.multiple(sys, argv=["starpage", *map(str, args)], stdin=io.TextIOWrapper(io.BytesIO(stdin))),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            return Run(stop.code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
    raise AssertionError("The command did not exit.")


def report_of(stem):
    return json.loads(Path(f"{stem}-cite-check.json").read_bytes())
