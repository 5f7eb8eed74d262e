import time
from dataclasses import dataclass

import pytest

from starpage.model.citation import Cite
from starpage.pipeline.trace import advance, advance_or_end
from tests.lineage.fiction import HOLDS, NAMES, line, markup, quoting, run, start, traced
from tests.lookup.conftest import site as site
from tests.lookup.fakes import Answer, Case, in_turn, serve_courtlistener


@dataclass
class Opinion(Case):
    def html(self, mark):
        return markup(quoting(self.id - 1) if self.id > 1 else HOLDS)


@pytest.fixture(autouse=True)
def cases(site):
    cases = [
        Opinion(n, f"{NAMES[n]} v. Harbor Board", Cite(str(n), "F.3d", "10"), date=f"{1950 + n}-06-01")
        for n in range(1, 10)
    ]
    serve_courtlistener(site, cases, rates=[(100, 86400)])


def fetched(site):
    return [int(request.params["cluster"]) for request in site.asked("/cl/opinions/")]


def test_each_opinion_is_fetched_once_and_no_service_sees_the_proposition(services, site):
    for _ in range(2):
        assert line(traced(services, 3, offline=False)) == [3, 2, 1]
    assert fetched(site) == [3, 2, 1]
    assert "lighthouse" not in str(site.requests)


def test_a_checkpoint_says_how_much_quota_is_left(services, site):
    pause = traced(services, 9, offline=False, budget=None).pause
    spent = len(site.asked("/cl/")) - len(site.asked("/cl/api-usage/"))
    assert f"allows {100 - spent} more requests" in pause.question


def test_a_trace_resumes_after_a_quota_wait(services, site, monkeypatch):
    monkeypatch.setenv("STARPAGE_LONGEST_WAIT", "0")
    opinions = site.pages["/cl/opinions/"]
    site.pages["/cl/opinions/"] = in_turn(opinions, Answer(status=429, headers={"Retry-After": "1"}), opinions)
    stored = start(services, 3, offline=False)
    waiting = run(services, stored)
    assert (line(waiting), waiting.ended) == ([3], False)
    time.sleep(max(waiting.retry_at.timestamp() - time.time(), 0))
    assert line(run(services, stored)) == [3, 2, 1]
    assert fetched(site).count(3) == 1


def test_a_failing_service_is_not_a_missing_case(services, site):
    stored = start(services, 3, offline=False)
    advance(stored, services)
    site.pages["/cl/opinions/"] = Answer(status=500)
    assert run(services, stored).chain[-1].terminal_reason == "network_error"


def test_a_spent_quota_is_reported_and_leaves_the_chain_open(services, site):
    site.pages["/cl/opinions/"] = in_turn(
        site.pages["/cl/opinions/"], Answer(status=429, headers={"Retry-After": "900"})
    )
    stored = start(services, 3, offline=False)
    advance(stored, services)
    report = advance_or_end(stored, services)
    assert (report.chain[-1].terminal_reason, report.exit_status) == ("network_error", 3)
    assert (stored.load().ended, len(stored.load().leads)) == (False, 1)
