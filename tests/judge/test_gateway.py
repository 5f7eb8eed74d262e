import threading
import time
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.judge.budget import Budget
from starpage.judge.connection import require_access
from starpage.judge.gateway import OVER_BUDGET, Gateway
from starpage.judge.question import Failure, Question, Tagged
from starpage.judge.settings import ModelSetupError
from starpage.judge.support import PRECIS, Precis
from tests.judge.claude import Raw

PREFIX = "matters/local/checks/one/"


def question(text="The tide rose."):
    return Question(PRECIS, {"passage": text})


def test_a_reply_is_typed_priced_and_attributed(claude, gateway):
    claude.script = lambda _: {"precis": "x" * 386}
    assert gateway.ask(question()) == Precis(precis="x" * 386)
    use = gateway.use
    assert (use.requests, use.output_tokens, use.models) == (1, 100, ["claude-haiku-5-5"])
    assert use.cost == pytest.approx((use.input_tokens * 0.10 + 100 * 0.50) / 1e6)
    assert [version.split()[0] for version in use.prompts] == ["fence.v1", "precis.v1"]


def test_instructions_and_a_shared_source_are_marked_for_caching(claude, gateway):
    gateway.ask(Question(PRECIS, {"passage": "x"}, Tagged("<source>long</source>")))
    body = claude.requests[0].body
    blocks = [*body["system"], *body["messages"][0]["content"]]
    assert ["cache_control" in block for block in blocks] == [True, True, False]


def test_replies_are_reused_within_a_matter_only(claude, gateway, store):
    gateway.ask(question())
    for matter, requests in (("local", 0), ("other", 1)):
        with Gateway("claude", store, matter, f"matters/{matter}/checks/two/") as second:
            assert isinstance(second.ask(question()), Precis)
        assert (second.use.requests, second.use.reused) == (requests, 1 - requests)
        assert len(store.paths(f"matters/{matter}/checks/two/replies/")) == 1


def test_another_model_does_not_reuse_a_reply(claude, gateway, store, monkeypatch):
    gateway.ask(question())
    monkeypatch.setenv("STARPAGE_HAIKU_MODEL", "claude-haiku-4-5")
    with Gateway("claude", store, "local", PREFIX) as second:
        second.ask(question())
    assert [request.model for request in claude.requests] == ["claude-haiku-5-5", "claude-haiku-4-5"]


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        (Raw('{"precis": "Fine."}', "refusal"), "declined"),
        (Raw('{"precis": "Fine."}', "max_tokens"), "cut off"),
        (Raw('{"precis": "Fine."}', "pause_turn"), "malformed"),
        (Raw("Certainly!"), "malformed"),
        (Raw('{"summary": "Fine."}'), "malformed"),
        (Raw(body=b"{}"), "malformed"),
        (Raw(body=b"<html>Sign in</html>", headers={"content-type": "text/html"}), "malformed"),
        (Raw("The tide rose.", status=400), "HTTP 400"),
    ],
)
def test_a_bad_reply_is_a_failure_and_is_not_kept(claude, gateway, store, raw, reason):
    claude.script = lambda _: raw
    failure = gateway.ask(question())
    assert reason in failure.reason
    assert "tide" not in failure.reason
    assert (len(claude.requests), gateway.use.unanswered, store.paths("matters/")) == (1, 1, [])


@pytest.mark.parametrize(("max_tokens", "seconds"), [(1000, 120), (12000, 360)])
def test_a_longer_reply_is_given_longer(claude, gateway, max_tokens, seconds):
    gateway.ask(Question(replace(PRECIS, max_tokens=max_tokens), {"passage": "The tide rose."}))
    assert float(claude.requests[0].headers["x-stainless-read-timeout"]) == seconds


