"""Negative history in a check, and the refresh afterwards. All cases and briefs here are fictional."""

import datetime
import json
from unittest import mock

import pytest

from starpage.api.local.own_matters import list_terminal_checks
from starpage.citator.build import Citator
from starpage.judge.confidence import HISTORY_SEARCHED
from starpage.model.citation import Cite
from starpage.pipeline.check import LOCAL_MATTER
from starpage.pipeline.refresh import matter_notices
from tests.citator.fiction import HALE, NOTICE, TOLL, decide, following
from tests.example import report_of, starpage
from tests.lookup.conftest import site as site
from tests.lookup.fakes import Case, serve_courtlistener

IN_PART = f'{HALE}, said: "{TOLL}" We overrule Hale to that extent.'
THIS_YEAR = datetime.date.today().year + 1
OVERRULING = Case(7, "Ives v. Joss", Cite("707", "U.S.", "10"), court="scotus", filler=f"<p>{HALE}, is overruled.</p>")


@pytest.fixture
def check(tmp_path):
    def check(text, *options):
        (tmp_path / "brief.md").write_text(f"## PAGE 4\n\n{text}", encoding="utf-8")
        starpage("check", tmp_path / "brief.md", "--format", "json", *(options or ["--offline"]))
        return report_of(tmp_path / "brief")

    return check


@pytest.fixture
def courtlistener(site):
    """Every search finds the decision that overrules Hale."""
    serve_courtlistener(site, [OVERRULING])
    search = site.pages["/cl/search/"]
    site.pages["/cl/search/"] = lambda request: search(
        type(request)(**vars(request) | {"params": {"q": "cluster_id 7", "type": "o"}})
    )
    return site


def history(report):
    findings = report["citations"][0]["findings"]
    return [(each["severity"], each["evidence"]) for each in findings if each["code"] == "negative_history"]


@pytest.mark.parametrize(("brief", "severity"), [(following(), "error"), (following(NOTICE, 12), "warning")])
def test_an_overruling_is_an_error_only_on_the_cited_point(library, hale, check, brief, severity):
    decide(library, 5, "Ives v. Joss", IN_PART)
    assert history(check(brief)) == [(severity, IN_PART)]


@pytest.mark.parametrize(
    "brief",
    [
        following().removesuffix(".") + ", overruled in part by Ives v. Joss, 705 U.S. 10 (2000).",
        following() + "\n\nIt is true that Hale has been abrogated.",
        following() + " That decision was later overruled.",
        following() + " Ives overruled Hale on another point.",
        following() + " But Ives overruled it.",
        following() + " Hale was overturned in 2000.",
        following() + " Hale is no longer the law.",
        following() + " The Court has since abandoned the rule of Hale.",
        following() + " Although later overruled, Hale is instructive.",
        following() + " Hale, which the Court later overruled, is instructive.",
        following() + " Ives v. Joss, 705 U.S. 10 (2000), went some way to overruling what Hale said.",
        following().removesuffix(".") + " (tolls; citing Pell v. Underhay, 650 U.S. 40 (1975)), overruled by Ives.",
        following().removesuffix(".") + ", *overruling recognized by* Voss v. Marrin, 709 U.S. 10 (2001).",
    ],
)
def test_a_brief_that_discloses_it_is_left_alone(library, hale, check, brief):
    decide(library, 5, "Ives v. Joss", IN_PART)
    assert history(check(brief)) == []


@pytest.mark.parametrize(
    "brief",
    [
        f"The court overruled the owner's objection. {following()}",
        f"{following()} Hale has never been overruled.",
        f"{following()} See Pell v. Underhay, 650 U.S. 40 (1975), overruled by Voss v. Marrin, 660 U.S. 1 (1980).",
        f"{following()} Pell was overruled long ago.",
        f"{following()} Hale has not been expressly or impliedly overruled.",
        f"{following()} This Court should overrule Hale.",
        f"{following()} The owner asks that it be overruled.",
        f"{following()} The objection should be overruled under Hale.",
        f"{following()} The court heard the objection and overruled it.",
        f"{following()} Congress abrogated the immunity, as Hale explains.",
        f"{following()} Ives v. Joss, 705 U.S. 10 (2000), has not overruled Hale.",
        f"The owner repudiated the contract. {HALE}.",
        following().removesuffix(".") + " (holding that the statute abrogated the common law).",
        following().removesuffix(".") + " (overruling Pell v. Underhay, 650 U.S. 40 (1975)).",
    ],
)
def test_other_talk_of_overruling_discloses_nothing(library, hale, check, brief):
    decide(library, 5, "Ives v. Joss", IN_PART)
    assert history(check(brief))


