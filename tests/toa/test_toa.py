"""Tables of authorities. Every case and sentence here is fictional."""

import docx
import pytest
from typer.testing import CliRunner

from starpage.cli.main import app
from starpage.model.document import Block, Document, Page, PageStart
from starpage.toa.body import Body
from starpage.toa.differences import differences
from starpage.toa.listing import listed_pages, own_table
from starpage.toa.table import build_table

MARLOW = "Marlow v. Tern Ferry Co., 901 F.3d 100 (1st Cir. 2018)"
OAKE = "Oake v. Pier Trust, 902 F.3d 7 (2d Cir. 2019)"


def brief(*pages, table=()):
    """Each text is a page; a form feed in it starts another."""
    blocks, number = [Block(text=row, zone="authorities") for row in table], 0
    for text in pages:
        offsets = [0, *(index + 1 for index, letter in enumerate(text) if letter == "\f")]
        starts = [PageStart(offset, page) for page, offset in enumerate(offsets, number + 1)]
        blocks.append(Block(text=text.replace("\f", " "), pages=starts))
        number += len(starts)
    labels = [Page(pdf_page=page, label=str(page)) for page in range(1, number + 1)]
    return Document(filename="brief.pdf", sha256="", format="pdf", pages=labels, blocks=blocks)


def entries(*pages, passim=None):
    groups = build_table(Body(brief(*pages)), passim).groups
    return [(entry.title, entry.pages) for group in groups.values() for entry in group]


@pytest.mark.parametrize(
    ("cited", "listed"),
    [
        ("Marlow v. Tern Ferry Co., 901 F.3d 100, 104-05 & n.2 (1st Cir. 2018) (Ashby, J., dissenting)", MARLOW),
        ("State v. Oake, 990 Wn.2d 1, 5, 991 P.3d 20, 24 (2019)", "State v. Oake, 990 Wn.2d 1, 991 P.3d 20 (2019)"),
        (
            "Oake v. Pier, No. 20-cv-12, 2021 WL 55, at *3 (D. Me. May 3, 2021)",
            "Oake v. Pier, No. 20-cv-12, 2021 WL 55 (D. Me. May 3, 2021)",
        ),
        (f"{MARLOW} (en banc), cert. denied, 590 U.S. 901 (2019)",) * 2,
        (
            "Ann Reed, Ramps and Piers, 12 Harbor Studies 40, 44 (1980)",
            "Ann Reed, Ramps and Piers, 12 Harbor Studies 40 (1980)",
        ),
        ("46 U.S.C. § 30501(a)(2)", "46 U.S.C. § 30501"),
        ("U.S. Const. art. I, § 8, cl. 3",) * 2,
        ("Ann Reed, On Ramps, 90 Yale L.J. 11, 14 (1980)", "Ann Reed, On Ramps, 90 Yale L.J. 11 (1980)"),
    ],
)
def test_an_entry_is_the_full_citation_without_pins(cited, listed):
    assert entries(f"See {cited}.") == [(listed, "1")]


def test_short_forms_and_full_names_count():
    pages = (f"See {MARLOW}.", "Id. at 104.", "A Marlow claim fails.", "Marlow, 901 F.3d at 105.")
    pages += ("So the court held in Marlow v. Tern Ferry Co. and since.",)
    assert entries(*pages) == [(MARLOW, "1, 2, 4, 5")]
    assert entries(*pages, passim=4) == [(MARLOW, "passim")]


def test_a_paper_filed_in_a_case_is_not_its_decision():
    paper = "See Motion to Dismiss 4, Marlow v. Tern Ferry Co., No. 17-12 (Nov. 29, 2017)."
    assert entries(f"See {MARLOW}.", paper) == [(MARLOW, "1")]


