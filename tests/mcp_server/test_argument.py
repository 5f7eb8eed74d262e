"""The model is scripted, so these test plumbing and nothing of a real analysis."""

import json

from tests.example import starpage
from tests.mcp_server.attorney import reject_first_citation
from tests.reasoning.analyst import QUESTION, Analyst, chain, speculating, step


def analyse(equipped, claude, brief, script):
    starpage("check", brief, "--offline", "--format", "json")
    claude.script = script
    return equipped("analyse_argument", check=str(brief))


def test_an_analysis_gives_each_chain_and_is_read_again_free(equipped, claude, brief):
    analysis = analyse(equipped, claude, brief, Analyst())
    assert (analysis["status"], analysis["issues"][0]["outcome"]) == ("ready", "Moderate")
    assert [hop["footing"] for hop in analysis["hops"]] == ["verified", "verified"]
    assert analysis["files"] == [f"{brief.with_suffix('')}-argument.{form}" for form in ("json", "md", "html")]
    asked = len(claude.requests)
    assert equipped("analyse_argument", check=str(brief)) == analysis
    assert len(claude.requests) == asked


def test_a_citation_that_an_attorney_rejects_later_is_not_passed_from_the_stored_analysis(equipped, claude, brief):
    analyse(equipped, claude, brief, Analyst())
    reject_first_citation(brief)
    assert equipped("analyse_argument", check=str(brief))["issues"][0]["outcome"] == "Low"
    assert equipped("list_citations", check=str(brief))["citations"][0]["attorney_verdict"] == "Rejected"


def test_a_held_analysis_shows_no_conclusion_until_a_person_releases_it(equipped, claude, brief):
    held = analyse(equipped, claude, brief, speculating())
    assert held["status"] == "held"
    assert not {"issues", "hops"} & held.keys()
    assert equipped("analyse_argument", check=str(brief)) == held
    assert "not a draft" in equipped.refusal("check_document", path=held["files"][1])
    assert starpage("release", held["files"][2], "--by", "An attorney").status == 0
    released = equipped("analyse_argument", check=str(brief))
    assert (released["status"], released["issues"][0]["outcome"]) == ("released", "Speculative")


def test_a_question_is_checked_and_analysed(equipped, claude):
    claude.script = Analyst(chain(step()), citations=["c1"])
    analysis = equipped("analyse_argument", question=QUESTION)
    assert "901 F.3d 100" in json.dumps(analysis["hops"])
    assert equipped("analyse_argument", check=analysis["check_id"]) == analysis
    another = equipped("analyse_argument", question=QUESTION | {"question": "Must the ferry pay?"})
    assert another["files"]
    assert not set(another["files"]) & set(analysis["files"])
