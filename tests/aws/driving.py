"""Ways of working the emulated stack."""

import json
import threading
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import httpx

from starpage.api.client import Client
from starpage.api.tokens import person_token
from starpage.model.submission import Submission
from tools import ROOT
from tools.smoke import until

MARKER = "Quixotic zebras juggle marmalade"
QUOTE = "burden of explaining a loss therefore rests on the carrier"
DRAFT = f'{MARKER}, for "{QUOTE}." Harlow Ferry Co. v. Quill, 901 F.3d 100, 102 (9th Cir. 2018).'


def submit(client, text=DRAFT, offline=True, **options):
    return client.submit(Submission(text=text, options={"offline": offline, **options}))


def report_of(client, job):
    job = client.wait(job)
    assert job.status == "done", job.error
    return json.loads(client.report(job.id, "json"))


def person_in(stack, name, admin=False):
    """A new user, signed in as in a browser."""
    password = stack.add_person(name, admin=admin)

    def browser(address):
        form = dict(parse_qsl(urlsplit(address).query)) | {"username": name, "password": password}
        threading.Thread(target=lambda: httpx.post(f"{stack.endpoint}/login", data=form, follow_redirects=True)).start()

    return Client(stack.url, "", lambda: person_token(stack.sign_in, browser))


def drop(stack, key, data):
    return stack.aws("s3").put_object(Bucket=stack.outputs["WorkBucket"], Key=key, Body=data)["VersionId"]


def await_object(stack, key):
    s3, bucket = stack.aws("s3"), stack.outputs["WorkBucket"]
    until(lambda: s3.list_objects_v2(Bucket=bucket, Prefix=key).get("Contents"))
    return s3.get_object(Bucket=bucket, Key=key)["Body"].read()


def versions(stack, prefix):
    listed = stack.aws("s3").list_object_versions(Bucket=stack.outputs["WorkBucket"], Prefix=prefix)
    return [each["Key"] for each in listed.get("Versions", []) + listed.get("DeleteMarkers", [])]


def invoke(stack, function, event):
    reply = stack.aws("lambda").invoke(FunctionName=stack.resources[function], Payload=json.dumps(event))
    return json.loads(reply["Payload"].read())


def sample_event(name):
    return json.loads((ROOT / "events" / f"{name}.json").read_text())


def peek(stack, queue):
    """Receive what is on a queue and leave it there, as a worker that died would."""
    received = stack.aws("sqs").receive_message(
        QueueUrl=stack.resources[queue], MaxNumberOfMessages=10, VisibilityTimeout=0
    )
    return [message["Body"] for message in received.get("Messages", [])]


@contextmanager
def paused(stack, worker):
    """Keep a worker from reading its queue."""
    mapping = stack.resources[f"{worker}Trigger"]
    stack.aws("lambda").update_event_source_mapping(UUID=mapping, Enabled=False)
    try:
        yield
    finally:
        stack.aws("lambda").update_event_source_mapping(UUID=mapping, Enabled=True)


def drained(stack, queue):
    names = ["ApproximateNumberOfMessages", "ApproximateNumberOfMessagesNotVisible"]
    counts = stack.aws("sqs").get_queue_attributes(QueueUrl=stack.resources[queue], AttributeNames=names)
    return all(counts["Attributes"][name] == "0" for name in names)


def history(stack, job_id, machine="CheckMachine"):
    execution = f"{stack.resources[machine].replace(':stateMachine:', ':execution:')}:{job_id}"
    pages = stack.aws("stepfunctions").get_paginator("get_execution_history").paginate(executionArn=execution)
    return [event for page in pages for event in page["events"]]
