"""Every feature through every local interface, on briefs of three sizes, as Markdown tables.

    python -m benchmarks.speed [--pages 2 120 1200]

STARPAGE_HOME must hold the imported library, and the embedding model if it is to be measured; both are copied.
Needs Linux, with Chromium on PATH. Times are by the clock, so use an idle machine. Only the first check of each
brief embeds its sources. Argument analysis is answered by a script on loopback, so its time leaves out the model's.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

from playwright.sync_api import Browser, sync_playwright

from benchmarks.review_page import PRESS, QUIET
from benchmarks.speed_inputs import brief, multiply_cases, paragraphs
from starpage.api.client import Client
from starpage.citations.extract import extract_text
from starpage.documents.reader import read_document
from starpage.lookup.finder import Finder
from starpage.model.job import Job
from starpage.model.submission import Submission
from starpage.reasoning.dossier import LONGEST_DRAFT
from starpage.sources.embedding_model import is_downloaded
from starpage.sources.library import Library
from starpage.storage.home import home, law_store, models_folder
from tests.judge.claude import ScriptedClaude
from tests.reasoning.analyst import Analyst
from tests.web.serving import STARPAGE, serving

CASE = "Ashcroft v. Iqbal, 556 U.S. 662, 678 (2009)"
RULE = "A claim has facial plausibility when the plaintiff pleads factual content"
# A child's own account of its memory, since the kernel's includes that of the process which started it.
WITH_STATUS = f"import atexit; atexit.register(lambda: print(open('/proc/self/status').read())); {STARPAGE[-1]}"


class Table:
    def __init__(self, title: str) -> None:
        self._title = title
        self._rows: dict[str, dict[str, str]] = defaultdict(dict)
        self.column = "Time"

    def note(self, row: str, figure: object) -> None:
        self._rows[row][self.column] = str(figure)

    @contextmanager
    def timing(self, row: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.note(row, f"{time.perf_counter() - start:.2f} s")

    def command(self, row: str, *arguments: object, runs: int = 1) -> None:
        """The median time of a command, and its peak memory."""
        seconds = []
        for _ in range(runs):
            start = time.perf_counter()
            done = subprocess.run([sys.executable, "-c", WITH_STATUS, *map(str, arguments)], capture_output=True)
            seconds.append(time.perf_counter() - start)
            if done.returncode not in (0, 1, 3):
                sys.exit(f"{row} failed: {done.stderr.decode()}")
        self.note(row, f"{statistics.median(seconds):.2f} s, {peak(done.stdout.decode())}")

    def __str__(self) -> str:
        columns = list(dict.fromkeys(column for row in self._rows.values() for column in row))
        rows = [[name, *(row.get(column, "") for column in columns)] for name, row in self._rows.items()]
        head = [[self._title, *columns], ["---", *("---:" for _ in columns)]]
        return "".join(f"| {' | '.join(cells)} |\n" for cells in head + rows)


def peak(status: str) -> str:
    kilobytes = re.findall(r"VmHWM:\s+(\d+)", status)[-1]
    return f"{int(kilobytes) // 1024} MB"


def note_server_peak(table: Table, row: str, process: subprocess.Popen[str]) -> None:
    table.note(row, peak(Path(f"/proc/{process.pid}/status").read_text()))


def time_commands(table: Table, file: Path) -> None:
    table.command("`check`", "check", file, "--offline")
    table.note("Citations", f"{json.loads(report_of(file, 'json').read_bytes())['summary']['citations']:,}")
    for command in ("extract", "toa", "review", "audit"):
        table.command(f"`{command}`", command, file)
    if sum(len(block.text) for block in read_document(file.read_bytes(), file.name).blocks) > LONGEST_DRAFT:
        table.note("`reason`", "past its limit")
        return
    with ScriptedClaude(Analyst()) as claude, patch.dict(os.environ, claude.environment):
        table.command("`reason`", "reason", file, "--offline", "--model", "claude")


def report_of(file: Path, form: str) -> Path:
    return file.with_name(f"{file.stem}-cite-check.{form}")


def finish(client: Client, job: Job) -> Job:
    """Asks far more often than the client's own wait, whose pauses would be timed too."""
    while not (job := client.job(job.id)).ended:
        time.sleep(0.05)
    if job.status != "done":
        sys.exit(f"A job failed: {job.error}")
    return job


def time_api(table: Table, file: Path) -> None:
    with serving() as server, closing(server.client()) as client:
        with table.timing("API: check"):
            job = finish(client, client.submit(Submission(filename=f"sent-{file.name}"), file.read_bytes()))
        path = f"{client.matter_path}/checks/{job.id}"
        with table.timing("API: HTML report"):
            client.report(job.id, "html")
        with table.timing("API: review state"):
            seen = client.review(job.id).citations["c1"]
        with table.timing("API: verdict"):
            ruling = {"key": seen.key, "binding": dict(seen.binding), "decision": "verified", "replaces": None}
            client.call("POST", f"{path}/verdicts", ruling)
        with table.timing("API: audit"):
            client.call("POST", f"{path}/audit/json")
        note_server_peak(table, "API: peak memory", server.process)


