"""The corrections that tools/emulator.py makes, without which the other tests would prove less."""

import json

import pytest

from tests.aws.driving import invoke
from tools.smoke import until

pytestmark = pytest.mark.xdist_group("stack")


def test_an_exception_is_reported_by_its_class(stack):
    assert invoke(stack, "ReportFunction", {"not": "a ticket"})["errorType"] == "CrashError"


def test_a_state_over_256_kib_fails(stack):
    states = stack.aws("stepfunctions")
    pad = {"StartAt": "Pad", "States": {"Pad": {"Type": "Pass", "Output": "x" * 100_000, "End": True}}}
    grow = {"Type": "Map", "Items": [1, 2, 3], "ItemProcessor": pad, "End": True}
    definition = json.dumps({"QueryLanguage": "JSONata", "StartAt": "Grow", "States": {"Grow": grow}})
    role = states.describe_state_machine(stateMachineArn=stack.resources["CheckMachine"])["roleArn"]
    machine = states.create_state_machine(name="grow", definition=definition, roleArn=role)["stateMachineArn"]
    execution = states.start_execution(stateMachineArn=machine)["executionArn"]
    error = until(lambda: states.describe_execution(executionArn=execution).get("error"), seconds=30)
    assert error == "States.DataLimitExceeded"
