"""Measure online lookups against the loopback stand-in for CourtListener and the Caselaw Access Project.

    online.py brief                     requests and time for a 60-case brief, cold and again
    online.py faults                    the same brief, with mistakes, while a fifth of all requests fail
    online.py planted cap|courtlistener the planted key through one service; also searches the request log for prose
    online.py planted library           the same key offline, from the library in STARPAGE_HOME

Every service is pointed at loopback. The stand-in builds a volume's index on demand, where the real service
has a static file, so the brief cites small volumes and they are built before anything is timed.
"""

import argparse
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from starpage.sources.embedding_model import is_downloaded
from starpage.sources.online.settings import OnlineSettings
from starpage.storage.home import models_folder

Json = dict[str, Any]

STARPAGE = str(Path(sys.executable).with_name("starpage"))
CASES = 60
SMALL_VOLUME = 4
LATENCY_MS = "200"
QUOTA_SPEEDUP = "60"
"""A quota's minute lasts a second, or CourtListener alone would take an hour."""
PROSE = re.compile(r"(?=\b((?:[a-z]+ ){3}[a-z]+)\b)")
"""Four lower-case words in a row, which no citation or list of party words has."""


@dataclass
class StandIn:
    url: str
    log: Path
    dead_url: str

    def requests(self) -> list[Json]:
        return [json.loads(line) for line in self.log.read_text().splitlines()]

    def environment(self, home: Path, *services: str, **settings: str) -> dict[str, str]:
        """The named case services answer and the other is dead. Those for statutes answer 404, and are logged."""
        urls = {name: f"{self.url}/absent/" for name in OnlineSettings.model_fields if name.endswith("_url")}
        for name, path in {"cap": "cap/", "courtlistener": "api/rest/v4/"}.items():
            urls[f"{name}_url"] = f"{self.url}/{path}" if name in services else self.dead_url
        ours = {f"STARPAGE_{name.upper()}": value for name, value in {**urls, **settings, "home": str(home)}.items()}
        return {**os.environ, **ours, "COURTLISTENER_API_TOKEN": home.name, "HF_HUB_OFFLINE": "1"}


