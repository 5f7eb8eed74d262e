"""The AWS stack under load on the emulator, and what a brief would cost on AWS.

    python -m benchmarks.stack

The briefs and their cases are generated and fictional. The embedding model is used if STARPAGE_HOME has it.
Times are the emulator's, and say little about AWS.
"""

import json
import os
import random
import time
from contextlib import closing

from starpage.api.client import Client
from starpage.aws.shelving import law_store_of, upload_model
from starpage.model.report import Report
from starpage.model.submission import Submission
from starpage.sources.embedding_model import is_downloaded
from starpage.sources.library import Library
from starpage.sources.supplied import read_source_file
from starpage.storage.home import models_folder
from tools.bill import HISTORY_LIMIT, PRICES, check_history, usage
from tools.stack import NAME, Stack, running_stack

AUTHORITIES, PAGES, SENTENCES_A_PAGE = 200, 12, 20
WORDS = ("carrier", "shipper", "wharf", "cargo", "notice", "toll", "berth", "lien", "voyage", "ticket", "vessel")


def caption(case: int) -> str:
    return f"Marlow v. Quist Ferry Co., {500 + case} F.3d 100"


def sentence(case: int, page: int, place: int = 0) -> str:
    words = random.Random(f"{case}/{page}/{place}").choices(WORDS, k=7)
    return "The {} of a {} must give the {} its {} before any {} or {} reaches the {}".format(*words)


def opinion(case: int) -> bytes:
    pages = (
        f"*{page} " + " ".join(f"{sentence(case, page, place)}." for place in range(SENTENCES_A_PAGE))
        for page in range(101, 101 + PAGES)
    )
    return "\n\n".join([f"# {caption(case)} (9th Cir. 2010)", "This case is fictional.", *pages]).encode()


def brief(citations: int, seed: int) -> tuple[str, list[str]]:
    """Its text, and each citation in order. Every other one quotes; an authority is cited two or three times."""
    choose, paragraphs, cited = random.Random(seed), [], []
    cases = choose.sample(range(AUTHORITIES), min(AUTHORITIES, citations * 2 // 5))
    for number in range(citations):
        case, page = cases[number % len(cases)], 101 + choose.randrange(PAGES)
        claim = f"{sentence(case, page).replace('must give', 'owes')}." if number % 2 else f'"{sentence(case, page)}."'
        paragraphs.append(f"{claim} {caption(case)}, {page} (9th Cir. 2010).")
        cited.append(f"{500 + case} F.3d 100, {page}")
    return "\n\n".join(paragraphs), cited


def run(stack: Stack, client: Client, briefs: int, citations: int, seed: int) -> dict[str, float]:
    """Check briefs side by side, insist that nothing is lost or doubled, and return what was used."""
    drafts = [brief(citations, seed + number) for number in range(briefs)]
    before, started = len(stack.journal()), time.monotonic()
    jobs = [client.submit(Submission(filename="brief.txt"), text.encode()) for text, _ in drafts]
    for job, (_, cited) in zip(jobs, drafts, strict=True):
        if (ended := client.wait(job)).status != "done":
            raise SystemExit(f"A check failed: {ended.error}")
        report = Report.model_validate_json(client.report(job.id, "json"))
        if [f"{entry.authority}, {entry.pin}" for entry in report.citations] != cited:
            raise SystemExit("A citation was lost, doubled or moved.")
        if (report.summary.found, report.summary.quotations_verified) != (citations, citations // 2):
            raise SystemExit(f"A citation was not checked: {report.summary}")
    seconds, journal = time.monotonic() - started, stack.journal()[before:]
    runs = [entry for entry in journal if "event" in entry and "httpMethod" not in entry["event"]]
    batches = sum(entry["action"].startswith("pincite") for entry in runs) // briefs
    history = check_history(batches)
    print(
        f"{briefs} of {citations:,} citations: none lost or doubled, {seconds:.0f} s, {batches} batches each; "
        f"history {history.events:,} of {HISTORY_LIMIT:,} events ({check_history(batches, model=True).events:,} with "
        f"a model); largest message {max(len(json.dumps(entry['event'])) for entry in runs):,} bytes; "
        f"slowest function {max(entry['seconds'] for entry in runs):.0f} s",
        flush=True,
    )
    return usage(journal, history.transitions * briefs)


def main() -> None:
    with running_stack({"Offline": "true", "WorkerConcurrency": "2"}) as stack:
        os.environ.update(stack.environment)
        law = law_store_of(NAME)
        for case in range(AUTHORITIES):
            Library(law).add(read_source_file(opinion(case), f"{case}.md"))
        if embeddings := is_downloaded(models_folder()):
            upload_model(models_folder(), law)
        print(f"The embedding model is {'on' if embeddings else 'off'}.")
        with closing(stack.open_matter("benchmark")) as client:
            used = run(stack, client, 1, 100, seed=0)
            print("\nThat brief, every function starting cold:")
            for item, amount in used.items():
                print(f"  {item:32}{amount:8.0f}{100 * amount * PRICES[item]:8.3f} cents")
            print(f"  {'In all':40}{100 * sum(used[item] * PRICES[item] for item in used):8.3f} cents\n", flush=True)
            run(stack, client, 20, 100, seed=100)
            run(stack, client, 1, 2000, seed=200)


if __name__ == "__main__":
    main()
