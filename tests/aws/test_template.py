"""Promises of the template and state machines that the emulator does not hold them to."""

import json
import re

import pytest

from starpage.api.tokens import CALLBACK
from starpage.aws.batches import MAX_BATCHES
from starpage.aws.queues import ATTEMPTS
from starpage.pipeline.jobs import TIME_TO_RUN
from tools import ROOT
from tools.bill import HISTORY_LIMIT, check_history, states_of
from tools.stack import load_template

TEMPLATE = load_template()
RESOURCES = TEMPLATE["Resources"]


def of_type(kind):
    return [name for name, resource in RESOURCES.items() if resource["Type"] == f"AWS::{kind}"]


def properties(name):
    return RESOURCES[name]["Properties"]


def named(reference):
    """The resource that a Ref or GetAtt points to."""
    target = reference.get("Ref") or reference["Fn::GetAtt"]
    return target[0] if isinstance(target, list) else target.partition(".")[0]


@pytest.mark.parametrize("bucket", of_type("S3::Bucket"))
def test_a_bucket_is_private_encrypted_and_refuses_plain_http(bucket):
    assert list(properties(bucket)["PublicAccessBlockConfiguration"].values()) == [True] * 4
    assert properties(bucket)["BucketEncryption"]
    (statement,) = properties(f"{bucket}Policy")["PolicyDocument"]["Statement"]
    assert (statement["Effect"], statement["Condition"]) == ("Deny", {"Bool": {"aws:SecureTransport": "false"}})


@pytest.mark.parametrize("store", of_type("S3::Bucket") + of_type("DynamoDB::Table") + of_type("Cognito::UserPool"))
def test_data_outlives_the_stack(store):
    assert RESOURCES[store]["DeletionPolicy"].startswith("Retain")
    assert RESOURCES[store]["UpdateReplacePolicy"] == "Retain"


def test_the_model_is_off_by_default():
    assert TEMPLATE["Parameters"]["ModelProvider"]["Default"] == "none"


def test_the_commands_sign_in_may_return_to_it():
    assert CALLBACK in properties("PeopleClient")["CallbackURLs"]


@pytest.mark.parametrize("trigger", of_type("Lambda::EventSourceMapping"))
def test_a_queue_outwaits_its_worker_and_delivers_once_more_than_it_tries(trigger):
    function, queue = (properties(named(properties(trigger)[end])) for end in ("FunctionName", "EventSourceArn"))
    assert queue["VisibilityTimeout"] > (TEMPLATE["Globals"]["Function"] | function)["Timeout"]
    assert queue["RedrivePolicy"]["maxReceiveCount"] == ATTEMPTS + 1
    assert properties(trigger)["FunctionResponseTypes"] == ["ReportBatchItemFailures"]


@pytest.mark.parametrize("machine", of_type("Serverless::StateMachine"))
def test_a_machines_role_covers_its_tasks_and_no_more(machine):
    used = set(re.findall(r"\$\{(\w+)\}", (ROOT / properties(machine)["DefinitionUri"]).read_text()))
    substituted = {named(properties(machine)["DefinitionSubstitutions"][name]) for name in used}
    statements = [statement for policy in properties(machine)["Policies"] for statement in policy["Statement"]]
    assert {named(resource) for statement in statements for resource in statement["Resource"]} == substituted


@pytest.mark.parametrize("machine", of_type("Serverless::StateMachine"))
def test_no_task_waits_for_ever(machine):
    definition = json.loads((ROOT / properties(machine)["DefinitionUri"]).read_text())
    assert "TimeoutSeconds" in definition
    for name, state in states_of(definition).items():
        if state.get("Resource", "").endswith(".waitForTaskToken"):
            assert {"TimeoutSeconds", "Catch"} <= set(state), name


def test_a_check_times_out_before_its_job_does():
    definition = json.loads((ROOT / "statemachines/check.asl.json").read_text())
    assert definition["TimeoutSeconds"] < TIME_TO_RUN.total_seconds()


def test_the_longest_check_fits_one_history():
    most_waits = int(re.search(r"\$waits < (\d+)", (ROOT / "statemachines/check.asl.json").read_text())[1])
    assert check_history(MAX_BATCHES, most_waits, model=True).events < HISTORY_LIMIT
