"""Short forms and their antecedents. Every case here is fictional."""

import pytest

from starpage.citations.extract import extract, extract_text
from starpage.model.citation import Cite
from starpage.model.document import Block, Document, FootnoteCall, Page, PageStart

FABLE = "Fable v. Story, 901 F.3d 100, 105 (9th Cir. 2018)"
MYTH = "Myth v. Lore, 801 F.2d 700, 702 (2d Cir. 1986)"
NEAR = "Tale v. Yarn, 901 F.3d 110 (2d Cir. 2018)"


def document(*blocks, pages=()):
    return Document(filename="brief.txt", sha256="", format="text", blocks=list(blocks), pages=list(pages))


@pytest.mark.parametrize(
    ("text", "form", "authority", "pin"),
    [
        (f"{FABLE}. It is so. Id.", "id", "901 F.3d 100", "105"),
        (f"{FABLE}. It is so. Ibid. Section 16 differs.", "id", "901 F.3d 100", "105"),
        (f"{FABLE}. It is so. Id., at 106-07.", "id", "901 F.3d 100", "106-07"),
        (f"{FABLE}. It is so. Id. at n.2.", "id", "901 F.3d 100", "105 n.2"),
        (f"{FABLE}. So, id. 107.", "id", "901 F.3d 100", "107"),
        (f"{FABLE} (quoting {MYTH}). It is so. Id.", "id", "901 F.3d 100", "105"),
        (f"{FABLE}, aff'd, 902 U.S. 100 (2019). It is so. Id. at 106.", "id", "901 F.3d 100", "106"),
        (f"{FABLE}, clarified on other issues, 902 F.3d 5 (2019). It is so. Id.", "id", "901 F.3d 100", "105"),
        (f"{FABLE}. It said “see {MYTH}.” Id.", "id", "901 F.3d 100", "105"),
        (f"{FABLE}. Nor does 28 U.S.C. § 1291 help. Id. at 106.", "id", "901 F.3d 100", "106"),
        (f"{FABLE}. {MYTH}. It is so. Fable, 901 F. 3d, at 106.", "short", "901 F.3d 100", "106"),
        (f"{FABLE}. {NEAR}. It is so. Fable, 901 F.3d at 111.", "short", "901 F.3d 100", "111"),
        (f"{FABLE}. {NEAR}. So. 901 F.3d at 106.", "short", "901 F.3d 100", "106"),
        (f"{FABLE}. It is so. Story, 901 F.3d at 999.", "short", "901 F.3d 100", "999"),
        (f"{FABLE}. {MYTH}. It is so. Fable at 106.", "short", "901 F.3d 100", "106"),
        (f"{FABLE}. (Fable, supra, 901 F.3d at p. 106.)", "short", "901 F.3d 100", "106"),
        (f"{FABLE}. {MYTH}. It is so. Fable, supra, at 106.", "supra", "901 F.3d 100", "106"),
        (f"{FABLE} (Ferry I). {MYTH}. It is so. Ferry I, supra.", "supra", "901 F.3d 100", None),
        (
            "Fable v. Story, 2020 WL 99 (D. Mass. 2020). It is so. Fable, 2020 WL 99, at *4.",
            "short",
            "2020 WL 99",
            "*4",
        ),
        ("Fable v. Story, 2019 CO 999, ¶ 12. It is so. Id. ¶ 13.", "id", "2019 CO 999", "¶ 13"),
        (f"{FABLE}. It is so. Id., 901 F.3d at 106.", "short", "901 F.3d 100", "106"),
        (f"{FABLE}. {MYTH}. It is so. Fable, 901 F.3d, supra, at 106.", "short", "901 F.3d 100", "106"),
        (f"{FABLE}. {MYTH}. It is so. Fable, supra. at 106.", "supra", "901 F.3d 100", "106"),
        (f"{FABLE}, certif. denied, 9 N.J. 900, and reh'g denied, 9 N.J. 950. Thus. Id.", "id", "901 F.3d 100", "105"),
        ("Q. R. V. v. Story, 901 U.S. 10. It is so. Q. R. V. v. City of Story, supra.", "supra", "901 U.S. 10", None),
        ("Q. R. T. v. Story, 901 U.S. 10. It is so. Q.R.T., supra.", "supra", "901 U.S. 10", None),
        ("Fable v. Story, 4 Wheat. 916 (1819). It is so. Fable, 17 U.S. at 918.", "short", "4 Wheat. 916", "918"),
        ("Rex v. Fable, (1836) 973 Eng. Rep. 12. Thus. Fable, 973 Eng. Rep. at 13.", "short", "973 Eng. Rep. 12", "13"),
        (f"{FABLE}. It is so. Idem at 106.", "id", "901 F.3d 100", "106"),
        (f"{FABLE}. It is so. Ibidem.", "id", "901 F.3d 100", "105"),
        (f"{FABLE}. It is so. Idem. The rule of idem sonans differs.", "id", "901 F.3d 100", "105"),
        (f"{FABLE}. {MYTH}. It is so. Fable, 901 F.3d at p 106.", "short", "901 F.3d 100", "106"),
        ("28 U.S.C. § 1331 and § 1343 apply.", "informal", "28 U.S.C. § 1343", None),
        ("28 U.S.C. § 1291. It is so. Id. § 1292(a)(1).", "id", "28 U.S.C. § 1292", "(a)(1)"),
        (f"28 U.S.C. § 1291. {FABLE}. It is so. See § 1291(a).", "short", "28 U.S.C. § 1291", "(a)"),
        ("28 U.S.C. § 1291. It is so. § 1292(b).", "short", "28 U.S.C. § 1292", "(b)"),
        ("42 U.S.C. § 1983. A § 1983 claim lies.", "informal", "42 U.S.C. § 1983", None),
        ("Fed. R. Evid. 702. So Rule 702(b) applies.", "informal", "Fed. R. Evid. 702", "(b)"),
        ("U.S. Const. art. I, § 8. It is so. Id. art. IV, § 2.", "id", "U.S. Const. art. IV", "§ 2"),
        ("82 Fed. Reg. 1,234 (2017). It is so. Id. at 1,241.", "id", "82 Fed. Reg. 1234", "1,241"),
        ("Ida Quill, On Tolls, 99 Yale L.J. 1 (1985). Quill, supra note 4, at 9.", "supra", "99 Yale L.J. 1", "9"),
    ],
)
def test_resolved(text, form, authority, pin):
    last = extract_text(text)[-1]
    assert (last.form, last.authority, last.pin, last.antecedent) == (form, authority, pin, "c1")
    assert not last.findings


