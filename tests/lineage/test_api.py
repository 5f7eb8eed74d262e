import pytest

from starpage.pipeline.check import Check
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.run import run_check
from starpage.pipeline.submission import complete
from starpage.pipeline.trace_jobs import run_trace_job
from tests.api.conftest import backend as backend
from tests.api.conftest import call as call
from tests.lineage.fiction import RULE, cite, shelve_line

MATTER = "/api/matters/m1"


@pytest.fixture
def work(backend):
    def work(job):
        jobs = Jobs(backend.services.work, "m1")
        run_trace_job(jobs.get(job["id"]), backend.services, lambda *_: None)
        return jobs.get(job["id"]).status

    shelve_line(backend.services, 9)
    return work


def test_a_trace_pauses_and_goes_on_at_a_decision(call, backend, work):
    status, job = call("POST", f"{MATTER}/traces", {"cite": cite(9), "proposition": RULE})
    trace = f"{MATTER}/traces/{job['id']}"
    assert (status, work(job)) == (202, "paused")
    assert call("GET", trace)[1]["pause"]["kind"] == "checkpoint"
    assert call("GET", f"{trace}/reports/md")[0] == 409
    assert call("POST", f"{trace}/decision", {"action": "choose", "choices": [1]})[0] == 400
    assert call("POST", f"{trace}/decision", {"action": "continue"})[1]["status"] == "queued"
    assert (backend.runner.started, work(job)) == ([job["id"]] * 2, "done")
    assert call("POST", f"{trace}/decision", {"action": "stop"})[0] == 409
    assert b"9 opinions" in backend.services.work.read(call("GET", f"{trace}/reports/md")[1]["url"])
    assert call("DELETE", f"{MATTER}/jobs/{job['id']}")[0] == 204
    assert (backend.services.work.paths(""), list(backend.services.work.query("matters/m1/traces"))) == ([], [])


def test_a_refused_seed_makes_no_job(call):
    assert call("POST", f"{MATTER}/traces", {"cite": "Id. at 4", "proposition": RULE})[0] == 400
    assert call("GET", f"{MATTER}/jobs")[1]["items"] == []


def test_a_checked_short_form_is_traced_and_forgotten_with_its_check(call, backend, work):
    draft = f"The duty is old. {cite(3, '')}. Indeed, “{RULE}.” Id. at 11."
    check = Check(backend.services.work, "m1", call("POST", f"{MATTER}/checks", {"text": draft})[1]["job"]["id"])
    complete(check, backend.services, run_check(check, backend.services))
    assert call("POST", f"{MATTER}/traces", {"check": check.id, "citation": "c9"})[0] == 404
    _, job = call("POST", f"{MATTER}/traces", {"check": check.id, "citation": "c2"})
    assert (job["title"], work(job)) == (cite(3), "done")
    assert len(call("GET", f"{MATTER}/traces/{job['id']}")[1]["chain"]) == 3
    call("DELETE", f"{MATTER}/jobs/{check.id}")
    assert call("GET", f"{MATTER}/jobs")[1]["items"] == []
    assert not list(backend.services.work.query("matters/m1/traces"))
