"""`starpage trace`: the hops in this process, with each pause as a prompt."""

import re
import sys
from functools import partial
from pathlib import Path

import typer

from starpage.cli.printing import say
from starpage.lineage.pauses import DecisionError, decide
from starpage.lineage.seed import begin
from starpage.model.lineage import MOST_CANDIDATES, Decision, Pause, Trace, TraceOptions
from starpage.pipeline.files import write_file
from starpage.pipeline.services import Services
from starpage.pipeline.trace import UNATTENDED_BUDGET, advance_or_end, forget_if_finished, resume
from starpage.pipeline.trace_store import StoredTrace
from starpage.reports import trace_wording as words
from starpage.reports.trace import TRACE_FORMATS, render_trace, report_name

_IN_SUMMARY = ("seed_citation_unverifiable", "proposition_not_in_seed", "cannot_judge")
_NUMBERS = re.compile(r"(\d{1,4})(?: ?[-–] ?(\d{1,4}))?")


def trace_proposition(cite: str, proposition: str, options: TraceOptions, out: Path | None, as_json: bool) -> int:
    if options.budget is None and not sys.stdin.isatty():
        options = options.model_copy(update={"budget": UNATTENDED_BUDGET})
    fresh = begin(cite, proposition, options)
    if options.model != "none":
        from starpage.judge.connection import require_access

        require_access(options.model)
    services = Services.local()
    services.fetch_embedding_model(options.offline, _tell)
    stored = resume(fresh, services)
    trace = _follow(stored, services)
    if as_json:
        typer.echo(render_trace(trace, "json"))
    else:
        cautions = (words.TRACE_FLAGS[flag] for flag in trace.flags if flag not in _IN_SUMMARY)
        next_step = trace.main_end.suggested_next_step
        say(*filter(None, [trace.summary, trace.critic, *cautions, next_step and f"Next: {next_step}"]))
    if out or not as_json:
        _write_reports(trace, out or Path())
    forget_if_finished(stored, trace)
    return trace.exit_status


def _follow(stored: StoredTrace, services: Services) -> Trace:
    trace = stored.load()
    if trace.chain:
        _tell(f"Resuming after {trace.chain[-1].citation}.")
    while not trace.ended:
        shown = len(trace.chain)
        if trace.pause:
            trace = _ask(stored, trace.pause)
            continue
        trace = advance_or_end(stored, services)
        for hop in trace.chain[shown:]:
            _tell(f"{hop.hop_index + 1:>2}. {hop.citation}: {words.standing(hop)[1].lower()}")
    if trace.retry_at:
        _tell(f"The quota is used up until {trace.retry_at:%Y-%m-%d %H:%M} UTC. Run this again then to resume.")
    return trace


def _ask(stored: StoredTrace, pause: Pause) -> Trace:
    _tell(pause.question, *(f"  {number}. {each}" for number, each in enumerate(pause.choices, 1)))
    prompt = {
        "pin": "Its number, c to search all, or s to stop",
        "candidates": "Their numbers, c for none, or s to stop",
        "checkpoint": "c to continue, or s to stop",
    }[pause.kind]
    while True:
        answer = typer.prompt(prompt, default="c", err=True).strip().lower()
        try:
            return stored.change(partial(decide, decision=_decision(answer, pause)))
        except DecisionError as error:
            _tell(str(error))


def _decision(answer: str, pause: Pause) -> Decision:
    if answer in ("c", "continue", "y", "yes"):
        return Decision(action="continue")
    if answer in ("s", "stop", "n", "no"):
        return Decision(action="stop")
    if answer in pause.choices:
        return Decision(action="choose", choices=[pause.choices.index(answer) + 1])
    numbers = [n for first, last in _NUMBERS.findall(answer) for n in range(int(first), int(last or first) + 1)]
    return Decision(action="choose", choices=numbers[:MOST_CANDIDATES])


def _write_reports(trace: Trace, folder: Path) -> None:
    for form in TRACE_FORMATS:
        path = folder / report_name(trace, form)
        write_file(path, render_trace(trace, form).encode())
        _tell(str(path))


def _tell(*lines: str) -> None:
    say(*lines, err=True)
