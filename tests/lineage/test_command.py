import json
from unittest import mock

import pytest

from starpage.cli import tracing
from starpage.lookup.finder import Finder
from starpage.reports.trace import render_trace_html, render_trace_markdown
from tests.example import starpage
from tests.lineage.fiction import HOLDS, RULE, cite, quoting, shelve, shelve_line, traced


def trace(n, *more, **streams):
    return starpage("trace", "--cite", cite(n), "--proposition", RULE, "--offline", *more, **streams)


def test_the_command_prints_json_and_writes_the_reports(services, tmp_path):
    shelve_line(services, 3)
    done = trace(3, "--json", "--out", tmp_path / "out")
    printed = json.loads(done.out)
    assert done.status == 0
    assert [(hop["authority"], hop["opinion_id"], hop["pincite_page"]) for hop in printed["chain"]] == [
        (f"{n} F.3d 10", 100 + n, "11") for n in (3, 2, 1)
    ]
    assert {"proposition", "seed", "summary", "flags", "methodology"} <= set(printed)
    assert sorted(path.suffix for path in (tmp_path / "out").iterdir()) == [".html", ".json", ".md"]
    assert "lighthouse" not in done.err


def test_the_same_command_resumes_after_a_kill(services):
    shelve_line(services, 4)
    fetch, fetched = Finder.fetch, []

    def dying(finder, reference):
        fetched.append(reference.cites[0].volume)
        if len(fetched) == 3:
            raise SystemExit(137)
        return fetch(finder, reference)

    with mock.patch.object(Finder, "fetch", dying):
        assert trace(4, "--json").status == 137
        assert len(json.loads(trace(4, "--json").out)["chain"]) == 4
    assert fetched == ["4", "3", "2", "2", "1"]


@pytest.mark.parametrize(("typed", "hops"), [(b"what\nc\n", 9), (b"s\n", 8), (b"n\n", 8)])
def test_a_terminal_is_asked_at_the_checkpoint(services, monkeypatch, tmp_path, typed, hops):
    shelve_line(services, 9)
    monkeypatch.setattr(tracing, "sys", mock.Mock())
    done = trace(9, "--out", tmp_path, stdin=typed)
    assert "8 opinions have been read" in done.err
    assert f"found in {hops} opinions" in done.out


def test_a_pin_is_chosen_by_its_page_and_candidates_by_a_range(services, monkeypatch):
    shelve(services, 7, HOLDS)
    shelve(services, 9, f"{HOLDS} " + " ".join(f"Costs follow. {cite(n)}." for n in range(1, 9)))
    monkeypatch.setattr(tracing, "sys", mock.Mock())
    seed = ("--cite", cite(9, ", 11, 12"), "--proposition", RULE)
    done = starpage("trace", *seed, "--offline", "--json", stdin=b"11\n1-3\n")
    assert f"2. {cite(7, '')}" in done.err.splitlines()[-1]


@pytest.mark.parametrize(
    ("year", "said"), [("1993", "The library lacks this opinion."), ("1952", "Correct the citation.")]
)
def test_the_terminal_says_why_a_seed_could_not_be_read(services, tmp_path, year, said):
    seed = ("--cite", cite(2).replace("1952", year), "--proposition", RULE)
    assert f"Next: {said}" in starpage("trace", *seed, "--offline", "--out", tmp_path).out


def test_only_an_unfinished_trace_is_kept_and_forgetting_everything_takes_it(services):
    shelve_line(services, 2)
    trace(2, "--json")
    assert not list(services.work.query("matters/local/traces"))
    with mock.patch.object(Finder, "fetch", side_effect=SystemExit(137)):
        trace(2, "--json")
    assert list(services.work.query("matters/local/traces"))
    starpage("forget", "--all")
    assert not list(services.work.query("matters/local/traces"))


def test_the_reports_mark_changes_and_keep_text_inert(services):
    shelve(services, 1, HOLDS.replace("lets", "knowingly lets"))
    shelve(services, 2, quoting(1))
    found = traced(services, 2, f"{RULE} <img src=x>")
    html, markdown = render_trace_html(found), render_trace_markdown(found)
    assert "<del>knowingly</del>" in html
    assert "~~knowingly~~" in markdown
    assert f"settled that “**{RULE}" in markdown
    assert "<img" not in html + markdown.replace("\\<", "")
