"""`starpage forget` beside a running web app. The briefs are fictional."""

from contextlib import closing

import pytest

from starpage.model.submission import Submission
from tests.example import starpage

GONE = "The marzipan settlement binds nobody. Oake v. Pier Trust, 2021 WL 9990001, at *2."
KEPT = "The heliotrope lease has run. Marlow v. Tern Ferry Co., 2020 WL 9990002, at *4."


@pytest.fixture
def client(server, tmp_path):
    """One brief checked in the terminal, then uploaded with another to a matter of the app's own."""
    (tmp_path / "nougat.txt").write_text(GONE)
    starpage("check", tmp_path / "nougat.txt", "--offline")
    with closing(server.client()) as client:
        assert len(client.call("GET", "api/matters/local/jobs")["items"]) == 1
        client.call("POST", "api/matters", {"id": "m1", "name": "Quince appeal", "members": ["associate"]})
        client.matter_path = "api/matters/m1"
        for name, text in (("praline.txt", GONE), ("kept.txt", KEPT)):
            assert client.wait(client.submit(Submission(text=text, filename=name))).status == "done"
        yield client


def words_left(home):
    stored = b"".join(path.read_bytes() for path in home.glob("work.sqlite*"))
    words = ("marzipan", "nougat", "praline", "heliotrope", "kept.txt", "Quince")
    return [word for word in words if word.encode() in stored]


def test_forgetting_a_file_takes_its_job_and_its_uploads_even_once_it_is_gone(client, home, tmp_path):
    (tmp_path / "nougat.txt").unlink()
    assert "Forgot 2 stored checks" in starpage("forget", tmp_path / "nougat.txt").out
    assert words_left(home) == ["heliotrope", "kept.txt", "Quince"]
    assert [job["title"] for job in client.call("GET", "api/matters/m1/jobs")["items"]] == ["kept.txt"]

    (tmp_path / "only uploaded.txt").write_text(KEPT)
    assert starpage("forget", tmp_path / "only uploaded.txt").status == 0
    assert words_left(home) == ["Quince"]


def test_forgetting_everything_takes_the_apps_matters_and_leaves_it_working(client, home):
    assert starpage("forget", "--all").status == 0
    assert words_left(home) == []
    assert [matter["id"] for matter in client.call("GET", "api/matters")["items"]] == ["local"]
    client.matter_path = "api/matters/local"
    assert client.wait(client.submit(Submission(text=KEPT))).status == "done"
