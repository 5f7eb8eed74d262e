"""Tracing in Chromium, against `starpage serve`. Every authority here is fictional."""

from playwright.sync_api import expect

from tests.web.clicking import choose_brief, file_named, open_review, press

DRAFT = (
    'A bailee "must answer for their loss unless he shows that he used reasonable care."'
    " Harlow Ferry Co. v. Quill, 901 F.3d 100, 101 (9th Cir. 2018)."
)


def test_a_checked_citation_is_traced_to_its_origin(server, visit):
    page = visit(server.link)
    choose_brief(page, file_named("brief.md", DRAFT))
    open_review(page)
    press(page, "Trace this")
    press(page, "Trace")
    expect(page.locator(".hop.origin")).to_contain_text("Wexcombe")
    with page.expect_download() as download:
        press(page, "Markdown")
    assert "Earliest original holding" in download.value.path().read_text()


def test_a_paused_trace_asks_and_goes_on(server, visit):
    page = visit(server.link)
    press(page, "Trace a proposition")
    page.get_by_label("Citation").fill("Harlow Ferry Co. v. Quill, 901 F.3d 100, 101, 103 (9th Cir. 2018)")
    page.get_by_label("Proposition", exact=True).fill("one who takes exclusive control of another's goods <img src=x>")
    press(page, "Trace")
    page.get_by_label("101", exact=True).check()
    press(page, "Go on with my choice")
    expect(page.locator(".hop")).to_have_count(3)
    expect(page.locator(".trace h1")).to_contain_text("<img src=x>")
