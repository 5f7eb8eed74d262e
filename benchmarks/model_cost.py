"""The cost of judging 30 citations with the critic, from the rendered requests at the configured prices.

    python benchmarks/model_cost.py [BRIEF...]      default: the Supreme Court briefs in ../shared

It needs the imported library in STARPAGE_HOME and no key, and sends nothing. Only citations that would be judged
are counted, and each brief pays for its own gap pass. Token counts and the length of replies are estimates.
"""

import sys
import tempfile
from pathlib import Path

from starpage.judge.support import makes_claim
from starpage.model.report import CheckOptions
from starpage.pipeline.check import Check, Request
from starpage.pipeline.estimate import WHOLE_READS, estimate
from starpage.pipeline.run import run_check
from starpage.pipeline.services import Services
from starpage.storage.home import law_store, models_folder
from starpage.storage.sqlite import SqliteStore

SHARES = (0, WHOLE_READS, 0.5)
"""Of citations that need the whole source read: a sound brief, the dry run's assumption, and a very bad brief."""


def line(name: str, judged: int, costs: list[float]) -> str:
    return f"{name[:48]:48} {judged:6}" + "".join(f"{30 * cost / judged:9.2f}" for cost in costs)


def main() -> None:
    briefs = [Path(name) for name in sys.argv[1:]] or sorted(Path("../shared/data/briefs").glob("scotus-*.pdf"))
    options = CheckOptions(offline=True, model="claude", dry_run=True)
    print(f"{'Dollars per 30, by share read whole':48} judged" + "".join(f"{share:9.0%}" for share in SHARES))
    all_judged, all_costs = 0, [0.0] * len(SHARES)
    with tempfile.TemporaryDirectory() as folder:
        services = Services(law_store(), SqliteStore(Path(folder, "work.sqlite")), models_folder())
        for brief in briefs:
            request = Request(filename=brief.name, options=options)
            check = Check.create(services.work, "benchmark", request, brief.read_bytes())
            entries = run_check(check, services).citations
            if judged := sum(bool(entry.source.id) and makes_claim(entry) for entry in entries):
                costs = [estimate(check, services, share).cost for share in SHARES]
                print(line(brief.name, judged, costs))
                all_judged += judged
                all_costs = [total + cost for total, cost in zip(all_costs, costs, strict=True)]
    if not all_judged:
        sys.exit("No cited source is in the library. Run `starpage library import` first.")
    print(line("All", all_judged, all_costs))


if __name__ == "__main__":
    main()
