"""Measure the citator on the library in STARPAGE_HOME.

    citator.py speed        the most cited case: first answer, answer once built, and whether rebuilding changes it
    citator.py sentences    the overruling rules on labelled sentences from other courts
    citator.py sample       100 classified passages with their holdings, for a reader to label
    citator.py model        Claude's labels for that sample, against the rules'; needs a key, or --replay

With --replay DIR the requests are written to DIR/requests without the rules' labels, and replies are read from
DIR/answers. Repeat until none is missing. That tests the prompt on another reader; it does not measure the service.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

from support import Replay, scripted

from starpage.citator.judging import Judge
from starpage.citator.ledger import Ledger
from starpage.judge.connection import require_access
from starpage.judge.gateway import Gateway
from starpage.model.citator import Citing, Treatment, leading_cite
from starpage.model.errors import StarpageError
from starpage.model.source import CaseRecord
from starpage.pipeline.citator import PUBLIC_LAW, open_citator
from starpage.pipeline.services import Services
from starpage.storage.sqlite import SqliteStore
from starpage.treatment.overruling import deeds
from starpage.treatment.patterns import without_parentheticals

STARPAGE = str(Path(sys.executable).with_name("starpage"))
SAMPLE: dict[Treatment, int] = {
    "followed": 30,
    "explained": 25,
    "distinguished": 25,
    "criticized": 10,
    "questioned": 10,
}
SAMPLED_CASES = 200
FEWEST_CITING = 8


class Sampled(NamedTuple):
    case: CaseRecord
    citing: Citing
    holding: str | None
    matched_by: str | None


def speed(services: Services) -> dict[str, Any]:
    library = services.library
    case = max(library.cases(), key=lambda case: len(library.cases_citing(case.id)))
    ledger = Ledger(services.law, case.id)
    ledger.drop_readings(ledger.readings())
    seconds, cpu, printed = [], [], []
    for _ in range(4):
        start, spent = time.perf_counter(), sum(os.times()[2:4])
        command = [STARPAGE, "citator", leading_cite(case) or "", "--offline", "--json"]
        printed.append(subprocess.run(command, capture_output=True, check=False).stdout)
        cpu.append(round(sum(os.times()[2:4]) - spent, 2))
        seconds.append(round(time.perf_counter() - start, 2))
    return {
        "case": case.name,
        "coverage": json.loads(printed[0])["coverage"],
        "first_seconds": seconds[0],
        "built_seconds": min(seconds[1:]),
        "first_cpu_seconds": cpu[0],
        "built_cpu_seconds": min(cpu[1:]),
        "unchanged": len(set(printed)) == 1,
    }


def sentences(shared: Path) -> dict[str, Any]:
    """The sentences are in lower case and out of context, so only the wording is tested and not whose case it is.

    Their "Yes" takes in reports of other courts' overrulings, which these rules leave to others.
    """
    with (shared / "data/labels/overruling-sentences.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    counts = Counter((row["label"] == "Yes", any(deeds(without_parentheticals(row["text"])))) for row in rows)
    hit = counts[True, True]
    return {"precision": f"{hit}/{hit + counts[False, True]}", "recall": f"{hit}/{hit + counts[True, False]}"}


def sample(services: Services, seed: int) -> list[Sampled]:
    """Each class to its quota, and where one is too rare the rest from the commonest."""
    library, draw = services.library, random.Random(seed)
    cases = [case for case in library.cases() if case.length and len(library.cases_citing(case.id)) >= FEWEST_CITING]
    by_class = defaultdict[Treatment, list[Sampled]](list)
    with open_citator(services) as citator:
        for case in draw.sample(cases, min(SAMPLED_CASES, len(cases))):
            report = citator.report(case)
            links = {link.passage: (each.statement, link.matched_by) for each in report.holdings for link in each.links}
            for citing in report.citing:
                by_class[citing.treatment].append(Sampled(case, citing, *links.get(citing.passage, (None, None))))
    for members in by_class.values():
        draw.shuffle(members)
    chosen = [each for treatment, quota in SAMPLE.items() for each in by_class[treatment][:quota]]
    return chosen + by_class["followed"][SAMPLE["followed"] :][: sum(SAMPLE.values()) - len(chosen)]


def model(chosen: list[Sampled], replay_folder: Path | None) -> dict[str, str]:
    with ExitStack() as stack:
        replay = replay_folder and Replay(replay_folder)
        if replay:
            os.environ.update(stack.enter_context(scripted.ScriptedClaude(replay)).environment)
        require_access("claude")
        store = stack.enter_context(
            closing(SqliteStore(Path(stack.enter_context(tempfile.TemporaryDirectory()), "db")))
        )
        judge = Judge(stack.enter_context(Gateway("claude", store, PUBLIC_LAW, "benchmark/")))
        labels = [judge.treatment(each.case, each.citing, each.citing.passage) for each in chosen]
    if replay and replay.missing:
        sys.exit(f"{len(set(replay.missing))} requests in {replay.folder / 'requests'} await answers.")
    given = defaultdict[str, Counter[str]](Counter)
    for each, label in zip(chosen, labels, strict=True):
        given[each.citing.treatment][label] += 1
    return {f"rules said {rule}": str(dict(counts.most_common())) for rule, counts in given.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["speed", "sentences", "sample", "model"])
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--replay", type=Path, metavar="DIR")
    args = parser.parse_args()
    if args.measure == "sentences":
        print(json.dumps(sentences(args.shared), indent=2))
    elif args.measure == "speed":
        print(json.dumps(speed(Services.local()), indent=2))
    elif args.measure == "model":
        print(json.dumps(model(sample(Services.local(), args.seed), args.replay), indent=2))
    else:
        for case, citing, holding, matched_by in sample(Services.local(), args.seed):
            row = {"treatment": citing.treatment, "cited": case.name, "passage": citing.passage}
            print(json.dumps(row | {"holding": holding, "matched_by": matched_by}, ensure_ascii=False))


if __name__ == "__main__":
    try:
        main()
    except StarpageError as error:
        sys.exit(str(error))
