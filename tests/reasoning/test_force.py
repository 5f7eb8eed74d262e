import datetime

import pytest

from starpage.citations.courts import court_id, court_name
from starpage.citations.extract import extract_text
from starpage.model.report import Entry
from starpage.model.source import CaseRecord
from starpage.reasoning.force import force_of
from starpage.reasoning.hierarchy import LAST_RESORT

NINTH = "Orlo v. Tansy, 412 F.3d 100 (9th Cir. 2005)"
SUPREME = "Orlo v. Tansy, 412 U.S. 100 (1973)"
WASHINGTON = "Orlo v. Tansy, 412 P.3d 100 (Wash. 2018)"
WASHINGTON_APPEALS = "Orlo v. Tansy, 412 P.3d 100 (Wash. Ct. App. 2018)"


def weight(citation, forum, law="federal", case=None):
    force = force_of(Entry.of(extract_text(citation)[0]), case, court_id(forum), law)
    return force and force.weight


@pytest.mark.parametrize(
    ("citation", "forum", "law", "expected"),
    [
        (SUPREME, "", "federal", "binding"),
        (SUPREME, "Wash. Ct. App.", "Federal", "binding"),
        (SUPREME, "Wash. Ct. App.", "Washington", "persuasive"),
        (NINTH, "W.D. Wash.", "federal", "binding"),
        (NINTH, "Bankr. C.D. Cal.", "federal", "binding"),
        (NINTH, "Ninth Circuit", "federal", "binding"),
        (NINTH, "S.D.N.Y.", "federal", "persuasive"),
        (NINTH, "D.D.C.", "federal", "persuasive"),
        (NINTH, "U.S.", "federal", "persuasive"),
        (NINTH, "Wash.", "federal", "persuasive"),
        (NINTH, "", "federal", None),
        (NINTH, "W.D. Wash.", "undetermined", None),
        ("Orlo v. Tansy, 412 F.3d 100 (D.C. Cir. 2005)", "D.D.C.", "federal", "binding"),
        ("Orlo v. Tansy, 412 F.3d 100 (Fed. Cir. 2005)", "D. Del.", "federal", None),
        ("Orlo v. Tansy, 412 F. App'x 100 (9th Cir. 2011)", "D. Or.", "federal", "unknown"),
        ("Orlo v. Tansy, 412 F. Supp. 2d 100 (D. Or. 2005)", "D. Or.", "federal", "persuasive"),
        (WASHINGTON, "Wash. Ct. App.", "Washington", "binding"),
        (WASHINGTON, "S.D.N.Y.", "Washington", "binding"),
        (WASHINGTON, "W.D. Wash.", "federal", "persuasive"),
        (WASHINGTON, "Or.", "Oregon", "persuasive"),
        (WASHINGTON_APPEALS, "Wash.", "Washington", "persuasive"),
        (WASHINGTON_APPEALS, "W.D. Wash.", "Washington", "persuasive"),
        (WASHINGTON_APPEALS, "Wash. Ct. App.", "Washington", None),
        ("42 U.S.C. § 1983", "Wash.", "federal", "binding"),
        ("Fed. R. Evid. 403", "D. Wyo.", "federal", "binding"),
        ("Fed. R. Evid. 403", "Wyo.", "Wyoming", "persuasive"),
        ("Restatement (Second) of Torts § 402A (1965)", "Wyo.", "Wyoming", "persuasive"),
    ],
)
def test_whether_an_authority_binds(citation, forum, law, expected):
    assert weight(citation, forum, law) == expected


@pytest.mark.parametrize(("day", "expected"), [("1981-09-30", "binding"), ("1981-10-01", "persuasive")])
def test_the_old_fifth_circuit_binds_the_eleventh(day, expected):
    case = CaseRecord(id="cl:1", name="Orlo v. Tansy", court="ca5", date=datetime.date.fromisoformat(day))
    assert weight("Orlo v. Tansy, 655 F.2d 100 (5th Cir. 1981)", "S.D. Fla.", case=case) == expected


def test_the_court_is_the_sources_not_the_briefs():
    assert weight(NINTH, "W.D. Wash.", case=CaseRecord(id="cl:1", name="Orlo v. Tansy", court="ca2")) == "persuasive"


def test_every_court_of_last_resort_is_a_known_court():
    assert [court for court in LAST_RESORT if court_name(court) == court] == []
