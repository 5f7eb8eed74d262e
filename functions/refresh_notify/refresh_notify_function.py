"""Publish each matter's news. A message has public law and ids; the brief's name is behind sign-in."""

import os
from typing import Any

import boto3
from aws_lambda_powertools.utilities.typing import LambdaContext

from starpage.aws.refresh import drop_batches
from starpage.aws.runtime import services
from starpage.aws.steps import discreetly
from starpage.pipeline.refresh import Announcement, notify
from starpage.pipeline.watch import Notice
from starpage.storage.aws import CLIENT_CONFIG


def handler(_: dict[str, Any], __: LambdaContext) -> dict[str, int]:
    with discreetly():
        sns = boto3.client("sns", config=CLIENT_CONFIG)

        def publish(news: Announcement, _: list[Notice]) -> None:
            sns.publish(
                TopicArn=os.environ["STARPAGE_NOTICES_TOPIC"],
                Subject=f"Starpage: a cited case was {news.treatment}",
                Message=news.model_dump_json(indent=2),
                MessageAttributes={"matter": {"DataType": "String", "StringValue": news.matter}},
            )

        sent = notify(services(), publish)
        drop_batches()
        return {"sent": sent}