@pytest.mark.parametrize(
    ("text", "authority"),
    [
        (f"See {FABLE}; {MYTH}. It is so. Id. at 106.", "901 F.3d 100"),
        (f"{FABLE} (quoting {MYTH}). It is so. Id. at 703.", "801 F.2d 700"),
        (f"{FABLE}. It is so. Pet. App. 20a. It is so. Id. at 106.", "901 F.3d 100"),
        (f"{FABLE}. It is so. Fable, 901 F.3d 106.", "901 F.3d 100"),
        (f"{FABLE}. {MYTH}. It is so. Fable, 901 at 106.", "901 F.3d 100"),
        (f"{FABLE}. {MYTH}. It is so. Fable, F.3d at 106.", "901 F.3d 100"),
        (f"See {FABLE}; {MYTH}. It is so. Id. at 12.", None),
        ("It is so. Id. at 5.", None),
    ],
)
def test_an_improper_short_form_is_noted_and_resolved_only_by_its_page(text, authority):
    last = extract_text(text)[-1]
    assert last.authority == authority
    assert [(each.code, each.severity) for each in last.findings] == [("citation_form", "note")]


@pytest.mark.parametrize(
    "text",
    [
        f"{FABLE}. It is so. Id. at 12.",
        f"{FABLE}. It is so. Legend, 901 F.3d at 400.",
        f"{FABLE}. Fable v. Lore, 902 F.3d 1 (2d Cir. 2019). It is so. Fable, supra.",
        f"{FABLE}. It is so. Fable v. Lore, supra.",
        f"{FABLE}. It said “so. Id. at 106.”",
        "15 U.S.C. § 61. It is so. Id. § 2.9.",
    ],
)
def test_in_doubt_nothing_is_guessed(text):
    last = extract_text(text)[-1]
    assert last.authority is None
    assert "unresolved_short_form" in last.flags


@pytest.mark.parametrize(
    ("text", "authority", "pin"),
    [
        (f"See {FABLE}; {MYTH}. “It is so.” Id.", "801 F.2d 700", "702"),
        (f"See {FABLE}; {MYTH}. It is so. Ibid. “It is still so.” Ibid.", "801 F.2d 700", "702"),
        (f"See {FABLE}; {NEAR}. “It is so.” Id. at 112.", "901 F.3d 110", "112"),
    ],
)
def test_id_after_a_string_cite_is_guessed_to_mean_its_last_member(text, authority, pin):
    last = extract_text(text)[-1]
    assert (last.authority, last.pin, last.flags) == (authority, pin, ["guessed_antecedent"])
    assert last.quotes[0].alternatives == ["c1"]


@pytest.mark.parametrize(
    ("law", "again", "forms"),
    [
        ("He sues under 42 U.S.C. § 1983.", "(See id.)", ["full"]),
        (f"{FABLE}.", "(Id. 24.)", ["full"]),
        (f"{FABLE}.", "(Id. at 106.)", ["full", "id"]),
        ("(42 U.S.C. § 1983.)", "(Id.)", ["full", "id"]),
    ],
)
def test_a_bracketed_id_stays_with_a_bracketed_record(law, again, forms):
    assert [each.form for each in extract_text(f"He fell. (Compl. ¶ 5.) {law} He was hurt. {again}")] == forms


