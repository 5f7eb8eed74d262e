"""Statutes, regulations, rules, constitutions and secondary sources. The authors and their works are fictional."""

import pytest

from starpage.citations.extract import extract_text


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("42 U.S.C. § 2000e-2(a)(1)", "statute", [("42 U.S.C. § 2000e-2", "(a)(1)")]),
        ("42 U. S. C. §2000e–2(m)", "statute", [("42 U.S.C. § 2000e-2", "(m)")]),
        ("42 U.S.C.A. § 1983 (West 2020)", "statute", [("42 U.S.C. § 1983", None)]),
        ("42 u.s.c. § 1983", "statute", [("42 U.S.C. § 1983", None)]),
        ("U.S.S.G. § 2D1.1(c)(1)", "regulation", [("U.S.S.G. § 2D1.1", "(c)(1)")]),
        ("G. L. c. 93A, § 9", "statute", [("G. L. c. 93A § 9", None)]),
        ("Tex. Code Crim. Proc. art. 38.23(a)", "statute", [("Tex. Code Crim. Proc. § 38.23", "(a)")]),
        ("NMSA 1978, § 30-2-1", "statute", [("N.M. Stat. Ann. § 30-2-1", None)]),
        ("§ 45-5-102, MCA", "statute", [("Mont. Code Ann. § 45-5-102", None)]),
        ("Rule 4(m), Fed. R. Civ. P", "rule", [("Fed. R. Civ. P. 4", "(m)")]),
        ("Fed. R. of Civ. P. No. 12(f)", "rule", [("Fed. R. Civ. P. 12", "(f)")]),
        ("ER 404(b)", "rule", [("ER 404", "(b)")]),
        ("R. 4:46-2(c)", "rule", [("N.J. Ct. R. 4:46-2", "(c)")]),
        ("US Const, Am VI", "constitution", [("U.S. Const. amend. VI", None)]),
        (
            "U.S. Const., 5th & 14th Amends.",
            "constitution",
            [("U.S. Const. amend. V", None), ("U.S. Const. amend. XIV", None)],
        ),
        ("5 USC 706 (2)(A)", "statute", [("5 U.S.C. § 706", "(2)(A)")]),
        ("28 U.S.C. §§ 1331 and 1367(a)", "statute", [("28 U.S.C. § 1331", None), ("28 U.S.C. § 1367", "(a)")]),
        ("28 U.S.C. § 1331, 42 U.S.C. § 1983", "statute", [("28 U.S.C. § 1331", None), ("42 U.S.C. § 1983", None)]),
        ("5 U.S.C. § 552(b), 10 days later", "statute", [("5 U.S.C. § 552", "(b)")]),
        ("28 U.S.C. § 1350 note", "statute", [("28 U.S.C. § 1350 note", None)]),
        ("Section 5 of the Ferry Act, 15 U.S.C. § 45(a)", "statute", [("15 U.S.C. § 45", "(a)")]),
        ("Section 1983 of Title 42", "statute", [("42 U.S.C. § 1983", None)]),
        ("section 5 of the Ferry Safety Act", "statute", [(None, None)]),
        ("I.R.C. § 501(c)(3)", "statute", [("26 U.S.C. § 501", "(c)(3)")]),
        ("Pub. L. No. 109-2, § 4, 119 Stat. 4, 9 (2005)", "statute", [("Pub. L. No. 109-2", "§ 4")]),
        ("RCW 9A.56.190", "statute", [("Wash. Rev. Code § 9A.56.190", None)]),
        ("CPLR 3211 [a] [7]", "statute", [("N.Y. C.P.L.R. § 3211", "(a)(7)")]),
        ("735 ILCS 5/2-619(a)", "statute", [("735 Ill. Comp. Stat. § 5/2-619", "(a)")]),
        ("Code Civ. Proc., § 437c, subd. (c)", "statute", [("Code Civ. Proc. § 437c", "(c)")]),
        ("§ 90.702, Fla. Stat. (2019)", "statute", [("Fla. Stat. § 90.702", None)]),
        ("17 CFR 240.10b-5(b)", "regulation", [("17 C.F.R. § 240.10b-5", "(b)")]),
        ("26 C.F.R. § 1.401(k)-1(a)", "regulation", [("26 C.F.R. § 1.401(k)-1", "(a)")]),
        ("29 C.F.R. pt. 1604", "regulation", [("29 C.F.R. pt. 1604", None)]),
        ("82 Fed. Reg. 1,234, 1,240 (Jan. 5, 2017)", "regulation", [("82 Fed. Reg. 1234", "1,240")]),
        ("Fed.R.Civ.P. 12(b)(6)", "rule", [("Fed. R. Civ. P. 12", "(b)(6)")]),
        ("FED. R. CIV. P. 44.1", "rule", [("Fed. R. Civ. P. 44.1", None)]),
        ("Fed. Rule Crim. Proc. 11", "rule", [("Fed. R. Crim. P. 11", None)]),
        ("FRAP 4(a)", "rule", [("Fed. R. App. P. 4", "(a)")]),
        ("Rule 702 of the Federal Rules of Evidence", "rule", [("Fed. R. Evid. 702", None)]),
        ("Federal Rule of Civil Procedure 56(a)", "rule", [("Fed. R. Civ. P. 56", "(a)")]),
        ("Fed. R. Civ. P. 23 advisory committee’s note", "rule", [("Fed. R. Civ. P. 23 note", None)]),
        ("Fed. R. Evid. 402 adv. comm. notes", "rule", [("Fed. R. Evid. 402 note", None)]),
        ("Fed. R. Civ. P. 37(e) committee note (2015)", "rule", [("Fed. R. Civ. P. 37 note", None)]),
        ("Fed. R. Civ. P. 56, 2010 Advisory Committee Note", "rule", [("Fed. R. Civ. P. 56 note", None)]),
        ("Fed. R. Evid. 801, Notes of Advisory Committee", "rule", [("Fed. R. Evid. 801 note", None)]),
        ("Advisory Committee Notes to Fed. R. Civ. P. 23(b)(3)", "rule", [("Fed. R. Civ. P. 23 note", None)]),
        ("Fed. Rule Civ. Pro. 9(b)", "rule", [("Fed. R. Civ. P. 9", "(b)")]),
        ("Fed. Civ. R. P. 15", "rule", [("Fed. R. Civ. P. 15", None)]),
        ("Illinois Supreme Court Rule 304(a)", "rule", [("Illinois Supreme Court Rule 304", "(a)")]),
        ("Local Bankruptcy Rule 9013-1", "rule", [("Local Bankruptcy Rule 9013-1", None)]),
        ("S.Ct.Prac.R. 7.02", "rule", [("S.Ct.Prac.R. 7.02", None)]),
        ("Fla. R. Jud. Admin. 2.516", "rule", [("Fla. R. Jud. Admin. 2.516", None)]),
        ("RCFC 12(b)(1)", "rule", [("RCFC 12", "(b)(1)")]),
        ("42 U.S.C. $ 1983", "statute", [("42 U.S.C. § 1983", None)]),
        ("42 U.S. § 1983", "statute", [("42 U.S.C. § 1983", None)]),
        ("IRC 6662(a)", "statute", [("26 U.S.C. § 6662", "(a)")]),
        ("TEX. PROP. CODE ANN. § 27.005(b)", "statute", [("TEX. PROP. CODE ANN. § 27.005", "(b)")]),
        ("Tex. Code Crim. Proc. art. 11.07, § 4(a)", "statute", [("Tex. Code Crim. Proc. art. 11.07 § 4", "(a)")]),
        ("N.Y. Gen. Mun. Law § 50-e(1)", "statute", [("N.Y. Gen. Mun. Law § 50-e", "(1)")]),
        ("RPAPL 1304", "statute", [("N.Y. Real Prop. Acts. Law § 1304", None)]),
        ("Cal. Penal Code 187(a)", "statute", [("Cal. Penal Code § 187", "(a)")]),
        ("Minn. Stat. § 609.02, subd. 6", "statute", [("Minn. Stat. § 609.02", "subd. 6")]),
        ("F.S. 90.803(6)", "statute", [("Fla. Stat. § 90.803", "(6)")]),
        ("Stats. 2018, ch. 9015, § 4", "statute", [("Stats. 2018, ch. 9015", "§ 4")]),
        ("Ch. 2023-915, § 3, Laws of Florida", "statute", [("Ch. 2023-915, Laws of Fla.", "§ 3")]),
        ("56 Ill. Adm. Code 210.110", "regulation", [("56 Ill. Adm. Code § 210.110", None)]),
        ("Fla. Admin. Code R. 62-4.070", "regulation", [("Fla. Admin. Code § 62-4.070", None)]),
        ("940 CMR 3.16", "regulation", [("940 Mass. Code Regs. § 3.16", None)]),
        ("FAR 52.212-4(a)", "regulation", [("FAR § 52.212-4", "(a)")]),
        ("sec. 1.6664-4(b), Income Tax Regs.", "regulation", [("26 C.F.R. § 1.6664-4", "(b)")]),
        ("Ill. Const. 1970, art. VI, § 6", "constitution", [("Ill. Const. art. VI", "§ 6")]),
        ("Art. V, § 3(b)(3), Fla. Const.", "constitution", [("Fla. Const. art. V", "§ 3(b)(3)")]),
        ("Rev. Rul. 99-907, 1999-1 C.B. 961, 963", "other", [("Rev. Rul. 99-907", "963")]),
        ("Notice 2014-921, 2014-16 I.R.B. 938", "other", [("Notice 2014-921", None)]),
        ("Tex. Att'y Gen. Op. No. GA-9123 (2003)", "other", [("Tex. Att'y Gen. Op. No. GA-9123", None)]),
        ("985 Ops.Cal.Atty.Gen. 157 (2002)", "other", [("985 Ops.Cal.Atty.Gen. 157", None)]),
        ("MPEP § 2106.04(a)", "secondary", [("MPEP", "§ 2106.04(a)")]),
        ("CACI No. 2500", "secondary", [("CACI No. 2500", None)]),
        ("Supplemental Rule G(5)", "rule", [("Fed. R. Civ. P. Supp. R. G", "(5)")]),
        ("Tex. R. Civ. P. 166a(c)", "rule", [("Tex. R. Civ. P. 166a", "(c)")]),
        ("9th Cir. R. 36-3", "rule", [("9th Cir. R. 36-3", None)]),
        ("U.S. Const. art. I, § 8, cl. 3", "constitution", [("U.S. Const. art. I", "§ 8, cl. 3")]),
        ("U. S. Const., Amdt. 14, §1", "constitution", [("U.S. Const. amend. XIV", "§ 1")]),
        ("U.S. Const. amends. V, X", "constitution", [("U.S. Const. amend. V", None), ("U.S. Const. amend. X", None)]),
        ("article I, section 2 of the Ohio Constitution", "constitution", [("Ohio Const. art. I", "§ 2")]),
        ("H.R. Rep. No. 94-1476, at 5 (1976)", "legislative", [("H.R. Rep. No. 94-1476", "5")]),
        ("Ida Quill, On Ferries, 999 Harv. L. Rev. 1, 5 (1985)", "secondary", [("999 Harv. L. Rev. 1", "5")]),
        ("Ida Quill, On Ferries, 13 GULL L. REV. 375 (1919)", "secondary", [("13 GULL L. REV. 375", None)]),
        ("Restatement (Second) of Torts § 402A cmt. b (1965)", "secondary", [(None, "§ 402A cmt. b")]),
        ("2 Ida Quill, Ferry Law § 12, at 30 (3d ed. 2008)", "secondary", [(None, "§ 12, at 30")]),
        ("https://example.com/a_(b)", "other", [("https://example.com/a_(b)", None)]),
    ],
)
def test_forms(text, kind, expected):
    found = extract_text(f"Ferries must stop. See {text}.")
    assert [(each.authority, each.pin) for each in found] == expected
    assert {each.kind for each in found} == {kind}


