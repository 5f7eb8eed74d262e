"""The model's plumbing, with scripted replies. Nothing here measures accuracy."""

import pytest

from tests.judge.claude import Raw, ScriptedClaude
from tests.lineage.fiction import HOLDS, RULE, cite, line, run, shelve, start, traced

PARAPHRASE = "In fog, the warden of a beacon is liable for a wreck caused by his neglect."


def reading(evidence, states="yes", voice="holding", drift="none"):
    return {"evidence": evidence, "states": states, "voice": voice, "drift": drift, "note": "It drops “in fog”."}


@pytest.fixture
def claude(services, monkeypatch):
    def script(request):
        if request.field("chain"):
            return {"view": "The origin is narrower."}
        return reading(RULE) if request.field("same_words") else claude.reply

    shelve(services, 1, PARAPHRASE)
    shelve(services, 9, f"{HOLDS} {cite(1)}.")
    with ScriptedClaude(script) as claude:
        for name, value in claude.environment.items():
            monkeypatch.setenv(name, value)
        yield claude


def test_a_paraphrase_is_followed_and_its_drift_named(services, claude):
    claude.reply = reading(PARAPHRASE, drift="broadens")
    trace = traced(services, 9, model="claude", critic=True)
    origin = trace.chain[1]
    assert (line(trace), origin.original_holding, origin.drift_annotation.drift) == ([9, 1], True, "broadens")
    assert f"{cite(9, '')} broadens the rule of {cite(1, '')}." in trace.summary
    assert (trace.critic, trace.model_use.requests) == ("The origin is narrower.", 3)


@pytest.mark.parametrize("reply", [reading("The warden of a beacon insures every ship afloat."), Raw(status=400)])
def test_without_evidence_in_the_opinion_there_is_no_link(services, claude, reply):
    claude.reply = reply
    trace = traced(services, 9, model="claude")
    assert (trace.chain[1].wording, trace.exit_status) == (None, 3)
    assert "model_failed" in trace.chain[1].flags
    assert not any(hop.original_holding for hop in trace.chain)


def test_a_recited_argument_is_no_holding(services, claude):
    claude.reply = reading(PARAPHRASE, voice="recited")
    trace = traced(services, 9, model="claude")
    hop = trace.chain[1]
    assert "only reciting" in trace.summary
    assert (hop.flags, hop.original_holding) == (["recited"], False)


def test_the_model_sees_the_later_statement_in_its_context(services, claude):
    shelve(services, 9, f"In fog alone, {RULE}. {cite(1)}.")
    claude.reply = reading(PARAPHRASE)
    traced(services, 9, model="claude")
    assert "In fog alone" not in claude.requests[1].field("later_statement")
    assert "In fog alone" in claude.requests[1].field("later_context")


def test_a_string_cite_is_not_ruled_out_by_its_first_case(services, claude):
    shelve(services, 9, f"{HOLDS} {cite(1)}; {cite(2)}.")
    claude.reply = reading("", states="no")
    assert not traced(services, 9, model="claude").chain[0].original_holding


def test_forgetting_a_trace_takes_its_replies(services, claude):
    claude.reply = reading("", states="no")
    stored = start(services, 9, model="claude")
    assert run(services, stored).chain[0].original_holding
    assert services.work.paths("matters/local/replies/")
    stored.forget()
    assert services.work.paths("") == []


def test_of_two_quoted_rules_the_one_being_traced_is_followed(services, claude):
    other = "a pilot who has knowingly left the marked channel forfeits every claim upon the harbour fund"
    later = f"Because “{other},” {PARAPHRASE}"
    shelve(services, 9, f"{later} {cite(2)}.")
    shelve(services, 2, f"We have said that {other}. The rest is plain. {HOLDS} {cite(1)}.")
    claude.script = lambda request: reading(
        next(each for each in (later, HOLDS, PARAPHRASE) if each in request.text.split("</source>")[0])
    )
    trace = traced(services, 9, model="claude")
    assert line(trace) == [9, 2, 1]
    assert RULE in trace.chain[1].wording
