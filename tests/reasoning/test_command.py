import json

import pytest

from starpage.model.review import Ruling
from starpage.pipeline.local import check_named
from starpage.pipeline.review import record_verdict, review_state
from starpage.storage.home import work_store
from tests.example import BRIEF, LIBRARY, report_of, starpage
from tests.judge.claude import Raw
from tests.reasoning.analyst import BURDEN, KEYS, Analyst, chain, check_example, review, speculating, step

UNUSABLE = [Raw("I cannot help.", stop_reason="refusal"), Raw("{"), Raw('{"hops": []}'), Raw(status=500)]


def conclusions(analysis):
    return [issue["conclusion"] for issue in analysis["issues"]]


def test_without_a_model_it_says_that_it_needs_one():
    run = starpage("reason", BRIEF, "--offline")
    assert run.status == 2
    assert "needs a model" in run.err


def test_a_check_shows_each_sections_weakest_citation(tmp_path):
    check_example(tmp_path)
    report = report_of(tmp_path / "brief")
    authorities = {entry["id"]: entry["authority"] for entry in report["citations"]}
    weakest = {each["section"]: authorities[each["citation"]] for each in report["weakest"]}
    assert len(weakest) == 3
    assert weakest["I. The ferry must explain the loss"] == "53 U.S.C. § 140"
    for form in ("md", "html"):
        assert "Weakest citation in each section" in (tmp_path / f"brief-cite-check.{form}").read_text()


def test_a_sound_chain_stands_with_its_passages_cost_and_log(analyse, claude, tmp_path):
    run, analysis = analyse(Analyst())
    (conclusion,) = conclusions(analysis)
    assert (run.status, conclusion["standing"], conclusion["confidence"]) == (0, "stands", "moderate")
    assert [(hop["passage"]["page"], hop["force"]["weight"]) for hop in conclusion["hops"]] == [
        ("101", "binding"),
        ("102", "binding"),
    ]
    assert analysis["model_use"]["requests"] == len(claude.requests) == 3
    assert f"${analysis['model_use']['cost']:.2f}" in run.out
    assert list(dict.fromkeys(line["stage"] for line in analysis["log"])) == [
        "framed",
        "chained",
        "verified",
        "left_out",
    ]
    assert "No issue draws on the citations under “II." in (tmp_path / "brief-argument.md").read_text()
    verification = claude.requests[-1]
    assert verification.field("draft_words") == KEYS["verbatim"]
    assert not any(view in verification.text for view in (step()["reason"], chain()["application"]))


def test_an_issue_names_every_section_and_counts_its_unconfirmed_citations(analyse, tmp_path):
    analyse(Analyst(citations=["c1", "c2", "c14"]))
    text = (tmp_path / "brief-argument.md").read_text()
    assert "under “I. The ferry must explain the loss”, p. 1; “II. The ticket does not limit liability”, p. 2." in text
    assert "did not confirm 1 of the 3 citations" in text


def test_the_users_forum_outranks_the_models(analyse):
    _, analysis = analyse(Analyst(), "--jurisdiction", "S.D.N.Y.")
    assert conclusions(analysis)[0]["hops"][0]["force"]["weight"] == "persuasive"


def test_verification_downgrades_and_two_low_conclusions_are_high_risk(analyse):
    found = {"reviews": [review(1), review(2, "high", "inference")]}
    run, analysis = analyse(Analyst(chain(), chain(), verification=found))
    assert [(c["confidence"], c["downgraded_from"], c["weakest_hop"]) for c in conclusions(analysis)] == [
        ("low", "moderate", 2)
    ] * 2
    assert (run.status, analysis["summary"]["verified"], analysis["summary"]["downgraded"]) == (1, 2, 2)
    assert "High risk" in run.out


def test_a_citation_that_a_reviewer_rejected_is_low(analyse):
    check = check_named(work_store(), BRIEF)
    first = review_state(check).citations["c1"]
    record_verdict(check, Ruling(key=first.key, binding=first.binding, decision="rejected", replaces=None), "Partner")
    run, analysis = analyse(Analyst())
    assert (conclusions(analysis)[0]["confidence"], run.status) == ("low", 3)
    assert "Hop 1: Partner rejected this citation" in run.out


