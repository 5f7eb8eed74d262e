"""A trace as JSON, as Markdown, and as an HTML timeline."""

import hashlib
import re
from collections.abc import Iterator
from itertools import starmap
from typing import Literal, get_args

from starpage.model.lineage import Hop, Trace
from starpage.reports import trace_wording as words
from starpage.reports.highlights import runs
from starpage.reports.markdown_syntax import bullets, document, escape

_MARKS = {"same": "", "dropped": "~~", "added": "**"}

TraceFormat = Literal["json", "md", "html"]
TRACE_FORMATS: tuple[TraceFormat, ...] = get_args(TraceFormat)


def render_trace(trace: Trace, form: TraceFormat) -> str:
    if form == "json":
        return trace.model_dump_json(exclude={"leads", "last_checkpoint", "decisions"}, indent=2)
    return render_trace_markdown(trace) if form == "md" else render_trace_html(trace)


def report_name(trace: Trace, form: TraceFormat) -> str:
    """Two propositions from one case get different names, and neither name gives its proposition away."""
    case = "-".join(re.findall(r"[a-z0-9]+", (trace.chain[0].authority or "").lower().replace(".", "")))
    mark = hashlib.sha256(trace.proposition.encode()).hexdigest()[:6]
    return f"{case}-{mark}-trace.{form}"


def render_trace_html(trace: Trace) -> str:
    from starpage.reports.pages import assets, page

    return page(f"Lineage: {trace.seed}", timeline(trace), assets(["base.css", "trace.css"]))


def timeline(trace: Trace) -> str:
    from starpage.reports.pages import templates

    return templates().get_template("trace.html").render(trace=trace, words=words)


def render_trace_markdown(trace: Trace) -> str:
    return document(_blocks(trace))


def _blocks(trace: Trace) -> Iterator[str]:
    yield from (f"# Lineage: {escape(trace.seed)}", f"> {escape(trace.proposition)}")
    yield from ("## Summary", escape(trace.summary))
    if trace.critic:
        yield from ("## The critic's view", "A model's opinion, which code has not verified.", escape(trace.critic))
    yield "## Lineage, newest first"
    for hop in trace.chain:
        yield from _hop(trace, hop)
    yield from ("## Flags", bullets(words.flags(trace)) or "None.")
    yield from ("## Method", bullets(words.method(trace)))


def _hop(trace: Trace, hop: Hop) -> Iterator[str]:
    yield f"### {hop.hop_index + 1}. {escape(hop.citation)}" + (f" (branch {hop.branch})" if hop.branch else "")
    place = f", at {escape(hop.pincite_page)}" if hop.pincite_page else ""
    cited = "" if hop.parent is None else f" Cited by no. {hop.parent + 1} as: {escape(hop.cited_as)}"
    yield f"**{words.standing(hop)[1]}**{place}.{cited}"
    if hop.quoted_passage:
        yield "" if hop.wording else "The closest passage:"
        yield "> " + "".join(starmap(_run, runs(hop.quoted_passage, hop.highlights))).strip()
    if changes := words.changes(trace, hop):
        marked = (f"{_MARKS[kind]}{escape(text)}{_MARKS[kind]}" for kind, text in changes)
        yield f"As the later writer changed it: {' '.join(marked)}"
    yield bullets(_particulars(hop))


def _run(text: str, stated: bool) -> str:
    """Emphasis cannot begin or end with a space, so the run's own spaces stay outside it."""
    mark = "**" * stated
    return f"{' ' * text[0].isspace()}{mark}{escape(text)}{mark}{' ' * text[-1].isspace()}"


def _particulars(hop: Hop) -> Iterator[str]:
    yield from (words.HOP_FLAGS[flag] for flag in hop.flags)
    if hop.drift_annotation and "drift_not_judged" not in hop.flags:
        yield f"Drift: {hop.drift_annotation.drift}. {hop.drift_annotation.note}"
    if hop.note:
        yield f"The model's note: {hop.note}"
    if hop.also_cited_for_same_proposition:
        yield f"Also cited for it: {'; '.join(hop.also_cited_for_same_proposition)}"
    for candidate in hop.fanout_candidates_evaluated:
        yield f"Tried from the same paragraph: {candidate.citation}: {words.OUTCOMES[candidate.outcome]}"
    if hop.terminal_reason:
        yield words.ending(hop)
        yield f"Next: {hop.suggested_next_step}"
    for use in hop.earlier_uses:
        yield f"Earlier use, found by search and not cited in this chain: {use.citation}: “{use.words}”"
