"""The review page in Chromium: as a file with the network off, and behind the web app's adapter."""

import re
from typing import get_args

import pytest
from playwright.sync_api import expect

from starpage.model.judgment import Anchor, Critic, Support
from starpage.model.review import Ruling, VerdictConflictError
from starpage.model.source import Part, PartKind
from starpage.pipeline.review import import_review, link_draft, read_review_file, record_verdict, review_state
from starpage.reports.html import SCRIPTS, STYLES, render_html, render_workspace
from starpage.reports.pages import assets
from tests.reports.records import OPINION, RULE, entry, misquoted, quoting, source, unverified
from tests.review.drafts import notes, rule, stored_check

BRIEF = [entry(), misquoted(), unverified()]


@pytest.fixture
def visit(page, tmp_path):
    def open_review(check, held=None):
        path = tmp_path / f"{check.id}.html"
        html = render_html(check.report(), check.document(), {"cl:1": held or source()}, review_state(check)).decode()
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        page.get_by_role("button", name="Review", exact=True).click()

    return open_review


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def write_note(page, note):
    press(page, "n")
    page.keyboard.insert_text(note)


def pressed(page):
    return page.locator(".verdict-bar [aria-pressed=true]")


def test_every_kind_of_opinion_has_a_heading(page, visit, store):
    kinds = get_args(PartKind)
    parts = [Part(kind, place, place + 1) for place, kind in enumerate(kinds)]
    visit(stored_check(store, *BRIEF), source().model_copy(update={"parts": parts}))
    expect(page.locator(".part")).to_have_count(len(kinds))
    assert "undefined" not in page.locator(".part").all_text_contents()


def test_both_panes_open_at_the_citation(page, visit, store):
    visit(stored_check(store, *BRIEF))
    press(page, "j")
    expect(page.locator(".brief-text mark")).to_have_text("must inspect the ramp after each crossing")
    expect(page.locator(".card del")).to_have_text("after")
    expect(page.locator(".source-text mark")).to_have_text(RULE)
    expect(page.locator(".source-text mark")).to_be_in_viewport()
    expect(page.locator(".star.pinned")).to_have_text("*104")
    expect(page.locator(".part").last).to_have_text("Dissent · Ashby")
    press(page, "j")
    expect(page.locator(".source-text")).to_contain_text("nothing here has been compared")
    expect(page.locator(".card")).to_contain_text("the library, for 2021 WL 1: not there")


def test_verdicts_by_keyboard_survive_a_reload_and_go_on_record(page, visit, store):
    check = stored_check(store, *BRIEF)
    visit(check)
    expect(page.locator(".status")).to_contain_text("Awaiting review: 2")
    press(page, "1j3j21")
    write_note(page, "Pulled it: 1 2 3 j k")
    page.reload()
    expect(page.locator(".status")).to_contain_text("Nothing awaits review")
    expect(page.get_by_label("Note")).to_have_value("Pulled it: 1 2 3 j k")
    page.get_by_label("Your name").fill("First Reviewer")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export review").click()
    assert import_review(check, read_review_file(download.value.path().read_bytes(), "review.json")).conflicts == []
    verdicts = [review.verdict for review in review_state(check).citations.values()]
    assert [verdict.decision for verdict in verdicts] == ["verified", "rejected", "verified"]
    assert (verdicts[2].note, verdicts[0].reviewer) == ("Pulled it: 1 2 3 j k", "First Reviewer")


def test_unexported_verdicts_follow_the_next_draft_and_no_other_brief(page, visit, store):
    first = stored_check(store, entry(), quoting("must inspect the ramp"))
    visit(first)
    press(page, "1j1")
    second = stored_check(store, unverified(), entry(), quoting("must inspect the hull"))
    link_draft(second, first)
    visit(second)
    press(page, "j")
    expect(page.locator(".standing")).to_contain_text("carried from an earlier draft")
    press(page, "j")
    expect(page.locator(".standing")).to_contain_text("Stale. The proposition and quotation changed")
    expect(pressed(page)).to_have_count(0)
    press(page, "1")
    expect(page.locator(".status")).to_contain_text("2 of 3 ruled on")
    visit(stored_check(store, entry()))
    expect(page.locator(".status")).to_contain_text("0 of 1 ruled on")


def test_a_search_typed_where_there_is_no_source_gives_no_verdict(page, visit, store):
    visit(stored_check(store, unverified(), entry()))
    press(page, [*"/1983 jury", "Enter", "Escape", "j", "3"])
    expect(page.locator(".standing")).to_contain_text("Rejected")
    expect(page.locator(".status")).to_contain_text("1 of 2 ruled on")


def test_the_filter_survives_a_reload(page, visit, store):
    visit(stored_check(store, *BRIEF))
    page.get_by_label("Citations to go through").select_option("awaiting")
    page.reload()
    expect(page.locator(".position")).to_have_text("1 of 2")


