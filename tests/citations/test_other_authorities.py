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
        ("Fed. R. Civ. P. 23 advisory committee’s note", "rule", [("Fed. R. Civ. P. 23", "note")]),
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
