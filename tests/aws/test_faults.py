import json
import threading
from urllib.parse import quote_plus

import pytest

from starpage.model.citation import Cite
from starpage.model.submission import Submission
from tests.aws.driving import (
    DRAFT,
    MARKER,
    QUOTE,
    await_object,
    drained,
    drop,
    history,
    invoke,
    paused,
    peek,
    report_of,
    sample_event,
    submit,
    versions,
)
from tests.judge.claude import Raw
from tests.judge.fiction import Readers, view
from tests.lookup.fakes import Answer, Case, in_turn, serve_cap
from tools.smoke import until

pytestmark = pytest.mark.xdist_group("stack")


def offer(site, volume):
    """Put a fictional case on the source service. Returns a brief that cites it, and the path of its text."""
    case = Case(volume, "Marlow v. Quist Ferry Co.", Cite(str(volume), "F.3d", "100"), 104)
    serve_cap(site, [Case(number, case.name, Cite(str(number), "F.3d", "100"), 104) for number in (301, 302, 303)])
    brief = f'{MARKER}. "The toll was lawful." {case.name}, {case.cite}, 101 (9th Cir. 2004).'
    return brief, f"/cap/f3d/{volume}/html/0100-01.html"


def test_two_briefs_at_once_fetch_an_authority_once(client, site):
    brief, text = offer(site, 301)
    jobs = [submit(client, brief, offline=False) for _ in range(2)]
    assert [report_of(client, job)["summary"]["quotations_verified"] for job in jobs] == [1, 1]
    assert len(site.asked(text)) == 1


def test_a_429_is_waited_out_in_a_wait_state(stack, client, site):
    brief, text = offer(site, 302)
    site.pages[text] = in_turn(Answer(status=429, headers={"Retry-After": 5}), site.pages[text])
    job = submit(client, brief, offline=False)
    until(lambda: client.job(job.id).retry_at)
    assert report_of(client, job)["summary"]["quotations_verified"] == 1
    assert "WaitStateEntered" in {event["type"] for event in history(stack, job.id)}
    assert len(site.asked(text)) == 2


def test_a_trace_waits_out_a_429_and_goes_on(stack, client, site):
    _, text = offer(site, 303)
    site.pages[text] = in_turn(Answer(status=429, headers={"Retry-After": 8}), site.pages[text])
    seed = {"cite": "Marlow v. Quist Ferry Co., 303 F.3d 100, 101 (2004)", "proposition": "The toll was lawful."}
    job_id = client.call("POST", f"{client.matter_path}/traces", seed)["id"]
    assert client.wait(client.job(job_id)).summary == {"hops": 1, "complete": True}
    assert "WaitStateEntered" in {event["type"] for event in history(stack, job_id, "TraceMachine")}
    assert len(site.asked(text)) == 2


def test_a_worker_that_dies_is_replaced(stack, client, claude):
    def allow(seconds):
        function, queue = stack.resources["CriticFunction"], stack.resources["CriticQueue"]
        stack.aws("lambda").update_function_configuration(FunctionName=function, Timeout=seconds)
        stack.aws("sqs").set_queue_attributes(QueueUrl=queue, Attributes={"VisibilityTimeout": str(seconds + 1)})

    def hang(_):
        """Never answered, so Lambda kills the worker at its time-out."""
        hanging.set()
        threading.Event().wait()

    hanging, agreed = threading.Event(), view(anchors=[QUOTE])
    claude.script = Readers(agreed, in_turn(hang, agreed))
    allow(10)
    try:
        job = submit(client, model="claude")
        assert hanging.wait(120)
    finally:
        allow(900)
    (entry,) = report_of(client, job)["citations"]
    assert entry["critic"]["status"] == "agrees"


def test_duplicate_s3_events_make_one_job(stack, client, matter):
    client.call("PATCH", client.matter_path, {"allow_model": False})
    with paused(stack, "Intake"):
        drop(stack, f"inbox/{matter}/a b.txt", DRAFT.encode())
        (event,) = until(lambda: [body for body in peek(stack, "IntakeQueue") if quote_plus("a b.txt") in body])
        stack.aws("sqs").send_message(QueueUrl=stack.resources["IntakeQueue"], MessageBody=event)
    await_object(stack, f"outbox/{matter}/a b.txt-cite-check.html")
    stack.aws("sqs").send_message(QueueUrl=stack.resources["IntakeQueue"], MessageBody=event)
    until(lambda: drained(stack, "IntakeQueue"))
    assert [job["status"] for job in client.call("GET", f"{client.matter_path}/jobs")["items"]] == ["done"]
    assert len(versions(stack, f"outbox/{matter}/")) == 3


