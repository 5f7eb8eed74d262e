"""From a sentence of a brief to its findings. All cases and provisions are fictional."""

import datetime

import pytest

from starpage.citations.extract import extract_text
from starpage.model.citation import Cite
from starpage.model.source import Footnote
from starpage.verify.pincite import examine
from tests.verify.fictional_sources import opinion, provision

FILLER = "The river rose in the night and the ferry stayed at its mooring. " * 5
MAJORITY = (
    f"{{101}} {FILLER} A toll is a debt like any other. {{102}} {FILLER} The owner must post every {{103}} rate at the"
    f" landing. See Reed v. Voss, 12 F.3d 34 (1993). Hidden rates are not owed. A toll is a debt like any other."
    f" {FILLER}"
)
DISSENT = f"{{104}} I would call the toll a gift freely given by the traveller. {{105}} {FILLER}"
WHOLE = opinion(MAJORITY, syllabus="{100} Ferry tolls are held to be enforceable as debts.", dissent=DISSENT)
TODAY = datetime.date(2026, 3, 2)


def examined(text, source=WHOLE, other=None, index=0):
    return examine(extract_text(text)[index], source, lambda _: other, TODAY)


def marlow(words, pin, tail=""):
    return f"{words} Marlow v. Tull, 901 F.3d 100, {pin} (9th Cir. 2018){tail}."


def raised(examination):
    return [f"{finding.severity} {finding.code}" for finding in examination.findings]


@pytest.mark.parametrize(
    ("text", "findings"),
    [
        (marlow("“A toll is a debt like any other.”", "101"), []),
        (marlow("“A toll is a debt like any other.”", "103"), []),
        (marlow("“A toll is a debt like any other.”", "102"), ["error wrong_pin"]),
        (marlow("“A toll is a debt like any other.”", "102, 103"), []),
        (marlow("“The owner must post every rate at the landing.”", "102-03"), []),
        (marlow("“The owner must post every rate at the landing.”", "103"), []),
        (marlow("“The owner may post every rate at the landing.”", "102"), ["error misquote"]),
        (marlow("“Zoning boards may never meet in secret session.”", "102"), ["error quote_not_found"]),
        (marlow("Thus “the owner must post every rate.”", "102"), ["note citation_form"]),
        (marlow("Thus “[t]he owner must post every rate.”", "102"), []),
        (marlow("“Hidden rates are . . . owed.”", "103"), ["warning misquote"]),
        (marlow("Post the “rate at the landing. Hidden rates are not owed.”", "103"), ["note citation_form"]),
        (marlow("Post the “rate at the landing. Hidden rates are not owed.”", "103", " (citation omitted)"), []),
        (marlow("“The owner must post rate at the landing.”", "102", " (cleaned up)"), ["error misquote"]),
        (marlow("It is “a gift freely given by the traveller.”", "104"), ["error separate_opinion"]),
        (marlow("It is “a gift freely given by the traveller.”", "104", " (Okafor, J., dissenting)"), []),
        (
            marlow("It is “a gift freely given by the traveller.”", "104", " (Lund, J., dissenting)"),
            ["warning separate_opinion"],
        ),
        (marlow("Judge Okafor saw “a gift freely given by the traveller.”", "104"), []),
        (marlow("Judge Lund saw “a gift freely given by the traveller.”", "104"), ["warning separate_opinion"]),
        (marlow("Like Judge Lund, we call a toll a gift.", "105"), ["warning separate_opinion"]),
        (marlow("The dissent saw “a gift freely given by the traveller.”", "104"), []),
        (marlow("A toll is a gift.", "105"), ["warning separate_opinion"]),
        (marlow("A toll is a gift.", "103"), []),
        (marlow("“Ferry tolls are held to be enforceable as debts.”", "100"), ["warning separate_opinion"]),
        (marlow("A toll is a debt.", "99"), ["error wrong_pin"]),
        (marlow("A toll is a debt.", "140"), ["error wrong_pin"]),
        (marlow("This “gotcha” theory fails.", "101"), []),
        (marlow("Tull argues that “nobody ever pays for a crossing,” wrongly.", "101"), []),
        (marlow("Since “nobody ever pays for a crossing,” it is void.", "101"), ["warning quote_not_found"]),
    ],
)
def test_findings(text, findings):
    assert raised(examined(text)) == findings


def test_a_verified_quotation_gives_its_passage():
    result = examined(marlow("“The owner must post every rate at the landing.”", "102-03"))
    assert (result.checked.quotation, result.checked.pin) == ("verified", "verified")
    assert (result.passage.page, result.passage.match_tier, result.passage.opinion_type) == ("102-103", 1, "majority")


