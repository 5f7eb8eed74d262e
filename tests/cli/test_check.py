"""Every case here is from the fictional example library."""

import json
import socket
import stat
import subprocess
import sys

import pytest

from starpage.pipeline import pincite
from tests.example import BRIEF, LIBRARY, report_of, starpage

CLEAN = 'It "must offer evidence of the care." Tennant v. Brackwater Storage Corp., 612 F.2d 410, 413 (9th Cir. 1980).'
UNKNOWN = "The claim fails. Fennimore v. Skerry Boats, LLC, 2022 WL 9990417, at *3 (W.D. Wash. Mar. 8, 2022)."

pytestmark = pytest.mark.usefixtures("library")


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_the_example_brief_has_one_of_each_fault(tmp_path):
    run = starpage("check", BRIEF, "--offline", "--out", tmp_path)
    found = [
        (citation["location"]["page"], citation["authority"], finding["code"], finding["severity"])
        for citation in report_of(tmp_path / "brief")["citations"]
        for finding in citation["findings"]
    ]
    assert found == [
        ("1", "901 F.3d 100", "misquote", "error"),
        ("1", "612 F.2d 410", "wrong_year", "error"),
        ("1", "612 F.2d 410", "wrong_pin", "error"),
        ("1", "612 F.2d 410", "quote_not_found", "error"),
        ("2", "53 U.S.C. § 140", "no_such_section", "error"),
        ("2", "901 F.3d 100", "citation_form", "note"),
        ("2", "901 F.3d 100", "separate_opinion", "error"),
        ("2", "901 F.3d 103", "no_such_case", "error"),
        ("2", "734 F.3d 55", "name_mismatch", "error"),
        ("2", "2022 WL 9990417", "unverified", "warning"),
        ("3", "88 F.2d 21", "wrong_cite", "error"),
        ("3", "955 F.3d 300", "wrong_court", "error"),
        ("3", "901 F.3d 100", "unsupported", "warning"),
        ("3", "734 F.3d 55", "negative_history", "warning"),
    ]
    assert run.status == 1
    assert run.out.index("No case starts at") < run.out.index("dates this case 1984") < run.out.index("NOT VERIFIED")
    assert {path.suffix for path in tmp_path.glob("brief-cite-check.*")} == {".json", ".md", ".html"}


@pytest.mark.parametrize(
    ("text", "status"),
    [(CLEAN, 0), (CLEAN.replace("1980", "1999"), 1), (UNKNOWN, 3), ("The claim fails. Id. at 4.", 3), ("", 2)],
)
def test_exit_status(tmp_path, text, status):
    assert starpage("check", write(tmp_path / "memo.txt", text), "--offline").status == status


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7\n1 0 obj\n<<", b"PK\x03\x04 cut short", b"{\\rtf1 hello}"])
def test_a_bad_file_is_named_and_does_not_stop_the_batch(tmp_path, data):
    (tmp_path / "bad.pdf").write_bytes(data)
    good = write(tmp_path / "good.txt", CLEAN)
    run = starpage("check", tmp_path / "bad.pdf", tmp_path / "absent.txt", good, "--offline")
    assert run.status == 2
    assert ["bad.pdf" in run.err, "absent.txt" in run.err] == [True, True]
    assert report_of(tmp_path / "good")["summary"]["complete"]


def test_a_folder_skips_its_own_reports_and_keeps_namesakes_apart(tmp_path):
    folder = tmp_path / "drafts"
    write(folder / "memo.txt", CLEAN)
    write(folder / "memo.md", UNKNOWN)
    for _ in range(2):
        assert starpage("check", folder, "--offline", "--format", "md").status == 3
    assert sorted(path.name for path in folder.glob("*-cite-check*")) == [
        "memo.md-cite-check.md",
        "memo.txt-cite-check.md",
    ]


def test_a_folder_keeps_briefs_whose_names_only_end_like_a_report(tmp_path):
    folder = tmp_path / "drafts"
    for name in ("closing-argument.md", "tax-audit.md", "closing-toa.txt", "a-argument.md", "a-argument.json"):
        write(folder / name, UNKNOWN)
    assert starpage("check", folder, "--offline", "--format", "md").status == 3
    reports = sorted(path.name for path in folder.glob("*-cite-check*"))
    assert reports == ["closing-argument-cite-check.md", "tax-audit-cite-check.md"]


