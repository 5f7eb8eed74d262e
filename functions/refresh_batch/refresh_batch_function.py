"""Read what is new on one batch of watched authorities."""

from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord

from starpage.aws.queues import answer, attempts_spent, consumer
from starpage.aws.refresh import load_batch
from starpage.aws.runtime import load_keys, log, services, settings
from starpage.aws.shelving import download_model
from starpage.aws.steps import CrashError
from starpage.pipeline.refresh import refresh_batch


@consumer
def handler(record: SQSRecord) -> None:
    task = record.json_body
    if attempts_spent(record):
        answer(task["token"], error=CrashError)
        raise CrashError
    load_keys()
    download_model(services().law, services().models_folder)
    outcome = refresh_batch(load_batch(task["batch"]), services(), settings().offline)
    log.info("Refreshed", extra=outcome.model_dump())
    answer(task["token"], output={"failed": False})
