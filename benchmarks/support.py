"""Score the model path on the labelled propositions and on the planted faults that take judgment.

    ANTHROPIC_API_KEY=... python benchmarks/support.py [--limit N] [--set support|planted]

The planted set needs the imported library in STARPAGE_HOME. No source service is contacted.

With --replay DIR nothing leaves the machine: requests are written to DIR/requests, without their labels, and
answered from DIR/answers. Run it again after each round of answers until none is missing. A replay scores
whoever wrote the answers, not the service.
"""

import argparse
import hashlib
import importlib
import json
import os
import random
import sys
import tarfile
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starpage.citations.extract import extract_text
from starpage.judge.connection import require_access
from starpage.model.errors import StarpageError
from starpage.model.judgment import ModelUse, Provider
from starpage.model.report import CheckOptions, Entry
from starpage.model.source import CaseRecord, Source
from starpage.pipeline.analysis import analysis
from starpage.pipeline.check import Batch, Check, Request
from starpage.pipeline.critic import critic
from starpage.pipeline.lookup import lookup
from starpage.pipeline.parse import parse
from starpage.pipeline.pincite import pincite
from starpage.pipeline.services import Services
from starpage.sources.opinions import OpinionMarkup, case_source
from starpage.storage.home import law_store, models_folder
from starpage.storage.sqlite import SqliteStore

sys.path.append(str(Path(__file__).parents[1] / "tests" / "judge"))
scripted = importlib.import_module("claude")

MEANING = {"wrong_pin", "unsupported"}
JUDGED = {"wrong_pin_paraphrase": MEANING, "wrong_case": MEANING, "inverted": {"unsupported"}}
CONTROL = "clean_paraphrase"
COLOURS = {"strong": "green", "adequate": "green", "weak": "yellow", "misleading": "red"}


@dataclass
class Item:
    id: str
    expected: str
    """A colour, a planted fault, or the control."""
    text: str
    authority: str | None = None
    proposition: str | None = None
    opinion: Source | None = None


def labelled_items(shared: Path) -> Iterator[Item]:
    with tarfile.open(shared / "data/labels/support-opinions.tar.xz") as archive:
        files = {os.path.normpath(m.name): file.read() for m in archive if (file := archive.extractfile(m))}
    for row in rows(shared / "data/labels/support.jsonl"):
        reference = next(c.reference for c in extract_text(row["citation"]) if c.reference)
        name = reference.case_name or row["citation"]
        record = CaseRecord(id=f"cl:{row['id']}", name=name, cites=reference.cites, court=reference.court)
        opinion = case_source(record, [OpinionMarkup(files[row["opinion"]].decode())])
        yield Item(row["id"], row["expected"], f"{row['citation']}.", None, row["proposition"], opinion)


def planted_items(shared: Path) -> Iterator[Item]:
    for row in rows(shared / "data/keys/planted.jsonl"):
        if row["fault"] in (*JUDGED, CONTROL):
            yield Item(row["id"], row["fault"], row["text"], row["authority"])


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def prepare(item: Item, folder: Path, model: Provider) -> tuple[Check, Services] | None:
    """Take the item's one scored citation through the stages that come before the model's."""
    law = SqliteStore(folder / f"{item.id}.sqlite") if item.opinion else law_store()
    services = Services(law, SqliteStore(folder / "work.sqlite"), models_folder())
    if item.opinion:
        services.library.add(item.opinion)
    request = Request(filename="item.txt", options=CheckOptions(offline=True))
    check = Check.create(services.work, "benchmark", request, item.text.encode())
    entries = [entry for index in range(parse(check, services)) for entry in check.batch(index, "parse").entries]
    entries = [entry for entry in entries if entry.authority == (item.authority or entry.authority)]
    if not entries:
        return None
    target = (min if item.opinion else max)(entries, key=lambda entry: entry.location.span)
    target.proposition = item.proposition or target.proposition
    check.save_batch(0, "parse", Batch(entries=[target]))
    check.save("plan", check.plan().model_copy(update={"batches": 1}))
    lookup(check, services)
    pincite(check, 0, services)
    request.options.model = model
    check.save("request", request)
    return check, services