def test_files_of_one_name_from_two_folders_do_not_overwrite_each_other(tmp_path):
    files = write(tmp_path / "a" / "memo.txt", CLEAN), write(tmp_path / "b" / "memo.txt", UNKNOWN)
    starpage("check", *files, "--offline", "--format", "json", "--out", tmp_path / "out")
    assert len(list((tmp_path / "out").iterdir())) == 2


def test_standard_input(tmp_path):
    assert starpage("check", "-", "--offline", "--out", tmp_path, stdin=CLEAN.encode()).status == 0
    assert report_of(tmp_path / "stdin")["citations"][0]["checked"] == {"quotation": "verified", "pin": "verified"}


def test_extract_looks_nothing_up():
    (citation,) = json.loads(starpage("extract", "-", stdin=CLEAN.encode()).out)["citations"]
    assert (citation["authority"], citation["pin"], citation["court"]) == ("612 F.2d 410", "413", "ca9")
    assert citation["source"]["status"] == "not_checked"


def test_supplied_files_serve_this_check_only(tmp_path, monkeypatch):
    monkeypatch.setenv("STARPAGE_HOME", str(tmp_path / "empty"))
    memo = write(tmp_path / "memo.txt", CLEAN)
    assert starpage("check", memo, "--offline", "--sources", LIBRARY).status == 0
    assert starpage("check", memo, "--offline").status == 3


def test_offline_opens_no_socket(tmp_path, monkeypatch):
    attempts = []
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: attempts.append(address))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address))
    assert starpage("check", BRIEF, "--offline", "--out", tmp_path).status == 1
    assert attempts == []


def test_stored_checks_and_reports_are_no_more_open_than_the_draft(tmp_path, home):
    memo = write(tmp_path / "memo.txt", CLEAN)
    memo.chmod(0o640)
    starpage("check", memo, "--offline")
    assert stat.S_IMODE((tmp_path / "memo-cite-check.html").stat().st_mode) == 0o640
    assert stat.S_IMODE((home / "work.sqlite").stat().st_mode) == 0o600


def test_forget_leaves_no_trace_of_the_draft(tmp_path, home):
    kept = write(tmp_path / "kept.txt", f"The heliotrope matter. {CLEAN}")
    gone = write(tmp_path / "gone.txt", f"The marzipan settlement. {CLEAN}")
    starpage("check", kept, gone, "--offline")
    gone.unlink()
    assert starpage("forget", gone).status == 0
    stored = b"".join(path.read_bytes() for path in home.iterdir() if path.is_file())
    assert [b"marzipan" in stored, b"gone.txt" in stored, b"heliotrope" in stored] == [False, False, True]
    assert starpage("forget", gone).status == 2


def test_one_citation_that_crashes_is_marked_alone(tmp_path, monkeypatch, caplog):
    real = pincite.examine

    def examine(citation, *rest):
        if citation.pin == "412":
            raise ValueError(citation.proposition)
        return real(citation, *rest)

    monkeypatch.setattr(pincite, "examine", examine)
    memo = write(tmp_path / "memo.txt", f"{CLEAN} A marzipan secret. Id. at 412.")
    assert starpage("check", memo, "--offline").status == 3
    first, second = report_of(tmp_path / "memo")["citations"]
    assert (first["findings"], [finding["code"] for finding in second["findings"]]) == ([], ["unverified"])
    assert "marzipan" not in caplog.text


def test_a_dry_run_gives_a_cost_without_a_key(tmp_path):
    run = starpage("check", write(tmp_path / "memo.txt", CLEAN), "--offline", "--model", "claude", "--dry-run")
    assert not list(tmp_path.glob("*cite-check*"))
    assert "Dry run: judging this draft would take" in run.out
    assert "No text was sent to a model." in run.out


@pytest.mark.parametrize(("limit", "over"), [("0", True), ("100", False)])
def test_a_dry_run_says_when_it_is_over_the_limit(tmp_path, limit, over):
    memo = write(tmp_path / "memo.txt", CLEAN)
    run = starpage("check", memo, "--offline", "--model", "claude", "--dry-run", "--max-cost", limit)
    assert ("over --max-cost" in run.out) == over


def test_a_name_cannot_send_the_terminal_commands(tmp_path):
    run = starpage("check", write(tmp_path / "a\x1b[2J[red].txt", CLEAN), "--offline")
    assert "\x1b" not in run.out
    assert "[red].txt" in run.out


def test_help_loads_no_heavy_library():
    code = "import sys, starpage.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"pydantic", "httpx", "numpy", "anthropic", "boto3"}.isdisjoint(loaded)
