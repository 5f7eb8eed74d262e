"""What the Markdown and HTML reports say, read as a browser would show them."""

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from starpage.citator.search import CitingSearch
from starpage.cli.terminal import summarise
from starpage.judge.disclosure import disclosure
from starpage.model.finding import Finding
from starpage.model.judgment import Anchor, Critic, ModelUse, Support
from starpage.model.lookup import SourceSummary
from starpage.model.passage import Checked
from starpage.model.review import ReviewState
from starpage.model.source import CaseRecord
from starpage.pipeline.history import search_history
from starpage.reports.faults import faults
from starpage.reports.html import render_workspace
from starpage.reports.markdown import render_markdown
from starpage.reports.markdown_syntax import escape
from starpage.reports.outline import outline
from starpage.reports.wording import result
from starpage.sources.opinions import case_source
from tests.reports.records import checked_brief, entry, misquoted, quoting, unverified

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
WRONG_YEAR = Finding(code="wrong_year", severity="error", message="It was decided in 2017.", fix="2017")


@pytest.fixture(params=["markdown", "html"])
def shown(request):
    def render(*entries, **fields):
        report, document = checked_brief(*entries, **fields)
        if request.param == "markdown":
            return lxml.html.fromstring(MARKDOWN.render(render_markdown(report)))
        return lxml.html.fromstring(render_workspace(report, document)).find(".//main")

    return render


def words(element):
    return " ".join(element.text_content().split())


def section(page, title):
    return words(page).partition(title)[2].partition("Every citation")[0]


def test_faults_come_worst_first_and_repeats_once():
    report, _ = checked_brief(unverified(), entry(findings=[WRONG_YEAR]), misquoted(), entry(findings=[WRONG_YEAR]))
    assert [(fault.finding.code, [e.id for e in fault.entries]) for fault in faults(report)] == [
        ("misquote", ["c3"]),
        ("wrong_year", ["c2", "c4"]),
        ("unverified", ["c1"]),
    ]


def test_two_missing_quotations_of_one_case_are_two_faults():
    missing = [Finding(code="quote_not_found", severity="error", message="Not in the opinion.")]
    report, _ = checked_brief(quoting("is always liable", findings=missing), quoting("never pays", findings=missing))
    assert len(faults(report)) == 2


def test_a_repeated_fault_is_shown_once_with_all_its_pages(shown):
    to_fix = section(shown(*[entry(findings=[WRONG_YEAR])] * 3), "To fix")
    assert to_fix.count("It was decided in 2017.") == 1
    assert "p. 1, p. 2, p. 3" in to_fix


def test_errors_come_before_dozens_of_unverified_authorities(shown):
    text = words(shown(*map(unverified, range(40)), misquoted()))
    assert "1 error to fix. The check is incomplete" in text
    assert text.index("One word differs") < text.index("Oake v. Pier Trust")


def test_a_misquote_shows_the_changed_word_and_the_fix(shown):
    page = shown(misquoted())
    assert page.xpath("(//del | //s)/text()")[0] == "after"
    assert "before" in page.xpath("(//ins | //strong)/text()")
    assert "must inspect the ramp before each crossing" in section(page, "Fix")


def test_a_quotation_or_pin_with_a_warning_is_not_said_to_be_unchecked(shown):
    findings = [Finding(code=code, severity="warning", message="It differs.") for code in ("misquote", "wrong_pin")]
    text = words(
        shown(quoting("may inspect", findings=findings, checked=Checked(quotation="unchecked", pin="unchecked")))
    )
    assert "quotation in doubt; pin in doubt" in text
    assert "Quotations not checked" not in text
    assert "Pins not checked" not in text


def test_a_short_form_without_an_antecedent_is_named_with_its_cite(shown):
    lost = entry(text="Oake, 902 F.3d at 7", form="short", authority=None, source=SourceSummary(status="not_found"))
    assert "Oake, 902 F.3d at 7" in section(shown(lost), "Unverified authorities")


def test_the_terminal_lists_the_authorities_that_its_headline_counts():
    no_section = Finding(code="no_such_section", severity="warning", message="Not in our text.")
    absent = entry(
        authority="9 U.S.C. § 999", case_name=None, source=SourceSummary(status="not_found"), findings=[no_section]
    )
    unpaged = entry(checked=Checked(pin="unchecked"))
    report, _ = checked_brief(unverified(), absent, unpaged)
    lines = summarise(report, ReviewState.model_construct(citations={}, breaks=[], awaiting=0)).plain.splitlines()
    assert "2 authorities could not be verified" in lines[1]
    assert "  NOT VERIFIED  Oake v. Pier Trust, 2021 WL 1; 9 U.S.C. § 999" in lines
    assert "  CHECKED IN PART  Marlow v. Tern Ferry Co., 901 F.3d 100" in lines


