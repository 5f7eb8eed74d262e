"""All cases here are fictional."""

import datetime

import pytest

from starpage.model.citation import Cite
from starpage.model.source import CaseRecord
from starpage.sources.courtlistener_case import case_record
from starpage.sources.opinions import OpinionMarkup, case_source

FILED = datetime.date(1951, 2, 12)
OPINION = "<p>JUSTICE ROE delivered the opinion of the Court.</p><p>The appeal below was Decided May 1, 1949.</p>"


def card(headmatter):
    record = CaseRecord(id="cl:1", name="Harlow v. Quill", date=FILED)
    return case_source(record, [OpinionMarkup(OPINION)], f"<p>{headmatter}</p>").case


@pytest.mark.parametrize(
    ("headmatter", "date"),
    [
        ("Argued October 3, 1950. Decided December 18, 1950.", "1950-12-18"),
        ("Decided June 5, 1951. Reargued March 3, 1952. Decided June 9, 1952.", "1952-06-09"),
        ("Argued March 3, 1960. Decided June 6, 1960.", "1960-06-06"),
        ("Argued October 3, 1950. Decided December 18, 1980.", None),
        ("Argued October 3, 1950.", None),
    ],
)
def test_the_printed_date_corrects_the_databases_unless_it_may_be_misread(headmatter, date):
    case = card(headmatter)
    assert (str(case.date), case.date_printed) == (date or str(FILED), date is not None)


def test_companion_cases_are_named():
    case = card("Together with No. 64, Ashe et al. v. Quill, and No. 65, Vale v. Skerry, also on certiorari.")
    assert case.companions == ["Ashe et al. v. Quill", "Vale v. Skerry"]


@pytest.mark.parametrize(("filed", "reporter"), [("1955-03-28", "L. Ed."), ("1988-05-02", "L. Ed. 2d")])
def test_a_cite_filed_under_a_series_that_had_not_begun(filed, reporter):
    case = case_record({"id": 1, "date_filed": filed}, [Cite("99", "L. Ed. 2d", "9001")])
    assert case.cites == [Cite("99", reporter, "9001")]
