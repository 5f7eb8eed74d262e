"""Case citations. Every case here is fictional."""

import datetime

import pytest

from starpage.citations.extract import extract_text
from starpage.model.citation import Cite


def only(text):
    (citation,) = extract_text(text)
    return citation


@pytest.mark.parametrize(
    ("cite", "authority", "pin", "year", "court"),
    [
        ("901 F.3d 10, 12-13 (9th Cir. 2018)", "901 F.3d 10", "12-13", 2018, "ca9"),
        ("901 U. S. 10, 12, n. 3 (2018)", "901 U.S. 10", "12, n. 3", 2018, "scotus"),
        ("901 US 10,12(2018)", "901 U.S. 10", "12", 2018, "scotus"),
        ("901\xa0F.\xa0Supp.2d\xa010, at 12 (S.D.N.Y.2018)", "901 F. Supp. 2d 10", "12", 2018, "nysd"),
        ("901 F.3D 10 (2D CIR. 2018)", "901 F.3d 10", None, 2018, "ca2"),
        ("9 U.S. (5 Cranch) 910, 912 (1809)", "9 U.S. 910", "912", 1809, "scotus"),
        ("901 U.S. ___, ___ (2023) (slip op., at 5)", "901 U.S. ___", None, 2023, "scotus"),
        ("--- F.4th ----, 2023 WL 99, at *3 (3d. Cir. 2023)", "2023 WL 99", "*3", 2023, "ca3"),
        ("901 U.S. 10, 12, 15 & n.2 (2018)", "901 U.S. 10", "12, 15 & n.2", 2018, "scotus"),
        ("901 F.3d 10 (7th Cir. 2018, Quill, J.)", "901 F.3d 10", None, 2018, "ca7"),
        ("901 u.s. 10, 12 (2018)", "901 U.S. 10", "12", 2018, "scotus"),
        ("901 U.S. 10 (2018) at 12", "901 U.S. 10", "12", 2018, "scotus"),
        ("901 U.S. 10, 12; 990 S. Ct. 5 (2018)", "901 U.S. 10", "12", 2018, "scotus"),
        ("901 Mich 10, 12; 997 NW2d 817 (2018)", "901 Mich. 10", "12", 2018, None),
        ("901 F.3d 10 (C.A.9 (Cal.) 2018)", "901 F.3d 10", None, 2018, "ca9"),
        ("2020 BL 99 (D. Del. 2020)", "2020 BL 99", None, 2020, "ded"),
        ("2020WL99 (D. Del. 2020)", "2020 WL 99", None, 2020, "ded"),
        ("2020 Westlaw 99 (D. Del. 2020)", "2020 WL 99", None, 2020, "ded"),
        ("1998-1 Trade Cas. (CCH) ¶ 99,123 (D. Del. 1998)", "1998-1 Trade Cas. (CCH) ¶ 99,123", None, 1998, "ded"),
        ("965 NLRB No. 15, slip op. at 3 (2017)", "965 NLRB No. 15", "3", 2017, None),
        (
            "unpublished opinion of the Court of Appeals, issued May 1, 2020 (Docket No. 999999)",
            "No. 999999",
            None,
            2020,
            None,
        ),
        ("901 U.S. xii, xiv (2018)", "901 U.S. xii", "xiv", 2018, "scotus"),
        ("901 U.S. 68 6, 69 0 (2018)", "901 U.S. 686", "690", 2018, "scotus"),
        ("No. 1:20-CV-186-ABC, 2023 WL 99, at *3 (N.D. Miss. May 8, 2023)", "2023 WL 99", "*3", 2023, "msnd"),
        ("No. 11 C 195, 2012 U.S. Dist. LEXIS 99 (N.D. Ill. 2012)", "2012 U.S. Dist. LEXIS 99", None, 2012, "ilnd"),
        ("No. 12-cv-345, slip op. at 5 (D. Mass. May 1, 2020)", "No. 12-cv-345", "5", 2020, "mad"),
        ("2012 IL App (1st) 999999-U, ¶¶ 14-15", "2012 IL App (1st) 999999-U", "¶¶ 14-15", 2012, None),
        ("8th Dist. Cuyahoga No. 99999, 2020-Ohio-9999, ¶ 5", "2020 Ohio 9999", "¶ 5", 2020, None),
        ("901 S.W.3d 45, 50 (Tex. App.—Waco [10th Dist.] 2003, pet. denied)", "901 S.W.3d 45", "50", 2003, "texapp"),
        ("901 NYS2d 22, 23 [2d Dept 2010]", "901 N.Y.S.2d 22", "23", 2010, "nyappdiv"),
        ("20-306, p. 5 (La. App. 3 Cir. 11/3/20), 901 So.3d 16, 20", "901 So. 3d 16", "20", 2020, "lactapp"),
        ("(2001) 95 Cal.4th 826, 850, fn. 3", "95 Cal. 4th 826", "850, fn. 3", 2001, None),
        ("901 Wn.2d 47, 56 (2017)", "901 Wash. 2d 47", "56", 2017, None),
        ("95 Fla. L. Weekly D123 (Fla. 3d DCA 2020)", "95 Fla. L. Weekly D123", None, 2020, "fladistctapp"),
        ("901 F3d 19, 32 (III) (B) (1st Cir. 2002)", "901 F.3d 19", "32", 2002, "ca1"),
        ("901 A.3d 751 (D.C. 2016)", "901 A.3d 751", None, 2016, "dc"),
        ("12 Imag. Rptr. 9th 345, 350 (2019)", "12 Imag. Rptr. 9th 345", "350", 2019, None),
        ("12 F.5th 100", "12 F.5th 100", None, None, None),
        ("ECLI:EU:C:2099:317, ¶ 20 (May 13, 2014)", "ECLI:EU:C:2099:317", "¶ 20", 2014, None),
        ("T.C. Memo. 2019-999", "T.C. Memo. 2019-999", None, None, None),
        ("988 U.S.P.Q.2d 1385, 1390 (T.T.A.B. 2008)", "988 U.S.P.Q. 2d 1385", "1390", 2008, "ttab"),
        ("901 Federal Reporter 3d 10, 12 (9th Cir. 2018)", "901 F.3d 10", "12", 2018, "ca9"),
        ("901 Federal Supplement, Second Series 10 (D. Mass. 2012)", "901 F. Supp. 2d 10", None, 2012, "mad"),
        ("901 United States Reports 10 (2018)", "901 U.S. 10", None, 2018, "scotus"),
        ("901 Fed.3d 10, pg. 12 (9th Cir. 2018)", "901 F.3d 10", "12", 2018, "ca9"),
        ("901 F,3d 10 (2d Cir. 2018", "901 F.3d 10", None, 2018, "ca2"),
        ("920 A.F.T.R.2d 2017-5123 (D. Md. 2017)", "920 A.F.T.R.2d 2017-5123", None, 2017, "mdd"),
        ("98 Fla. L. Weekly Supp. 100a (2020)", "98 Fla. L. Weekly Supp. 100a", None, 2020, None),
        ("950 Ohio St.3d 10, 2016-Ohio-9999, ¶ 9", "950 Ohio St. 3d 10", "¶ 9", 2016, None),
        ("19 Civ. 9234 (ABC), 2020 WL 99, at *2 (S.D.N.Y. Jan. 2, 2020)", "2020 WL 99", "*2", 2020, "nysd"),
        ("19-cv-9234, Dkt. 45 at 3 (S.D.N.Y. Jan. 2, 2020)", "No. 19-cv-9234", "3", 2020, "nysd"),
        ("IPR2020-99019, Paper 11 at 5 (P.T.A.B. Mar. 20, 2020)", "No. IPR2020-99019", "5", 2020, "ptab"),
        ("Ch. 11 Case No. 19-92345, Adv. No. 20-91001 (Bankr. D. Del. 2021)", "No. 19-92345", None, 2021, "deb"),
        ("(Mar. 3, 2020, B999999) [nonpub. opn.]", "No. B999999", None, 2020, None),
        ("955 T.C. No. 5, slip op. at 10 (Aug. 3, 2020)", "955 T.C. No. 5", "10", 2020, None),
        ("T.C. Summary Opinion 2010-995", "T.C. Summary Opinion 2010-995", None, None, None),
        ("(9th Cir. 2005)", None, None, 2005, "ca9"),
    ],
)
def test_styles(cite, authority, pin, year, court):
    found = only(f"Ferries must stop. Fable v. Story, {cite}.")
    assert (found.kind, found.form, found.case_name) == ("case", "full", "Fable v. Story")
    assert (found.authority, found.pin, found.year, found.court) == (authority, pin, year, court)


