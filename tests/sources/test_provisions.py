import datetime
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.model.errors import UnreadableDocumentError
from starpage.sources.ecfr import read_ecfr
from starpage.sources.provisions import provision_source
from starpage.sources.uslm import read_uslm
from tests.sources.fiction import ECFR_SECTION, ECFR_TITLE, USLM


def subsections(source):
    return {label: source.text[start:end] for label, start, end in source.subsections}


def flat(*paragraphs, kind="regulation"):
    return provision_source(kind, "51 C.F.R. § 7.1", "", list(paragraphs), None)


@pytest.mark.parametrize(
    ("paragraphs", "labels"),
    [
        (["(a)(1)(i) x", "(ii) x", "(2) x", "(b) x"], "(a) (a)(1) (a)(1)(i) (a)(1)(ii) (a)(2) (b)"),
        (["(a) Ferries (FYs). (1) x", "(b) Tolls—(1) x"], "(a) (a)(1) (b) (b)(1)"),
        (["(h) x", "(1) x", "(i) x", "(j) x"], "(h) (h)(1) (i) (j)"),
        (["(h) x", "(1) x", "(i) x", "(ii) x", "(i) x"], "(h) (h)(1) (h)(1)(i) (h)(1)(ii) (i)"),
        (["(a) x", "(1) x", "(d) x"], "(a) (a)(1) (d)"),
        (["(a) A load that (1) is wet or (2) is alive."], "(a) (a)(1) (a)(2)"),
        (["(a) A load under paragraph (1) or (2) above."], "(a)"),
    ],
)
def test_flat_paragraphs_are_nested(paragraphs, labels):
    assert " ".join(subsections(flat(*paragraphs))) == labels


@given(st.lists(st.sampled_from(["(a) x", "(b) x", "(1) x", "(2)(A) x", "(i) x", "(ii) x", "(zq) x", "x", ""])))
def test_a_subsection_starts_with_its_label_and_lies_within_its_parent(paragraphs):
    source = flat(*paragraphs)
    for label, start, end in source.subsections:
        parent, own = label[: label.rindex("(")], label[label.rindex("(") :]
        assert source.text[start:end].startswith(own)
        assert not parent or any(
            each.label == parent and each.start <= start < end <= each.end for each in source.subsections
        )


def test_a_constitution_is_counted_in_sections_and_clauses():
    paragraphs = "Section 1", "Ferries shall run, * * *", "* * * [Ferries shall] and be free.", "Tolls are void."
    assert subsections(flat(*paragraphs, kind="constitution")) == {
        "§ 1": "Ferries shall run, and be free.\n\nTolls are void.",
        "§ 1, cl. 1": "Ferries shall run, and be free.",
        "§ 1, cl. 2": "Tolls are void.",
    }


def test_a_title_of_the_code():
    section, notes, *repealed, whole = read_uslm(io.BytesIO(USLM.encode()))
    assert (section.authority, section.as_of) == ("53 U.S.C. § 10a-1", datetime.date(2019, 6, 1))
    assert subsections(section)["(a)(1)"] == "(1) a toll for each passenger; and"
    assert subsections(section)["(a)(2)(B)"] == "(B) is alive."
    assert subsections(section)["(b)"] == "(b) No toll is due at night."
    assert (notes.authority, "forbidden" in notes.text, "forbidden" in section.text) == (
        "53 U.S.C. § 10a-1 note",
        True,
        False,
    )
    assert [source.authority for source in repealed] == [f"53 U.S.C. § {number}" for number in (11, 12, 13)]
    assert (whole.reference.code, whole.reference.title) == ("U.S.C.", "53")


def test_a_title_of_the_regulations_is_whole_and_a_section_is_not():
    section, whole = read_ecfr(io.BytesIO(ECFR_TITLE.encode()))
    assert (section.authority, whole.as_of) == ("51 C.F.R. § 7.1", datetime.date(2022, 5, 4))
    assert subsections(section)["(a)(2)"] == "(2) It shall be green."
    assert [source.text for source in read_ecfr(io.BytesIO(ECFR_SECTION.encode()), "51")] == [section.text]


def test_a_regulation_of_no_known_title_is_refused():
    with pytest.raises(UnreadableDocumentError, match=r"names no C\.F\.R\. title"):
        list(read_ecfr(io.BytesIO(ECFR_SECTION.encode())))
