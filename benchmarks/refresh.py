"""Refresh 5,000 watched authorities against the loopback stand-in for CourtListener, on its free quota.

It works on a copy of the library in STARPAGE_HOME. The stand-in's clock is fast, and a run gives up at the hourly
limit as a real one does. Runs are repeated until every authority has been searched.
"""

import argparse
import datetime
import json
import shutil
import subprocess
import tempfile
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

from online import STARPAGE, stand_in

from starpage.citator.ledger import Ledger
from starpage.pipeline.check import LOCAL_MATTER, Check, Request
from starpage.pipeline.drafts import remember
from starpage.pipeline.review import Thread
from starpage.pipeline.watch import Watched, save_watch
from starpage.sources.library import Library
from starpage.storage.home import home
from starpage.storage.sqlite import SqliteStore

AUTHORITIES_PER_BRIEF = 50
SPEEDUP = 60
"""A quota's minute lasts a second, and its hour a minute."""
MOST_RUNS = 6


def watch(library: Library, work: SqliteStore, count: int) -> list[str]:
    cases = list(islice((case for case in library.cases() if case.length and case.cites), count))
    for start in range(0, len(cases), AUTHORITIES_PER_BRIEF):
        draft = f"Brief {start}".encode()
        check = Check.create(work, LOCAL_MATTER, Request(filename=f"{start}.txt"), draft)
        remember(check, None, draft)
        check.save("review/thread", Thread(series=check.id, keys={}))
        save_watch(check, 0, [Watched.of(case, [], []) for case in cases[start : start + AUTHORITIES_PER_BRIEF]])
    return [case.id for case in cases]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--authorities", type=int, default=5000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(home() / "library.sqlite", folder)
        with (
            closing(SqliteStore(folder / "library.sqlite")) as law,
            closing(SqliteStore(folder / "work.sqlite")) as work,
            stand_in(args.shared, folder, "--tier", "free", "--time-scale", str(SPEEDUP)) as server,
        ):
            watched = watch(Library(law), work, args.authorities)
            environment = server.environment(folder, "courtlistener", longest_wait=str(90 / SPEEDUP))
            for run in range(1, MOST_RUNS + 1):
                before, began = len(server.requests()), datetime.datetime.now(datetime.UTC)
                command = [STARPAGE, "refresh", "--json"]
                printed = subprocess.run(command, env=environment, capture_output=True, text=True, check=False).stdout
                sent = server.requests()[before:]
                searched = [search.at for case_id in watched if (search := Ledger(law, case_id).search())]
                figures = {
                    "run": run,
                    "seconds": round((datetime.datetime.now(datetime.UTC) - began).total_seconds()),
                    "requests": len(sent),
                    "refused": sum(request["status"] == 429 for request in sent),
                    "searched_in_this_run": sum(at >= began for at in searched),
                    "never_searched": len(watched) - len(searched),
                    "notices": len(printed.splitlines()),
                }
                print(json.dumps(figures), flush=True)
                if len(searched) == len(watched):
                    break
                time.sleep(3600 / SPEEDUP)


if __name__ == "__main__":
    main()
