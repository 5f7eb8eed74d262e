import datetime
import json

import pytest

from starpage.model.matter import Caller
from starpage.pipeline import jobs
from starpage.pipeline.check import Check
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.matters import sweep_if_deleted
from starpage.pipeline.run import run_check
from starpage.pipeline.submission import complete

CHECKS, JOBS = "/api/matters/m1/checks", "/api/matters/m1/jobs"
TEXT = "A fictional lease binds its signers. Alder v. Birch, 901 F.3d 100, 102 (9th Cir. 2018)."


@pytest.fixture
def work(backend):
    return backend.services.work


def submit(call, body=None, **headers):
    status, receipt = call("POST", CHECKS, body or {"text": TEXT}, headers=headers)
    assert status == 202, receipt
    return receipt


def test_text_is_checked_and_its_report_handed_out(call, backend, work):
    job = submit(call)["job"]
    assert (job["status"], backend.runner.started) == ("queued", [job["id"]])
    assert call("GET", f"{CHECKS}/{job['id']}/reports/json")[0] == 409
    check = Check(work, "m1", job["id"])
    complete(check, backend.services, run_check(check, backend.services))
    assert call("GET", f"{JOBS}/{job['id']}")[1]["summary"]["citations"] == 1
    _, download = call("GET", f"{CHECKS}/{job['id']}/reports/json")
    report = json.loads(work.read(download["url"]))
    assert (download["filename"], report["options"]["offline"]) == ("pasted-text-cite-check.json", True)


def test_an_upload_starts_only_with_all_its_files(call, backend, work):
    receipt = submit(call, {"filename": "Réponse brief.txt", "source_files": ["Alder v. Birch.md"]})
    start = f"{CHECKS}/{receipt['job']['id']}/start"
    work.write(receipt["draft_upload"]["fields"]["key"], TEXT.encode())
    status, answer = call("POST", start)
    assert (status, backend.runner.started) == (409, [])
    assert "Alder v. Birch.md" in answer["message"]
    work.write(receipt["source_uploads"]["Alder v. Birch.md"]["fields"]["key"], b"opinion")
    assert call("POST", start)[1]["status"] == "queued"


def test_a_rerun_and_a_later_draft_keep_the_earlier_source_files(call, work):
    first = submit(call, {"text": TEXT, "filename": "brief.txt", "source_files": ["a.md"]})
    work.write(first["source_uploads"]["a.md"]["fields"]["key"], b"a")
    rerun = submit(call, {"rerun_of": first["job"]["id"], "source_files": ["b.md"]})
    work.write(rerun["source_uploads"]["b.md"]["fields"]["key"], b"b")
    later = submit(call, {"follows": rerun["job"]["id"], "text": "Revised."})["job"]
    call("DELETE", f"{JOBS}/{first['job']['id']}")
    assert (rerun["job"]["title"], Check(work, "m1", rerun["job"]["id"]).draft()) == ("brief.txt", TEXT.encode())
    assert Check(work, "m1", later["id"]).source_files() == {"a.md": b"a", "b.md": b"b"}
    assert later["follows"] == rerun["job"]["id"]


def test_an_idempotency_key_gives_one_job(call):
    key = {"Idempotency-Key": "filing-7"}
    first = submit(call, **key)["job"]
    assert submit(call, **key)["job"] == first
    assert call("POST", CHECKS, {"text": "Another."}, headers=key)[0] == 409
    assert call("GET", JOBS)[1]["items"] == [first]
    call("DELETE", f"{JOBS}/{first['id']}")
    assert submit(call, **key)["job"]["id"] != first["id"]


def test_pages_run_newest_first_without_gap_or_repeat(call):
    made = [submit(call)["job"]["id"] for _ in range(4)]
    _, first = call("GET", f"{JOBS}?limit=2")
    _, second = call("GET", f"{JOBS}?limit=2&kind=check&after={first['next']}")
    assert [job["id"] for job in first["items"] + second["items"]] == made[::-1]
    assert second["next"] is None