@pytest.mark.parametrize(
    ("before", "name"),
    [
        ("", "Fable v. Story"),
        ("In ", "Fable v. Story"),
        ("See, e.g., ", "Nat'l Fed'n of Indep. Ferries v. Story"),
        ("The Supreme Court in ", "Fable v. Story"),
        ("Under the Fourth Amendment and ", "Fable v. Story"),
        ("Tellingly, ", "United States ex rel. Fable v. Story Inc."),
        ("Congress enacted ERISA. ", "Fable v. Story"),
        ("So says Acme, Inc. ", "Fable v. Story"),
        ("It happened in the U.S. ", "Fable v. Story"),
        ("He struck Ms. Porter. ", "Fable v. Story"),
        ("They adopted the 2013 Plan. ", "Fable v. Story"),
        ("It is so.7 ", "Fable v. Story"),
        ("7 ", "Fable v. Story"),
        ("It is so. ", "19 Wharf Plaza LLC v. Story"),
        ("It violates Title VII. ", "Citizens to Save Gull Park, Inc. v. Story"),
        ("See ", "Parents Engaged in Harbor Schools v. Gull School Dist. No. 1"),
        ("In ", "Fable, Myth, Legend & Lore, Inc. v. Story, L.L.C."),
        ("It is so. ", "eFable Inc. v. Muñoz-Ávila"),
        ("It is so. ", "United States v. 2,507 Live Gulls"),
        ("It is so. ", "See v. City of Gull"),
        ("Compare ", "In re Marriage of L.B. and R.T."),
        ("It is so. ", "Fable Corp. V. Story"),
        ("We follow ", "Ex parte Fable"),
        ("It is so (", "Matter of Fable v Board of Educ."),
        ("It is so. ", "The Merry Gull"),
        ("as it held in ", "Gull Bank, N. A. v. Story"),
        ("It is so. ", "Fable, L. L. C. v. Story"),
    ],
)
def test_where_a_name_begins(before, name):
    assert only(f"{before}{name}, 901 F.3d 10 (9th Cir. 2018).").case_name == name