@pytest.mark.parametrize(
    ("text", "authority"),
    [
        ("18 U.S.C. §§ 1961–68", "18 U.S.C. § 1961"),
        ("15 U.S.C. §§ 78a-78pp", "15 U.S.C. § 78a"),
        ("15 U.S.C. §§ 1-7", "15 U.S.C. § 1"),
        ("29 U.S.C. § 1001 et seq.", "29 U.S.C. § 1001"),
        ("29 C.F.R. §§ 1604.1-1604.11", "29 C.F.R. § 1604.1"),
    ],
)
def test_a_range_is_its_first_section(text, authority):
    (found,) = extract_text(text)
    assert found.authority == authority
    assert "section_range" in found.flags


def test_an_article_keeps_its_author_and_title():
    (found,) = extract_text("It is so. See Ida B. Quill, On Ferries and Tolls, 999 Yale L.J. 1 (1985).")
    assert (found.reference.author, found.reference.title) == ("Ida B. Quill", "On Ferries and Tolls")


@pytest.mark.parametrize(
    ("text", "pin"),
    [
        ("It moves (1) under Fed. R. Civ. P. 12(b)(1), and (2) Tull lacks standing.", "(b)(1)"),
        ("It moves under Fed. R. Civ. P. 12(b)(2), and (2), in the alternative, to transfer.", "(b)(2)"),
        ("It fails (i) under 9 U.S.C. § 901(a), (ii) Tull says, for want of notice.", "(a)"),
        ("Under 9 U.S.C. § 901(b), (1) notice is due.", "(b)"),
        ("Fed. R. Civ. P. 12(b)(2) and (6) require it.", "(b)(2) and (6)"),
        ("It cites 9 U.S.C. § 901(b)(1) and (b)(2) in vain.", "(b)(1) and (b)(2)"),
    ],
)
def test_the_number_of_a_sentences_item_is_no_subsection(text, pin):
    assert [each.pin for each in extract_text(text)] == [pin]


def test_a_note_and_its_rule_are_two_authorities():
    text = "Fed. R. Evid. 702 advisory committee’s note. So. Id. But Rule 702 says no. Rule 702 committee note agrees."
    assert [each.authority.endswith(" note") for each in extract_text(text)] == [True, True, False, True]
    assert extract_text("9 U.S.C. § 901 note. But § 901 says no.")[-1].authority == "9 U.S.C. § 901"


@pytest.mark.parametrize("text", ["Zip Code 12345 is hers.", "Under the Penal Code 30 days pass.", "SO FAR 3 HAVE."])
def test_a_number_after_a_name_is_not_always_a_section(text):
    assert extract_text(text) == []


def test_the_page_that_adopted_a_massachusetts_rule_is_no_case():
    assert "case" not in {each.kind for each in extract_text("Mass. R. Civ. P. 12 (b), 965 Mass. 754 (1974).")}


def test_a_code_is_one_authority_without_its_last_full_stop():
    first, second = extract_text("See 42 Pa. C.S.A § 9991; 42 Pa. C.S.A. § 9991.")
    assert first.authority == second.authority