def test_a_late_worker_cannot_revive_a_cancelled_job(call, backend, work):
    job_id = submit(call)["job"]["id"]
    assert call("POST", f"{JOBS}/{job_id}/cancel")[1]["status"] == "cancelled"
    assert Jobs(work, "m1").update(job_id, status="done").status == "cancelled"
    assert backend.runner.cancelled == [job_id]


def test_a_late_worker_sweeps_up_after_a_deleted_job(call, work):
    job_id = submit(call)["job"]["id"]
    assert call("DELETE", f"{JOBS}/{job_id}")[0] == 204
    work.write(Check(work, "m1", job_id).prefix + "document.json", b"late")
    sweep_if_deleted(work, "check", "m1", job_id)
    assert (work.paths(""), call("GET", f"{JOBS}/{job_id}")[0]) == ([], 404)


@pytest.mark.parametrize(("body", "hours"), [({"filename": "never.pdf"}, 2), ({"text": TEXT}, 26)])
def test_no_job_stays_unfinished_for_ever(call, monkeypatch, body, hours):
    job_id = submit(call, body)["job"]["id"]
    later = jobs.now() + datetime.timedelta(hours=hours)
    monkeypatch.setattr(jobs, "now", lambda: later)
    _, job = call("GET", f"{JOBS}/{job_id}")
    assert job["status"] == "failed"
    assert "Submit it again" in job["error"]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({}, "give text"),
        ({"text": ""}, "body.text"),
        ({"filename": "../other/draft"}, "body.filename"),
        ({"text": "x", "sources": []}, "body.sources"),
        ({"text": "x", "rerun_of": "0" * 32}, "leave out text"),
        ({"text": "x", "options": {"model": "gpt"}}, "body.options.model"),
        ({"text": "x", "options": {"ofline": True}}, "body.options.ofline"),
        ({"text": "x", "options": {"max_cost": -1}}, "body.options.max_cost"),
        ({"text": "half a pair: \ud83d"}, "body.text"),
        ('{"text": "unclosed', "JSON"),
    ],
)
def test_a_bad_submission_is_told_why(call, body, said):
    status, answer = call("POST", CHECKS, body)
    assert (status, call("GET", JOBS)[1]["items"]) == (422, [])
    assert said in answer["message"]


def test_a_draft_cannot_follow_a_job_of_another_kind(call, work):
    trace = Jobs(work, "m1").add(jobs.new_job("trace", "m1", "Alder v. Birch", "associate"))
    status, answer = call("POST", CHECKS, {"text": TEXT, "follows": trace.id})
    assert (status, answer["message"]) == (404, "That job's kind is trace, not check.")
    assert [job["id"] for job in call("GET", JOBS)[1]["items"]] == [trace.id]


def test_a_crash_is_logged_without_its_message(call, backend, monkeypatch, caplog):
    monkeypatch.setattr(backend.runner, "start", lambda job: int(TEXT))
    status, answer = call("POST", CHECKS, {"text": TEXT})
    assert status == 500
    assert "ValueError" in caplog.text
    assert "fictional lease" not in caplog.text + answer["message"]


def test_the_openapi_document_describes_the_routes(call):
    _, document = call("GET", "/api/openapi.json")
    assert "202" in document["paths"]["/api/matters/{matter_id}/checks"]["post"]["responses"]
    assert "Submission" in document["components"]["schemas"]


def test_a_machine_client_cannot_give_a_verdict(call, backend, work):
    job = submit(call)["job"]
    check = Check(work, "m1", job["id"])
    complete(check, backend.services, run_check(check, backend.services))
    seen = call("GET", f"{CHECKS}/{job['id']}/review")[1]["citations"]["c1"]
    ruling = {"key": seen["key"], "binding": seen["binding"], "decision": "verified", "replaces": None}
    verdicts = f"{CHECKS}/{job['id']}/verdicts"
    assert call("POST", verdicts, ruling, Caller("associate", person=False))[0] == 403
    assert call("POST", verdicts, ruling)[0] == 201