def test_a_name_given_earlier_in_prose_counts_only_when_it_is_the_only_one():
    cite = "901 U.S. 10, 12 (2018)."
    assert only(f"In Fable v. Story, the Court held that ferries must stop. {cite}").case_name == "Fable v. Story"
    assert only(f"In Fable v. Story, unlike Myth v. Lore, ferries stopped. {cite}").case_name is None


@pytest.mark.parametrize(
    "text",
    [
        "Fable v. Story, 901 U.S. 10, 12, 991 S. Ct. 20, 996 L. Ed. 2d 30 (2018).",
        "Fable v. Story, 901 U. S. 10, 12 (2) (991 SC 20, 996 LE2d 30) (2018).",
        "(Fable v. Story (2018) 901 U.S. 10, 12 [991 S.Ct. 20, 996 L.Ed.2d 30].)",
    ],
)
def test_parallel_cites_are_one_instance(text):
    found = only(text)
    assert (found.authority, found.pin, found.year) == ("901 U.S. 10", "12", 2018)
    assert found.parallel == ["991 S. Ct. 20", "996 L. Ed. 2d 30"]


def test_a_court_is_not_a_party():
    assert only("So held the Second Circuit, 901 F.3d 10 (2018).").case_name is None


def test_a_pin_belongs_to_the_reporter_it_follows():
    assert only("Fable v. Story, 901 U.S. 10, 991 S. Ct. 20, 25 (2018).").pin_cite == Cite("991", "S. Ct.", "20")


