"""Opinions as lawyers save them from research services and courts. All are fictional."""

import datetime

import pytest

from starpage.model.citation import Cite
from starpage.sources.supplied import read_source_file

FILLER = "The river rose in the night and the ferry stayed at its mooring, as the record shows. " * 6
CITE = Cite("931", "F.3d", "200")
WITH_HEADNOTES = [
    "Pell v. Underhay, 931 F.3d 200 (2019)",
    "Distinguished by Roe v. Tidewater Co., 955 F.3d 10, 9th Cir.(Cal.), April 2, 2020",
    "Synopsis",
    "Tolls are collectable as ordinary debts.",
    "OPINION",
    "OKAFOR, Circuit Judge:",
    f"{FILLER} *201 A toll is a debt like any other. 1 The owner must post every rate at the",
    "© 2024 Thomson Reuters. No claim to original U.S. Government Works. 2",
    "Pell v. Underhay, 931 F.3d 200 (2019)",
    f"landing. {FILLER} *202 {FILLER}",
    "LUND, Circuit Judge, dissenting:",
    f"*203 I would call the toll a gift. {FILLER}",
    "Footnotes",
    "1 We leave bicycles for another day.",
    "28 U.S.C. § 1333 is not in question.",
]


def saved(lines):
    return read_source_file("\n\n".join(lines).encode(), "download.txt")


def place(source, words):
    at = source.text.index(words)
    return source.part_at(at).kind, source.pagination(CITE).page_at(at)


def test_page_furniture_does_not_interrupt_a_sentence():
    assert "every rate at the landing." in " ".join(saved(WITH_HEADNOTES).text.split())


def test_an_editors_words_are_not_the_courts():
    source = saved(WITH_HEADNOTES)
    assert place(source, "Tolls are collectable")[0] in ("headmatter", "syllabus")
    assert source.case.cites == [CITE]


def test_an_endnote_is_on_the_page_and_in_the_opinion_of_its_call():
    source = saved(WITH_HEADNOTES)
    assert place(source, "We leave bicycles") == place(source, "28 U.S.C.") == ("majority", 201)
    assert [note.label for note in source.footnotes] == ["1"]


def test_prior_history_is_not_the_files_own_cite():
    case = saved(
        [
            "Vale v. Skerry",
            "March 4, 2021, Decided; March 5, 2021, Filed",
            "Reporter 2021 U.S. Dist. LEXIS 55501 *; 2021 WL 998877",
            "Prior History: Vale v. Skerry, 2020 U.S. Dist. LEXIS 111 (S.D.N.Y., Jan. 3, 2020)",
            FILLER,
        ]
    ).case
    assert list(map(str, case.cites)) == ["2021 U.S. Dist. LEXIS 55501", "2021 WL 998877"]
    assert case.date == datetime.date(2021, 3, 4)


@pytest.mark.parametrize(
    "caption",
    [
        ["NORA SORREL,", "Plaintiff-Appellant,", "v.", "NORTHGATE LINES,", "Defendant-Appellee."],
        ["NORA SORREL, Plaintiff-Appellant, v. NORTHGATE LINES, Defendant-Appellee."],
    ],
)
def test_a_slip_opinion_is_known_by_its_caption_docket_and_day(caption):
    case = saved(["FOR PUBLICATION", *caption, "No. 23-1555", "Filed June 3, 2025", FILLER]).case
    assert (case.name, case.docket_number) == ("NORA SORREL v. NORTHGATE LINES", "23-1555")
    assert case.date == datetime.date(2025, 6, 3)


def test_a_page_saved_from_google_scholar():
    mark = '<a class="gsl_pagenum" href="#p{0}">{0}</a><a class="gsl_pagenum2" href="#p{0}">*{0}</a>'.format
    html = (
        f"<center>931 F.3d 200 (2019)</center><p>VANE, Circuit Judge:</p><p>{FILLER} A city may close its {mark(201)}"
        f' landing.<sup><a href="#[1]">[1]</a></sup> {FILLER} {mark(202)} {FILLER}</p>'
        '<small><p><a href="#r[1]">[1]</a> We leave storms for another day.</p></small>'
    )
    source = read_source_file(html.encode(), "scholar.html")
    assert "may close its landing." in source.text
    assert place(source, "We leave storms") == ("majority", 201)
