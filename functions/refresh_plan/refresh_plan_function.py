"""Divide the authorities of the firm's open matters into batches."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from starpage.aws.refresh import save_batches
from starpage.aws.runtime import services
from starpage.aws.steps import discreetly
from starpage.pipeline.refresh import plan


def handler(_: dict[str, Any], __: LambdaContext) -> dict[str, list[int]]:
    with discreetly():
        return {"batches": save_batches(plan(services()))}
