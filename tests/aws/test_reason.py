import json
from contextlib import closing

import pytest

from starpage.model.errors import StarpageError
from tests.aws.driving import MARKER, history, invoke, person_in, sample_event, submit, versions
from tests.judge.claude import Raw
from tests.reasoning.analyst import QUESTION, Analyst, chain, speculating, step
from tools.stack import until

pytestmark = pytest.mark.xdist_group("stack")


def analyse(client, **subject):
    job_id = client.call("POST", f"{client.matter_path}/arguments", {"model": "claude", **subject})["id"]
    until(lambda: client.job(job_id).status in ("paused", "done", "failed"))
    return job_id


def test_the_workflow_waits_for_a_person_and_carries_no_text(stack, client, matter, claude, announcements):
    claude.script = speculating()
    job_id = analyse(client, question=QUESTION | {"facts": [MARKER]}, offline=True)
    argument = f"{client.matter_path}/arguments/{job_id}"
    with pytest.raises(StarpageError, match="Only a person"):
        client.call("POST", f"{argument}/release", {})
    assert (client.job(job_id).status, announcements(job_id)) == ("paused", [])

    client.call("PATCH", client.matter_path, {"members": ["partner", client.call("GET", "api/me")["name"]]})
    with closing(person_in(stack, "partner")) as partner:
        partner.call("POST", f"{argument}/release", {"note": MARKER})
    assert until(lambda: announcements(job_id))[0]["status"] == "done"
    assert client.call("GET", argument)["release"]["by"] == "partner"
    events = json.dumps(history(stack, job_id, "ReasonMachine"), default=str)
    assert "Await a person" in events
    assert not any(words in events for words in (MARKER, "Harlow", "ferry"))

    client.call("DELETE", f"{client.matter_path}/jobs/{job_id}")
    assert versions(stack, f"matters/{matter}/checks/{job_id}/") == versions(stack, f"matters/{matter}/replies/") == []


def test_an_issue_that_fails_is_reported_and_a_hold_that_lapses_releases_nothing(stack, client, matter, claude):
    check = client.wait(submit(client))
    claude.script = Analyst(chain(step(confidence="speculative")), Raw(stop_reason="refusal"))
    job_id = analyse(client, check=check.id)
    summary = client.job(job_id).summary
    assert (summary["issues"], summary["conclusions"], summary["complete"]) == (2, 1, False)
    event = sample_event("reason-lapse")
    event["ticket"] |= {"matter": matter, "job": job_id}
    invoke(stack, "ReasonFunction", event)
    job = client.job(job_id)
    assert (job.status, "nobody released it" in job.error) == ("failed", True)
