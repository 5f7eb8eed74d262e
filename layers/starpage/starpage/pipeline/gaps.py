"""The gap pass of the parse stage."""

from starpage.judge.gaps import fill
from starpage.model.citation import Extraction
from starpage.model.document import Document
from starpage.model.judgment import ModelUse
from starpage.pipeline.check import Check
from starpage.pipeline.judging import gateway_for


def fill_gaps(check: Check, document: Document, extraction: Extraction) -> ModelUse:
    with gateway_for(check) as gateway:
        fill(gateway, document, extraction)
    return gateway.use
