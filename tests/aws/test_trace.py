import json

import pytest

from tests.aws.driving import MARKER, history, invoke, sample_event
from tools.stack import until

pytestmark = pytest.mark.xdist_group("stack")

SEED = {
    "cite": "Harlow Ferry Co. v. Quill, 901 F.3d 100, 101, 103 (9th Cir. 2018)",
    "proposition": f'{MARKER}: "one who takes exclusive control of another\'s goods for hire must answer"',
    "options": {"offline": True},
}


@pytest.mark.parametrize(
    ("decision", "hops", "reason"),
    [
        ({"action": "choose", "choices": [1]}, 3, "no_outbound_for_proposition"),
        ({"action": "continue"}, 3, "no_outbound_for_proposition"),
        ({"action": "stop"}, 1, "user_stopped_at_checkpoint"),
    ],
)
def test_an_execution_pauses_for_a_decision_and_carries_no_text(stack, client, decision, hops, reason):
    job_id = client.call("POST", f"{client.matter_path}/traces", SEED)["id"]
    trace = f"{client.matter_path}/traces/{job_id}"
    until(lambda: client.job(job_id).status in ("paused", "failed"))
    assert client.call("GET", trace)["pause"]["choices"] == ["101", "103"]
    client.call("POST", f"{trace}/decision", decision)
    assert client.wait(client.job(job_id)).status == "done"
    chain = client.call("GET", trace)["chain"]
    assert (len(chain), chain[-1]["terminal_reason"]) == (hops, reason)

    states = stack.aws("stepfunctions")
    execution = f"{stack.resources['TraceMachine'].replace(':stateMachine:', ':execution:')}:{job_id}"
    until(lambda: states.describe_execution(executionArn=execution)["status"] == "SUCCEEDED")
    events = json.dumps(history(stack, job_id, "TraceMachine"), default=str)
    assert job_id in events
    assert not any(words in events for words in (MARKER, "Harlow", "exclusive control"))


def test_a_pause_that_nobody_answers_ends_with_the_chain_so_far(stack, client, matter):
    job_id = client.call("POST", f"{client.matter_path}/traces", SEED)["id"]
    until(lambda: client.job(job_id).status in ("paused", "failed"))
    event = sample_event("trace-hop")
    event["ticket"] |= {"matter": matter, "job": job_id}
    assert invoke(stack, "TraceFunction", event | {"give_up": True}) == {"next": "hop"}
    assert invoke(stack, "TraceFunction", event) == {"next": "finish"}
    assert client.job(job_id).summary == {"hops": 1, "complete": False}
