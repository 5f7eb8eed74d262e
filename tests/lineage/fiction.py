"""Fictional opinions about a fictional rule. Case n is at n F.3d 10 and was decided in 1950 + n."""

import datetime

from starpage.lineage.seed import begin
from starpage.model.citation import Cite
from starpage.model.lineage import TraceOptions
from starpage.model.source import CaseRecord
from starpage.pipeline.trace import advance
from starpage.pipeline.trace_store import StoredTrace
from starpage.sources.full_text import FullText
from starpage.sources.opinions import OpinionMarkup, case_source

RULE = "a lighthouse keeper who lets the lamp go dark answers for every vessel that strikes the reef"
HOLDS = f"We hold that {RULE}."
NAMES = "Abbot Brill Corvin Dace Elwes Farrow Gant Hale Ivory Jessop Kemp Lorne Moss Nairn Orde Pike Quill Rudd".split()  # noqa: SIM905
OPENING = "<p>The schooner sailed at dusk with a cargo of slate, and the owners sued in the spring.</p>"


def cite(n, pin=", 11"):
    return f"{NAMES[n]} v. Harbor Board, {n} F.3d 10{pin} ({1950 + n})"


def quoting(n):
    return f"It is settled that “{RULE}.” {cite(n)}."


def markup(*paragraphs):
    first, *rest = paragraphs
    later = "".join(each if each.startswith("<") else f"<p>{each}</p>" for each in rest)
    return f'{OPENING}<p><span class="star-pagination">*11</span>{first}</p>{later}'


def shelve(services, n, *paragraphs, dissent=None):
    cites, decided = [Cite(str(n), "F.3d", "10")], datetime.date(1950 + n, 6, 1)
    record = CaseRecord(id=f"cl:{n}", name=f"{NAMES[n]} v. Harbor Board", cites=cites, date=decided)
    opinions = [OpinionMarkup(markup(*paragraphs), "020lead", 100 + n)]
    opinions += [OpinionMarkup(f"<p>{dissent}</p>", "040dissent")] if dissent else []
    source = case_source(record, opinions)
    services.library.add(source)
    FullText(services.law).add(source.id, source.text, source.sha256)


def shelve_line(services, newest):
    """Each quotes the one before, back to case 1."""
    shelve(services, 1, HOLDS)
    for n in range(2, newest + 1):
        shelve(services, n, quoting(n - 1))


def start(services, seed, proposition=RULE, **options):
    stored = StoredTrace(services.work, "local", f"t{len(list(services.work.query('matters/local/traces')))}")
    options = TraceOptions(**{"offline": True, "budget": 40} | options)
    stored.create(begin(cite(seed) if isinstance(seed, int) else seed, proposition, options))
    return stored


def run(services, stored):
    """Until it ends, pauses or meets a quota."""
    while not ((trace := advance(stored, services)).ended or trace.pause or trace.retry_at):
        pass
    return trace


def traced(services, seed, proposition=RULE, **options):
    return run(services, start(services, seed, proposition, **options))


def line(trace):
    return [int(hop.authority.split()[0]) for hop in trace.chain]