def test_history_is_listed_under_the_case_it_belongs_to():
    affirmed = f"{OAKE}, aff'd, 990 U.S. 5 (2020)"
    later = "Pier Trust v. Oake, 990 U.S. 5 (2020)"
    assert entries(f"See {affirmed}.", f"See {later}.") == [
        (affirmed.replace("990", "Pier Trust v. Oake, 990"), "1"),
        (later, "2"),
    ]


def test_a_citation_that_runs_over_is_listed_where_it_begins():
    assert entries(f"See {MARLOW}.".replace("Co., ", "Co.,\f")) == [(MARLOW, "1")]


def test_groups_and_order():
    ordered = [MARLOW, OAKE, "U.S. Const. art. III", "U.S. Const. amend. V", "U.S. Const. amend. IX"]
    ordered += ["9 U.S.C. § 2", "9 U.S.C. § 10", "28 U.S.C. § 1291", "Fed. R. Civ. P. 8", "Fed. R. Civ. P. 56"]
    assert [title for title, _ in entries(*(f"See {cited}." for cited in reversed(ordered)))] == ordered


def test_an_unclear_short_form_is_not_dropped_in_silence():
    (notice,) = build_table(Body(brief("See Quill, 903 F.3d at 9."))).notices
    assert "Quill, 903 F.3d at 9 (1)" in notice


def test_page_lists():
    assert listed_pages("iv, 7 n.2, 112-14") == {"iv", "7", "112", "113", "114"}
    assert listed_pages("Passim") is None


@pytest.mark.parametrize(
    ("rows", "found"),
    [
        ([f"{MARLOW} ..... 1-2, 4"], []),
        ([f"{MARLOW} ..... 1, 3, 4"], []),
        ([f"{MARLOW} ..... passim"], []),
        ([f"{MARLOW} ..... 1, 5"], [("pages", "Cited but not listed at 4. Listed but not cited at 5.")]),
        ([f"{OAKE} ..... 5"], [("not_listed", "Cited at 1, 2, 4."), ("not_cited", "")]),
        ([f"{MARLOW} ..... 1, 4", "9 U.S.C. § 10 ..... 5"], [("not_cited", "")]),
        ([f"{MARLOW.replace('100', '110')} ..... 1, 4"], [("cite", f"The body has {MARLOW}, at 1, 2, 4.")]),
        ([f"{MARLOW.replace('2018', '2017')} ..... 1, 4"], [("cite", f"The body has {MARLOW}, at 1.")]),
        ([f"{MARLOW.replace('Tern Ferry', 'Gull')} ..... 1, 4"], [("name", f"The body has {MARLOW}, at 1, 2, 4.")]),
    ],
)
def test_the_briefs_own_table_is_compared_with_its_body(rows, found):
    document = brief(f"See {MARLOW}.", "Id. at 104.", "A Marlow claim.", "Marlow, 901 F.3d at 105.", "So.", table=rows)
    assert [(each.kind, each.detail) for each in differences(Body(document), own_table(document))] == found


def test_the_command_writes_word_and_text(tmp_path):
    (tmp_path / "brief.md").write_text(f"An owner must inspect its ramp. See {MARLOW}.")
    result = CliRunner().invoke(app, ["toa", str(tmp_path / "brief.md")])
    assert result.exit_code == 0
    assert "paragraph numbers" in result.output
    assert f"Cases\n{MARLOW} ...." in (tmp_path / "brief-toa.txt").read_text(encoding="utf-8")
    entry = docx.Document(tmp_path / "brief-toa.docx").paragraphs[-1]
    assert entry.text == f"{MARLOW}\t¶ 1"
    assert [run.text for run in entry.runs if run.italic] == ["Marlow v. Tern Ferry Co."]


def test_two_cases_given_one_cite_are_both_listed():
    invented = "Varga v. Teller, 901 F.3d 100 (1st Cir. 2018)"
    pages = f"See {MARLOW}.", f"See {invented}.", "See Marlow v. Tern, 901 F.3d 100, 104 (1st Cir. 2018)."
    assert entries(*pages) == [(MARLOW, "1, 3"), (invented, "2")]
