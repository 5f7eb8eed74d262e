import json

import pytest

from starpage.model.matter import Caller
from starpage.pipeline.check import Check
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.reason_jobs import run_argument_job
from starpage.pipeline.run import run_check
from starpage.pipeline.submission import complete
from tests.example import LIBRARY, starpage
from tests.reasoning.analyst import QUESTION, speculating

MATTER = "/api/matters/m1"


@pytest.fixture
def work(backend, claude):
    """Do what a runner would with each job that was started."""
    starpage("library", "import", LIBRARY, "--offline")
    services, started = backend.services, backend.runner.started

    def work():
        while started:
            job = Jobs(services.work, "m1").get(started.pop(0))
            if job.kind == "check":
                check = Check(services.work, "m1", job.id)
                complete(check, services, run_check(check, services))
            else:
                run_argument_job(job, services, lambda *_: None)

    return work


@pytest.fixture
def held(call, work, claude):
    claude.script = speculating()
    status, job = call("POST", f"{MATTER}/arguments", {"question": QUESTION, "model": "claude"})
    assert (status, call("GET", f"{MATTER}/arguments/{job['id']}")[0]) == (202, 409)
    work()
    return job["id"]


def test_a_held_job_ends_only_when_a_person_releases_it(call, work, held, backend):
    job, argument = f"{MATTER}/jobs/{held}", f"{MATTER}/arguments/{held}"
    assert call("POST", f"{argument}/release", {}, Caller("associate", person=False))[0] == 403
    assert call("POST", f"{argument}/release", {"by": "A Partner"})[0] == 422
    backend.runner.started.append(held)
    work()
    assert (call("GET", job)[1]["status"], call("GET", argument)[1]["status"]) == ("paused", "held")

    assert call("POST", f"{argument}/release", {"note": "Worth arguing."})[0] == 202
    work()
    assert call("GET", job)[1]["status"] == "done"
    report = json.loads(backend.services.work.read(call("GET", f"{argument}/reports/json")[1]["url"]))
    assert (report["status"], report["release"]["by"]) == ("released", "associate")


def test_a_cancelled_analysis_cannot_be_released(call, held):
    call("POST", f"{MATTER}/jobs/{held}/cancel")
    assert call("POST", f"{MATTER}/arguments/{held}/release", {})[0] == 409


def test_deleting_the_check_deletes_its_analysis(call, held, backend):
    check = call("GET", f"{MATTER}/arguments/{held}")[1]["check"]
    assert call("DELETE", f"{MATTER}/jobs/{check}")[0] == 204
    assert call("GET", f"{MATTER}/jobs")[1]["items"] == []
    assert backend.services.work.paths("matters/m1/") == []


def test_a_matter_that_forbids_the_model_takes_no_analysis(call, backend):
    backend.matters.change("m1", {"allow_model": False})
    assert call("POST", f"{MATTER}/arguments", {"question": QUESTION, "model": "claude"})[0] == 409
    assert backend.runner.started == []


@pytest.mark.parametrize(
    "body",
    [{"question": QUESTION}, {"model": "claude"}, {"question": QUESTION, "check": "0" * 32, "model": "claude"}],
)
def test_a_submission_needs_a_model_and_one_subject(call, body):
    assert call("POST", f"{MATTER}/arguments", body)[0] == 422