@pytest.mark.parametrize(
    ("brief", "flagged"),
    [
        ("A toll is due. {}, rev'd, 703 U.S. 10 (2000).", False),
        ("A toll is due. {}, aff'd in part and rev'd in part, 703 U.S. 10 (2000).", False),
        ("A toll is due. {}. The Supreme Court reversed.", False),
        ("A toll is due. {} (reversing the dismissal).", True),
        ("A toll is due. {}. The judgment should be reversed.", True),
        ("The order must be vacated under {}.", True),
        ("In {}, the court reversed a dismissal.", True),
    ],
)
def test_only_the_cases_own_reversal_is_disclosure(library, check, brief, flagged):
    tarn = "Tarn v. Weir, 901 F.3d 5 (9th Cir. 1999)"
    decide(library, 2, "Tarn v. Weir", "A toll is due.", year=1999, court="ca9", cite=Cite("901", "F.3d", "5"))
    decide(library, 9, "Voss v. Marrin", f"See {tarn}, rev'd, 703 U.S. 10 (2000).")
    assert bool(history(check(brief.format(tarn)))) is flagged


def test_an_overruled_case_that_the_library_lacks_is_still_flagged(library, check):
    tarn = "Tarn v. Weir, 400 U.S. 1101 (1971)"
    decide(library, 5, "Ives v. Joss", f"{tarn}, is overruled.")
    assert history(check(f"A toll is due. {tarn}.")) == [("warning", f"{tarn}, is overruled.")]
    run = starpage("citator", tarn, "--offline")
    assert (run.status, "Overruled by Ives v. Joss" in run.out) == (1, True)
    assert starpage("citator", "400 U.S. 1101", "--offline").out.startswith("Tarn v. Weir, 400 U.S. 1101")


def test_an_offline_check_says_that_history_was_not_searched(hale, check):
    report = check(following())
    assert HISTORY_SEARCHED not in report["citations"][0]["flags"]
    assert any("not searched" in notice for notice in report["notices"])


def test_a_search_finds_the_overruling_and_sends_no_words_of_the_brief(hale, check, courtlistener):
    report = check(following(), "--search-history")
    assert history(report)
    assert HISTORY_SEARCHED in report["citations"][0]["flags"]
    (search,) = courtlistener.asked("/cl/search/")
    assert search.params["q"].startswith("(cites:(501))")
    assert "barge" not in str(search.params)


def test_a_search_that_fails_is_not_passed_off_as_done(hale, check, site):
    del site.pages["/cl/search/"]
    report = check(following(), "--search-history")
    assert HISTORY_SEARCHED not in report["citations"][0]["flags"]
    assert any("stopped" in notice for notice in report["notices"])


def test_the_citator_fetches_citing_decisions(hale, courtlistener):
    run = starpage("citator", "701 U.S. 10", "--json")
    report = json.loads(run.out)
    assert (run.status, [each["cluster_id"] for each in report["citing"]]) == (1, [7])
    assert report["coverage"]["searched_at"]


def test_a_verified_quotation_becomes_a_holding_in_the_courts_words(library, hale, check):
    check(f'Zebras pay, since a toll "may be collected from every vessel." {HALE}.')
    assert [each.statement for each in Citator(library).report(hale).holdings] == [TOLL]
    with library.store.connection() as db:
        assert "Zebras" not in "".join(db.iterdump())


def refresh(*options):
    run = starpage("refresh", "--json", *options)
    return [(each["treatment"], each["filename"], each["pages"]) for each in map(json.loads, run.out.splitlines())]


