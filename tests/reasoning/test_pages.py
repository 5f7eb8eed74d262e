"""The report and the web app's view, in a real browser."""

from playwright.sync_api import expect

from tests.example import LIBRARY, starpage
from tests.reasoning.analyst import BURDEN, KEYS, QUESTION, Analyst, chain, speculating, step
from tests.web.clicking import press
from tests.web.serving import serving

MARKUP = '<img src=x onerror="alert(1)">'


def test_the_report_marks_the_weakest_hop_and_links_it_to_its_passage(analyse, visit, tmp_path):
    needed = {"statement": "whether the goods were sound", "status": "missing", "verbatim": None}
    weak = step("c2", BURDEN, confidence="low", facts=[needed], statement=MARKUP)
    analyse(Analyst(chain(step(facts=[KEYS]), weak, step()), chain(step("c8", None))))
    page = visit((tmp_path / "brief-argument.html").as_uri())
    page.locator(".overview .weakest").first.click()
    hop = page.locator("#issue-1 .hop.weakest:target")
    for words in ("Weakest hop", MARKUP, "[FACT NEEDED: whether the goods were sound]", "Binds the forum"):
        expect(hop).to_contain_text(words)
    hop.get_by_text("Read it in context").click()
    expect(hop.locator("mark")).to_be_visible()
    expect(hop.locator("mark")).to_have_text(BURDEN)
    expect(page.locator("#issue-2 .conclusion s")).to_be_visible()
    expect(page.locator("main > section").last).to_contain_text("Left out")


def test_a_person_commissions_reads_and_releases_an_analysis_in_the_app(claude, visit):
    starpage("library", "import", LIBRARY, "--offline")
    with serving("partner", "--model", "claude") as server:
        page = visit(server.link)
        claude.script = speculating()
        press(page, "Analyse a question")
        page.get_by_label("Question").fill(QUESTION["question"])
        page.get_by_label("Forum").fill(QUESTION["jurisdiction"])
        page.get_by_label("Authorities").fill(QUESTION["authorities"][0])
        press(page, "Analyse")
        expect(page.locator(".headline").first).to_contain_text("Held")
        address = page.url
        page.locator(".hop [data-citation]").click()
        expect(page.locator("details#c1")).to_have_attribute("open", "")
        assert page.url == address
        press(page, "Release")
        press(page, "Release")
        expect(page.locator(".headline").first).to_contain_text("Released by partner")

        claude.script = Analyst()
        page.get_by_role("link", name="Open the check").click()
        press(page, "Analyse the argument")
        page.get_by_label("Forum").fill("S.D.N.Y.")
        press(page, "Analyse")
        expect(page.locator(".hop").first).to_contain_text("Persuasive only")
