"""The pages here are fictional, in the shape of each publisher's markup."""

import datetime
import time

import pytest
from typer.testing import CliRunner

from starpage.cli.commands.doctor import app
from starpage.model.citation import Cite, Reference
from starpage.sources.provisions import provision_source
from tests.lookup.fakes import Answer, Case, outcome, serve_courtlistener

STATUTE = Reference(kind="statute", authority="99 U.S.C. § 7a-1", code="U.S.C.", title="99", section="7a-1")
REGULATION = Reference(kind="regulation", authority="46 C.F.R. § 990.5", code="C.F.R.", title="46", section="990.5")
RULE = Reference(kind="rule", authority="Fed. R. Civ. P. 95", code="Fed. R. Civ. P.", section="95")
FAILED = ("lookup_failed", "warning unverified")

GOVINFO_PAGE = """<html><body><span>United States Code, 2018 Edition</span>
<!-- documentid:99_7a-1  usckey:9900 currentthrough:20190114 documentPDFPage:12 -->
<!-- field-start:head --><h3 class="section-head">&sect;7a&ndash;1. Ferry tolls</h3><!-- field-end:head -->
<!-- field-start:statute --><h4 class="subsection-head">(a) In general</h4>
<p class="statutory-body">A ferry may charge&mdash;</p><p class="statutory-body-1em">(1) a toll; or</p>
<p class="statutory-body-1em">(2) a fare.</p><!-- field-end:statute -->
<!-- field-start:notes --><p>Formerly read "a tithe".</p><!-- field-end:notes --></body></html>"""
ECFR_SECTION = """<?xml version="1.0"?><DIV8 N="990.5" TYPE="SECTION"><HEAD>§ 990.5 Tolls.</HEAD>
<P>(a) A ferry may charge:</P><P>(1) a toll; or</P><P>(2) a fare.</P></DIV8>"""
ANNUAL_SECTION = """<CFRGRANULE><FDSYS><DATE>2010-10-01</DATE></FDSYS><SECTION><SECTNO>§ 990.5</SECTNO>
<SUBJECT>Tolls.</SUBJECT><P>(a) A ferry may charge:</P><P>(1) a toll; or</P><P>(2) a fare.</P></SECTION></CFRGRANULE>"""


def lii_page(heading, *paragraphs):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f'<h1>LII</h1><main><h1 class="title" id="page-title">{heading}</h1>{body}</main><p>About us</p>'


def subsection(source, label):
    (found,) = (each for each in source.subsections if each.label == label)
    return source.text[found.start : found.end]


def test_the_code_is_read_in_the_edition_cited_and_without_its_notes(site, find, library):
    site.pages["/govinfo/uscode/99/7a-1"] = Answer(status=302, headers={"Location": "/content/sec7a-1.htm"})
    site.pages["/content/sec7a-1.htm"] = GOVINFO_PAGE
    source = library.source(find(STATUTE.model_copy(update={"year": 2018})).source.id)
    assert site.requests[0].params == {"year": "2018", "link-type": "html"}
    assert (source.as_of, subsection(source, "(a)(2)")) == (datetime.date(2019, 1, 14), "(2) a fare.")
    assert "tithe" not in source.text


def test_a_statute_is_fetched_again_only_after_a_month(site, find, monkeypatch):
    site.pages["/govinfo/uscode/99/7a-1"] = GOVINFO_PAGE
    assert [outcome(find(STATUTE)), outcome(find(STATUTE)), len(site.requests)] == [("found",), ("found",), 1]
    later = time.time() + 31 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    find(STATUTE)
    assert len(site.requests) == 2


def test_a_section_newer_than_govinfos_edition_comes_from_lii(site, find, library):
    heading = "99 U.S. Code § 7a–1 - Ferry tolls"
    site.pages["/lii/uscode/text/99/7a-1"] = lii_page(heading, "U.S. Code", "prev | next", "(a) Pay.", "(Pub. L. 1–1.)")
    assert library.source(find(STATUTE).source.id).text == "Ferry tolls\n\n(a) Pay."