def test_a_misquotation_shows_the_sources_words_and_a_wrong_pin_the_page():
    misquote, pin = examined(marlow("“The owner may post every rate at the landing.”", "101")).findings
    assert "the brief has “may” where the source has “must”" in misquote.message
    assert misquote.evidence == "The owner must post every rate at the landing"
    assert pin.fix == "Cite 102-103."


def test_a_doubtful_quotation_is_never_passed():
    result = examined(marlow("Tull argues that “nobody ever pays for a crossing,” wrongly.", "101"))
    assert result.checked.quotation == "unchecked"


@pytest.mark.parametrize("tail", ["", " (Okafor, J., dissenting)"])
def test_pages_that_we_lack_are_unverified_not_wrong(tail):
    result = examined(marlow("It is “a gift freely given by the traveller.”", "105", tail), opinion(MAJORITY))
    assert raised(result) == ["warning unverified"]
    assert (result.checked.quotation, result.checked.pin) == ("unchecked", "unchecked")


def test_a_dissent_that_we_lack_may_begin_on_our_last_page():
    words, majority = "It is “a gift freely given by the traveller.”", opinion(MAJORITY)
    assert raised(examined(marlow(words, "103", " (Okafor, J., dissenting)"), majority)) == ["warning unverified"]
    assert raised(examined(marlow(words, "101", " (Okafor, J., dissenting)"), majority)) == ["error quote_not_found"]


def test_naming_the_case_earlier_does_not_excuse_its_pin():
    text = "In Marlow v. Tull, 901 F.3d 100 (9th Cir. 2018), it was “a debt like any other.” Id. at 102."
    assert raised(examined(text, other=WHOLE, index=1)) == ["error wrong_pin"]


def test_a_slip_opinions_page_is_not_the_reporters():
    (citation,) = extract_text(marlow("“A toll is a debt like any other.”", "4"))
    citation.flags.append("slip_opinion_pin")
    result = examine(citation, WHOLE, lambda _: None, TODAY)
    assert (raised(result), result.checked.pin) == ([], "unchecked")


def test_without_the_reporters_page_marks_the_pin_is_unchecked():
    text = marlow("“A toll is a debt like any other.”", "102")
    unmarked = examined(text, opinion("A toll is a debt like any other."))
    assert (raised(unmarked), unmarked.flags) == ([], ["pincite_page_unresolvable"])
    assert (unmarked.checked.quotation, unmarked.checked.pin) == ("verified", "unchecked")
    assert examined(text, opinion(MAJORITY, cite=Cite("7", "P.3d", "100"))).flags == [
        "non_reporter_pagination_detected"
    ]


def test_a_text_too_short_to_reach_the_pin_proves_nothing():
    words = "“Zoning boards may never meet in secret session.”"
    assert raised(examined(marlow(words, "120"), opinion(FILLER))) == ["warning unverified"]
    assert raised(examined(marlow(words, "101"), opinion(FILLER))) == ["error quote_not_found"]


def test_a_footnote_is_cited_by_the_page_on_which_it_begins():
    source = opinion(f"{{101}} {FILLER} {{102}} {FILLER} {{101}} Consider bridges. {{102}} They are another matter.")
    source.footnotes = [Footnote("3", source.text.index("Consider"), len(source.text))]
    assert raised(examined(marlow("“They are another matter.”", "101 n.3"), source)) == []
    after = marlow("Tolls are debts.", "102") + " “Consider bridges.” Id. at n.3."
    assert raised(examined(after, source, index=1)) == []
    assert examined(marlow("“They are another matter.”", "101"), source).findings[0].fix == "Cite 102 n.3."


def test_a_slip_on_the_pin_page_is_a_misquotation_though_the_syllabus_has_it():
    rule = "A ferry owner who %s his rates may not sue a traveller for the toll."
    source = opinion("{101} " + FILLER + rule % "hid", syllabus="{100} " + rule % "hides" + FILLER)
    assert raised(examined(marlow(f"“{rule % 'hides'}”", "101"), source)) == ["error misquote"]


def test_words_of_another_member_of_the_string_cite_are_no_error():
    text = marlow("“Bridges stand on another footing than ferries do.”", "102", "; Reed v. Voss, 902 F.3d 200 (2018)")
    reed = opinion("Bridges stand on another footing than ferries do.", cite=Cite("902", "F.3d", "200"))
    result = examined(text, other=reed)
    assert (raised(result), result.flags) == ([], ["quotation_in_other_authority"])


