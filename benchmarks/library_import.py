"""Time an import into an empty library, look-ups in it, and our markup reader against Beautiful Soup.

python benchmarks/library_import.py [../shared]
"""

import bz2
import csv
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import TypeVar

from bs4 import BeautifulSoup

from starpage.model.source import CaseRecord
from starpage.sources.courtlistener_case import opinion_markup
from starpage.sources.library import Library
from starpage.sources.opinions import case_source
from starpage.storage.sqlite import SqliteStore

T = TypeVar("T")


def milliseconds(call: Callable[[T], object], inputs: Sequence[T]) -> list[float]:
    taken = []
    for each in inputs:
        start = time.process_time()
        call(each)
        taken.append(1000 * (time.process_time() - start))
    return taken


def time_import(law: Path, home: Path) -> None:
    command = [str(Path(sys.executable).with_name("starpage")), "library", "import", str(law), "--offline"]
    start = time.perf_counter()
    subprocess.run(command, env={**os.environ, "STARPAGE_HOME": str(home)}, check=True, stdout=subprocess.DEVNULL)
    elapsed, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"import: {elapsed:.0f} s, {usage.ru_utime + usage.ru_stime:.0f} s of CPU")
    print(f"largest process: {usage.ru_maxrss / 1024:.0f} MB")
    print(f"library: {(home / 'library.sqlite').stat().st_size / 1e6:.0f} MB")


def time_lookups(library: Library) -> None:
    cases = [case for case in library.cases() if case.cites][::10]
    lookups: dict[str, Callable[[CaseRecord], object]] = {
        "by cite": lambda case: library.cases_at(case.cites[0]),
        "by name": lambda case: library.cases_named(case.name),
        "text": lambda case: library.source(case.id),
    }
    for name, lookup in lookups.items():
        print(f"{name}: median {statistics.median(milliseconds(lookup, cases)):.2f} ms")


def time_markup(law: Path) -> None:
    csv.field_size_limit(2**28)
    with bz2.open(next(law.rglob("opinions-*.csv.bz2")), "rt", encoding="utf-8", newline="") as text:
        rows = islice(csv.DictReader(text, escapechar="\\", doublequote=False), 0, None, 20)
        opinions = [markup for row in rows if (markup := opinion_markup(row))]
    record = CaseRecord(id="cl:0", name="")
    ours = sum(milliseconds(lambda opinion: case_source(record, [opinion]), opinions))
    theirs = sum(milliseconds(lambda opinion: BeautifulSoup(f"<div>{opinion.markup}", "lxml").get_text(), opinions))
    print(f"{len(opinions)} opinions: {ours:.0f} ms to a full Source; Beautiful Soup, {theirs:.0f} ms to bare text")


def main() -> None:
    law = Path(sys.argv[1] if len(sys.argv) > 1 else "../shared") / "data" / "library"
    with tempfile.TemporaryDirectory() as folder:
        time_import(law, Path(folder))
        with closing(SqliteStore(Path(folder) / "library.sqlite")) as store:
            time_lookups(Library(store))
    time_markup(law)


if __name__ == "__main__":
    main()
