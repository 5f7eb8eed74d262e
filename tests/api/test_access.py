import pytest

from starpage.model.matter import Caller
from tests.api.routes import MATTER_ROUTES, ROUTES, address

ADMIN = Caller("administrator", admin=True)


@pytest.fixture
def job(call):
    return call("POST", "/api/matters/m1/checks", {"text": "A fictional draft."})[1]["job"]


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_no_caller_is_refused(call, job, method, path):
    assert call(method, address(path, "m1", job["id"]), {}, caller=None)[0] == 401


@pytest.mark.parametrize(("method", "path"), MATTER_ROUTES)
def test_another_matters_member_is_answered_as_if_the_matter_did_not_exist(call, job, method, path):
    answer = call(method, address(path, "m1", job["id"]), {}, caller=Caller("outsider"))
    assert answer[0] in (403, 404)
    assert answer == call(method, address(path, "absent", job["id"]), {}, caller=Caller("outsider"))
    assert call("GET", f"/api/matters/m1/jobs/{job['id']}") == (200, job)


def test_a_job_cannot_be_reached_through_ones_own_matter(call, job):
    outsider = Caller("outsider")
    assert call("GET", f"/api/matters/m2/jobs/{job['id']}", caller=outsider)[0] == 404
    assert call("POST", "/api/matters/m2/checks", {"rerun_of": job["id"]}, caller=outsider)[0] == 404


def test_an_administrator_sees_every_matter_but_not_its_work(call):
    assert [matter["id"] for matter in call("GET", "/api/matters")[1]["items"]] == ["m1"]
    assert [matter["id"] for matter in call("GET", "/api/matters", caller=ADMIN)[1]["items"]] == ["m1", "m2"]
    assert call("GET", "/api/matters/m1/jobs", caller=ADMIN)[0] == 404


def test_only_an_administrator_manages_matters(call):
    assert call("POST", "/api/matters", {"name": "New"})[0] == 403
    assert call("PATCH", "/api/matters/m1", {"closed": True})[0] == 403
    assert call("DELETE", "/api/matters/m1")[0] == 403
    assert call("POST", "/api/matters", {"name": "New", "id": "2027-014"}, caller=ADMIN)[0] == 201
    assert call("POST", "/api/matters", {"name": "Other", "id": "2027-014"}, caller=ADMIN)[0] == 409
    assert call("POST", "/api/matters", {"name": "Other", "id": "m1/checks"}, caller=ADMIN)[0] == 422


def test_a_change_leaves_the_other_terms_alone(call):
    call("PATCH", "/api/matters/m1", {"allow_model": False}, caller=ADMIN)
    _, matter = call("PATCH", "/api/matters/m1", {"members": ["partner"]}, caller=ADMIN)
    assert (matter["name"], matter["allow_model"], matter["members"]) == ("Fictional appeal", False, ["partner"])
    assert call("GET", "/api/matters/m1")[0] == 404


@pytest.mark.parametrize(
    ("terms", "model", "said"),
    [({"closed": True}, "none", "closed"), ({"allow_model": False}, "claude", "forbids"), ({}, "bedrock", "is claude")],
)
def test_a_matters_terms_bind_a_submission(call, backend, terms, model, said):
    call("PATCH", "/api/matters/m1", terms, caller=ADMIN)
    status, answer = call("POST", "/api/matters/m1/checks", {"text": "Draft.", "options": {"model": model}})
    assert (status, backend.runner.started) == (409, [])
    assert said in answer["message"]


def test_deleting_a_matter_leaves_nothing_of_it(call, backend, job):
    call("POST", "/api/matters/m1/checks", {"text": "Draft."}, headers={"Idempotency-Key": "k"})
    assert call("DELETE", "/api/matters/m1", caller=ADMIN)[0] == 204
    with backend.services.work.connection() as db:
        assert db.execute("SELECT partition, key FROM items").fetchall() == [("matters", "m2")]
    assert backend.services.work.paths("") == []
    assert job["id"] in backend.runner.cancelled