def test_words_put_in_the_wrong_mouth_are_traced_to_a_case_cited_nearby():
    (citation,) = extract_text(marlow("“Bridges stand on another footing than ferries do.”", "102"))
    reed = opinion("{203} Bridges stand on another footing than ferries do.", cite=Cite("902", "F.3d", "200"))
    reed.title = "Reed v. Voss"
    (finding,) = examine(citation, WHOLE, {"c1": WHOLE, "c7": reed}.get, TODAY, ["c1", "c4", "c7"]).findings
    assert (finding.code, finding.severity) == ("quote_not_found", "error")
    assert finding.fix.startswith("The words are in Reed v. Voss, 902 F.3d 200, 203, which is cited nearby.")


STATUTE = provision(
    {"(a)": "An owner shall not—", "(a)(1)": "knowingly charge a hidden toll.", "(b)": "Fines are due."}
)


@pytest.mark.parametrize(
    ("text", "findings"),
    [
        ("None may “knowingly charge a hidden toll.” 9 U.S.C. § 901(a)(1).", []),
        (
            "It was found “that tolls were often hidden.” Fed. R. Civ. P. 8 advisory committee’s note.",
            ["warning unverified"],
        ),
        ("“An owner shall not” do so. 9 U.S.C. § 901(a)(1).", []),
        ("None may “knowingly charge a hidden toll.” 9 U.S.C. § 901(b) (2020).", ["error wrong_pin"]),
        ("None may “knowingly charge a secret toll.” 9 U.S.C. § 901(a)(1) (2020).", ["error misquote"]),
        ("None may “knowingly charge a secret toll.” 9 U.S.C. § 901(a)(1) (1994).", ["warning misquote"]),
    ],
)
def test_provisions(text, findings):
    assert raised(examined(text, STATUTE)) == findings


def test_a_possible_amendment_gives_both_dates():
    (finding,) = examined("None may “knowingly charge a secret toll.” 9 U.S.C. § 901(a)(1).", STATUTE).findings
    assert "January 6, 2020" in finding.message
    assert "March 2, 2026" in finding.message


TOLLS = provision(
    {
        "(a)": "(a) An owner shall not—",
        "(a)(1)": "(1) charge a toll that is (A) hidden, or (B) greater than section 902(d) or subsection (e) allows.",
        "(a)(2)": "(2) leave a passenger on the far bank after dark.",
        "(b)": "(b) A claim must be made within one hundred and eighty days after the crossing.",
        "(c)": "(c) An answer must be served within 21 days, after a 7-day stay.",
    },
    as_of=TODAY,
)


@pytest.mark.parametrize("pin", ["(a)(1)(B)", "(a)(1), (9)"])
def test_an_untagged_subsection_is_a_flag(pin):
    result = examined(f"Hidden tolls are barred. 9 U.S.C. § 901{pin}.", TOLLS)
    assert (raised(result), result.flags, result.checked.pin) == ([], ["subsection_anchor_not_found"], "unchecked")


@pytest.mark.parametrize(
    ("pin", "message"),
    [
        ("(z)", "Our text has no subsection (z)."),
        ("(d)", "Our text has no subsection (d)."),
        ("(e)(1)", "Our text has no subsection (e)."),
        ("(2)", "Our text has no subsection (2)."),
        ("(a)(3)", "Our text has no subsection (a)(3)."),
        ("(a)(1)(C)", "Our text has no subsection (a)(1)(C)."),
    ],
)
def test_a_subsection_that_is_not_there_is_a_warning(pin, message):
    (finding,) = examined(f"Hidden tolls are barred. 9 U.S.C. § 901{pin}.", TOLLS).findings
    assert (finding.code, finding.severity, finding.message) == ("wrong_pin", "warning", message)


def test_a_subsection_that_our_text_nests_wrongly_is_no_warning():
    terms = provision({"(1)": "(1) A ferry is—", "(1)(A)": "(A) a boat.", "(1)(A)(2)": "(2) A toll is a debt."})
    assert raised(examined("A toll is a debt. 9 U.S.C. § 901(2).", terms)) == []


def test_a_quotation_shows_which_subsection_was_meant():
    (finding,) = examined("None may “leave a passenger on the far bank.” 9 U.S.C. § 901(2)(a).", TOLLS).findings
    assert finding.fix == "Cite (a)(2)."


