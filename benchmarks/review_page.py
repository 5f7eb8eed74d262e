"""How long the review page takes to write, to open, and to move between citations.

python benchmarks/review_page.py [BRIEF]

The brief is checked offline against the library in STARPAGE_HOME. Chromium must be on PATH.
"""

import argparse
import itertools
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from starpage.model.report import CheckOptions
from starpage.pipeline.check import LOCAL_MATTER, Check, Request
from starpage.pipeline.forget import forget_check
from starpage.pipeline.review import review_state
from starpage.pipeline.run import run_check
from starpage.pipeline.services import Services
from starpage.pipeline.sources import sources_of
from starpage.reports.html import render_html

LONGEST_BRIEF = Path("../shared/data/briefs/scotus-abbott-v-perez-appellants-merits.pdf")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

# A key's whole cost: its handler, the source it loads, and the frame that shows the result.
PRESS = """async (key) => {
  await new Promise(requestAnimationFrame);
  const start = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""


def write_page(brief: Path, path: Path) -> int:
    """Returns the number of citations."""
    services = Services.local()
    request = Request(filename=brief.name, options=CheckOptions(offline=True))
    check = Check.create(services.work, LOCAL_MATTER, request, brief.read_bytes())
    try:
        report = run_check(check, services, lambda *_: None)
        parts = report, check.document(), sources_of(check, services, report), review_state(check, report)
    finally:
        forget_check(check)
    print(f"{brief.name}: {len(report.citations)} citations, {len(parts[2])} sources")
    for occasion in ("first", "later"):
        start = time.process_time()
        html = render_html(*parts)
        print(f"render, {occasion} in a process: {(time.process_time() - start) * 1000:.0f} ms CPU")
    path.write_bytes(html)
    print(f"size: {len(html) / 1e6:.1f} MB")
    return len(report.citations)


def time_page(path: Path, citations: int) -> None:
    """By the clock, and by the page's own CPU time, which a busy machine does not inflate."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_context(viewport={"width": 1366, "height": 680}, offline=True).new_page()
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable")

        def cpu() -> float:
            metrics = devtools.send("Performance.getMetrics")["metrics"]
            return 1000 * next(float(metric["value"]) for metric in metrics if metric["name"] == "ThreadTime")

        page.goto(path.as_uri())
        page.evaluate(PRESS, "r")
        print(f"open, to a citation in both panes: {page.evaluate('performance.now()'):.0f} ms, {cpu():.0f} ms CPU")
        waits, readings = [], [cpu()]
        for _ in range(citations - 1):
            waits.append(page.evaluate(PRESS, "j"))
            readings.append(cpu())
        browser.close()
    print(f"move: {spread(waits)}")
    print(f"move, CPU: {spread([after - before for before, after in itertools.pairwise(readings)])}")


def spread(times: list[float]) -> str:
    median, ninety_fifth = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return f"median {median:.0f} ms, 95th percentile {ninety_fifth:.0f} ms, worst {max(times):.0f} ms"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("brief", nargs="?", type=Path, default=LONGEST_BRIEF)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "page.html")
        time_page(file, write_page(parser.parse_args().brief, file))