def test_everything_unchecked_is_said(shown):
    page = shown(
        unverified(),
        quoting("must inspect", checked=Checked(quotation="unchecked", pin="unchecked")),
        entry(source=SourceSummary()),
        quoting("must inspect", checked=Checked(quotation="verified")),
        unread_pages=[7],
        record_cites=12,
        notices=["Later history was not searched."],
    )
    for said in (
        "PDF p. 7",
        "12 references to the record",
        "Later history was not searched.",
        "Unverified authorities",
        "Quotations not checked",
        "Pins not checked",
        "Not looked up",
    ):
        assert said in section(page, "so nothing there")
    assert "quotation verified; support not assessed" in words(page)
    assert "the library, for 2021 WL 1: not there" in words(page)
    assert "https://search.example/?q=1" in page.xpath("//a/@href")


@pytest.mark.parametrize(
    ("citation", "tone"),
    [
        (entry(), "found"),
        (entry(checked=Checked(pin="unchecked")), "unverified"),
        (entry(source=SourceSummary(status="lookup_failed")), "unverified"),
        (entry(source=SourceSummary()), "unchecked"),
        (entry(critic=Critic(status="partial")), "warning"),
        (misquoted(), "error"),
    ],
)
def test_only_what_was_checked_passes(citation, tone):
    assert result(citation).tone == tone


@pytest.mark.parametrize("use", [ModelUse(), ModelUse(provider="claude"), ModelUse(provider="claude", requests=2)])
def test_what_was_sent_is_not_listed_as_unchecked(shown, use):
    page = shown(unverified(), notices=[disclosure(use)])
    assert words(page).count(disclosure(use)) == 1
    assert disclosure(use) in section(page, "What was sent elsewhere")


def test_a_search_for_later_history_is_listed_as_sent(shown, services, monkeypatch):
    monkeypatch.setattr(CitingSearch, "history", lambda *_: None)
    case = CaseRecord(id="cl:1", name="Fable v. Story")
    services.library.add(case_source(case, []))
    (notice,) = search_history(services, {case.id})
    assert notice in section(shown(unverified(), notices=[notice]), "What was sent elsewhere")


def test_a_models_explanation_and_evidence_are_given_once(shown):
    said, cited = "The court decided nothing about tolls.", "We leave tolls aside."
    finding = Finding(code="unsupported", severity="warning", message=f"Weak support. {said}", evidence=cited)
    support = Support(label="weak", explanation=said, anchors=[Anchor(text=cited, status="verified")])
    page = shown(entry(findings=[finding], support=support, critic=Critic(status="disagrees", reasoning="It did.")))
    findings = section(page, "To look at")
    assert [findings.count(text) for text in ("Weak support.", said, cited, "It did.")] == [1, 1, 1, 1]


def test_a_disputed_label_is_not_stated_as_settled(shown):
    disputed = entry(support=Support(label="strong"), critic=Critic(status="disagrees"))
    assert "support strong (in doubt)" in words(shown(disputed))


@pytest.mark.parametrize(
    ("citations", "opening"),
    [
        ([], "No citations were found"),
        ([unverified(1), unverified(2)], "The check is incomplete: 2 authorities could not be verified."),
        ([entry(checked=Checked(pin="unchecked"))], "No errors found, but not everything could be checked."),
        ([entry()], "No errors found."),
    ],
)
def test_only_a_brief_checked_in_full_looks_clean(citations, opening):
    assert outline(checked_brief(*citations)[0]).headline.label.startswith(opening)


def test_a_disagreement_shows_both_analyses_and_a_failed_anchor(shown):
    failed = Anchor(status="anchor_failed", text="piers are covered")
    disputed = entry(
        support=Support(label="strong", explanation="It says so.", anchors=[failed]),
        critic=Critic(status="disagrees", label="misleading", reasoning="That is the dissent."),
    )
    doubt = section(shown(disputed), "Model findings in doubt")
    for said in ("It says so.", "That is the dissent.", "Not in the source", "piers are covered"):
        assert said in doubt


def test_markup_stays_text_and_only_web_addresses_are_links(shown):
    markup = "<img src=x> [a](b) **c** | `d` &amp;"
    finding = Finding(code="wrong_pin", severity="error", message=markup, evidence=markup, fix=markup)
    page = shown(
        entry(markup, text=markup, case_name=markup, findings=[finding]),
        unverified(url="javascript:alert(1)"),
        filename=markup,
        notices=[markup],
    )
    assert words(page).count(markup) >= 8
    assert not page.xpath("//img")
    assert all(address.startswith(("#", "https://")) for address in page.xpath("//a/@href"))


@given(st.text("ab1 \n\\`*_[]()<>|~#$&;!-+=.", min_size=1).filter(str.strip))
def test_escaped_text_reads_back_as_one_plain_paragraph(text):
    (paragraph,) = lxml.html.fragments_fromstring(MARKDOWN.render(escape(text)))
    assert (paragraph.tag, len(paragraph), paragraph.text) == ("p", 0, " ".join(text.split()))
