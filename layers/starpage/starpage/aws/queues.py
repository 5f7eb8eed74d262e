"""Handlers for SQS. A message that fails is tried again alone, and then set aside in the dead-letter queue."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import boto3
from aws_lambda_powertools.utilities.batch import BatchProcessor, EventType, process_partial_response
from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord
from aws_lambda_powertools.utilities.typing import LambdaContext

from starpage.aws.steps import CrashError, Handler, RefusedError, Ticket, Work, discreetly, perform
from starpage.aws.tasks import answer
from starpage.model.record import Record
from starpage.storage.aws import CLIENT_CONFIG

if TYPE_CHECKING:
    from mypy_boto3_sqs import SQSClient

ATTEMPTS = 3
"""The queues deliver once more than this, so that a message that kills its worker is still answered for."""
RETRY_SECONDS = 2


class Task(Record):
    ticket: Ticket
    token: str


def attempts_spent(record: SQSRecord) -> bool:
    return int(record.attributes.approximate_receive_count) > ATTEMPTS


def fail_if_spent(record: SQSRecord, token: str) -> None:
    if attempts_spent(record):
        answer(token, error=CrashError)
        raise CrashError


def consumer(consume: Callable[[SQSRecord], None]) -> Handler:
    processor = BatchProcessor(EventType.SQS, raise_on_entire_batch_failure=False)

    def consume_or_return(record: SQSRecord) -> None:
        with discreetly():
            try:
                consume(record)
            except Exception:
                # Otherwise the message stays hidden for as long as the slowest worker may take.
                pause = 0 if attempts_spent(record) else RETRY_SECONDS
                _sqs().change_message_visibility(
                    QueueUrl=record.queue_url, ReceiptHandle=record.receipt_handle, VisibilityTimeout=pause
                )
                raise

    def handler(event: dict[str, Any], context: LambdaContext) -> Any:
        return process_partial_response(event, consume_or_return, processor, context)

    return handler


def queued_step(work: Work) -> Handler:
    """A handler for a state that queues a ticket with its task token, and waits."""

    def consume(record: SQSRecord) -> None:
        task = Task.model_validate_json(record.body)
        fail_if_spent(record, task.token)
        try:
            answer(task.token, output=perform(work, task.ticket))
        except RefusedError:
            answer(task.token, error=RefusedError)

    return consumer(consume)


@cache
def _sqs() -> "SQSClient":
    return boto3.client("sqs", config=CLIENT_CONFIG)
