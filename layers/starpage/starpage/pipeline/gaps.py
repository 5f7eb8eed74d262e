"""The gap pass of the parse stage."""

from starpage.judge.gaps import fill
from starpage.model.citation import Extraction
from starpage.model.document import Document
from starpage.model.judgment import ModelUse
from starpage.pipeline.check import Check
from starpage.pipeline.judging import gateway_for
from starpage.pipeline.services import Services


def fill_gaps(check: Check, services: Services, document: Document, extraction: Extraction) -> ModelUse:
    with gateway_for(check) as gateway:
        fill(gateway, document, extraction)
    return gateway.use
