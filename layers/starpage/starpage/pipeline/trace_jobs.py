"""A trace as a job: each hop, pause and wait shows in the job's status."""

import datetime
from functools import partial

from starpage.lineage.endings import abandon
from starpage.lineage.seed import SeedError, begin, full_form
from starpage.model.dates import now
from starpage.model.errors import NotFoundError
from starpage.model.job import Job
from starpage.model.lineage import Trace, TraceOptions
from starpage.pipeline.check import Check
from starpage.pipeline.jobs import TIME_TO_RUN, Jobs
from starpage.pipeline.run import Progress
from starpage.pipeline.services import Services
from starpage.pipeline.trace import advance
from starpage.pipeline.trace_store import StoredTrace

TIME_TO_DECIDE = datetime.timedelta(days=3)
TRACING = "Following the citations"


def begin_from(check: Check, citation_id: str, proposition: str | None, options: TraceOptions) -> Trace:
    """Trace a checked citation, in its full form, for what the brief quotes from it or else says of it."""
    entry = next((entry for entry in check.report().citations if entry.id == citation_id), None)
    if entry is None:
        raise NotFoundError("That check has no such citation.")
    quotations = [quote.text for quote in entry.quotes if quote.attribution == "certain"]
    # A few quoted words say less than the sentence around them.
    whole = [text for text in quotations if 2 * len(text) >= len(entry.proposition or "")]
    proposition = proposition or max(whole, key=len, default=entry.proposition)
    if not proposition:
        raise SeedError("The brief cites this for no clear proposition. Start a trace and give one.")
    return begin(full_form(entry), proposition, options, check.id)


def run_trace_job(job: Job, services: Services, progress: Progress) -> None:
    """Hop until the trace ends or needs its user. A quota too long to wait for ends it."""
    stored = StoredTrace(services.work, job.matter, job.id)
    trace = stored.load()
    while not (trace.ended or trace.pause):
        progress(TRACING, len(trace.chain), 0)
        trace = advance(stored, services)
        if trace.retry_at:
            stored.change(partial(abandon, reason="network_error"))
    (complete_trace if trace.ended else pause_job)(stored)


def pause_job(stored: StoredTrace) -> None:
    deadline = now() + TIME_TO_DECIDE + TIME_TO_RUN
    Jobs(stored.store, stored.matter).update(stored.id, status="paused", progress=None, deadline=deadline)


def complete_trace(stored: StoredTrace) -> None:
    """The summary is published with the job's ending, so it names no case."""
    trace = stored.load()
    summary = {"hops": len(trace.chain), "complete": trace.exit_status == 0}
    Jobs(stored.store, stored.matter).update(stored.id, status="done", progress=None, error=None, summary=summary)
