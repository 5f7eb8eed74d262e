"""All cases here are fictional."""

import json

import pytest

from starpage.citator.build import Citator
from starpage.citator.ledger import Ledger
from starpage.model.citation import Cite
from starpage.pipeline.citator import open_citator
from tests.citator.fiction import HALE, NOTICE, TOLL, decide, following
from tests.example import starpage
from tests.judge.claude import Raw, ScriptedClaude


@pytest.fixture
def settled(library, hale):
    """Hale, with its rule on tolls followed twice and its rule on notice once."""
    decide(library, 2, "Abel v. Crane", following())
    decide(library, 3, "Dunn v. Eyre", following(), year=2001)
    decide(library, 4, "Fisk v. Gale", following(NOTICE, 12), year=2002)
    return hale


def holdings(library, case):
    return {holding.statement: holding for holding in Citator(library).report(case).holdings}


def test_two_decisions_corroborate_a_holding_and_one_does_not(library, settled):
    found = holdings(library, settled)
    assert {text: (each.positive_sources, each.corroborated, each.page) for text, each in found.items()} == {
        TOLL: (2, True, "11"),
        NOTICE: (1, False, "12"),
    }
    assert {each.review_status for each in found.values()} == {"pending"}


def test_duplicate_records_are_one_decision(library, settled):
    decide(library, 5, "Fisk v. Gale Towing", following(NOTICE, 12), year=2002, cite=Cite("704", "U.S.", "10"))
    assert holdings(library, settled)[NOTICE].positive_sources == 1


def test_a_pinned_passage_counts_against_its_own_holding_only(library, settled):
    text = "Hale v. Orrin Ferry Co., 701 U.S. 10, 11 (1990), is inapposite. No charter fixes this vessel's toll."
    decide(library, 5, "Ives v. Joss", text, year=2003)
    found = holdings(library, settled)
    assert (found[TOLL].corroborated, found[TOLL].links[0].matched_by) == (False, "pin")
    assert not found[NOTICE].has_negative


@pytest.mark.parametrize(("cosine", "linked"), [(0.5, True), (0.49, False)])
def test_a_paraphrase_is_linked_by_its_cosine(library, settled, cosine, linked):
    class Vectors:
        def cosines(self, text, source, spans):
            return [cosine] * len(spans)

        def save(self):
            pass

    decide(library, 5, "Ives v. Joss", f"In {HALE}, we held that a tariff must be posted to bind a passenger.")
    (notice,) = (each for each in Citator(library, Vectors()).report(settled).holdings if each.statement == NOTICE)
    assert notice.corroborated is linked
    assert notice.suggestion == ("a tariff must be posted to bind a passenger" if linked else None)
    assert holdings(library, settled)[NOTICE] == notice


def test_an_overruling_that_matches_no_holding_counts_against_all(library, settled):
    decide(library, 5, "Ives v. Joss", f"{HALE}, is overruled.", year=2003)
    assert [each.has_negative for each in holdings(library, settled).values()] == [True, True]


def test_an_overruling_in_part_spares_the_other_holding(library, settled):
    decide(library, 5, "Ives v. Joss", f'{HALE}, said: "{NOTICE}" We overrule Hale to that extent.', year=2003)
    assert {text: each.has_negative for text, each in holdings(library, settled).items()} == {TOLL: False, NOTICE: True}


def test_an_overruling_sends_an_approved_holding_back_until_it_is_approved_again(library, settled):
    toll = holdings(library, settled)[TOLL].id
    assert starpage("citator", "701 U.S. 10", "--approve", toll).status == 0
    assert holdings(library, settled)[TOLL].review_status == "approved"
    decide(library, 5, "Ives v. Joss", f"{HALE}, is overruled.", year=2003)
    holding = holdings(library, settled)[TOLL]
    assert (holding.review_status, holding.sent_back) == ("pending", True)
    assert Citator(library).rule(settled, toll, "approved", "partner").holdings[0].review_status == "approved"


def test_the_firm_sets_the_threshold_and_automatic_approval(library, settled, monkeypatch):
    monkeypatch.setenv("STARPAGE_AUTO_APPROVE", "true")
    assert [each.review_status for each in holdings(library, settled).values()] == ["approved", "pending"]
    monkeypatch.setenv("STARPAGE_CORROBORATING_DECISIONS", "3")
    assert not holdings(library, settled)[TOLL].corroborated


def test_rebuilding_changes_nothing(library, settled):
    def stored():
        return list(library.store.query(Ledger(library.store, settled.id).partition))

    first, items = Citator(library).report(settled), stored()
    assert "corroborated: 1." in starpage("citator", "--backfill").out
    assert (Citator(library).report(settled), stored()) == (first, items)


def test_coverage_says_what_time_left_unread(library, settled):
    coverage = Citator(library, seconds=0).report(settled).coverage
    assert (coverage.citing_known, coverage.citing_read) == (3, 0)


def test_the_command_prints_a_line_for_each_citation(settled):
    run = starpage("citator", "701 U. S. 10", "702 U.S. 999", "--offline", "--json")
    found, missing = map(json.loads, run.out.splitlines())
    assert (run.status, found["authority"], missing["citing"]) == (3, "701 U.S. 10", [])
    assert [(each["cluster_id"], each["treatment"]) for each in found["citing"]] == [
        (number, "followed") for number in (4, 3, 2)
    ]
    assert "does not make it good law" in found["notices"][0]


@pytest.mark.parametrize("arguments", [["42 U.S.C. § 1983"], ["Hale"], [], ["701 U.S. 10", "--approve", "nothing"]])
def test_the_command_refuses_what_it_cannot_do(settled, arguments):
    run = starpage("citator", *arguments, "--offline")
    assert (run.status, run.out) == (2, "")


@pytest.mark.parametrize(
    ("reply", "court", "expected"),
    [
        ({"evidence": "has had its day", "label": "overruled"}, "scotus", "overruled"),
        ({"evidence": "has had its day", "label": "overruled"}, "ca9", "criticized"),
        ({"evidence": "words that are not there", "label": "followed"}, "scotus", "unclassified"),
        (Raw(status=400), "scotus", "unclassified"),
    ],
)
def test_a_model_classifies_and_finds_holdings_only_with_evidence(services, hale, monkeypatch, reply, court, expected):
    decide(services.library, 2, "Abel v. Crane", f"{HALE}, has had its day.", court=court)
    sentences = {"sentences": [NOTICE, "A sentence that the court never wrote about tolls or tariffs."]}
    with ScriptedClaude(lambda request: sentences if request.field("opinion") else reply) as claude:
        for name, value in claude.environment.items():
            monkeypatch.setenv(name, value)
        with open_citator(services, "claude") as citator:
            report = citator.report(hale)
    assert [each.treatment for each in report.citing] == [expected]
    assert [each.statement for each in report.holdings] == [NOTICE]