@contextmanager
def stand_in(shared: Path, folder: Path, *options: str) -> Iterator[StandIn]:
    log = Path(tempfile.mkdtemp(dir=folder), "requests.jsonl")
    data = shared / "data/library/courtlistener"
    command = [sys.executable, str(shared / "tools/standin.py"), "--data", str(data), "--log", str(log), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        try:
            assert server.stdout
            yield StandIn(server.stdout.readline().strip(), log, f"http://127.0.0.1:{unused.getsockname()[1]}/")
        finally:
            server.terminate()


def choose_cases(server: StandIn) -> list[Json]:
    """The first case of each of the latest small volumes of the Federal Reporter."""
    cases: list[Json] = []
    with httpx.Client(base_url=f"{server.url}/cap/f3d/", timeout=120) as client:
        for volume in reversed(client.get("VolumesMetadata.json").json()):
            listed = client.get(f"{volume['volume_folder']}/CasesMetadata.json").json()
            cases += listed[:1] if len(listed) <= SMALL_VOLUME else []
            if len(cases) == CASES:
                break
    return cases


def write_brief(path: Path, cases: list[Json], mistakes: bool = False) -> Path:
    paragraphs = []
    for number, case in enumerate(cases):
        name, year, page = case["name_abbreviation"], int(case["decision_date"][:4]), int(case["first_page"])
        if mistakes:
            name = "Pell v. Underhay" if number % 10 in (1, 2) else name
            page += number % 10 in (2, 3)
            year -= 3 * (number % 10 == 4)
        cite = case["citations"][0]["cite"].rpartition(" ")[0]
        court = case["court"]["name_abbreviation"]
        paragraphs.append(f"The ferry had no duty to wait for the tide. {name}, {cite} {page} ({court} {year}).")
    path.write_text("\n\n".join(paragraphs))
    return path


def check(server: StandIn, brief: Path, environment: dict[str, str]) -> tuple[Json, list[Json]]:
    """The figures of one run of the command, and its citations."""
    before, start = len(server.requests()), time.perf_counter()
    subprocess.run([STARPAGE, "check", brief, "--format", "json"], env=environment, capture_output=True, check=False)
    seconds = time.perf_counter() - start
    citations = json.loads(brief.with_name(f"{brief.stem}-cite-check.json").read_text())["citations"]
    sent = server.requests()[before:]
    figures = {
        "seconds": round(seconds, 1),
        "cap_requests": sum(request["path"].startswith("/cap/") for request in sent),
        "courtlistener_requests": sum(request["path"].startswith("/api/") for request in sent),
        "refused_or_failed": sum(bool(request["fault"]) or request["status"] == 429 for request in sent),
        **Counter(citation["source"]["status"] for citation in citations),
    }
    return figures, citations


def measure_brief(shared: Path, folder: Path) -> Json:
    with stand_in(shared, folder, "--latency-ms", LATENCY_MS, "--time-scale", QUOTA_SPEEDUP) as server:
        brief = write_brief(folder / "brief.txt", choose_cases(server))
        both = server.environment(folder / "both", "cap", "courtlistener")
        alone = server.environment(folder / "alone", "courtlistener")
        runs = {
            "cold": both,
            "again": both,
            "one_after_another": server.environment(folder / "serial", "cap", "courtlistener", concurrency="1"),
            "courtlistener_alone": alone,
            "courtlistener_alone_again": alone,
        }
        figures: Json = {name: check(server, brief, environment)[0] for name, environment in runs.items()}
        figures["speedup"] = round(figures["one_after_another"]["seconds"] / figures["cold"]["seconds"], 1)
        return figures | {"prose_sent": prose_sent(server, [brief.read_text()])}


def measure_faults(shared: Path, folder: Path) -> Json:
    def verdicts(citations: list[Json]) -> list[tuple[str, list[Json]]]:
        return [(citation["source"]["status"], citation["findings"]) for citation in citations]

    with stand_in(shared, folder, "--tier", "none") as server:
        cases = choose_cases(server)
    brief = write_brief(folder / "brief.txt", cases, mistakes=True)
    # Half the cases are too late for the Caselaw Access Project, so both services are tried.
    options = (
        "--tier",
        "none",
        "--latency-ms",
        LATENCY_MS,
        "--cap-through-year",
        cases[CASES // 2]["decision_date"][:4],
    )
    with stand_in(shared, folder, *options) as server:
        healthy, expected = check(server, brief, server.environment(folder / "healthy", "cap", "courtlistener"))
    figures = {"healthy": healthy}
    for seed in "123":
        with stand_in(shared, folder, *options, "--fail-rate", "0.2", "--seed", seed) as server:
            for run in (f"seed_{seed}", f"seed_{seed}_rerun"):
                figures[run], citations = check(
                    server, brief, server.environment(folder / seed, "cap", "courtlistener")
                )
                pairs = zip(verdicts(expected), verdicts(citations), strict=True)
                figures[run]["changed"] = sum(want != got and got[0] != "lookup_failed" for want, got in pairs)
    return figures


def measure_planted(shared: Path, folder: Path, through: str, key: Path) -> Json:
    def score(environment: dict[str, str]) -> Json:
        command = [sys.executable, str(shared / "tools/score.py"), "planted", str(key)]
        printed = subprocess.check_output(command, env={**environment, "STARPAGE": STARPAGE}, text=True)
        *misses, figures = printed.splitlines()
        print(*misses, sep="\n", file=sys.stderr)
        return dict(json.loads(figures))

    if through == "library":
        return score({**os.environ, "SCORE_ONLINE": ""})
    if is_downloaded(models := models_folder()):
        shutil.copytree(models, folder / "home/models")
    with stand_in(shared, folder, "--tier", "none", "--cap-through-year", "2100") as server:
        # The stand-in can take a minute to build the index of a large volume.
        figures = score(server.environment(folder / "home", through, request_timeout="300") | {"SCORE_ONLINE": "1"})
        texts = [json.loads(line)["text"] for line in key.read_text().splitlines()]
        return figures | {"requests": len(server.requests()), "prose_sent": prose_sent(server, texts)}


def prose_sent(server: StandIn, texts: list[str]) -> list[str]:
    """The runs of the briefs' words that are in the request log."""
    return sorted(set(PROSE.findall(" | ".join(texts))).intersection(PROSE.findall(server.log.read_text())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=("brief", "faults", "planted"))
    parser.add_argument("through", nargs="?", default="library", choices=("library", "cap", "courtlistener"))
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--key", type=Path, help="another key of planted faults")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if args.measure == "planted":
            key = args.key or args.shared / "data/keys/planted.jsonl"
            figures = measure_planted(args.shared, Path(name), args.through, key)
        else:
            figures = {"brief": measure_brief, "faults": measure_faults}[args.measure](args.shared, Path(name))
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