@pytest.mark.parametrize(
    ("reference", "path", "page"),
    [
        (STATUTE, "/govinfo/uscode/99/7a-1", "<h1>Something went wrong</h1>"),
        (STATUTE, "/govinfo/uscode/99/7a-1", GOVINFO_PAGE.replace("99_7a-1", "99_7a")),
        (STATUTE, "/govinfo/uscode/99/7a-1", GOVINFO_PAGE[:420]),
        (RULE, "/lii/rules/frcp/rule_95", "<h1>Are you a robot?</h1>"),
        (RULE, "/lii/rules/frcp/rule_95", lii_page("Rule 95.1. Barges", "(a) Pay.")),
        (REGULATION, "/ecfr/titles.json", "<h1>Request access</h1>"),
    ],
)
def test_a_page_that_does_not_parse_is_a_failure_and_never_no_such_section(site, find, reference, path, page):
    site.pages[path] = page
    assert outcome(find(reference)) == FAILED


def test_a_section_that_no_publisher_has_is_only_unverified(find):
    assert outcome(find(STATUTE)) == ("not_found", "warning unverified")


def test_the_librarys_older_text_serves_when_the_publishers_are_down(site, find, library):
    library.add(provision_source("statute", STATUTE.authority, "Tolls", ["Pay."], datetime.date(2013, 7, 1)))
    site.pages["/govinfo/uscode/99/7a-1"] = Answer(status=503)
    lookup = find(STATUTE)
    assert (outcome(lookup), lookup.source.as_of.year) == (("found",), 2013)


@pytest.mark.parametrize(
    ("as_of", "day"), [("2025-06-09", "2025-06-02"), ("2019-03-01", "2019-03-01"), ("2010-12-01", "2010-10-01")]
)
def test_a_regulation_is_read_as_of_a_date(site, find, library, as_of, day):
    site.pages["/ecfr/titles.json"] = {"titles": [{"number": 46, "up_to_date_as_of": "2025-06-02"}]}
    site.pages[f"/ecfr/full/{day}/title-46.xml"] = lambda request: (
        ECFR_SECTION if "gzip" in request.headers["Accept-Encoding"] else Answer(status=406)
    )
    site.pages["/govinfo/cfr/46/990"] = ANNUAL_SECTION
    source = library.source(find(REGULATION, as_of=datetime.date.fromisoformat(as_of)).source.id)
    assert (str(source.as_of), subsection(source, "(a)(1)")) == (day, "(1) a toll; or")


def test_a_rule_ends_where_its_notes_begin(site, find, library):
    text = ("(a) Tolls.", "(1) A party must pay.", "Notes", "(As amended Apr. 1, 2007.)", "The Committee thought so.")
    site.pages["/lii/rules/frcp/rule_95"] = lii_page("Rule 95. Ferries", *text)
    source = library.source(find(RULE).source.id)
    assert subsection(source, "(a)(1)") == "(1) A party must pay."
    assert "Committee" not in source.text


def test_todays_rule_does_not_displace_an_edition_nearer_the_year_cited(site, find, library):
    library.add(provision_source("rule", RULE.authority, "Ferries", ["Pay."], datetime.date(2009, 12, 1)))
    site.pages["/lii/rules/frcp/rule_95"] = lii_page("Rule 95. Ferries", "Pay twice.")
    assert find(RULE.model_copy(update={"year": 2010})).source.as_of.year == 2009


def test_an_amendment_is_read_without_the_publishers_summary(site, find, library):
    text = ("This amendment is about ferries.", "Amendment IV", "No ferry shall be seized.", "‹ Third Amendment")
    site.pages["/lii/constitution/fourth_amendment"] = lii_page("Fourth Amendment", *text)
    cited = Reference(kind="constitution", authority="U.S. Const. amend. IV", code="U.S. Const.", section="amend. IV")
    assert library.source(find(cited).source.id).text == "No ferry shall be seized."


