"""The dry run: what the model stages would cost, from the requests that they would send."""

from collections.abc import Iterator

from starpage.judge.assessment import question
from starpage.judge.gaps import find_gaps, unclear_propositions
from starpage.judge.gateway import Gateway
from starpage.judge.reading import excerpt, whole
from starpage.judge.support import makes_claim, precis_question
from starpage.model.citation import Extraction
from starpage.model.judgment import ModelUse
from starpage.model.report import Entry
from starpage.model.source import Source
from starpage.pipeline.check import Check
from starpage.pipeline.judging import by_source, gateway_for
from starpage.pipeline.services import Services
from starpage.pipeline.sources import source_of

WHOLE_READS = 0.15
"""The assumed share of citations whose excerpt shows no support, so that the whole source is read."""
SECOND_LOOKS = 0.10
"""The assumed share of requests that are followed up: for a failed anchor, or a critic who differs."""


def estimate(check: Check, services: Services, whole_reads: float = WHOLE_READS) -> ModelUse:
    """Run it after the pincite stage. It sends nothing and needs no key."""
    gateway, document = gateway_for(check), check.document()
    entries = [entry for index in range(check.plan().batches) for entry in check.batch(index, "pincite").entries]
    extraction = Extraction(citations=list(entries))
    uses = [gateway.quote(gap.question) for gap in find_gaps(document, extraction)]
    uses += [gateway.quote(asked) for _, asked in unclear_propositions(document, extraction)]
    for source_id, group in by_source(filter(makes_claim, entries)).items():
        if source := source_of(check, services, source_id):
            uses += [use for entry in group for use in _judging(gateway, entry, source, whole_reads)]
    return sum(uses, gateway.use)


def _judging(gateway: Gateway, entry: Entry, source: Source, whole_reads: float) -> Iterator[ModelUse]:
    reading = excerpt(entry, source)
    first = gateway.quote(question("support", entry, reading))
    yield first
    if first.reused:
        return  # What followed from that reply is cached with it.
    second = gateway.quote(question("critic", entry, reading))
    yield second
    yield ModelUse(cost=SECOND_LOOKS * (first.cost + second.cost))
    if entry.passage:
        yield gateway.quote(precis_question(entry.passage, source))
    if not reading.whole:
        # Priced as the first reading of its source, since few citations get this far.
        alone = gateway.quote(question("support", entry, whole(entry, source)), alone=True)
        yield ModelUse(cost=whole_reads * alone.cost)
