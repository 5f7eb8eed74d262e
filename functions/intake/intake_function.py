"""Start a check for each file dropped in the inbox."""

from urllib.parse import unquote_plus

from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord

from starpage.aws.drop import is_document, outbox_of, take_in
from starpage.aws.queues import attempts_spent, consumer
from starpage.aws.runtime import work_store
from starpage.aws.steps import CrashError
from starpage.pipeline.submission import deliver_error


@consumer
def handler(record: SQSRecord) -> None:
    # S3 greets a new queue with a test event that has no records.
    for change in record.json_body.get("Records", []):
        dropped = change["s3"]["object"]
        key = unquote_plus(dropped["key"])
        if not is_document(key):
            continue
        if attempts_spent(record):
            deliver_error(work_store(), outbox_of(key), "It could not be taken in. Drop it again.")
            raise CrashError
        take_in(key, dropped["versionId"], dropped["size"])
