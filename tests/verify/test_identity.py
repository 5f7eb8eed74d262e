"""All cases here are fictional."""

import datetime

import pytest

from starpage.citations.reporters import parse_cite
from starpage.model.citation import Cite, Reference
from starpage.model.source import CaseRecord
from starpage.verify.identity import Candidates, identify
from starpage.verify.series import impossibility


def held(name, cites, date, last_page=None, **more):
    cites = [parse_cite(cite) for cite in cites]
    return CaseRecord(
        id=f"cl:{name}",
        name=name,
        cites=cites,
        date=datetime.date.fromisoformat(date),
        last_pages={cites[0].reporter: last_page} if last_page else {},
        **{"court": "scotus", "length": 20_000} | more,
    )


SHELF = [
    held("Harlow Ferry Co. v. Quill", ["400 U.S. 100", "91 S. Ct. 50"], "1970-11-03", 120),
    held("Sorrel v. Northgate Lines", ["400 U.S. 130", "91 S. Ct. 70"], "1971-01-12", 140),
    held("Ashe v. Ohio", ["400 U.S. 950"], "1970-12-01", 950, length=80),
    held("Tennant v. Brackwater", ["612 F.2d 410"], "1980-05-05", 415, court="ca9"),
    held("Dunmore Wharf Cases", ["200 U.S. 10"], "1906-02-02", 30),
    held("Vale v. Skerry", [], "2022-03-08", court="wawd", docket_number="2:21-cv-04410"),
]


def check(name, *cites, **particulars):
    reference = Reference(kind="case", case_name=name, cites=[parse_cite(cite) for cite in cites], **particulars)
    candidates = Candidates(named=SHELF)
    for cite in reference.cites:
        candidates.at[cite] = [case for case in SHELF if cite in case.cites]
        earlier = [c for c in SHELF for own in c.cites if own[:2] == cite[:2] and int(own.page) < int(cite.page)]
        if earlier:
            candidates.before[cite] = earlier[-1]
    identity = identify(reference, candidates)
    return identity.status, [(finding.code, finding.severity, finding.fix) for finding in identity.findings]


def test_a_right_citation():
    assert check("Harlow Ferry Co. v. Quill", "400 U.S. 100", "91 S. Ct. 50", year=1970) == ("found", [])


@pytest.mark.parametrize(
    ("name", "cites", "year", "code", "fix"),
    [
        ("Penhallow v. Greywater", ["400 U.S. 100"], 1970, "name_mismatch", None),
        ("Penhallow v. Greywater", ["400 U.S. 110"], 1970, "no_such_case", None),
        ("Harlow Ferry v. Quill", ["400 U.S. 110"], 1970, "wrong_cite", "400 U.S. 100"),
        ("Sorrel v. Northgate Lines", ["400 U.S. 100"], 1971, "wrong_cite", "400 U.S. 130"),
        ("Harlow Ferry v. Quill", ["400 U.S. 100", "91 S. Ct. 55"], 1970, "wrong_cite", "91 S. Ct. 50"),
        ("Tennant v. Brackwater", ["621 F.2d 410"], 1980, "wrong_cite", "612 F.2d 410"),
        ("Tennant v. Brackwater", ["612 F.3d 410"], 1980, "wrong_cite", "612 F.2d 410"),
        ("Penhallow v. Greywater", ["1200 F.2d 5"], 1990, "no_such_case", None),
    ],
)
def test_contradictions(name, cites, year, code, fix):
    assert check(name, *cites, year=year) == ("contradicted", [(code, "error", fix)])


@pytest.mark.parametrize(
    ("name", "cite", "why"),
    [
        ("Penhallow v. Greywater", "401 U.S. 5", "the volume is not held"),
        ("Penhallow v. Greywater", "400 U.S. 125", "it may fill the gap between two cases"),
        ("Penhallow v. Greywater", "400 U.S. 120", "it may start where another ends"),
        ("Penhallow v. Greywater", "400 U.S. 950", "orders share pages"),
        (None, "400 U.S. 950", "an order without a name is not the one we hold"),
    ],
)
def test_absence_proves_nothing(name, cite, why):
    assert check(name, cite, year=1970) == ("not_found", []), why


def test_a_namesake_of_the_same_year_is_only_a_warning():
    status, findings = check("Harlow Ferry Co. v. Quill", "399 U.S. 901", year=1970, court="scotus")
    assert (status, findings) == ("not_found", [("wrong_cite", "warning", None)])


def test_a_parallel_cite_that_no_source_lists_is_a_note():
    assert check("Harlow Ferry v. Quill", "400 U.S. 100", "27 L. Ed. 2d 9") == ("found", [("unverified", "note", None)])


def test_a_name_taken_from_prose_never_makes_an_error():
    doubt = ("found", [("name_mismatch", "warning", None)])
    assert check("Fennimore v. Skerry", "400 U.S. 100", year=1970, name_from_prose=True) == doubt
    _, findings = check("Fennimore v. Skerry", "400 U.S. 110", year=1970, name_from_prose=True)
    assert findings == [("no_such_case", "error", None)]


