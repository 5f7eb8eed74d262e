"""Answering an execution that waits on a task token."""

import json
from functools import cache
from typing import TYPE_CHECKING

import boto3
from botocore.exceptions import ClientError

from starpage.aws.steps import Output
from starpage.storage.aws import CLIENT_CONFIG

if TYPE_CHECKING:
    from mypy_boto3_stepfunctions import SFNClient

NOBODY_WAITING = frozenset({"TaskTimedOut", "TaskDoesNotExist", "InvalidToken"})


@cache
def states() -> "SFNClient":
    return boto3.client("stepfunctions", config=CLIENT_CONFIG)


def answer(token: str, output: Output | None = None, error: type[Exception] | None = None) -> None:
    try:
        if error:
            states().send_task_failure(taskToken=token, error=error.__name__)
        else:
            states().send_task_success(taskToken=token, output=json.dumps(output))
    except ClientError as refusal:
        # The execution has been answered already, or has stopped waiting.
        if refusal.response["Error"]["Code"] not in NOBODY_WAITING:
            raise
