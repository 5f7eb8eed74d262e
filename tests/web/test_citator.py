"""The citator's page. All cases here are fictional."""

from playwright.sync_api import expect

from tests.example import starpage
from tests.web.clicking import press
from tests.web.serving import BRIEF

OVERRULING = """# Ives v. Joss, 990 F.3d 1 (9th Cir. 2024)

ASHGROVE, Circuit Judge:

Harlow Ferry Co. v. Quill, 901 F.3d 100 (9th Cir. 2018), is overruled.
"""


def look_up(page, citation):
    page.get_by_label("Case citation").fill(citation)
    press(page, "Look up")


def test_a_holding_is_approved_and_then_sent_back_with_a_notice(server, visit, tmp_path):
    page = visit(server.link)
    page.get_by_role("link", name="Citator").click()
    look_up(page, "no case at all")
    expect(page.get_by_role("alert")).to_contain_text("not a case citation")
    look_up(page, "901 F.3d 100")
    expect(page.get_by_role("img", name="1 citing decision, 2020 to 2020")).to_be_visible()
    press(page, "Approve")
    expect(page.locator(".holding")).to_contain_text("Approved by associate")

    starpage("check", BRIEF, "--offline", "--out", tmp_path)
    (tmp_path / "ives.md").write_text(OVERRULING)
    assert starpage("library", "import", tmp_path / "ives.md", "--offline").status == 0
    assert starpage("refresh", "--offline").status == 1
    page.get_by_role("link", name="Starpage").click()
    page.locator(".notices").get_by_role("link", name="Harlow Ferry").click()
    expect(page.get_by_role("region", name="Negative treatment")).to_contain_text("is overruled")
    expect(page.locator(".holding", has_text="Sent back")).to_contain_text("burden of explaining")
