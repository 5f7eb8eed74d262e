"""Read what is new on one batch of watched authorities."""

from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord

from starpage.aws.embedding import download_model
from starpage.aws.queues import consumer, fail_if_spent
from starpage.aws.refresh import load_batch
from starpage.aws.runtime import load_keys, log, services, settings
from starpage.aws.tasks import answer
from starpage.pipeline.refresh import refresh_batch


@consumer
def handler(record: SQSRecord) -> None:
    task = record.json_body
    fail_if_spent(record, task["token"])
    load_keys()
    download_model(services().law, services().models_folder)
    outcome = refresh_batch(load_batch(task["batch"]), services(), settings().offline)
    log.info("Refreshed", extra=outcome.model_dump())
    answer(task["token"], output={"failed": False})
