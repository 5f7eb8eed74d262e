"""Citations that courts found to be invented: none may be dropped, and none may pass as found.

    python benchmarks/fake_citations.py [--shared ../shared]

STARPAGE_HOME must hold the imported library. The list is from Damien Charlotin's AI Hallucination Cases database.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

from starpage.model.report import CheckOptions
from starpage.pipeline.check import LOCAL_MATTER, Check, Request
from starpage.pipeline.run import run_check
from starpage.pipeline.services import Services
from starpage.storage.home import law_store, models_folder
from starpage.storage.sqlite import SqliteStore


def outcome(citation: str, services: Services) -> str:
    request = Request(filename="memo.txt", options=CheckOptions(offline=True))
    check = Check.create(services.work, LOCAL_MATTER, request, f"The claim fails. {citation}.".encode())
    report = run_check(check, services)
    cases = [entry for entry in report.citations if entry.kind == "case"]
    if not cases:
        return "dropped"
    if report.exit_status == 0 or (cases[0].source.status == "found" and not cases[0].has_error):
        return "passed"
    return "proved_wrong" if report.exit_status == 1 else "unverified"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    listed = (parser.parse_args().shared / "data/labels/fake-citations.txt").read_text(encoding="utf-8")
    counts = Counter({"dropped": 0, "passed": 0})
    with tempfile.TemporaryDirectory() as scratch:
        services = Services(law_store(), SqliteStore(Path(scratch, "work.sqlite")), models_folder())
        for citation in filter(str.strip, listed.splitlines()):
            result = outcome(citation, services)
            counts[result] += 1
            if result in ("dropped", "passed"):
                print(result, citation)
    print(json.dumps(counts))


if __name__ == "__main__":
    main()
