import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.citations.parties import index_words
from starpage.model.source import CaseRecord
from starpage.verify.names import Likeness, likeness


def case(name, full_name=None):
    return CaseRecord(id="cl:1", name=name, full_name=full_name)


@pytest.mark.parametrize(
    ("written", "caption"),
    [
        ("Harlow Ferry Co. v. Quill", "HARLOW FERRY COMPANY v. QUILL et al."),
        ("Nat'l Fed'n of Indep. Growers v. Ashe", "National Federation of Independent Growers v. Ashe"),
        ("NLRB v. Tidewell Mfg. Co.", "National Labor Relations Board v. Tidewell Manufacturing Co."),
        ("Federal Trade Commission v. Orrery Corp.", "F. T. C. v. Orrery Corporation"),
        ("DeQuill v. Oregon", "De Quill v. Oregon"),
        ("Quill v. N.Y. Cent. R.R.", "Quill v. New York Central Railroad Co."),
        ("Quill v. Bd. of Educ.", "Quill v. Board of Education of Dunmore"),
        ("Quill v. Dep't of Soc. Servs.", "Quill v. Dunmore City Department of Social Services"),
        ("Pen-Hallow Stores, Inc. v. Ashe", "Penhallow Stores v. Ashe"),
        ("State v. Quill", "Ohio v. Quill"),
        ("People v. Quill", "People of the State of New York v. Quill"),
        ("U.S. v. Quill", "United States of America v. Marta Quill"),
        ("Quill v. Ashe", "Ohio ex rel. Quill v. Ashe"),
        ("In re Quill", "Matter of Quill"),
        ("Quill", "Harlow Ferry Co. v. Quill"),
        ("Nunez v. O'Dea", "Núñez v. O’Dea"),
        ("Utah v. Nevada", "State of Utah v. State of Nevada"),
        ("Ex parte United States", "Ex parte United States"),
        ("Quill v. Southern R. Co.", "Quill v. Southern Railway Co."),
        ("Utah-Nevada R. & N. Co. v. Utah", "Utah-Nevada Railroad & Navigation Company v. State of Utah"),
    ],
)
def test_names_as_lawyers_write_them(written, caption):
    assert likeness(written, case(caption)) == Likeness.SAME


@pytest.mark.parametrize(
    ("written", "caption", "expected"),
    [
        ("United States v. Quill", "United States v. Sorrel", Likeness.DIFFERENT),
        ("State v. Quill", "State v. Sorrel", Likeness.DIFFERENT),
        ("Quill v. Ohio", "Sorrel v. Ohio", Likeness.DIFFERENT),
        ("Utah v. Nevada", "Utah v. Idaho", Likeness.DIFFERENT),
        ("Quill v. City of Dunmore", "Sorrel v. City of Harlow", Likeness.DIFFERENT),
        ("Quill v. Board of Education", "Sorrel v. Board of Education", Likeness.DIFFERENT),
        ("Quill v. Harlow Freight Corp.", "Sorrel v. Northgate Freight Corp.", Likeness.DIFFERENT),
        ("Quill v. Ashe", "Quill v. Sorrel", Likeness.ONE_PARTY),
        ("United States v. Quill", "State v. Quill", Likeness.ONE_PARTY),
        ("Quill v. Harlow", "Harlow v. Quill", Likeness.REVERSED),
        ("Tenant v. Brackwater", "Tennant v. Brackwater", Likeness.MISSPELT),
        ("Ouill v. Ohio", "Quill v. Ohio", Likeness.MISSPELT),
        ("Vale v. Ohio", "Dale v. Ohio", Likeness.DIFFERENT),
        ("Quill v. Southern R. Co.", "Sorrel v. Southern Gas Co.", Likeness.DIFFERENT),
        ("Ferry Workers v. Utah Emp. Sec. Board", "Local 9 v. Utah Employment Security Board", Likeness.ONE_PARTY),
        ("United States v. Quill", "United States v. Ashe, Governor of Utah", Likeness.DIFFERENT),
    ],
)
def test_names_that_differ(written, caption, expected):
    assert likeness(written, case(caption)) == expected


def test_a_given_name_in_the_full_caption_is_no_match():
    record = case("Sorrel v. United States", "James Earl Sorrel, Petitioner v. United States")
    assert likeness("James v. United States", record) == Likeness.DIFFERENT


def test_a_successor_in_office():
    record = case("Quill v. Ashe", "Marta Quill v. Ashe, Secretary of the Interior")
    assert likeness("Quill v. Pellingham", record) == Likeness.SUBSTITUTED


def test_a_companion_case_answers_to_its_own_name():
    record = case("Quill v. Ashe").model_copy(update={"companions": ["Vale v. Skerry"]})
    assert likeness("Vale v. Skerry", record) == Likeness.SAME


def test_cases_are_filed_under_their_distinctive_words():
    assert index_words("Tennant v. Brackwater Ins. Company of America") == ["tennant", "brackwater"]


@given(st.text(), st.text())
def test_any_two_names_can_be_compared(written, caption):
    assert likeness(written, case(caption, caption)) in Likeness


@given(st.lists(st.from_regex(r"[A-Z][a-z]{2,9}", fullmatch=True), min_size=2, max_size=2))
def test_a_name_matches_itself(parties):
    name = " v. ".join(parties)
    assert likeness(name, case(name)) == Likeness.SAME
