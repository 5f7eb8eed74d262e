import json
import subprocess
import threading
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx
import pytest

from starpage.api.local.runner import INTERRUPTED, MOST_INTERRUPTIONS
from starpage.model.submission import Submission
from starpage.pipeline.jobs import Jobs
from starpage.storage.home import work_store
from tests.judge.claude import ScriptedClaude
from tests.judge.fiction import Readers
from tests.web.serving import BRIEF, STARPAGE, serving

DRAFT = (
    'A fictional brief. "The burden of explaining a loss therefore rests on the carrier." '
    "Harlow Ferry Co. v. Quill, 901 F.3d 100, 102 (9th Cir. 2018)."
)


def test_it_is_closed_to_other_sites_and_other_users(server):
    with closing(server.client()) as client, httpx.Client(base_url=server.url) as http:
        client.call("GET", "api/me")
        mine = {"Authorization": f"Bearer {client.token}"}
        assert http.get("api/me", headers=mine).status_code == 200
        refused = {
            401: [{}, {"Authorization": "Bearer guess"}, {"Authorization": f"Bearer {server.code}"}],
            403: [mine | {"Origin": origin} for origin in ("https://other.example", "http://127.0.0.1:1", "null")],
            421: [mine | {"Host": f"rebound.example:{urlsplit(server.url).port}"}],
        }
        for status, attempts in refused.items():
            assert [http.get("api/me", headers=headers).status_code for headers in attempts] == [status] * len(attempts)
        assert http.post("token", content=server.code).status_code == 401
        assert "access-control-allow-origin" not in http.options("api/me", headers={"Origin": "null"}).headers
        assert "script-src 'self';" in http.get("").headers["content-security-policy"]
        assert [http.get(path).status_code for path in ("app/..%2Fweb.py", "app/index.html", "files/x")] == [404] * 3


def test_requests_are_limited_and_upload_links_end_with_their_job(server):
    def status_for_length(url, length):
        address = urlsplit(url)
        with closing(HTTPConnection(address.netloc)) as connection:
            connection.request("POST", address.path, headers={"Content-Length": str(length)})
            return connection.getresponse().status

    with closing(server.client()) as client:
        receipt = client.call("POST", "api/matters/local/checks", {"filename": "brief.md"})
        form = receipt["draft_upload"]["url"]
        assert status_for_length(form, 10**9) == 413
        assert status_for_length(f"{server.url}api/matters", 10**8) == 413
        assert httpx.post(f"{server.url}token", content=iter([b"unmeasured"])).status_code == 411
        assert httpx.post(form, content=b"not a form").status_code == 400
        httpx.delete(
            f"{server.url}api/matters/local/jobs/{receipt['job']['id']}",
            headers={"Authorization": f"Bearer {client.token}"},
        ).raise_for_status()
        assert httpx.post(form, files={"file": b"Too late."}).status_code == 404
    with closing(work_store()) as store:
        assert store.paths("") == []


@pytest.fixture
def slow_model(monkeypatch):
    """Holds a check in its model stage: (set once it is there, set to let it go on)."""
    asked, released, readers = threading.Event(), threading.Event(), Readers()

    def script(request):
        asked.set()
        released.wait(60)
        return readers(request)

    with ScriptedClaude(script) as claude:
        for name, value in claude.environment.items():
            monkeypatch.setenv(name, value)
        yield asked, released
        released.set()


def test_a_job_survives_a_killed_server(stocked_home, slow_model):
    asked, released = slow_model
    with serving("associate", "--model", "claude") as server, closing(server.client()) as client:
        running = client.submit(Submission(text=DRAFT, options={"model": "claude"}))
        queued, cancelled = (client.submit(Submission(text=DRAFT)) for _ in range(2))
        client.call("POST", f"api/matters/local/jobs/{cancelled.id}/cancel")
        assert asked.wait(60)
        assert [client.job(job.id).status for job in (running, queued)] == ["running", "queued"]
        server.kill()
    released.set()
    with serving("associate", "--model", "claude") as server, closing(server.client()) as client:
        assert [client.wait(job).status for job in (running, queued, cancelled)] == ["done", "done", "cancelled"]
        report = json.loads(client.report(running.id, "json"))
    assert report["summary"]["quotations_verified"] == 1
    assert report["model_use"]["requests"] > 0


def test_a_job_that_keeps_killing_the_server_is_given_up(stocked_home, slow_model):
    asked, _ = slow_model
    with serving("associate", "--model", "claude") as server, closing(server.client()) as client:
        fatal = client.submit(Submission(text=DRAFT, options={"model": "claude"}))
        behind = client.submit(Submission(text=DRAFT))
        assert asked.wait(60)
    with closing(work_store()) as store:
        Jobs(store, "local").update(fatal.id, interruptions=MOST_INTERRUPTIONS - 1)
    with serving("associate", "--model", "claude") as server, closing(server.client()) as client:
        assert (client.wait(behind).status, client.job(behind.id).interruptions) == ("done", 0)
        assert client.job(fatal.id).error == INTERRUPTED


def test_a_check_from_the_terminal_is_listed_and_can_be_reviewed(server, tmp_path):
    subprocess.run([*STARPAGE, "check", BRIEF, "--offline", "--out", tmp_path], capture_output=True)
    with closing(server.client()) as client:
        (job,) = client.call("GET", "api/matters/local/jobs")["items"]
        assert (job["title"], job["status"]) == ("brief.md", "done")
        assert client.review(job["id"]).status == "awaiting_review"
        subprocess.run([*STARPAGE, "forget", BRIEF], capture_output=True, check=True)
        assert client.call("GET", "api/matters/local/jobs")["items"] == []


def test_a_port_in_use_is_explained(server):
    port = str(urlsplit(server.url).port)
    done = subprocess.run([*STARPAGE, "serve", "--offline", "--port", port], capture_output=True, text=True)
    assert (done.returncode, f"Cannot use port {port}" in done.stderr) == (2, True)
