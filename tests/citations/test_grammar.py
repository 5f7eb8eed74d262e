"""Reporters, courts, limits, and what holds of any text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.citations import extract as extraction
from starpage.citations.courts import court_id, court_name
from starpage.citations.extract import extract_text
from starpage.citations.reporters import parse_cite
from starpage.model.errors import LimitError

PIECES = [
    *("Fable", "v.", "Story,", "901", "U.S.", "F.3d", "10,", "(2018)", "(9th Cir. 2018)", "Id.", "at", "supra,", "§"),
    *("¶", "U.S.C.", "(", ")", "“", "”", ";", "See", "the", "In re", "No.", "___", "Rule", "Const.", "App.", "n.3"),
]


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        ("901 U. S. 544", "901 U.S. 544"),
        ("901 F3d 147", "901 F.3d 147"),
        ("901 Fed.Appx. 3", "901 F. App'x 3"),
        ("901 F.2nd 3", "901 F.2d 3"),
        ("9 U.S. (5 Cranch) 137", "9 U.S. 137"),
        ("2003 ND 28", "2003 ND 28"),
        ("71 ND 28", "71 N.D. 28"),
        ("12 Imag. 9th 3", "12 Imag. 9th 3"),
        ("no cite", "None"),
    ],
)
def test_parse_cite(written, normal):
    assert str(parse_cite(written)) == normal


@pytest.mark.parametrize(
    ("written", "court"),
    [
        ("D.C.", "dc"),
        ("D.C. Cir.", "cadc"),
        ("D.D.C.", "dcd"),
        ("CA9", "ca9"),
        ("9th Cir. BAP", "bap9"),
        ("N.D.", "nd"),
        ("D.N.D.", "ndd"),
        ("ND Cal.", "cand"),
        ("Pa.", "pa"),
        ("Pa. Super.", "pasuperct"),
        ("Bankr. S.D.N.Y.", "nysb"),
        ("Ct. App.", None),
    ],
)
def test_courts_that_look_alike(written, court):
    assert court_id(written) == court


def test_court_name():
    assert "Ninth Circuit" in court_name("ca9")


def test_too_many_citations_are_refused(monkeypatch):
    monkeypatch.setattr(extraction, "MOST_CITATIONS", 3)
    assert len(extract_text("1 U.S.C. § 1.\n\n" * 3)) == 3
    with pytest.raises(LimitError, match="more than 3 citations"):
        extract_text("1 U.S.C. § 1.\n\n" * 4)


@given(st.lists(st.sampled_from(PIECES), max_size=40).map(" ".join))
def test_citations_never_overlap_and_lie_within_their_extents(text):
    end = 0
    for citation in extract_text(text):
        span = citation.location.span
        assert text[span.start : span.end] == citation.text
        assert end <= citation.extent.start <= span.start < span.end <= citation.extent.end
        end = span.end


@given(
    volume=st.integers(1, 999),
    reporter=st.sampled_from(["U.S.", "F.3d", "F. Supp. 2d", "S. Ct.", "N.E.2d", "Cal. App. 4th", "F. App'x"]),
    page=st.integers(1, 1500),
    space=st.sampled_from([" ", "\xa0", "\n", "  "]),
)
def test_any_cite_is_read_back_however_it_is_spaced(volume, reporter, page, space):
    text = f"So. Fable v. Story, {volume} {reporter} {page}, {page + 1} (2018).".replace(" ", space)
    (found,) = extract_text(text)
    assert (found.authority, found.pin, found.year) == (f"{volume} {reporter} {page}", str(page + 1), 2018)