def test_an_earlier_edition_may_have_had_the_subsection():
    assert raised(examined("Hidden tolls were barred. 9 U.S.C. § 901(z) (1994).", TOLLS)) == []


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("An answer must be served within 20 days. 9 U.S.C. § 901(c).", "20 days; the cited text has 21 days."),
        (
            "It must come no later than twenty (20) days after. 9 U.S.C. § 901(c).",
            "20 days; the cited text has 21 days.",
        ),
        ("A claim must be made within ninety days. 9 U.S.C. § 901(b).", "90 days; the cited text has 180 days."),
        ("One must act within 45 days. 9 U.S.C. § 901.", "45 days; the cited text has 180 days and 21 days."),
        ("An answer must be served within twenty-one days. 9 U.S.C. § 901(c).", None),
        ("A claim must be made within 180 days. 9 U.S.C. § 901(b).", None),
        ("A claim must be made within six months. 9 U.S.C. § 901(b).", None),
        ("Tull answered within 12 days. 9 U.S.C. § 901(c).", None),
        ("Tull answered within 12 days, and an owner must do so within 21 days. 9 U.S.C. § 901(c).", None),
        ("An answer here must be served within 20 days. Cf. 9 U.S.C. § 901(c).", None),
        ("A toll must be refunded within 20 days. 9 U.S.C. § 901(a).", None),
    ],
)
def test_a_time_limit_is_compared_with_the_provisions(text, periods):
    messages = [finding.message for finding in examined(text, TOLLS).findings]
    assert messages == ([f"The brief gives the time limit as {periods}"] if periods else [])


@pytest.mark.parametrize(
    ("words", "findings"),
    [
        ("Owners are “liable for goods left on deck.”", ["warning misquote"]),
        ("Owners are never “liable for goods left on deck.”", []),
        ("The court refused to hold owners “liable for goods left on deck.”", []),
        ("Owners are “not liable for goods left on deck.”", []),
        ("Owners are “carriers of goods for hire.”", []),
    ],
)
def test_a_quotation_that_starts_just_after_a_negation(words, findings):
    source = opinion(
        "{101} Owners are not liable for goods left on deck. They are not only carriers of goods for hire."
    )
    assert raised(examined(marlow(words, "101"), source)) == findings


@pytest.mark.parametrize(("signal", "severity"), [("See", "error"), ("See also", "warning"), ("Cf.", "warning")])
def test_words_before_an_indirect_signal_may_be_another_sources(signal, severity):
    text = marlow(f"“Zoning boards may never meet in secret session.” {signal}", "102")
    assert raised(examined(text)) == [f"{severity} quote_not_found"]


def test_words_in_the_parenthetical_are_the_sources_whatever_the_signal():
    text = marlow("Tolls are due. Cf.", "102", " (“Zoning boards may never meet in secret session.”)")
    assert raised(examined(text)) == ["error quote_not_found"]


@pytest.mark.parametrize(
    ("pin", "messages"),
    [
        ("101 n.1", []),
        ("102 n.1", []),
        ("104 n.1", ["Footnote 1 is at 101."]),
        ("101 n.45", ["Our copy has no footnote 45."]),
    ],
)
def test_a_pinned_footnote_must_be_there(pin, messages):
    source = opinion(" ".join(f"{{{page}}} {FILLER}" for page in range(101, 106)) + "{101} A toll is a debt.")
    source.footnotes = [Footnote("1", source.text.index("A toll"), len(source.text), call=40)]
    result = examined(marlow("A toll is a debt.", pin), source)
    assert [finding.message for finding in result.findings] == messages
    assert result.checked.pin == ("unchecked" if messages else "in_range")
    source.ocr = True
    scanned = examined(marlow("A toll is a debt.", pin), source)
    assert (raised(scanned), scanned.checked.pin) == ([], "unchecked" if pin.endswith("45") else "in_range")


@pytest.mark.parametrize(
    ("pin", "label", "findings"),
    [
        ("101", "Okafor, J., dissenting", ["warning wrong_pin"]),
        ("101", "opinion of Okafor, J.", []),
        ("101", "Lund, J., dissenting from denial of rehearing", []),
        ("103", "Okafor, J., dissenting", []),
    ],
)
def test_the_courts_words_are_not_credited_to_a_separate_opinion(pin, label, findings):
    assert raised(examined(marlow("“A toll is a debt like any other.”", pin, f" ({label})"))) == findings


@pytest.mark.parametrize(("marks", "finding"), [("“”", "warning misquote"), ("  ", "error misquote")])
def test_words_from_another_sentence_may_be_a_third_text_that_the_source_quotes_too(marks, finding):
    rule = "Only the tolls set {} in the charter, or fairly included therein, will be collected at the landing."
    source = opinion(f"{{101}} {FILLER} The rule is plain. {marks[0]}{rule.format('forth')}{marks[1]} {FILLER}")
    brief = marlow(f"“{rule.format('out')}” The owner had no notice. See", "101")
    assert raised(examined(brief, source)) == [finding]