def test_filter_page_map_search_and_report_links(page, visit, store):
    visit(stored_check(store, entry(), misquoted(), entry(), unverified()))
    page.get_by_label("Citations to go through").select_option("awaiting")
    expect(page.locator(".card .place")).to_contain_text("p. 2")
    press(page, "3j")
    expect(page.locator(".card .place")).to_contain_text("p. 4")
    page.locator(".page-map .sign").first.click()
    press(page, "/")
    page.keyboard.type("PIER")
    press(page, ["Enter"])
    expect(page.locator(".search-tally")).to_have_text("2 of 2")
    expect(page.locator(".this-hit")).to_be_in_viewport()
    press(page, ["Escape"])
    expect(page.locator(".source-search")).to_have_value("PIER")
    press(page, "r")
    page.locator("#to-fix .place").click()
    expect(pressed(page)).to_contain_text("Rejected")


def test_the_critics_disagreement_and_a_failed_anchor_are_shown(page, visit, store):
    support = Support(label="strong", explanation="It says so.", anchors=[Anchor(status="anchor_failed", text="piers")])
    visit(stored_check(store, entry(support=support, critic=Critic(status="disagrees", reasoning="It is dicta."))))
    expect(page.locator(".card .dissents")).to_contain_text("It is dicta.")
    expect(page.locator(".card .anchor_failed")).to_contain_text("Not in the source")
    expect(page.locator(".card .anchor_failed")).to_have_css("color", "rgb(163, 32, 28)")


def test_markup_stays_text_and_wide_characters_shift_no_highlight(page, visit, store):
    markup = "𝔸𝔹 </script><!--<img src=x>"
    held = source(f"{markup}\n\n{OPINION}", title=markup)
    check = stored_check(store, entry(markup, held=held), filename=markup)
    rule(check, "c1", note=markup, reviewer=markup)
    visit(check, held)
    for shown in (".brief-text", ".source-text", ".source-title", ".filename", ".standing"):
        expect(page.locator(shown)).to_contain_text(markup)
    expect(page.locator(".source-text mark")).to_have_text(RULE)
    expect(page.locator(".cite.current")).to_have_text(entry().text)
    expect(page.locator("img")).to_have_count(0)


def test_a_browser_that_keeps_nothing_says_so(page, visit, store):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    visit(stored_check(store, *BRIEF))
    press(page, "1")
    expect(pressed(page)).to_contain_text("Verified")
    expect(page.get_by_role("alert")).to_contain_text("Export before you close it")


def test_the_report_reads_without_scripts(browser, page, visit, store):
    visit(stored_check(store, *BRIEF))
    with browser.new_context(java_script_enabled=False, offline=True) as context:
        preview = context.new_page()
        preview.goto(page.url)
        assert preview.locator("#to-fix").is_visible()
        assert preview.locator(".toolbar").is_hidden()


def test_printing_gives_the_report_from_either_view(page, visit, store):
    visit(stored_check(store, *BRIEF))
    page.emulate_media(media="print")
    expect(page.locator("#to-fix")).to_be_visible()
    expect(page.locator(".review-view")).to_be_hidden()


@pytest.fixture
def served(page, store):
    """The page mounted on the HTTP adapter, with its requests answered in this process."""
    check = stored_check(store, *BRIEF)

    def answer(route):
        path = route.request.url.removeprefix("http://127.0.0.1/")
        if path == "verdicts":
            try:
                verdict = record_verdict(check, Ruling(**route.request.post_data_json), "Second Reviewer")
            except VerdictConflictError as conflict:
                return route.fulfill(status=409, json={"standing": conflict.standing.model_dump(mode="json")})
            return route.fulfill(body=verdict.model_dump_json())
        if path:
            return route.fulfill(
                body={"review": review_state(check), "source?id=cl%3A1": source()}[path].model_dump_json()
            )
        shell = f"<style>{assets(STYLES)}</style>{render_workspace(check.report(), check.document())}"
        return route.fulfill(body=f"{shell}<script>{assets(SCRIPTS)}</script>", content_type="text/html; charset=utf-8")

    page.route(re.compile(r"http://127\.0\.0\.1/"), answer)
    page.goto("http://127.0.0.1/")
    page.evaluate("async () => void await Starpage.mount(document.body, Starpage.httpAdapter('', 'Second Reviewer'))")
    press(page, "r")
    return check


@pytest.mark.parametrize(("choice", "decision"), [("Keep theirs", "Rejected"), ("Replace with mine", "Verified")])
def test_a_second_reviewer_is_shown_the_first_ones_verdict_and_chooses(page, served, choice, decision):
    expect(page.locator(".source-text mark")).to_have_text(RULE)
    rule(served, "c1", "rejected", "Wrong circuit.")
    press(page, "21")
    expect(page.get_by_role("alert")).to_contain_text(
        re.compile("“Verified”.*First Reviewer.*Rejected. Wrong circuit.")
    )
    assert review_state(served).citations["c1"].verdict.decision == "rejected"
    page.get_by_role("button", name=choice).click()
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(pressed(page)).to_contain_text(decision)
    assert review_state(served).citations["c1"].verdict.decision == decision.lower()


def test_a_failed_save_is_shown_and_can_be_tried_again(page, served):
    page.route("**/verdicts", lambda route: route.fulfill(status=503), times=1)
    write_note(page, "Read in full.")
    press(page, ["Enter"])
    expect(page.get_by_role("alert")).to_contain_text("was not recorded. The server answered 503.")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".standing")).to_contain_text("Second Reviewer")
    assert notes(served)[0] == "Read in full."
