"""`starpage trace`: the hops in this process, with each pause as a prompt."""

import hashlib
import re
import sys
from functools import partial
from pathlib import Path

import typer

from starpage.cli.files import write_file
from starpage.lineage.endings import abandon
from starpage.lineage.pauses import DecisionError, decide
from starpage.lineage.seed import begin
from starpage.model.lineage import MOST_CANDIDATES, Decision, Pause, Trace, TraceOptions
from starpage.pipeline.check import LOCAL_MATTER
from starpage.pipeline.services import Services
from starpage.pipeline.trace import TRACE_FORMATS, advance, next_state, render_trace, report_name
from starpage.pipeline.trace_store import StoredTrace
from starpage.reports import trace_wording as words
from starpage.sources.embedding_model import download

UNATTENDED_BUDGET = 40


def trace_proposition(cite: str, proposition: str, options: TraceOptions, out: Path | None, as_json: bool) -> int:
    if options.budget is None and not sys.stdin.isatty():
        options = options.model_copy(update={"budget": UNATTENDED_BUDGET})
    fresh = begin(cite, proposition, options)
    if options.model != "none":
        from starpage.judge.connection import require_access

        require_access(options.model)
    services = Services.local()
    if not options.offline and (failure := download(services.models_folder)):
        _tell(failure)
    # Named for the request, so that the same command finds the chain that it left unfinished.
    digest = hashlib.sha256(fresh.model_dump_json(include={"seed", "proposition", "options"}).encode()).hexdigest()
    stored = StoredTrace(services.work, LOCAL_MATTER, digest[:32])
    stored.create(fresh)
    trace = _follow(stored, stored.change(lambda earlier: fresh if earlier.ended else earlier), services)
    if as_json:
        typer.echo(render_trace(trace, "json"))
    else:
        typer.echo("\n".join([trace.summary, *(words.TRACE_FLAGS[flag] for flag in trace.flags)]))
    if out or not as_json:
        _write_reports(trace, out or Path())
    return trace.exit_status


def _follow(stored: StoredTrace, trace: Trace, services: Services) -> Trace:
    if trace.chain:
        _tell(f"Resuming after {trace.chain[-1].citation}.")
    while not trace.ended:
        shown = len(trace.chain)
        if trace.pause:
            trace = _ask(stored, trace.pause)
            continue
        trace = advance(stored, services)
        for hop in trace.chain[shown:]:
            _tell(f"{hop.hop_index + 1:>2}. {hop.citation}: {words.standing(hop)[1].lower()}")
        if trace.retry_at:
            _tell(f"The quota is used up until {trace.retry_at:%Y-%m-%d %H:%M} UTC. Run this again then to resume.")
            # Only the report is ended. The stored chain stays open.
            return next_state(abandon(trace, "network_error"), stored, services)
    return trace


def _ask(stored: StoredTrace, pause: Pause) -> Trace:
    _tell("\n".join([pause.question, *(f"  {number}. {each}" for number, each in enumerate(pause.choices, 1))]))
    prompt = {
        "pin": "Its number, c to search all, or s to stop",
        "candidates": "Their numbers, c for none, or s to stop",
        "checkpoint": "c to continue, or s to stop",
    }[pause.kind]
    while True:
        answer = typer.prompt(prompt, default="c", err=True).strip().lower()
        numbers = [int(number) for number in re.findall(r"\d{1,4}", answer)][:MOST_CANDIDATES]
        decision = Decision(action="choose", choices=numbers)
        if answer in ("c", "continue", "y", "yes", "s", "stop"):
            decision = Decision(action="stop" if answer.startswith("s") else "continue")
        try:
            return stored.change(partial(decide, decision=decision))
        except DecisionError as error:
            _tell(str(error))


def _write_reports(trace: Trace, folder: Path) -> None:
    for form in TRACE_FORMATS:
        path = folder / report_name(trace, form)
        write_file(path, render_trace(trace, form).encode())
        _tell(str(path))


def _tell(message: str) -> None:
    typer.echo(message, err=True)
