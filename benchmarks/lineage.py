"""Trace well-known rules through the library: each chain, whether it follows the courts' citations, and the time.

    python benchmarks/lineage.py [--verbose]        # without a model
    python benchmarks/lineage.py --model claude     # needs a key
    python benchmarks/lineage.py --replay DIR       # the model's requests go to files, as in support.py

It needs the imported library in STARPAGE_HOME, and contacts no source service. The expected lines are
model-labelled: each was read from the opinions, and ends where the library or the wording does.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from support import Replay, scripted

from starpage.judge.connection import require_access
from starpage.lineage.seed import begin
from starpage.model.errors import StarpageError
from starpage.model.lineage import Trace, TraceOptions
from starpage.pipeline.services import Services
from starpage.pipeline.trace import advance
from starpage.pipeline.trace_store import StoredTrace
from starpage.reports.trace_wording import standing
from starpage.storage.home import home, law_store, models_folder
from starpage.storage.sqlite import SqliteStore


class Rule(NamedTuple):
    cite: str
    proposition: str
    line: str
    """The authorities behind the seed, newest first."""


RULES = [
    Rule(
        "Hope v. Pelzer, 536 U.S. 730, 737 (2002)",
        "The unnecessary and wanton infliction of pain constitutes cruel and unusual punishment.",
        "475 U.S. 312; 430 U.S. 651; 429 U.S. 97; 428 U.S. 153; 408 U.S. 238",
    ),
    Rule(
        "R & B Transportation, LLC v. United States Department of Labor, 618 F.3d 37, 44 (1st Cir. 2010)",
        "such relevant evidence as a reasonable mind might accept as adequate to support a conclusion",
        "160 F.3d 38; 306 U.S. 292; 305 U.S. 197; 93 F.2d 985",
    ),
    Rule(
        "Patterson v. New York, 432 U.S. 197, 202 (1977)",
        "some principle of justice so rooted in the traditions and conscience of our people as to be ranked as"
        " fundamental",
        "357 U.S. 513; 291 U.S. 97; 211 U.S. 78",
    ),
    Rule(
        "Florida v. White, 526 U.S. 559, 568 (1999) (Stevens, J., dissenting)",
        "Searches conducted without prior approval by judge or magistrate are per se unreasonable.",
        "403 U.S. 443; 389 U.S. 347; 357 U.S. 493",
    ),
    Rule(
        "Boggs v. Boggs, 520 U.S. 833, 861 (1997) (Breyer, J., dissenting)",
        "the historic police powers of the States were not to be superseded by the Federal Act unless that was the"
        " clear and manifest purpose of Congress",
        "519 U.S. 316; 514 U.S. 645; 331 U.S. 218",
    ),
    Rule(
        "Dickerson v. United States, 530 U.S. 428, 443 (2000)",
        "Stare decisis is not an inexorable command.",
        "522 U.S. 3; 501 U.S. 808; 309 U.S. 106",
    ),
    Rule(
        "Murray v. Carrier, 477 U.S. 478, 485 (1986)",
        "Waiver is an intentional relinquishment or abandonment of a known right or privilege.",
        "372 U.S. 391; 304 U.S. 458",
    ),
    Rule(
        "Virginia v. Black, 538 U.S. 343, 358 (2003)",
        "of such slight social value as a step to truth that any benefit that may be derived from them is clearly"
        " outweighed by the social interest in order and morality",
        "505 U.S. 377; 315 U.S. 568",
    ),
    Rule(
        "TRW Inc. v. Andrews, 534 U.S. 19, 31 (2001)",
        "no clause, sentence, or word shall be superfluous, void, or insignificant",
        "533 U.S. 167; 101 U.S. 112",
    ),
    Rule(
        "Crosby v. National Foreign Trade Council, 530 U.S. 363, 373 (2000)",
        "State law is preempted if it stands as an obstacle to the accomplishment and execution of the full purposes"
        " and objectives of Congress.",
        "312 U.S. 52; 225 U.S. 501",
    ),
    Rule(
        "Ashcroft v. Iqbal, 556 U.S. 662, 678 (2009)",
        "A complaint must contain enough factual matter to state a claim to relief that is plausible on its face.",
        "550 U.S. 544",
    ),
    Rule(
        "Roper v. Simmons, 543 U.S. 551, 561 (2005)",
        "the evolving standards of decency that mark the progress of a maturing society",
        "356 U.S. 86",
    ),
    Rule(
        "Washington v. Glucksberg, 521 U.S. 702, 721 (1997)",
        "implicit in the concept of ordered liberty",
        "302 U.S. 319",
    ),
    Rule(
        "Strickler v. Greene, 527 U.S. 263, 280 (1999)",
        "Evidence is material if there is a reasonable probability that, had it been disclosed to the defense, the"
        " result would have been different.",
        "473 U.S. 667; 466 U.S. 668",
    ),
    Rule(
        "Troxel v. Granville, 530 U.S. 57, 66 (2000)",
        "Parents have a fundamental right to make decisions concerning the care, custody, and control of their"
        " children.",
        "405 U.S. 645; 336 U.S. 77",
    ),
]


def follow(rule: Rule, stored: StoredTrace, services: Services, options: TraceOptions, missing: list[str]) -> Trace:
    """It stops at a request that has no answer yet, since the next hop depends on that."""
    unanswered = len(missing)
    stored.create(begin(rule.cite, rule.proposition, options))
    trace = stored.load()
    while not trace.ended and len(missing) == unanswered:
        trace = advance(stored, services)
    return trace


def show(rule: Rule, trace: Trace, verbose: bool) -> bool:
    right = "; ".join(str(hop.authority) for hop in trace.chain[1:]) == rule.line
    print(f"{'as read' if right else 'DIFFERS'}  {rule.cite}: {trace.summary}")
    for hop in trace.chain if verbose or not right else []:
        drift = hop.drift_annotation
        print(f"    {hop.citation}: {standing(hop)[1]} {hop.flags}\n        {hop.wording or hop.note or ''}")
        if drift and "drift_not_judged" not in hop.flags:
            print(f"        {drift.drift}: {drift.note}")
    if trace.critic:
        print(f"    Critic: {trace.critic}")
    return right


def time_command(rule: Rule) -> float:
    """The best of three, from start-up to written reports, in a home with the library and no stored work."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for name in ("library.sqlite", "models"):
            Path(folder, name).symlink_to(home() / name)
        command = [Path(sys.executable).with_name("starpage"), "trace", "--offline", "--out", folder]
        command += ["--cite", rule.cite, "--proposition", rule.proposition]
        for _ in range(3):
            started = time.perf_counter()
            environment = os.environ | {"STARPAGE_HOME": folder}
            subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=True)
            times.append(time.perf_counter() - started)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", choices=["none", "claude", "bedrock"], default="none")
    parser.add_argument("--replay", type=Path, metavar="DIR")
    parser.add_argument("--limit", type=int, help="only the first so many rules")
    parser.add_argument("--verbose", action="store_true", help="print every hop")
    args = parser.parse_args()
    rules, missing = RULES[: args.limit], list[str]()
    with ExitStack() as stack:
        if args.replay:
            replay = Replay(args.replay)
            os.environ.update(stack.enter_context(scripted.ScriptedClaude(replay)).environment)
            missing, args.model = replay.missing, "claude"
        if args.model != "none":
            require_access(args.model)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        work = stack.enter_context(closing(SqliteStore(folder / "work.sqlite")))
        services = Services(law_store(), work, models_folder())
        options = TraceOptions(offline=True, budget=40, model=args.model, critic=args.model != "none")
        stored = (StoredTrace(work, "benchmark", str(number)) for number in range(len(rules)))
        traces = [follow(rule, each, services, options, missing) for rule, each in zip(rules, stored, strict=True)]
    if missing:
        sys.exit(f"{len(set(missing))} requests in {args.replay / 'requests'} await answers.")
    right = sum(show(rule, trace, args.verbose) for rule, trace in zip(rules, traces, strict=True))
    print(f"\n{right} of {len(rules)} chains are as read.")
    if args.model == "none":
        print(f"The five-hop trace takes {time_command(RULES[0]):.2f} s as a command.")


if __name__ == "__main__":
    try:
        main()
    except StarpageError as error:
        sys.exit(str(error))