def test_docket_number_and_date_are_kept_for_searching():
    reference = only("Fable v. Story, No. 05 Civ. 8501 (RJS), 2008 WL 99 (S.D.N.Y. Dec. 17, 2008).").reference
    assert (reference.docket_number, reference.date) == ("05 Civ. 8501 (RJS)", datetime.date(2008, 12, 17))


def test_history_and_parentheticals_are_entries_of_their_own():
    first, quoted, affirmed, denied = extract_text(
        "See Fable v. Story, 901 F.3d 10 (9th Cir. 2018) (en banc) (quoting Myth v. Lore, 801 F.2d 5 (2d Cir. 1986)), "
        "aff’d in part, 902 U.S. 1 (2019), reh'g denied, 903 U.S. 9 (2019)."
    )
    assert first.parentheticals == ["en banc", "quoting Myth v. Lore, 801 F.2d 5 (2d Cir. 1986)"]
    assert [(each.parent, each.relation) for each in (quoted, affirmed, denied)] == [
        ("c1", "quoting"),
        ("c1", "aff'd in part"),
        ("c1", "reh'g denied"),
    ]
    assert (affirmed.case_name, denied.case_name) == ("Fable v. Story", None)


def test_a_string_cite_shares_its_signal_until_another_is_given():
    found = extract_text(
        "See, e.g., A v. B, 901 F.3d 1 (2d Cir. 2018); C v. D, 902 F.3d 1 (2d Cir. 2018); "
        "but cf. E v. F, 903 F.3d 1 (2d Cir. 2018). G v. H, 904 F.3d 1 (2d Cir. 2018)."
    )
    assert [each.signal for each in found] == ["see, e.g.,", "see, e.g.,", "but cf.", None]


@pytest.mark.parametrize(
    "text",
    [
        "He paid 5 Dollars 10 times on 12 March 2020 at 100 Main St. 200.",
        "In 2010, 15 U.S. citizens sued. About 30 F. 5 degrees. Room 12 B 3.",
        "The kid lost his ID. in Madrid. Supracompetitive prices are discussed in Part II, supra.",
        "A § 1983 claim under Rule 56 raises the First Amendment.",
    ],
)
def test_prose_is_not_cited(text):
    assert extract_text(text) == []


@pytest.mark.parametrize("text", ["901 U.S. 10; 990 S. Ct. 5", "Fable v. Story, 901 U.S. 10; 902 F.3d 5"])
def test_a_semicolon_otherwise_separates_cases(text):
    assert [citation.parallel for citation in extract_text(text)] == [[], []]


def test_a_name_from_prose_is_marked_for_the_lookup_and_passes_to_the_history():
    text = "In Fable v. Story, the court agreed. 901 F.3d 10 (9th Cir. 2018), aff'd, 902 U.S. 5 (2019)."
    references = [citation.reference for citation in extract_text(text)]
    assert [(each.case_name, each.name_from_prose) for each in references] == [("Fable v. Story", True)] * 2


def test_a_publisher_is_named_only_if_the_brief_names_it():
    for publisher in ("", " (BNA)"):
        found = extract_text(f"Fable v. Story, 901 F.3d 10, 988 USPQ2d{publisher} 5 (Fed. Cir. 2018). So. Id.")
        assert [each.parallel for each in found] == [[f"988 U.S.P.Q. 2d{publisher} 5"]] * 2


def test_a_surname_keeps_its_particle():
    assert only("So held de Fable v. Story, 901 F.3d 10 (9th Cir. 2018).").case_name == "de Fable v. Story"