class Replay:
    """A loopback script that answers from files and writes out what it cannot answer."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.missing: list[str] = []
        for name in ("instructions", "requests", "answers"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        for answered_or_stale in (folder / "requests").glob("*.md"):
            answered_or_stale.unlink()

    def __call__(self, request: Any) -> Any:
        if request.schema["title"] == "Precis":
            return scripted.Raw(status=400)  # A précis is not scored.
        instructions = f"{request.system}\n# Schema of the reply\n\n{json.dumps(request.schema)}\n"
        guide, name = (
            hashlib.sha256(text.encode()).hexdigest()[:12] for text in (instructions, instructions + request.text)
        )
        answer = self.folder / "answers" / f"{name}.json"
        if answer.exists():
            return scripted.Raw(answer.read_text(encoding="utf-8"))
        self.missing.append(name)
        (self.folder / "instructions" / f"{guide}.md").write_text(instructions, encoding="utf-8")
        heading = f"Follow instructions/{guide}.md. Write the JSON reply to answers/{name}.json.\n\n"
        (self.folder / "requests" / f"{name}.md").write_text(heading + request.text + "\n", encoding="utf-8")
        return scripted.Raw(status=400)


def run(item: Item, folder: Path, model: Provider, missing: list[str]) -> Batch:
    """Empty if the citation was not extracted, or while a replayed answer is missing."""
    prepared = prepare(item, folder, model)
    if prepared is None:
        return Batch(entries=[])
    check, services = prepared
    before = len(missing)
    for stage in (analysis, critic):
        stage(check, 0, services)
        if len(missing) > before:
            return Batch(entries=[])
    return check.batch(0, "critic")


def is_right(item: Item, entry: Entry) -> bool:
    raised = {finding.code for finding in entry.findings if finding.severity != "note"}
    if item.expected in JUDGED:
        return bool(raised & JUDGED[item.expected])
    colour = COLOURS.get(entry.support.label)
    if item.expected == CONTROL:
        return colour == "green" and not raised & MEANING
    # The reader is warned when only the critic objects, so that is not green.
    return item.expected == ("yellow" if colour == "green" and "unsupported" in raised else colour)


def score(items: list[Item], batches: list[Batch]) -> dict[str, str]:
    right, total = Counter[str](), Counter[str]()
    for item, batch in zip(items, batches, strict=True):
        group = "support" if item.opinion else "judged" if item.expected in JUDGED else "controls"
        total.update([group, item.expected])
        if any(is_right(item, entry) for entry in batch.entries):
            right.update([group, item.expected])
        else:
            said = [
                (e.support.label, e.critic.label, e.support.failure, [f.code for f in e.findings])
                for e in batch.entries
            ]
            print(item.id, item.expected, said or "not extracted")
    return {name: f"{right[name]} of {total[name]}" for name in sorted(total) if name != CONTROL}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--model", choices=["claude", "bedrock"], default="claude")
    parser.add_argument("--set", choices=["support", "planted"], help="default: both")
    parser.add_argument("--limit", type=int, help="a seeded sample of this many items from each set")
    parser.add_argument("--replay", type=Path, metavar="DIR")
    args = parser.parse_args()
    items: list[Item] = []
    for name, load in (("support", labelled_items), ("planted", planted_items)):
        chosen = list(load(args.shared)) if args.set in (None, name) else []
        random.Random(0).shuffle(chosen)
        items += chosen[: args.limit]

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        missing: list[str] = []
        if args.replay:
            replay = Replay(args.replay)
            os.environ.update(stack.enter_context(scripted.ScriptedClaude(replay)).environment)
            missing, args.model = replay.missing, "claude"
        require_access(args.model)
        SqliteStore(folder / "work.sqlite").close()
        pool = stack.enter_context(ThreadPoolExecutor(1 if args.replay else 4))
        batches = list(pool.map(lambda item: run(item, folder, args.model, missing), items))

    if missing:
        # Neither labels nor scores are shown until the end, so that no round of answers is informed by them.
        sys.exit(f"{len(set(missing))} requests in {args.replay / 'requests'} await answers.")
    figures = score(items, batches)
    use = sum((batch.model_use for batch in batches), ModelUse())
    origin = {"answers": "replayed"} if args.replay else use.model_dump(include={"models", "prompts", "cost"})
    print(json.dumps(figures | origin, indent=2))


if __name__ == "__main__":
    try:
        main()
    except StarpageError as error:
        sys.exit(str(error))