def test_a_duplicate_message_doubles_no_citation_and_no_model_request(stack, client, claude):
    claude.script = Readers(view(anchors=[QUOTE]), view(anchors=[QUOTE]))
    with paused(stack, "Analysis"):
        job = submit(client, model="claude")
        (task,) = until(lambda: peek(stack, "AnalysisQueue"))
    with paused(stack, "Critic"):
        until(lambda: peek(stack, "CriticQueue"))
        asked = len(claude.requests)
        stack.aws("sqs").send_message(QueueUrl=stack.resources["AnalysisQueue"], MessageBody=task)
        until(lambda: drained(stack, "AnalysisQueue"))
        assert len(claude.requests) == asked
    (entry,) = report_of(client, job)["citations"]
    assert (entry["support"]["label"], entry["critic"]["status"]) == ("strong", "agrees")
    assert "from-the-secret" in str(claude.requests[-1].headers)
    assert peek(stack, "DeadLetters") == []


def test_a_model_outage_loses_nothing_that_code_proved(client, claude):
    claude.script = lambda _: Raw(f"Overloaded: {MARKER}", status=529)
    (entry,) = report_of(client, submit(client, model="claude"))["citations"]
    assert (entry["checked"]["quotation"], entry["support"]["label"]) == ("verified", "unable")
    assert "busy or down" in entry["support"]["failure"]


def test_a_poison_message_is_set_aside_and_marks_only_its_own_batch(stack, client):
    sqs, queue = stack.aws("sqs"), stack.resources["PinciteQueue"]
    with paused(stack, "Pincite"):
        job = submit(client, "\n\n".join([DRAFT] * 51))
        # One batch's message is received three times and never answered, as if it killed each worker.
        (doomed,) = until(lambda: sqs.receive_message(QueueUrl=queue).get("Messages"))
        held = until(lambda: sqs.receive_message(QueueUrl=queue).get("Messages"))
        sqs.change_message_visibility(QueueUrl=queue, ReceiptHandle=doomed["ReceiptHandle"], VisibilityTimeout=0)
        assert peek(stack, "PinciteQueue") == peek(stack, "PinciteQueue") == [doomed["Body"]]
        sqs.change_message_visibility(QueueUrl=queue, ReceiptHandle=held[0]["ReceiptHandle"], VisibilityTimeout=0)
        sqs.send_message(QueueUrl=queue, MessageBody="not a task")
    summary = report_of(client, job)["summary"]
    assert (summary["citations"], summary["complete"]) == (51, False)
    assert {summary["quotations_verified"], summary["quotations_unchecked"]} == {1, 50}
    until(lambda: set(peek(stack, "DeadLetters")) == {doomed["Body"], "not a task"})
    sqs.purge_queue(QueueUrl=stack.resources["DeadLetters"])


def test_one_bad_message_fails_alone(stack):
    answer = invoke(stack, "IntakeFunction", sample_event("intake-batch"))
    assert answer == {"batchItemFailures": [{"itemIdentifier": "poison"}]}


def test_a_job_ends_when_it_is_cancelled_deleted_or_timed_out(stack, client, matter, announcements):
    with paused(stack, "Pincite"):
        cancelled, deleted, timed_out = jobs = [submit(client) for _ in range(3)]
        until(lambda: all("Checking" in str(client.job(job.id).progress) for job in jobs))
        client.call("POST", f"{client.matter_path}/jobs/{cancelled.id}/cancel")
        client.call("DELETE", f"{client.matter_path}/jobs/{deleted.id}")
        event = sample_event("execution-timed-out")
        event["detail"]["input"] = json.dumps({"kind": "check", "matter": matter, "job": timed_out.id})
        invoke(stack, "FinishFunction", event)
    until(lambda: drained(stack, "PinciteQueue"))
    assert [heard["status"] for heard in until(lambda: announcements(cancelled.id))] == ["cancelled"]
    assert [heard["status"] for heard in until(lambda: announcements(timed_out.id))] == ["failed"]
    assert versions(stack, f"matters/{matter}/checks/{deleted.id}/") == []


def test_a_briefs_words_reach_no_log_message_or_history(stack, client):
    """Last, so that it also reads what every fault above left behind."""
    assert MARKER in json.dumps(report_of(client, submit(client)))
    unreadable = client.submit(Submission(filename=f"{MARKER}.pdf"), f"%PDF-1.7 {MARKER}".encode())
    assert MARKER in client.wait(unreadable).error

    executions = stack.aws("stepfunctions").list_executions(stateMachineArn=stack.resources["CheckMachine"])
    pages = stack.aws("logs").get_paginator("filter_log_events").paginate(logGroupName=stack.resources["Logs"])
    traces = {
        "histories": [history(stack, execution["name"]) for execution in executions["executions"]],
        "logs": [event["message"] for page in pages for event in page["events"]],
        "messages": [run["event"] for run in stack.journal() if "event" in run and "api" not in run["action"]],
    }
    for name, trace in traces.items():
        assert unreadable.id in str(trace), name
        assert MARKER.split()[1] not in str(trace), name
