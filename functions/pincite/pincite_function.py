"""Hold a batch's quotations and pins against their sources."""

from starpage.aws.batches import batch_step
from starpage.aws.embedding import download_model
from starpage.pipeline.check import Check
from starpage.pipeline.pincite import pincite
from starpage.pipeline.services import Services


def pincite_with_embeddings(check: Check, index: int, services: Services) -> None:
    download_model(services.law, services.models_folder)
    pincite(check, index, services)


handler = batch_step("pincite", pincite_with_embeddings)