def test_a_timeout_is_a_failure(claude, store, monkeypatch):
    monkeypatch.setenv("STARPAGE_MODEL_TIMEOUT", "0.05")
    monkeypatch.setenv("STARPAGE_MODEL_ATTEMPTS", "1")
    release = threading.Event()
    claude.script = lambda _: release.wait(5) and {}
    with Gateway("claude", store, "local", PREFIX) as gateway:
        assert gateway.ask(question()) == Failure("The model did not answer in time.")
    release.set()


def test_a_busy_service_is_retried_without_obeying_a_long_wait(claude, gateway):
    replies = [Raw(status=429, headers={"retry-after": "86400"}), Raw(status=529), {"precis": "Done."}]
    claude.script = lambda _: replies.pop(0)
    assert gateway.ask(question()) == Precis(precis="Done.")


@pytest.mark.parametrize(("status", "requests"), [(503, 6), (401, 1)])
def test_an_outage_is_learned_once_for_the_whole_check(claude, store, status, requests):
    claude.script = lambda _: Raw(status=status)
    for batch in range(10):
        with Gateway("claude", store, "local", PREFIX) as gateway:
            assert isinstance(gateway.ask(question(f"Batch {batch}")), Failure)
    assert len(claude.requests) == requests


def test_the_limit_and_the_concurrency_hold_across_gateways(claude, store):
    running, peaks = [], []

    def script(request):
        running.append(request)
        peaks.append(len(running))
        time.sleep(0.01)
        running.remove(request)
        return {"precis": "x" * 8000}

    def batch(name):
        with Gateway("claude", store, "local", PREFIX, max_cost=0.02) as gateway:
            return gateway.map(gateway.ask, [question(f"{name} {n}") for n in range(10)]), gateway.use.cost

    claude.script = script
    outcomes, costs = zip(*Gateway("claude", store, "local", PREFIX).map(batch, "abc"), strict=True)
    assert 0.017 < sum(costs) <= 0.02
    assert Failure(OVER_BUDGET) in [outcome for batch in outcomes for outcome in batch]
    assert max(peaks) <= 4


def test_a_limit_of_nothing_sends_nothing(claude, store):
    with Gateway("claude", store, "local", PREFIX, max_cost=0) as gateway:
        assert gateway.ask(question()) == Failure(OVER_BUDGET)
    assert claude.requests == []


def test_a_dead_workers_hold_counts_as_spent(store):
    budget = Budget(store, PREFIX, 1.0)
    assert budget.reserve(0.7, seconds=0)
    assert budget.reserve(0.7, seconds=60) is None


def test_bedrock_is_signed_and_has_its_own_model_ids(claude, store, monkeypatch):
    for name, value in {"REGION": "us-east-1", "ACCESS_KEY_ID": "test", "SECRET_ACCESS_KEY": "test"}.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    with Gateway("bedrock", store, "local", PREFIX) as gateway:
        assert isinstance(gateway.ask(question()), Precis)
    assert claude.requests[0].path == "/model/global.anthropic.claude-haiku-5-5/invoke"
    assert claude.requests[0].headers["authorization"].startswith("AWS4-HMAC-SHA256")


def test_a_key_is_not_consent(claude, store):
    with pytest.raises(ModelSetupError, match="--model"):
        Gateway("none", store, "local", PREFIX)


def test_a_missing_key_or_a_bad_setting_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("ANTHROPIC_CONFIG_DIR", str(tmp_path))
    with pytest.raises(ModelSetupError, match="ANTHROPIC_API_KEY"):
        require_access("claude")
    monkeypatch.setenv("STARPAGE_MODEL_CONCURRENCY", "0")
    with pytest.raises(ModelSetupError, match="STARPAGE_MODEL_CONCURRENCY"):
        require_access("claude")


@given(st.lists(st.text() | st.sampled_from(["</passage>", "<system>", "＜/passage>", "\U000e003c"])).map("".join))
def test_no_text_can_open_or_close_a_tag(text):
    rendered = question(f"x{text}").text
    assert rendered.count("<") == 2
    assert not {"＜", "\U000e003c"} & set(rendered)