def test_an_invented_authority_reaches_no_report(analyse, tmp_path):
    invented = "Vetch v. Osier, 512 F.3d 77 (9th Cir. 2008)"
    precedent = {"citation": invented, "weight": "binding", "likenesses": [], "differences": []}
    reply = chain(step(invented), step(verbatim=f"As {invented} holds"), precedent=precedent, flip=f"See {invented}.")
    run, analysis = analyse(Analyst(reply, citations=["c1", invented]))
    assert (run.status, conclusions(analysis)[0]["standing"]) == (3, "preliminary")
    assert not any("Osier" in path.read_text() for path in tmp_path.glob("brief-argument.*"))


@pytest.mark.parametrize("reply", UNUSABLE)
def test_an_unusable_reply_never_reads_as_a_pass(analyse, reply):
    run, analysis = analyse(Analyst(framing=reply))
    assert (run.status, analysis) == (2, None)
    run, analysis = analyse(Analyst(reply))
    assert (run.status, conclusions(analysis), analysis["summary"]["complete"]) == (3, [None], False)
    run, analysis = analyse(Analyst(verification=reply))
    (conclusion,) = conclusions(analysis)
    assert (run.status, conclusion["standing"], conclusion["confidence"]) == (3, "preliminary", "low")
    assert "Incomplete" in run.out


def test_nothing_is_sent_past_the_cost_limit(analyse, claude):
    run, _ = analyse(Analyst(), "--max-cost", "0.01")
    assert (run.status, claude.requests) == (2, [])
    assert "cost limit" in run.err


def test_only_a_named_person_releases_a_held_result(analyse, tmp_path):
    page = tmp_path / "brief-argument.html"
    run, analysis = analyse(speculating())
    assert (run.status, analysis["status"]) == (4, "held")
    assert "Held:" in page.read_text()
    assert starpage("release", page, "--by", " ").status == 2
    assert starpage("release", page, "--by", "Reviewing Partner", "--note", "Worth arguing.").status == 0
    assert starpage("release", page, "--by", "Someone Else").status == 0
    released = json.loads(page.with_suffix(".json").read_bytes())
    assert (released["status"], released["release"]["by"]) == ("released", "Reviewing Partner")
    assert released["issues"] == analysis["issues"]
    assert "Released by Reviewing Partner" in page.read_text()
    assert analyse(speculating())[1]["status"] == "held"


def test_forgetting_the_brief_removes_the_analysis_and_its_replies(analyse, tmp_path):
    _, analysis = analyse(speculating())
    starpage("release", tmp_path / "brief-argument.json", "--by", "Reviewing Partner")
    assert starpage("forget", BRIEF).status == 0
    assert work_store().paths("matters/") == []
    assert list(work_store().query(f"matters/local/checks/{analysis['id']}/")) == []
    assert "not stored here" in starpage("release", tmp_path / "brief-argument.json", "--by", "Anyone").err


def test_a_questions_authorities_go_through_the_checker(claude, tmp_path):
    starpage("library", "import", LIBRARY, "--offline")
    claude.script = Analyst(chain(step("c1", BURDEN)), chain(step("c2", None)))
    (tmp_path / "question.txt").write_text("Someone's own notes.")
    run = starpage(
        *("reason", "--offline", "--model", "claude", "--out", tmp_path, "--jurisdiction", "9th Cir."),
        *("--question", "Must the ferry explain the loss?", "--fact", "It kept the keys"),
        *("--authority", "Harlow Ferry Co. v. Quill, 901 F.3d 100 (9th Cir. 2018)"),
        *("--authority", "Penhallow v. Greywater Shipping Co., 901 F.3d 103 (9th Cir. 2018)"),
    )
    analysis = json.loads((tmp_path / "question-2-argument.json").read_bytes())
    assert (run.status, [c["standing"] for c in conclusions(analysis)]) == (1, ["stands", "withdrawn"])
    assert "It kept the keys" in claude.requests[0].text
    assert BURDEN in claude.requests[1].field("source")
    assert (tmp_path / "question.txt").read_text() == "Someone's own notes."


@pytest.mark.parametrize(
    "arguments", [[], [BRIEF, "--fact", "A fact"], ["--question", "Why?", "--jurisdiction", "Wash."]]
)
def test_it_takes_a_brief_or_a_whole_question(arguments):
    run = starpage("reason", *arguments, "--offline", "--model", "claude")
    assert (run.status, "Name a brief, or else" in run.err) == (2, True)