@pytest.mark.parametrize(
    ("text", "authority"),
    [
        ("12 U.S.C. § 24. It is so. § 484(a).", "12 U.S.C. § 484"),
        (f"28 U.S.C. § 1291. {FABLE}. It is so. § 1292(b).", "28 U.S.C. § 1292"),
        ("52 U.S.C. § 10301. It is so. § 2.", None),
    ],
)
def test_a_bare_section_of_a_less_likely_code_is_a_guess(text, authority):
    last = extract_text(text)[-1]
    assert (last.authority, "guessed_antecedent" in last.flags) == (authority, bool(authority))


def test_a_short_cite_without_a_full_one_keeps_what_it_gives():
    (found,) = extract_text("It is so. Legend, 901 U. S., at 193.")
    assert (found.authority, found.reference.case_name, found.reference.cites) == (None, "Legend", [])
    assert found.pin_cite == Cite("901", "U.S.", "")


def test_a_short_cite_to_another_volume_is_pointed_out():
    assert "901 F.3d 100" in extract_text(f"{FABLE}. It is so. Fable, 910 F.3d at 106.")[-1].findings[0].message


def test_a_cite_repeated_under_another_name_is_checked_under_that_name():
    assert extract_text(f"{FABLE}. It is so. Myth v. Lore, 901 F.3d 100.")[-1].case_name == "Myth v. Lore"


@pytest.mark.parametrize(
    "record",
    [
        "Pet. App. 12a",
        "JA82",
        "2-ER-114",
        "ROA.55",
        "Compl. ¶ 5",
        "(Doc. 45 at 3.)",
        "ECF No. 12-1",
        "Tr. 45:2-9",
        "Quill Decl. ¶ 4",
        "Def.'s Mot. 5",
        "U.S.Br.42",
        "Ex. B",
        "See generally Am. Compl",
        "See Answer, passim",
        "(V3-712)",
        "Settlement Agreement § 4",
        "Ante, at 268",
        "Advisory Committee’s Note",
        "U.S. Patent No. 9,999,999 col. 4 ll. 10-15",
        "Brief for Petitioner at 5, Myth v. Lore, No. 99-1 (U.S. May 1, 1999)",
    ],
)
def test_after_a_record_cite_id_is_the_record(record):
    extraction = extract(document(Block(text=f"{FABLE}. The ferry sank. {record}. It was old. Id.")))
    assert [each.authority for each in extraction.citations] == ["901 F.3d 100"]
    assert len(extraction.record_cites) >= 2


def test_the_body_and_its_footnotes_keep_their_own_antecedents():
    text = f"{FABLE}. So. {NEAR}."
    citations = extract(
        document(
            Block(text=text, calls=[FootnoteCall(len(FABLE) + 1, "1")]),
            Block(kind="footnote", footnote="1", text=f"Id. So. {MYTH}. It is so. Id."),
            Block(text="It is so. Id."),
        )
    ).citations
    assert [each.authority for each in citations if each.form == "id"] == [
        "901 F.3d 100",
        "801 F.2d 700",
        "901 F.3d 110",
    ]


def test_the_table_of_authorities_serves_a_short_cite_but_is_not_listed():
    brief = document(
        Block(zone="authorities", text=f"{FABLE} ..... 3"), Block(text="It is so. Fable, 901 F.3d at 106.")
    )
    assert [(each.form, each.authority) for each in extract(brief).citations] == [("short", "901 F.3d 100")]
    assert [each.form for each in extract(brief, "authorities").citations] == ["full"]


def test_a_citation_is_on_the_page_of_its_volume_number():
    block = Block(text=f"{FABLE}.", pages=[PageStart(0, 7), PageStart(FABLE.index("901"), 8)])
    pages = [Page(pdf_page=7, label="1"), Page(pdf_page=8, label="2")]
    location = extract(document(block, pages=pages)).citations[0].location
    assert (location.pdf_page, location.page) == (8, "2")


def test_the_table_of_authorities_says_whose_rule_prose_names():
    table = Block(text="Fed. R. Civ. P. 44.1 ..... 3", zone="authorities")
    (found,) = extract(document(table, Block(text="The court applied Rule 44.1 here."))).citations
    assert (found.form, found.authority) == ("informal", "Fed. R. Civ. P. 44.1")


def test_a_short_cite_in_another_volume_is_a_warning():
    (finding,) = extract_text(f"{FABLE}. It is so. Fable, 910 F.3d at 104.")[-1].findings
    assert (finding.code, finding.severity) == ("wrong_cite", "warning")
    assert "901" in finding.fix
