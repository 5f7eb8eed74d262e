import datetime

import pytest

from starpage.judge.connection import DENIALS
from starpage.judge.gateway import OVER_BUDGET
from starpage.judge.support import makes_claim
from starpage.model.citation import Cite
from starpage.model.report import CheckOptions
from starpage.pipeline.check import Check, Request
from starpage.pipeline.estimate import estimate
from starpage.pipeline.forget import forget_check
from starpage.pipeline.run import run_check
from starpage.pipeline.services import Services
from starpage.reports.markdown import render_markdown
from starpage.storage.sqlite import SqliteStore
from tests.judge.claude import Raw
from tests.judge.fiction import NOTICE, Readers, asked, opinion, view

ORLO = "Orlo v. Tansy Wharf Co., 412 F.3d 100, 102 (9th Cir. 2005)"
DRAFT = f"Unforeseeable weather excuses a wharfinger. {ORLO}. Storm losses fall on the shipper. Id. at 102."
BETTER = "A wharfinger who ignores a gale warning answers for the cargo."


@pytest.fixture
def services(store, tmp_path):
    law = SqliteStore(tmp_path / "law.sqlite")
    services = Services(law, store, tmp_path / "models")
    services.library.add(opinion())
    services.library.add(opinion(BETTER, "Quill v. Harbor Storage", Cite("415", "F.3d", "200")))
    yield services
    law.close()


@pytest.fixture
def run(claude, services):
    def run(draft=DRAFT, model="claude", **options):
        options = CheckOptions(offline=True, model=model, as_of=datetime.date(2026, 3, 1), **options)
        request = Request(filename="brief.txt", options=options)
        return run_check(Check.create(services.work, "local", request, draft.encode()), services)

    return run


def test_every_citation_is_judged_and_the_report_says_what_was_sent(run, claude):
    report = run()
    assert [(c.support.label, c.critic.status) for c in report.citations] == [("strong", "agrees")] * 2
    assert report.model_use.requests == len(claude.requests)
    assert len(report.model_use.models) == 3
    assert any("Anthropic's API" in notice for notice in report.notices)


def test_a_key_alone_sends_nothing(run, claude):
    assert {c.support.label for c in run(model="none").citations} == {"unable"}
    assert claude.requests == []


def test_an_edited_draft_pays_for_the_edited_sentence_alone(run, claude):
    run()
    claude.requests.clear()
    run("A new opening paragraph.\n\n" + DRAFT.replace("Unforeseeable weather", "A freak storm"))
    assert [request.field("proposition") for request in claude.requests] == ["A freak storm excuses a wharfinger."] * 2


def test_forgetting_a_check_removes_its_replies_and_spending(run, store):
    check = Check(store, "local", run(max_cost=5).id)
    assert store.paths("matters/local/replies/")
    forget_check(check)
    assert (store.paths("matters/"), list(store.query(check.prefix))) == ([], [])


def test_a_spent_budget_is_shown_on_each_citation(run):
    report = run(max_cost=0.01)
    assert all(OVER_BUDGET in c.support.failure and c.needs_review for c in report.citations)
    assert report.model_use.cost <= 0.01


@pytest.mark.parametrize("tier", ["haiku", "sonnet", "opus"])
def test_a_model_that_fails_leaves_the_check_incomplete_and_says_why(run, claude, tier):
    claude.script = lambda request: Raw(status=404) if tier in request.model else Readers()(request)
    report = run(f"{DRAFT} Orlo teaches that notice is due.")
    assert report.exit_status == 3
    assert any(DENIALS[404] in notice for notice in report.notices)


def test_a_dry_run_counts_a_repeated_question_once(run, services):
    drafts = DRAFT, f"{DRAFT}\n\n{DRAFT}"
    once, twice = (estimate(Check(services.work, "local", run(draft, dry_run=True).id), services) for draft in drafts)
    assert twice.cost == once.cost


def test_a_dry_run_says_when_the_limit_is_too_low(run):
    assert "over --max-cost" in run(dry_run=True, max_cost=0.01).notices[-1]


def test_a_rule_named_inside_a_quotation_is_not_judged(run):
    draft = f"See Fed. R. Civ. P. 8. “The notice that Rule 8 asks of a shipper is slight.” {ORLO}."
    assert [makes_claim(c) for c in run(draft, model="none").citations if c.text in ("Rule 8", ORLO)] == [False, True]


