"""A failure exits 2, names its cause, shows nothing of the draft, and does not stop the other files."""

import os
import shutil
import subprocess

import pytest

from starpage.cli.checking import WORTH_WORKERS
from starpage.documents.reader import read_document
from tests.example import BRIEF, report_of, starpage
from tests.web.serving import STARPAGE


def crash(data, *_):
    raise ValueError(data)


def test_a_crash_on_one_file_leaves_the_others_checked(desk, monkeypatch):
    odd = desk.brief.with_name("a.txt")
    odd.write_text("The client admits the leak.")
    monkeypatch.setattr(
        "starpage.pipeline.parse.read_document",
        lambda data, name: crash(data) if name == odd.name else read_document(data, name),
    )
    run = starpage("check", odd, desk.brief, "--offline")
    assert run.status == 2
    assert run.err.startswith("starpage: a.txt was not checked. Starpage failed.")
    assert "ValueError at " in run.err
    assert "admits" not in run.err
    assert "18 citations" in run.out


def test_a_crash_in_any_command_exits_2_without_the_draft(monkeypatch):
    monkeypatch.setattr("starpage.documents.reader._read", crash)
    run = starpage("extract", BRIEF)
    assert (run.status, "ValueError at " in run.err, "Juniper" in run.err) == (2, True, False)


def test_a_large_batch_gives_each_file_its_own_result_in_order(desk, tmp_path):
    folder = tmp_path / "batch"
    folder.mkdir()
    for number in range(WORTH_WORKERS):
        shutil.copy(BRIEF, folder / f"{number}.md")
    (folder / "2.md").write_text("")
    run = starpage("check", folder, "--offline")
    assert (run.status, run.err) == (2, "starpage: Cannot read 2.md: it is empty.\n")
    checked = [f"{number}.md" for number in range(WORTH_WORKERS) if number != 2]
    assert [line for line in run.out.splitlines() if line.endswith(".md") and " " not in line] == checked
    alone = report_of(desk.brief.with_suffix(""))["citations"]
    assert all(report_of(folder / name[0])["citations"] == alone for name in checked)


@pytest.mark.parametrize(("command", "status"), [(["check", "--offline"], 3), (["extract"], 2)])
def test_a_closed_pipe_is_not_taken_for_errors_found(command, status, tmp_path):
    memo = tmp_path / "memo.txt"
    memo.write_text("Tolls are owed. 53 U.S.C. § 101.")
    reader, writer = os.pipe()
    os.close(reader)
    # An ASCII stream too, which cannot take a section sign.
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    run = subprocess.run([*STARPAGE, *command, memo], stdout=writer, stderr=subprocess.PIPE, env=environment)
    os.close(writer)
    assert (run.returncode, run.stderr) == (status, b"")
    assert (tmp_path / "memo-cite-check.html").exists() == ("check" in command)


def test_a_folder_that_cannot_be_written_is_named(desk, monkeypatch):
    run = starpage(*desk.check, "--out", desk.brief / "reports")
    assert (run.status, "Choose another folder with --out" in run.err, "18 citations" in run.out) == (2, True, True)
    monkeypatch.setenv("STARPAGE_HOME", str(desk.brief / "home"))
    run = starpage(*desk.check)
    assert (run.status, "Set STARPAGE_HOME" in run.err) == (2, True)
