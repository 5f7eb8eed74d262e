"""A trace's stored chain, and the moves that change it. Each move is saved before the next is made."""

import datetime
import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from starpage.lineage.desk import Desk
from starpage.lineage.endings import abandon
from starpage.lineage.steps import step
from starpage.lookup.finder import Finder
from starpage.model.lineage import Trace
from starpage.model.source import Source
from starpage.pipeline.check import LOCAL_MATTER, Check
from starpage.pipeline.services import Services
from starpage.pipeline.trace_store import StoredTrace
from starpage.sources.full_text import FullText
from starpage.storage.sqlite import SqliteStore

UNATTENDED_BUDGET = 40


def resume(fresh: Trace, services: Services) -> StoredTrace:
    """Store a local trace under its request, so that asking again finds the chain that was left unfinished."""
    digest = hashlib.sha256(fresh.model_dump_json(include={"seed", "proposition", "options"}).encode()).hexdigest()
    stored = StoredTrace(services.work, LOCAL_MATTER, digest[:32])
    stored.create(fresh)
    stored.change(lambda earlier: fresh if earlier.ended else earlier)
    return stored


def forget_if_finished(stored: StoredTrace, ended: Trace) -> None:
    """A local trace is stored only so that it can be resumed, and its proposition may come from a privileged draft."""
    if not ended.retry_at:
        stored.forget()


def advance(stored: StoredTrace, services: Services) -> Trace:
    """Make one hop."""
    return stored.change(lambda trace: next_state(trace, stored, services))


def advance_or_end(stored: StoredTrace, services: Services) -> Trace:
    """For a caller that cannot wait for a quota: it gets an ended report, while the stored chain stays open."""
    trace = advance(stored, services)
    if not trace.retry_at:
        return trace
    ended = next_state(abandon(trace, "network_error"), stored, services)
    return ended.model_copy(update={"retry_at": trace.retry_at})


def next_state(trace: Trace, stored: StoredTrace, services: Services) -> Trace:
    with _desk(trace, stored, services) as desk:
        after = step(trace, desk)
        if desk.gateway and after is not trace:
            after.model_use += desk.gateway.use
    return after


@contextmanager
def _desk(trace: Trace, stored: StoredTrace, services: Services) -> Iterator[Desk]:
    options, vectors = trace.options, services.vectors()
    supplied = _supplied(Check(stored.store, stored.matter, trace.check)) if trace.check else []
    with ExitStack() as stack:
        gateway = None
        if options.model != "none":
            from starpage.judge.gateway import Gateway

            gateway = Gateway(options.model, stored.store, stored.matter, stored.prefix, options.max_cost)
            stack.enter_context(gateway)
        yield Desk(
            services.library,
            Finder(services.library, supplied, options.offline, datetime.date.today()),
            vectors.cosines if vectors else None,
            FullText(services.law).search if isinstance(services.law, SqliteStore) else None,
            gateway,
        )
    if vectors:
        vectors.save()


def _supplied(check: Check) -> list[Source]:
    """The files that served the check from which a trace came."""
    texts = (check.store.read(path) for path in check.store.paths(f"{check.prefix}sources/"))
    return [Source.model_validate_json(text) for text in texts if text]