@pytest.mark.parametrize(
    ("sentence", "sent"),
    [
        ("Under Orlo, the Ninth Circuit excuses storms.", True),
        ("The Orlo Court excused the storm.", True),
        ("The Harbor Code, at its section 12, requires notice.", True),
        ("The District Court excused the storm.", False),
        ("The Court held that storms are excused.", False),
        ("Section 2(a) does not bar this claim.", False),
    ],
)
def test_the_gap_pass_sends_only_sentences_that_could_name_an_authority(run, claude, sentence, sent):
    run(f"{DRAFT}\n\n{sentence}")
    assert any(request.field("sentence") == sentence for request in claude.requests) == sent


def test_a_dry_run_sends_nothing_and_knows_what_is_cached(run, claude, services):
    check = Check(services.work, "local", run(dry_run=True).id)
    assert 0.01 < estimate(check, services).cost < 0.2
    assert claude.requests == []
    run()
    assert estimate(check, services).cost == 0


@pytest.mark.parametrize(
    ("suggestion", "anchor", "kept"),
    [
        ("Quill v. Harbor Storage, 415 F.3d 200, 202 (9th Cir. 2005)", BETTER, ["415 F.3d 200"]),
        ("Quill v. Harbor Storage, 415 F.3d 200, 202 (9th Cir. 2005)", "Gales are the wharfinger's risk.", []),
        ("Nim v. Pell, 415 F.3d 200, 202 (9th Cir. 2005)", BETTER, []),
        ("Nim v. Pell, 419 F.3d 7 (9th Cir. 2005)", BETTER, []),
        ("the Nim case", BETTER, []),
    ],
)
def test_better_authority_is_looked_up_and_anchored_or_left_out(run, claude, suggestion, anchor, kept):
    def support(request):
        return (
            view(anchors=[anchor]) if "Quill" in request.field("title") else view("weak", better_authority=suggestion)
        )

    claude.script = Readers(support, view("weak"))
    report = run(f"A wharfinger must heed the forecast. {ORLO}.")
    (cited,) = report.citations
    assert ("**Consider:** Quill" in render_markdown(report)) == bool(kept)
    assert [found.authority for found in cited.support.better_authority] == kept
    assert len(cited.support.notes) == 1 - len(kept)
    assert "Nim" not in cited.model_dump_json()


def mention(text, kind="case", case_name=None, standard_form=None, proposition=None):
    return {"references": [locals()]}


@pytest.mark.parametrize(
    ("sentence", "reply", "authorities"),
    [
        ("Orlo teaches that notice is due.", mention("Orlo", case_name="Orlo"), ["412 F.3d 100"]),
        (
            "So says title 46, at its section 77.",
            mention("title 46, at its section 77", "statute", None, "46 U.S.C. § 77"),
            ["46 U.S.C. § 77"],
        ),
        (
            "So says section 4 of the Wharf Act.",
            mention("section 4 of the Wharf Act", "statute", None, "46 U.S.C. § 74"),
            [],
        ),
        ("Orlo teaches that notice is due.", mention("Nim v. Pell", case_name="Nim v. Pell"), []),
        (f"Under section 9 it is so. {ORLO}.", mention("412 F.3d 100"), []),
    ],
)
def test_the_gap_pass_keeps_only_what_is_in_the_brief(run, claude, sentence, reply, authorities):
    claude.script = Readers(gaps=reply)
    found = [c for c in run(f"{DRAFT}\n\n{sentence}").citations if "found_by_model" in c.flags]
    assert [c.authority for c in found] == authorities


def test_an_informal_citation_is_judged_in_its_place(run, claude):
    claim = "a shipper must give prompt notice"
    claude.script = Readers(view(anchors=[NOTICE]), gaps=mention("Orlo", case_name="Orlo", proposition=claim))
    first = run(f"Orlo teaches that {claim}.\n\n{DRAFT}").citations[0]
    assert (first.form, first.proposition, first.support.label) == ("informal", claim, "strong")
    assert [r.field("sentence") for r in asked(claude, "haiku") if r.field("sentence")] == [
        f"Orlo teaches that {claim}."
    ]


@pytest.mark.parametrize(("reach", "taken"), [("storms excuse a wharfinger", True), ("wharfingers always win", False)])
def test_an_unclear_proposition_is_narrowed_only_to_the_briefs_words(run, claude, reach, taken):
    claude.script = Readers(reach={"proposition": reach})
    draft = f"Courts agree, {ORLO}, that storms excuse a wharfinger who gives notice, 46 U.S.C. § 77."
    assert (run(draft).citations[0].proposition == reach) == taken