def test_the_refresh_tells_of_an_overruling_once(library, hale, check):
    check(following())
    check(following() + " So much for the first draft.")
    assert refresh("--offline") == []
    decide(library, 5, "Ives v. Joss", IN_PART)
    assert refresh("--offline") == [("overruled", "brief.md", ["4"])]
    assert refresh("--offline") == []


def test_the_refresh_watches_a_case_that_the_library_lacks(library, hale, check):
    check("A toll is due. Tarn v. Weir & Zebras, 400 U.S. 1101 (1971).")
    assert refresh("--offline") == []
    decide(library, 5, "Ives v. Joss", "To that extent Tarn v. Weir, 400 U.S. 1101 (1971), is overruled.")
    assert "Tarn v. Weir, 400 U.S. 1101: overruled in part by Ives v. Joss" in starpage("refresh", "--offline").out
    assert refresh("--offline") == []
    with library.store.connection() as db:
        assert "Zebras" not in "".join(db.iterdump())


def test_a_holding_is_not_called_overruled_for_a_fall_on_another_point(library, hale):
    decide(library, 4, "Ash v. Birch", following())
    decide(library, 5, "Ives v. Joss", f"Insofar as it concerns aliens, {HALE}, is overruled.")
    assert "1 positive, case overruled in part, pending" in starpage("citator", "701 U.S. 10", "--offline").out


def test_a_holding_cannot_be_both_approved_and_rejected(library, hale):
    decide(library, 4, "Ash v. Birch", following())
    (holding,) = Citator(library).report(hale).holdings
    assert starpage("citator", "701 U.S. 10", "--offline", "--approve", holding.id, "--reject", holding.id).status == 2
    assert Citator(library).report(hale).holdings == [holding]


def test_a_brief_stays_watched_when_a_later_check_of_it_fails(library, hale, check, tmp_path):
    check(following())
    with mock.patch("starpage.pipeline.run.lookup", side_effect=MemoryError):
        assert starpage("check", tmp_path / "brief.md", "--offline").status == 2
    decide(library, 5, "Ives v. Joss", IN_PART)
    assert refresh("--offline") == [("overruled", "brief.md", ["4"])]


def test_a_name_cannot_send_the_terminal_commands(library, hale, check):
    check(following())
    decide(library, 5, "Ives\x07Day v. Joss", IN_PART)
    for run in (starpage("refresh", "--offline"), starpage("citator", "701 U.S. 10", "--offline")):
        assert "Day v. Joss" in run.out
        assert "\x07" not in run.out


def test_the_refresh_asks_only_for_what_is_new(hale, check, courtlistener):
    check(following())
    assert refresh() == [("overruled", "brief.md", ["4"])]
    assert refresh() == []
    assert all("filed_after" in search.params for search in courtlistener.asked("/cl/search/"))
    assert len(courtlistener.asked("/cl/opinions/")) == 1


def test_what_the_check_reported_is_no_news(library, hale, check):
    decide(library, 5, "Ives v. Joss", IN_PART)
    check(following())
    assert refresh("--offline") == []


@pytest.mark.parametrize(("year", "rule", "told"), [(THIS_YEAR, TOLL, 1), (2001, TOLL, 0), (THIS_YEAR, NOTICE, 0)])
def test_lesser_treatment_is_news_only_if_recent_and_on_the_briefs_point(library, hale, check, year, rule, told):
    check(following())
    decide(library, 5, "Ives v. Joss", f'We decline to follow {HALE}. It said: "{rule}"', year=year, court="ca9")
    assert len(refresh("--offline")) == told


def test_a_forgotten_brief_is_not_watched(services, hale, check, tmp_path):
    check(following())
    decide(services.library, 5, "Ives v. Joss", IN_PART)
    assert refresh("--offline")
    assert starpage("forget", tmp_path / "brief.md").status == 0
    with services.work.connection() as db:
        assert "Hale" not in "".join(db.iterdump())


def test_a_terminal_check_that_the_app_lists_too_is_noticed_once(services, library, hale, check):
    check(following())
    decide(library, 5, "Ives v. Joss", IN_PART)
    starpage("refresh", "--offline")
    list_terminal_checks(services.work, "associate")
    assert [notice.filename for notice in matter_notices(services.work, LOCAL_MATTER)] == ["brief.md"]
