"""The scheduled refresh on the emulator. All cases here are fictional."""

import json
from contextlib import closing

import pytest

from starpage.model.errors import StarpageError
from starpage.sources.library import Library
from starpage.storage.aws import AwsStore
from tests.aws.driving import MARKER, invoke, person_in, report_of, sample_event, submit
from tests.citator.fiction import HALE, HALE_TEXT, decide, following
from tools.smoke import until

CITATOR = "api/citator?citation=701%20U.S.%2010"
pytestmark = pytest.mark.xdist_group("stack")


@pytest.fixture
def law(stack, monkeypatch):
    for name, value in stack.environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("boto3.DEFAULT_SESSION", None)
    return Library(AwsStore(stack.outputs["LawBucket"], stack.outputs["LawTable"]))


@pytest.fixture
def inbox(stack):
    """What the notices topic has delivered since it was last read."""
    sqs = stack.aws("sqs")
    url = sqs.create_queue(QueueName="notices")["QueueUrl"]
    arn = sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["QueueArn"])["Attributes"]["QueueArn"]
    grant = {"Effect": "Allow", "Principal": {"Service": "sns.amazonaws.com"}, "Action": "sqs:SendMessage"}
    sqs.set_queue_attributes(
        QueueUrl=url, Attributes={"Policy": json.dumps({"Statement": [grant | {"Resource": arn}]})}
    )
    stack.aws("sns").subscribe(TopicArn=stack.outputs["Notices"], Protocol="sqs", Endpoint=arn)

    def read():
        messages = sqs.receive_message(QueueUrl=url, MaxNumberOfMessages=10, WaitTimeSeconds=1).get("Messages", [])
        return [json.loads(message["Body"])["Message"] for message in messages]

    return read


def run_schedule(stack):
    """Start what the schedule's rule starts, with its input, and wait for the end."""
    (target,) = stack.aws("events").list_targets_by_rule(Rule=stack.resources["RefreshMachineDue"])["Targets"]
    states = stack.aws("stepfunctions")
    arn = states.start_execution(stateMachineArn=target["Arn"], input=target["Input"])["executionArn"]
    until(lambda: states.describe_execution(executionArn=arn)["status"] != "RUNNING")
    assert states.describe_execution(executionArn=arn)["status"] == "SUCCEEDED"


def test_an_overruling_demotes_the_holding_and_is_announced_once(stack, client, matter, law, inbox):
    decide(law, 1, "Hale v. Orrin Ferry Co.", HALE_TEXT, year=1990)
    decide(law, 2, "Abel v. Crane", following())
    decide(law, 3, "Dunn v. Eyre", following())
    job = submit(client, f"## PAGE 7\n\n{MARKER}. {following()}")
    report_of(client, job)
    (holding,) = client.call("GET", CITATOR)["holdings"]
    review = {"citation": HALE, "holding": holding["id"], "status": "approved"}
    with pytest.raises(StarpageError, match="Only a person"):
        client.call("POST", "api/citator/reviews", review)
    with closing(person_in(stack, "librarian")) as person:
        (holding,) = person.call("POST", "api/citator/reviews", review)["holdings"]
    assert (holding["corroborated"], holding["review_status"]) == (True, "approved")

    decide(law, 4, "Ives v. Joss", f"{HALE}, is overruled.", year=2005)
    run_schedule(stack)
    (message,) = inbox()
    assert json.loads(message) == {
        "matter": matter,
        "authority": "701 U.S. 10",
        "case_name": "Hale v. Orrin Ferry Co.",
        "treatment": "overruled",
        "by": "Ives v. Joss, 704 U.S. 10 (2005)",
        "in_part": False,
        "recognized": False,
        "checks": {job.id: ["7"]},
    }
    (holding,) = client.call("GET", CITATOR)["holdings"]
    assert (holding["corroborated"], holding["review_status"]) == (False, "pending")
    assert [notice["check"] for notice in client.call("GET", f"api/matters/{matter}/notices")["items"]] == [job.id]

    run_schedule(stack)
    assert inbox() == []


def test_a_message_that_outlived_its_run_is_dropped(stack):
    assert invoke(stack, "RefreshBatchFunction", sample_event("refresh-batch")) == {"batchItemFailures": []}