def time_pages(table: Table, file: Path, browser: Browser) -> None:
    with serving() as server, closing(browser.new_page()) as page:
        page.set_default_timeout(120_000)
        page.goto(server.link)
        link = page.get_by_role("link", name=f"sent-{file.name}")
        link.wait_for()
        with table.timing("Web app: open a check"):
            link.click()
            page.locator(".workspace .toolbar").wait_for()
            page.evaluate(PRESS, "r")
        moves = [page.evaluate(PRESS, "j") for _ in range(7)]
        table.note("Web app: next citation", f"{statistics.median(moves) / 1000:.2f} s")
        with table.timing("HTML report: open"):
            page.goto(report_of(file, "html").as_uri())
            page.evaluate(PRESS, "r")


class Assistant:
    """Speaks MCP to a process directly, so that none of the time is a client library's."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        client = {"name": "benchmark", "version": "1"}
        self._ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self._send(method="notifications/initialized")

    def time(self, table: Table, tool: str, **arguments: object) -> Any:
        with table.timing(f"MCP: `{tool}`"):
            result = self._ask("tools/call", name=tool, arguments=arguments)
        if result.get("isError"):
            sys.exit(f"{tool} failed: {result['content']}")
        return result["structuredContent"]

    def _ask(self, method: str, **params: object) -> Any:
        self._send(id=time.time_ns() // 1000, method=method, params=params)
        return next(answer["result"] for answer in map(json.loads, self.process.stdout) if "id" in answer)

    def _send(self, **message: object) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.process.stdin, flush=True)


@contextmanager
def assisting(folder: Path) -> Iterator[Assistant]:
    command = [*STARPAGE, "mcp", "--offline", "--root", folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield Assistant(process)


def time_mcp(table: Table, file: Path) -> None:
    with assisting(file.parent) as assistant:
        check = assistant.time(table, "check_document", path=str(file))["check_id"]
        for tool in ("read_check", "list_citations", "open_review_page", "build_audit_record"):
            assistant.time(table, tool, check=check)
        note_server_peak(table, "MCP: peak memory", assistant.process)


def time_without_a_brief(library: Library, folder: Path) -> Table:
    table, memo = Table("Job"), folder / "memo.md"
    memo.write_text("\n\n".join(islice(paragraphs(library, seed=1), 2)))
    table.command("`--help`", "--help", runs=5)
    table.command("`check` of a one-page memo", "check", memo, "--offline", runs=5)
    table.command("`trace`", "trace", "--cite", CASE, "--proposition", RULE, "--offline", "--out", folder)
    table.command("`citator`", "citator", CASE, "--offline")
    with serving() as server, closing(server.client()) as client:
        with table.timing("API: trace"):
            asked = {"cite": CASE, "proposition": RULE, "options": {"budget": 40}}
            finish(client, Job.model_validate(client.call("POST", f"{client.matter_path}/traces", asked)))
        with table.timing("API: citator"):
            client.call("GET", f"api/citator?citation={CASE}")
    with assisting(folder) as assistant:
        for tool in ("look_up_citation", "read_source", "corroborate_holding"):
            assistant.time(table, tool, citation=CASE)
        assistant.time(table, "verify_quotations", citation=CASE, quotations=[RULE])
        assistant.time(table, "trace_proposition", citation=CASE, proposition=RULE)
    return table


def time_lookups(library: Library) -> Table:
    table = Table("Each lookup")
    citations = extract_text("\n\n".join(islice(paragraphs(library, seed=2), 500)))
    references = [citation.reference for citation in citations if citation.form == "full"]
    held = {True: [], False: []}
    for reference in references:
        held[any(map(library.cases_at, reference.cites))].append(reference)
    cases = sum(1 for _ in library.cases())
    # Once untimed, so that neither size pays for filling the caches of names.
    Finder(library, [], offline=True, as_of=date.today()).find_all(references, None)
    for times in (1, 10):
        multiply_cases(library.store, times)
        table.column = f"{times * cases:,} cases"
        for row, chosen in (("Found by its cite", held[True]), ("Not at its cite, so searched by name", held[False])):
            start = time.perf_counter()
            Finder(Library(library.store), [], offline=True, as_of=date.today()).find_all(chosen, None)
            table.note(row, f"{1000 * (time.perf_counter() - start) / len(chosen):.1f} ms")
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, nargs="+", default=[2, 120, 1200])
    sizes = parser.parse_args().pages
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch, "briefs")
        folder.mkdir()
        shutil.copy(home() / "library.sqlite", scratch)
        if embeddings := is_downloaded(models_folder()):
            shutil.copytree(models_folder(), Path(scratch, "models"))
        # An installed package has its bytecode, and a checkout may be set to write none.
        os.environ.update(STARPAGE_HOME=scratch, PYTHONDONTWRITEBYTECODE="")
        print(f"{os.cpu_count()} cores; the embedding model is {'on' if embeddings else 'off'}.\n")
        library = Library(law_store())
        print(time_without_a_brief(library, folder), flush=True)
        table = Table("Brief, as a PDF")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for pages in sizes:
            table.column, file = f"{pages:,} pages", folder / f"brief-{pages}.pdf"
            file.write_bytes(brief(library, pages))
            time_commands(table, file)
            time_api(table, file)
            time_pages(table, file, browser)
            time_mcp(table, file)
        print(table, flush=True)
        print(time_lookups(library))


if __name__ == "__main__":
    main()
