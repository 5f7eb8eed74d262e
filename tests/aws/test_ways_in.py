import json
from contextlib import closing

import httpx
import pytest

from starpage.model.submission import Submission
from tests.api.routes import MATTER_ROUTES, ROUTES, address
from tests.aws.driving import (
    DRAFT,
    MARKER,
    await_object,
    drop,
    invoke,
    person_in,
    report_of,
    sample_event,
    submit,
    versions,
)
from tools import ROOT
from tools.smoke import smoke, until

pytestmark = pytest.mark.xdist_group("stack")
BRIEF = (ROOT / "examples/brief.md").read_bytes()
NAME = "Réponse + brief (50% done).md"


def timeless(data):
    """Without the id, the time, and the notice of which services were asked, which depends on what was cached."""
    report = json.loads(data)
    notices = [notice for notice in report["notices"] if not notice.startswith("Citations and names")]
    return report | {"id": None, "generated_at": None, "notices": notices}


def machine_in(stack, client):
    client_id, secret = stack.add_machine()
    members = client.call("GET", client.matter_path)["members"]
    client.call("PATCH", client.matter_path, {"members": [*members, f"client:{client_id}"]})
    return {"STARPAGE_URL": stack.url, "STARPAGE_CLIENT_ID": client_id, "STARPAGE_CLIENT_SECRET": secret}


def test_api_drop_and_command_line_give_the_same_json(stack, client, matter, starpage, tmp_path):
    client.call("PATCH", client.matter_path, {"allow_model": False})
    (tmp_path / NAME).write_bytes(BRIEF)

    def report_by(command, *options, **environment):
        done = starpage(command, tmp_path / NAME, "--out", tmp_path / command, *options, **environment)
        assert done.returncode == 1, done.stderr
        return timeless(next((tmp_path / command).glob("*.json")).read_bytes())

    outbox = f"outbox/{matter}/Sub folder/{NAME}-cite-check."
    drop(stack, f"inbox/{matter}/Sub folder/{NAME}", BRIEF)
    local = report_by("check")
    assert timeless(await_object(stack, f"{outbox}json")) == local
    assert report_by("submit", "--matter", matter, "--format", "json,docx", **machine_in(stack, client)) == local
    assert local["summary"]["quotations_verified"] > 3
    assert b"Harlow Ferry" in await_object(stack, f"{outbox}html")
    assert versions(stack, f"inbox/{matter}/") == []


def test_a_rerun_with_a_source_file_verifies_what_was_missing(client, announcements):
    text = 'Tolls "are owed before the rope is cast." Vetch v. Ombry, 77 F.4th 10, 10 (1st Cir. 2023).'
    opinion = b"# Vetch v. Ombry, 77 F.4th 10 (1st Cir. 2023)\n\nFictional. Tolls are owed before the rope is cast."
    first = submit(client, text)
    assert report_of(client, first)["citations"][0]["source"]["status"] != "found"
    again = Submission(rerun_of=first.id, source_files=["Vetch é.md"], options={"offline": True})
    second = client.submit(again, source_files={"Vetch é.md": opinion})
    assert report_of(client, second)["summary"]["quotations_verified"] == 1
    (heard,) = until(lambda: announcements(second.id))
    assert (heard["status"], heard["summary"]["found"]) == ("done", 1)


@pytest.mark.parametrize(("folder", "said"), [("{matter}", "is empty"), ("no-such-matter", "No matter has this id")])
def test_a_drop_that_cannot_be_checked_gets_a_readable_error(stack, client, matter, folder, said):
    key = f"{folder.format(matter=matter)}/brief.txt"
    drop(stack, f"inbox/{key}", b"")
    assert said in await_object(stack, f"outbox/{key}-cite-check.error.txt").decode()


def test_every_route_refuses_no_token_and_another_matters_token(stack, client, matter):
    job = client.submit(Submission(text="A fictional note that cites nothing."))
    outsider = stack.open_matter(f"{matter}-other")
    outsider.close()
    with httpx.Client(base_url=stack.url) as http:
        for method, path in ROUTES:
            assert http.request(method, address(path, matter, job.id)).status_code == 401, path
        # This outsider is an administrator, who may manage the matter but not see inside it.
        for method, path in (route for route in MATTER_ROUTES if not route[1].endswith("{matter_id}")):
            answer = http.request(method, address(path, matter, job.id), headers={"Authorization": outsider.token})
            assert answer.status_code == 404, path
        assert http.get("sign-in.json").json()["scope"] == "starpage/api"
    assert report_of(client, job)["citations"] == []


def test_a_person_signs_in_with_pkce(stack):
    with closing(person_in(stack, "paralegal", admin=True)) as person:
        me = person.call("GET", "api/me")
    assert (me["name"], me["admin"]) == ("paralegal", True)
    # AWS is reported to flatten the list of groups differently from the emulator.
    assert json.loads(invoke(stack, "ApiFunction", sample_event("api-request"))["body"]) == me


def test_submit_says_why_it_was_refused(stack, client, starpage):
    done = starpage("submit", ROOT / "examples/brief.md", "--matter", "not-mine", **machine_in(stack, client))
    assert done.returncode == 2
    assert "you are not a member" in done.stderr


def test_the_smoke_test_passes(stack, capsys):
    smoke(stack.outputs | {"Url": stack.url}, stack.aws)
    assert capsys.readouterr().out.count("ok: ") == 5


def test_loading_a_library_again_sends_nothing(starpage):
    assert "Loaded 0 new" in starpage("load-stack", "starpage").stdout
    assert "Cannot read stack" in starpage("load-stack", "absent").stderr


def test_deleting_a_matter_leaves_no_version_and_no_item(stack, client, matter):
    client.call("PATCH", client.matter_path, {"allow_model": False})
    drop(stack, f"inbox/{matter}/brief.txt", DRAFT.encode())
    assert MARKER in await_object(stack, f"outbox/{matter}/brief.txt-cite-check.html").decode()

    def items():
        rows = stack.aws("dynamodb").scan(TableName=stack.resources["WorkTable"])["Items"]
        return [row for row in rows if matter in row["pk"]["S"] + row["sk"]["S"]]

    assert [row["pk"]["S"] for row in items() if "expires" not in row] == ["matters"]
    client.call("DELETE", client.matter_path)
    assert [key for key in versions(stack, "") if matter in key] == []
    assert items() == []
