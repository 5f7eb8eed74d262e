"""The parse stage: read the draft, find its citations and divide the work."""

from itertools import groupby

from starpage.citations.extract import extract
from starpage.documents.reader import read_document
from starpage.model.citation import Citation
from starpage.model.judgment import ModelUse
from starpage.model.report import Entry
from starpage.pipeline.check import Batch, Check, Plan
from starpage.pipeline.services import Services
from starpage.verify.ladder import lead_in

BATCH_SIZE = 25
"""A batch closes at this many citations, or at twice as many rather than split one authority's."""


def parse(check: Check, services: Services) -> int:
    """Returns the number of batches."""
    request = check.request()
    document = read_document(check.draft(), request.filename)
    extraction = extract(document)
    model_use = ModelUse()
    if request.options.asks_model:
        from starpage.pipeline.gaps import fill_gaps

        model_use = fill_gaps(check, document, extraction)

    keyed = [(c.reference.model_dump_json(), c.id, c.reference) for c in extraction.citations if c.reference]
    references = {key: reference for key, _, reference in keyed}
    places = {key: place for place, key in enumerate(references)}
    batches = _divide(extraction.citations)
    check.save("document", document)
    for index, citations in enumerate(batches):
        lead_ins = {c.id: lead_in(c, document.blocks[c.location.block].text) for c in citations if c.kind == "case"}
        check.save_batch(index, "parse", Batch(entries=list(map(Entry.of, citations)), lead_ins=lead_ins))
    plan = Plan(
        references=list(references.values()),
        reference_of={citation_id: places[key] for key, citation_id, _ in keyed},
        order=[citation.id for citation in extraction.citations],
        batches=len(batches),
        record_cites=len(extraction.record_cites),
        model_use=model_use,
    )
    check.save("plan", plan)
    return plan.batches


def _divide(citations: list[Citation]) -> list[list[Citation]]:
    """Keep each authority's citations together, so that its text is loaded and cached once."""

    def authority(citation: Citation) -> str:
        return citation.authority or ""

    batches: list[list[Citation]] = []
    for _, group in groupby(sorted(citations, key=authority), key=authority):
        for place, citation in enumerate(group):
            if not batches or len(batches[-1]) >= (2 * BATCH_SIZE if place else BATCH_SIZE):
                batches.append([])
            batches[-1].append(citation)
    return batches
