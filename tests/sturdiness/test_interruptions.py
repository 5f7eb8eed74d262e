"""Nothing stored is lost when a command is killed, runs out of disk, or runs beside another."""

import random
import shutil
import signal
from contextlib import closing
from functools import partial

from starpage.storage.home import law_store, work_store
from tests.example import BRIEF, LIBRARY, report_of, starpage
from tests.sources.fiction import write_bulk
from tests.sturdiness.mishaps import Command, disk_fills_at, is_intact, signal_at, statements_in, together

KILLS = 4


def kill_points(statements):
    """One at random from each stretch of a run."""
    choose, step = random.Random(1), max(statements // KILLS, 1)
    return [start + choose.randrange(step) for start in range(0, statements - step + 1, step)]


def library_contents():
    with closing(law_store()) as store, store.connection() as db:
        return [db.execute(f"SELECT * FROM {table} ORDER BY 1, 2").fetchall() for table in ("items", "blobs")]


def test_a_killed_check_loses_no_verdict_or_report(desk, home):
    starpage("review", desk.export("partner"))
    reviewers, findings = desk.reviewers(), report_of(desk.brief.with_suffix(""))["citations"]
    assert set(reviewers) == {"partner"}
    for point in kill_points(statements_in(*desk.check)):
        assert Command(partial(signal_at, point), *desk.check).wait() is None
        assert is_intact(home)
        assert desk.reviewers() == reviewers
        assert report_of(desk.brief.with_suffix(""))["citations"] == findings
    assert starpage(*desk.check).status == 1
    assert desk.reviewers() == reviewers
    desk.brief.unlink()
    assert starpage("forget", desk.brief).status == 0
    assert work_store().paths("") == []
    assert not any(b"Juniper Vale" in file.read_bytes() for file in home.glob("work.sqlite*"))


def test_a_check_killed_after_its_report_does_not_hide_the_verdicts(desk, monkeypatch):
    starpage("review", desk.export("partner"))
    monkeypatch.setattr("starpage.pipeline.local.follow_earlier_draft", lambda *_: signal.raise_signal(signal.SIGINT))
    assert starpage(*desk.check).status == 130
    assert set(desk.reviewers()) == {"partner"}


def test_a_killed_review_is_finished_by_running_it_again(desk, home, tmp_path):
    exported = desk.export("partner")
    with work_store().connection() as db:
        db.execute("VACUUM INTO ?", (str(tmp_path / "unreviewed"),))
    for point in kill_points(statements_in("review", exported)):
        for file in home.glob("work.sqlite*"):
            file.unlink()
        shutil.copy(tmp_path / "unreviewed", home / "work.sqlite")
        assert Command(partial(signal_at, point), "review", exported).wait() is None
        assert set(desk.reviewers()) <= {"partner", None}
        assert starpage("review", exported).status == 0
        assert set(desk.reviewers()) == {"partner"}
        assert starpage("audit", desk.brief, "--verify").status == 0


def test_a_killed_or_starved_import_is_finished_by_running_it_again(home, tmp_path):
    command = ("library", "import", LIBRARY, write_bulk(tmp_path / "bulk", cases=9), "--offline")
    kills = [partial(signal_at, point) for point in kill_points(statements_in(*command))]
    whole = library_contents()
    for mishap in [*kills, partial(disk_fills_at, 60_000)]:
        shutil.rmtree(home)
        run = Command(mishap, *command).wait()
        assert run is None or (run.status, "library.sqlite" in run.err) == (2, True)
        assert is_intact(home)
        assert starpage(*command).status == 0
        assert library_contents() == whole


def test_a_full_disk_is_reported_and_spoils_nothing(desk, home):
    starpage("review", desk.export("partner"))
    page = desk.brief.with_name("brief-cite-check.html").read_bytes()
    for size in (0, 40_000, len(page) - 1):
        run = Command(partial(disk_fills_at, size), *desk.check).wait()
        assert (run.status, "Starpage failed" in run.err) == (2, False)
        assert is_intact(home)
        assert set(desk.reviewers()) == {"partner"}
        assert desk.brief.with_name("brief-cite-check.html").read_bytes() == page
        assert not list(desk.brief.parent.glob(".*"))


def test_first_runs_side_by_side_share_a_new_home(home, tmp_path):
    check, fill = ("check", BRIEF, "--offline", "--out", tmp_path), ("library", "import", LIBRARY, "--offline")
    runs = together(check, check, fill, fill)
    assert [run.err for run in runs] == [""] * 4
    assert is_intact(home)
    assert len(report_of(tmp_path / "brief")["citations"]) == 18


def test_reviews_and_a_check_side_by_side_lose_no_verdict(desk):
    odd, even = desk.export("partner", slice(0, None, 2)), desk.export("associate", slice(1, None, 2))
    runs = together(("review", odd), ("review", even), desk.check)
    assert [run.status for run in runs] == [0, 0, 1]
    assert desk.reviewers() == ["partner", "associate"] * 9
