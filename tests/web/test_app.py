"""The app in Chromium, against `starpage serve`. Every brief and authority here is fictional."""

import json
import re
import subprocess

from playwright.sync_api import expect

from tests.web.clicking import choose_brief, confirm_and_await_check, file_named, open_review, press, rule, save
from tests.web.serving import BRIEF, STARPAGE, serving

MARKUP = "<img src=x onerror=alert(1)>"
TOLLS = 'Tolls "are owed before the rope is cast." Vetch v. Ombry, 77 F.4th 10, 10 (1st Cir. 2023).'
VETCH = "# Vetch v. Ombry, 77 F.4th 10 (1st Cir. 2023)\n\nFictional. Tolls are owed before the rope is cast."


def test_from_upload_to_audit(server, visit, tmp_path):
    page = visit(server.link)
    draft = f"{BRIEF.read_text()}\n{TOLLS}\n"
    choose_brief(page, file_named(f"Réponse {MARKUP}.md", draft))
    open_review(page)
    expect(page.locator(".source-text mark").first).to_contain_text("exclusive control")
    rule(page, "1", "Verified: associate")
    page.keyboard.press("n")
    page.keyboard.type(MARKUP)
    with page.expect_response("**/verdicts"):
        page.keyboard.press("Enter")
    page.reload()
    expect(page.get_by_label("Note", exact=True)).to_have_value(MARKUP)

    press(page, "Add sources")
    expect(page.get_by_role("dialog")).to_contain_text("Vetch v. Ombry")
    page.get_by_role("button", name="Cancel").press("3")
    page.get_by_label("Your copies").set_input_files(file_named("Vetch.md", VETCH))
    confirm_and_await_check(page, "Check again")

    press(page, "Next draft")
    page.get_by_label("Draft", exact=True).set_input_files(file_named("second.md", f"A new opening.\n\n{draft}"))
    confirm_and_await_check(page, "Check")
    open_review(page)
    expect(page.locator(".standing")).to_contain_text(re.compile("Verified: associate.*carried from an earlier draft"))
    page.locator(".page-map .sign").last.click()
    expect(page.locator(".source-text mark")).to_contain_text("before the rope is cast")
    rule(page, "3", "Rejected")

    assert '"decision":"rejected"' in save(page, "Report and review page (HTML)").path().read_text()
    audit = json.loads(save(page, "Audit record (JSON)").path().read_text())
    given = [(entry["verdict"]["reviewer"], entry["verdict"]["decision"]) for entry in audit["history"]]
    assert given == [("associate", "verified"), ("associate", "verified"), ("associate", "rejected")]
    printable = save(page, "Audit record, to print (HTML)")
    assert printable.suggested_filename == "second-audit.html"
    printable.save_as(tmp_path / "audit.html")
    verified = subprocess.run([*STARPAGE, "audit", tmp_path / "audit.html", "--verify"], capture_output=True, text=True)
    assert "intact, as issued here" in verified.stdout

    page.get_by_role("link", name="My briefs").click()
    rows = page.locator(".jobs tbody tr")
    expect(rows.first).to_contain_text(re.compile(r"second\.md.*Awaiting review.*2 of \d+ ruled on, 1 rejected"))
    expect(rows.last).to_contain_text(re.compile(f"{re.escape(MARKUP)}.*superseded"))
    assert page.locator("img").count() == 0
    page.get_by_role("link", name="second.md").click()
    press(page, "Delete")
    press(page, "Delete")
    expect(rows).to_have_count(2)
    assert server.kill().strip() == ""


def test_two_reviewers_never_overwrite_each_other_in_silence(server, visit):
    first = visit(server.link)
    choose_brief(first, BRIEF)
    open_review(first)
    with serving("partner") as other:
        second = visit(other.link)
        second.get_by_role("link", name="brief.md").click()
        open_review(second)
        rule(first, "1", "Verified: associate")
        second.keyboard.press("3")
        expect(second.get_by_role("alert")).to_contain_text(re.compile("not recorded.*associate.*Verified"))

        with second.expect_event("dialog") as leaving:
            second.once("dialog", lambda dialog: dialog.dismiss())
            second.get_by_role("link", name="My briefs").click()
        assert "not recorded" in leaving.value.message
        press(second, "Replace with mine")
        expect(second.locator(".standing")).to_contain_text("Rejected: partner")
        first.reload()
        expect(first.locator(".standing")).to_contain_text("Rejected: partner")

        other.kill()
        second.keyboard.press("2")
        expect(second.get_by_role("alert")).to_contain_text(re.compile("not recorded.*cannot be reached"))


def test_a_matter_from_creation_to_deletion(server, visit):
    page = visit(server.link)
    press(page, "New matter")
    page.get_by_label("Name").fill(MARKUP)
    page.get_by_role("textbox", name="Members").fill("associate\n partner \n")
    press(page, "Create")
    expect(page.locator("main > header")).to_contain_text(f"{MARKUP}Members: associate, partner")

    choose_brief(page, file_named("empty.txt", ""))
    expect(page.get_by_role("alert")).to_contain_text("empty")
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator(".jobs")).to_contain_text(re.compile("Failed.*it is empty"))
    press(page, "Paste text")
    page.get_by_label("Text", exact=True).fill(TOLLS)
    confirm_and_await_check(page, "Check")
    review = page.url

    page.get_by_role("link", name=MARKUP).click()
    press(page, "Settings and members")
    page.get_by_label("Closed").check()
    press(page, "Save")
    expect(page.locator("main")).to_contain_text("takes no new work")
    page.goto(review)
    open_review(page)
    page.keyboard.press("1")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("not recorded.*is closed"))
    press(page, "Discard")

    page.get_by_role("link", name=MARKUP).click()
    press(page, "Settings and members")
    page.get_by_role("textbox", name="Members").fill("partner")
    press(page, "Save")
    expect(page.locator("main")).to_contain_text("you are not one")
    press(page, "Settings and members")
    press(page, "Delete this matter…")
    press(page, "Delete the matter")
    expect(page.get_by_role("navigation", name="Matters").get_by_role("link")).to_have_text(["My briefs"])


def test_a_link_signs_in_once_and_leaves_no_cookie(server, visit):
    expect(visit(server.url).get_by_role("heading")).to_have_text("Sign in to Starpage")
    page = visit(server.link)
    expect(page.get_by_role("heading", name="My briefs")).to_be_visible()
    assert (page.url, page.context.cookies()) == (server.url, [])
    expect(visit(server.link).locator("main")).to_contain_text("used already")