def test_the_federal_register_keeps_its_pages(site, find, library):
    document = {"title": "Ferry Tolls", "start_page": 41000, "html_url": "https://register.example/d/1"}
    site.pages["/federal_register/documents/80 FR 41000.json"] = {
        "results": [document | {"raw_text_url": "https://register.example/full_text/1.txt"}]
    }
    site.pages["/federal_register/documents/80 FR 5.json"] = {"count": 0, "errors": {"not_found": ["80 FR 5"]}}
    site.pages["/full_text/1.txt"] = (
        "<pre>[Federal Register Volume 80]\n\n    A ``toll''\\1\\ is due on \neach\n\n[[Page 41001]]\n\ncrossing.</pre>"
    )
    cites = [Cite("80", "Fed. Reg.", page) for page in ("41000", "5")]
    found, missed = find(*(Reference(kind="regulation", authority=str(cite), cites=[cite]) for cite in cites))
    source = library.source(found.source.id)
    assert source.text.endswith("A “toll” is due on each crossing.")
    assert [source.paginations[0].page_at(source.text.index(word)) for word in ("each", "crossing")] == [41000, 41001]
    assert outcome(missed) == ("not_found", "warning unverified")


@pytest.mark.parametrize(("surname", "status"), [("Pell", "found"), ("Reviewer", "not_checked")])
def test_an_article_exists_when_title_and_author_agree(site, find, surname, status):
    work = {"DOI": "10.0000/ferry", "title": ["Tolls and Ferries"], "author": [{"family": surname}]}
    site.pages["/crossref/works"] = {"message": {"items": [work]}}
    assert outcome(find(Reference(kind="secondary", author="Ada Pell", title="Tolls and ferries"))) == (status,)


@pytest.mark.parametrize(
    ("authority", "path"),
    [
        ("Case C-999/21", "/cellar/celex/62021CJ0999"),
        ("ECLI:EU:C:2023:9999", "/cellar/ecli/ECLI:EU:C:2023:9999"),
        ("Regulation (EU) 2016/9999", "/cellar/celex/32016R9999"),
        ("Regulation (EC) No 999/2001", "/cellar/celex/32001R0999"),
        ("Directive 95/999/EC", "/cellar/celex/31995L0999"),
        ("Pub. L. No. 111-999", "/govinfo/plaw/111/public/999"),
        ("124 Stat. 9999", "/govinfo/statute/124/9999"),
        ("App. No. 99999/88", "/hudoc/query/results"),
    ],
)
def test_existence_is_confirmed_but_does_not_pass_for_a_reading(site, find, authority, path):
    hit = {"results": [{"columns": {"itemid": "001-1", "appno": "1/88;99999/88"}}]}
    site.pages[path] = hit if "hudoc" in path else Answer(status=303, headers={"Location": "/content/cellar/1"})
    assert outcome(find(Reference(kind="legislative", authority=authority))) == ("found",)
    assert outcome(find(Reference(kind="case", authority=authority))) == ("found", "warning unverified")
    assert len(site.requests) == 1


def test_doctor_says_what_works_and_why_the_rest_does_not(site, dead_url, monkeypatch):
    monkeypatch.setenv("STARPAGE_CAP_URL", dead_url)
    monkeypatch.setattr("starpage.lookup.doctor.ERIE", Cite("901", "F.3d", "1"))
    serve_courtlistener(site, [Case(1, "Marlow v. Quist", Cite("901", "F.3d", "1"))])
    site.pages["/lii/rules/frcp/rule_56"] = lii_page("Rule 56. Ferries", "(a) Pay.")
    result = CliRunner().invoke(app)
    lines = result.output.splitlines()
    assert [line.split()[1] for line in lines if line.startswith("works")] == ["CourtListener", "Cornell"]
    assert "could not be reached" in lines[0]
    assert (len(lines), result.exit_code) == (9, 3)