def test_year_and_court():
    assert check("Tennant v. Brackwater", "612 F.2d 410", year=1981)[1] == [("wrong_year", "error", "1980")]
    assert check("Sorrel v. Northgate", "400 U.S. 130", year=1970)[1] == [("wrong_year", "warning", "1971")]
    assert check("Tennant v. Brackwater", "612 F.2d 410", court="ca2")[1] == [("wrong_court", "error", "9th Cir.")]


def test_a_popular_name_is_not_called_wrong():
    assert check("Wexcombe v. Oakhurst", "200 U.S. 10", year=1906)[1][0][:2] == ("name_mismatch", "warning")


def test_a_database_cite_is_found_by_docket_and_day_and_not_by_year():
    particulars = {"court": "wawd", "year": 2022, "docket_number": "21-cv-4410"}
    day = datetime.date(2022, 3, 8)
    assert check("Vale v. Skerry", "2022 WL 9990417", date=day, **particulars)[0] == "found"
    assert check("Vale v. Skerry", "2022 WL 9990417", date=day.replace(month=6), **particulars)[0] == "not_found"
    assert check("Vale v. Skerry", "2022 WL 9990417", **particulars)[0] == "not_found"


@pytest.mark.parametrize(
    ("cite", "year", "possible"),
    [
        (("12", "F.5th", "1"), 2020, False),
        (("12", "F.5th", "1"), 2040, True),
        (("12", "F.7th", "1"), None, False),
        (("900", "U.S.", "1"), 2020, False),
        (("500", "F.2d", "1"), 2015, False),
        (("500", "F.4th", "1"), 1999, False),
        (("990", "F. Supp.", "1"), 1998, True),
        (("2", "F. Supp. 3d", "1"), 2012, True),
        (("2051", "WL", "1"), None, False),
        (("5", "Unheard Rep.", "1"), 2001, True),
    ],
)
def test_cites_that_cannot_exist(cite, year, possible):
    assert (impossibility(Cite(*cite), year, datetime.date(2040, 1, 1)) is None) == possible


@pytest.mark.parametrize(("printed", "severity"), [(True, "error"), (False, "warning")])
def test_a_year_early_is_an_error_only_against_the_printed_date(printed, severity):
    case = held("Vale v. Skerry", ["400 U.S. 200"], "1971-02-08", date_printed=printed)
    reference = Reference(kind="case", case_name=case.name, cites=case.cites, year=1970)
    assert [f.severity for f in identify(reference, Candidates(at={case.cites[0]: [case]})).findings] == [severity]


def test_an_impossible_cite_says_why():
    reference = Reference(kind="case", case_name="Penhallow v. Greywater", cites=[Cite("1012", "F.3d", "455")])
    (finding,) = identify(reference, Candidates()).findings
    assert finding.message == "1012 F.3d 455 cannot be right. F.3d has no volume 1012: the series stops at 999."


def test_only_a_slip_in_a_name_is_fixed_from_the_database():
    assert check("Tennant v. Brackwatter", "612 F.2d 410")[1] == [("name_mismatch", "warning", "Tennant v. Brackwater")]
    ((_, _, fix),) = check("Tennant v. Penhallow", "612 F.2d 410")[1]
    assert fix == "The source calls it Tennant v. Brackwater. Use the name that the reporter prints."


@pytest.mark.parametrize(
    ("party", "warned"),
    [
        ("National Wharfage Federation", True),
        ("Defenders of Wharfage", False),
        ("Wharfage", False),
        ("Defenders of Wharfage Action Fund", False),
    ],
)
def test_one_shared_word_does_not_make_another_body_the_same_party(party, warned):
    case = held("Ostrander v. Defenders of Wharfage", ["400 U.S. 300"], "1971-02-02", 320)
    reference = Reference(kind="case", case_name=f"Ostrander v. {party}", cites=case.cites)
    identity = identify(reference, Candidates(at={case.cites[0]: [case]}))
    assert identity.status == "found"
    assert [(finding.code, finding.severity) for finding in identity.findings] == [
        ("name_mismatch", "warning")
    ] * warned


def test_the_supreme_court_is_not_named_in_a_fix():
    _, findings = check("Harlow Ferry Co. v. Quill", "400 U.S. 100", court="ca9")
    assert findings == [("wrong_court", "error", "Give the year alone.")]


@pytest.mark.parametrize(
    ("caption", "findings"), [("Herbert Ostrander v. Charles Penhal", 0), ("Ostrander v. Penhal", 1)]
)
def test_a_caption_that_a_database_cut_short_still_matches(caption, findings):
    case = held(caption, ["400 U.S. 300"], "1971-02-02", 320)
    reference = Reference(kind="case", case_name="Ostrander v. Penhallowby", cites=case.cites)
    assert len(identify(reference, Candidates(at={case.cites[0]: [case]})).findings) == findings
