"""`starpage review` and `starpage audit` as a user runs them, on a brief that `starpage check` has checked."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from starpage.cli.main import app
from starpage.model.errors import StarpageError

BRIEF = """The pier is no vessel, and its owner owes no seaman's duty. Oake v. Pier Trust, 2021 WL 9990001, at *2.

The ferry left before the ramp was raised, as three passengers and the deckhand all agree.

A ferry must wait for its ramp. Marlow v. Tern Ferry Co., 2020 WL 9990002, at *4.
"""


def starpage(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def check(text):
    Path("brief.md").write_text(text)
    starpage("check", "brief.md", "--offline", "--format", "json")


def state():
    return json.loads(starpage("review", "brief.md", "--json").stdout)


def export(name, seen, reviewer, decision="verified"):
    common = {"decision": decision, "replaces": None, "check": seen["check"], "at": "2026-03-02T09:30:00Z"}
    verdicts = [
        {"id": f"{decision}-{cited}", "key": review["key"], "binding": review["binding"], "reviewer": reviewer} | common
        for cited, review in seen["citations"].items()
    ]
    Path(name).write_text(json.dumps({"format_version": 1, "check": seen["check"], "verdicts": verdicts}), "utf-8-sig")


@pytest.fixture(autouse=True)
def checked_brief(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check(BRIEF)


def test_a_review_is_taken_in_and_follows_the_edited_brief():
    assert "Awaiting review: 2 citations" in starpage("review", "brief.md").output
    export("review.json", state(), "First Reviewer")
    assert "Nothing awaits review. Of 2 in all, 2 verified." in starpage("review", "review.json").output
    check("The court should reverse.\n\n" + BRIEF.replace("*4", "*5"))
    assert [review["changed"] for review in state()["citations"].values()] == [[], ["citation"]]
    assert "Stale verdict (citation changed)" in starpage("review", "brief-cite-check.json").output


def test_a_second_reviewers_file_is_held_back_until_told_to_overwrite():
    export("first.json", state(), "First\x1b[2J Reviewer")
    export("second.json", state(), "Second Reviewer", "rejected")
    starpage("review", "first.json")
    held = starpage("review", "second.json")
    assert (held.exit_code, held.output.count("On record: verified (First [2J Reviewer")) == (1, 2)
    assert "2 rejected" in starpage("review", "second.json", "--overwrite").output


@pytest.mark.parametrize("record", ["brief-audit.html", "brief-audit.json"])
def test_verify_passes_a_fresh_audit_and_fails_an_edited_one(record):
    export("review.json", state(), "First Reviewer")
    starpage("review", "review.json")
    starpage("audit", "brief.md")
    assert [starpage("audit", "--verify", file).exit_code for file in (record, "brief.md")] == [0, 0]
    Path(record).write_bytes(Path(record).read_bytes().replace(b"First Reviewer", b"Other Reviewer", 1))
    assert [starpage("audit", "--verify", file).exit_code for file in (record, "brief.md")] == [1, 1]


def test_a_brief_in_html_is_not_taken_for_an_altered_record():
    Path("memo.html").write_text(f"<p>{BRIEF}</p>")
    starpage("check", "memo.html", "--offline", "--format", "json")
    starpage("audit", "memo.html")
    verified = starpage("audit", "--verify", "memo.html")
    assert (verified.exit_code, "memo-audit.html: intact" in verified.output) == (0, True)


def test_two_briefs_of_one_stem_keep_their_own_audit_records():
    Path("brief.txt").write_text(f"{BRIEF}\nThe court should affirm.")
    starpage("check", "brief.txt", "--offline", "--format", "json")
    for name in ("brief.md", "brief.txt") * 2:
        starpage("audit", name)
    records = {path.name: json.loads(path.read_bytes())["report"]["document"] for path in Path().glob("*-audit.json")}
    assert {name: document["filename"] for name, document in records.items()} == {
        "brief-audit.json": "brief.md",
        "brief.txt-audit.json": "brief.txt",
    }
    assert "brief.txt-audit.html: intact" in starpage("audit", "--verify", "brief.txt").output


@pytest.mark.parametrize(
    ("command", "file", "content", "cause"),
    [
        ("audit", "brief.md", BRIEF + "More.", "has changed since it was checked"),
        ("audit", "other.md", "Nothing.", "has not been checked"),
        ("audit", "other.json", "{}", "is not a report"),
        ("review", "review.json", '{"format_version": 1, "check": "a"}', "verdicts: Field required"),
        ("review", "review.json", "{", "is not a review"),
        ("review", "review.json", '{"format_version": 2, "check": "a", "verdicts": []}', "newer Starpage"),
        ("review", "review.json", '{"format_version": 1, "check": "a", "verdicts": []}', "not stored here"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(command, file, content, cause):
    Path(file).write_text(content)
    with pytest.raises(StarpageError, match=f"{file}.*{cause}"):
        starpage(command, file)
