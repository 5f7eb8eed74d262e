"""Analyse the argument of some briefs, and count what code confirmed and refused of the model's replies.

    ANTHROPIC_API_KEY=... python benchmarks/reason.py --out DIR [BRIEF...]

By default: the example brief and two shared ones; import examples/library and the shared library first. No
source service is contacted. There is no key of right answers: read the reports that are written to DIR.

With --replay nothing leaves the machine: requests are written to DIR/requests and answered from DIR/answers.
Run it again after each round of answers until none is missing. There are three rounds.
"""

import argparse
import hashlib
import json
import os
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from support import Replay, scripted

from starpage.judge.connection import require_access
from starpage.model.errors import StarpageError
from starpage.model.judgment import Provider
from starpage.model.reasoning import Analysis
from starpage.model.report import CheckOptions, Report
from starpage.pipeline.check import Check, Request
from starpage.pipeline.forget import forget_check
from starpage.pipeline.reason import run_argument
from starpage.pipeline.reason_records import ARGUMENT_FORMATS, Argument, render_analysis
from starpage.pipeline.run import run_check
from starpage.pipeline.services import Services
from starpage.reasoning.framing import UnansweredError
from starpage.storage.home import law_store, models_folder
from starpage.storage.sqlite import SqliteStore

EXAMPLES = Path(__file__).parents[1] / "examples"
EXAMPLE_FORUM = "W.D. Wash."
SHARED_BRIEFS = (
    "flawed-wyd-wadsworth-v-walmart-motions-in-limine.pdf",
    "flawed-insd-north-atlantic-v-indiana-import-dismiss-memo.pdf",
)


def analyse(brief: Path, services: Services, model: Provider) -> Analysis | None:
    """The check is kept between runs, so that every round of answers is about the same citations."""
    data = brief.read_bytes()
    check = Check(services.work, "benchmark", hashlib.sha256(data).hexdigest())
    if not check.find("report", Report):
        check.save("request", Request(filename=brief.name, options=CheckOptions(offline=True)))
        check.store.write(check.draft_path, data)
        run_check(check, services)
    argument = Argument.begin(check, model, EXAMPLE_FORUM if brief.parent == EXAMPLES else None)
    try:
        return run_argument(argument, services)
    except UnansweredError as error:
        print(f"{brief.name}: {error}", file=sys.stderr)
        return None
    finally:
        forget_check(argument)


def figures(analysis: Analysis) -> dict[str, object]:
    hops = [hop for issue in analysis.issues if issue.conclusion for hop in issue.conclusion.hops]
    return analysis.summary.model_dump() | {
        "status": analysis.status,
        "hops": Counter(hop.footing for hop in hops),
        "force decided by": Counter(hop.force.decided_by for hop in hops if hop.force),
        "facts": Counter(fact.status for hop in hops for fact in hop.facts),
        "use": analysis.model_use.model_dump(include={"requests", "input_tokens", "output_tokens", "cost"}),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("briefs", type=Path, nargs="*")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--model", choices=["claude", "bedrock"], default="claude")
    parser.add_argument("--replay", action="store_true")
    args = parser.parse_args()
    briefs = args.briefs or [EXAMPLES / "brief.md", *(args.shared / "data/briefs" / name for name in SHARED_BRIEFS)]

    with ExitStack() as stack:
        missing: list[str] = []
        if args.replay:
            replay = Replay(args.out)
            os.environ.update(stack.enter_context(scripted.ScriptedClaude(replay)).environment)
            missing, args.model = replay.missing, "claude"
        require_access(args.model)
        args.out.mkdir(parents=True, exist_ok=True)
        services = Services(law_store(), SqliteStore(args.out / "work.sqlite"), models_folder())
        for brief in briefs:
            before = len(missing)
            analysis = analyse(brief, services, args.model)
            if analysis and len(missing) == before:
                for form in ARGUMENT_FORMATS:
                    (args.out / f"{brief.stem}-argument.{form}").write_bytes(render_analysis(analysis, form))
                print(brief.name, json.dumps(figures(analysis)))
    if missing:
        sys.exit(f"{len(set(missing))} requests in {args.out / 'requests'} await answers.")


if __name__ == "__main__":
    try:
        main()
    except StarpageError as error:
        sys.exit(str(error))
