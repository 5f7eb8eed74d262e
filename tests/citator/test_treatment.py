"""All cases here are fictional."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.citator.build import Citator
from starpage.citator.courts import may_overrule
from starpage.citator.history import history_of
from starpage.model.citation import Cite
from starpage.model.source import CaseRecord, Source
from starpage.treatment.history import history_notes
from starpage.treatment.passages import passages_citing
from tests.citator.fiction import HALE, TOLL, decide

PELL = "Pell v. Underhay, 705 U.S. 40 (1995)"
EARLIER = f"<p>The parties cite {HALE}, and {PELL}.</p><p>The barge was late.</p>"


def treatment(library, hale, text, **details):
    decide(library, 9, "Voss v. Marrin", f"{EARLIER}<p>{text}</p>", **details)
    return next(each for each in Citator(library).report(hale).citing if each.cluster_id == 9).treatment


@pytest.mark.parametrize(
    "text",
    [
        "Hale is overruled.",
        "We therefore overrule Pell and Hale.",
        "To the extent that Hale conflicts with Pell, it is disapproved.",
        "In light of Pell, Hale must be, and is, overruled.",
        "Hale rested on a charter. That decision is hereby overruled.",
        "The Hale case should no longer be followed.",
        "We can no longer adhere to the rule of Hale.",
        "We are constrained to overrule Hale v. Orrin Ferry Co.",
        "We hold that no toll is due, and overrule Hale.",
        "The doctrine of Hale cannot survive.",
        "Hole v. Orrin is overruled.",
        "Orrln is hereby overruled.",
        "The Hale Case is overruled.",
        "Our result cannot be squared with Hale, and that case is overruled.",
        "We conclude that Hale was wrongly decided.",
        "Hale should be deemed no longer controlling.",
        "The Hale and Pell cases do not state the correct rule.",
        "Any language in Hale contrary to this view is rejected.",
        "The rule of Hale cannot stand.",
        "Our holding today disavows the test used in Hale.",
        "We hold that no toll is due, thereby overruling Hale.",
        "After all that has happened since Hale, we can no longer regard that decision as fixing the toll.",
        "We reject — as unfair to barges — the rule lately adopted by this Court in Hale.",
        "To the extent that Hale holds otherwise, we decline to follow it.",
        "Insofar as Hale suggests that the owner may argue for a toll, it is due to be overruled.",
        "So far as a different view has prevailed, see Hale, supra, we think it no longer tenable.",
        "Also overruled is Hale.",
        "It follows that Hale must be overruled.",
        "To that extent Hale is overruled.",
        "For that reason Hale is overruled.",
        "Accordingly that portion of Hale is overruled.",
        "There is no doubt that Hale is no longer good law.",
        "We make clear today that Hale is overruled.",
        "The fault is not in Pell but in Hale, and the latter decision should no longer be followed.",
        "For the reasons given in a concurring opinion in Pell, the Hale case, so far as it differs, is overruled.",
        "To the extent that our authority is otherwise, such cases are overruled. See, e.g., Hale, supra, at 11.",
    ],
)
def test_the_court_overrules(library, hale, text):
    assert treatment(library, hale, text) == "overruled"


@pytest.mark.parametrize(
    "text",
    [
        "We decline to overrule Hale.",
        "We are asked to overrule Hale.",
        "Petitioner argues that Hale should be overruled.",
        "The question is whether Hale should be overruled.",
        "Should Hale be overruled?",
        "If we overrule Hale, every charter falls.",
        "We must either affirm or overrule Hale.",
        "Hale has never been overruled.",
        "The court held that Hale is no longer good law.",
        "They rely on Pell for the view that Hale is no longer good law.",
        "We disagree with the state court's conclusion that the time has come to renounce the rule of Hale.",
        "We reject the Hale standard for bridges.",
        "Relying on Hale, the objection is overruled.",
        "The owner cites Hale. The objections are late. They are therefore overruled.",
        "We said so of like remarks in Hale. Though we disapprove of them, they were harmless.",
        "We have two choices: either we must overrule Hale, or we must allow the toll.",
        "Nor would we overturn Hale by a rule of procedure.",
        "Hale controls, and the issue is overruled.",
        "Amici believe that Hale is no longer good law.",
        "According to the Government, Hale is no longer good law.",
        "Hale, the owner says, should be overruled.",
        "Hale should be overruled, the owner argues.",
        "It may be that Hale is no longer good law.",
        "Perhaps Hale should be overruled.",
        "We doubt that Hale is overruled.",
        "It is far from clear that Hale was overruled by Pell.",
        "We reject the notion that Pell overruled Hale.",
        "Nothing in Pell overruled Hale.",
        "The district court erred in concluding that Hale was overruled by Pell.",
        "The owner preserves his position that Hale should be overruled.",
        "We disapprove the trial court's reading of Hale.",
        "Cases failing to apply Hale are overruled.",
        "At the least, the owners argue, we should overrule Hale.",
        "Seeing that Hale is fatal to them, the owners suggest it should be overruled.",
        "The claim in this Court was that Hale had been overruled by Pell.",
        "We accept for now the Ninth Circuit's view that Hale is no longer good law.",
        "The parties briefed the question whether the old case, Hale, should be overruled.",
        "But if every toll is a tax, then the States are powerless, and Hale is wrong, and should be overruled.",
        "Hale sets limits. One of those limits is that the doctrine will not be followed in cases where a law forbids.",
        "The fault is not in Hale, but in The Marigold, and the latter decision should no longer be followed.",
        "For the reasons given in a concurring opinion in Hale, the Pell case, so far as it differs, is overruled.",
        "Some cases conflict with other decisions, notably Hale. So far as they do, they are disapproved.",
        "Hale is sound. To the extent our authority is otherwise, such cases are overruled. See, e.g., Pell, supra.",
        "Pell is overruled.",
        "To the extent that Pell conflicts with Hale, it is overruled.",
        "We overrule Pell in favor of Hale.",
        f"See {PELL}, overruled by {HALE}.",
        "On the dissent's view Hale was wrongly decided.",
        "The owner's reading of Hale cannot stand.",
        "The judgment in Hale cannot stand.",
        "The attempt to distinguish Hale is rejected.",
        "Hale cannot stand for so broad a rule.",
        "Our holding does not overrule Hale.",
        "Nothing in our decision overrules Hale.",
        "The dissent says that our decision overrules Hale.",
        "To the extent that the owner reads Hale otherwise, we reject that reading.",
        "To the extent that Hale holds otherwise, the owner argues, it is no longer good law.",
        "We have never rejected the rule of Hale.",
        "We have rejected the analysis of Hale that the owner offers.",
        "We say what was clear in Hale: to the extent that Pell allows a toll, it is no longer good law.",
        "The judgment is affirmed by an equally divided Court. Four of us think that Hale should not be followed.",
        'A treatise once predicted that "the time will come when Hale is overruled by a wiser court."',
    ],
)
def test_the_court_does_not_overrule(library, hale, text):
    assert treatment(library, hale, text) != "overruled"
    assert history_of(library, hale) == []


def test_a_dissent_overrules_nothing(library, hale):
    assert treatment(library, hale, "Affirmed.", dissent="Hale is wrong, and is overruled.") == "mentioned"


def test_a_lower_court_overrules_nothing(library, hale):
    assert treatment(library, hale, "Hale is overruled.", court="ca9") != "overruled"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We adhere to Hale.", "followed"),
        ("This case is controlled by Hale.", "followed"),
        ("In Hale, we held that a charter fixes the toll.", "explained"),
        ("Hale, on which the owner relies, is inapposite.", "distinguished"),
        ("Unlike the charter in Hale, this one is silent.", "distinguished"),
        ("We decline to follow Hale.", "criticized"),
        ("Hale has since been eroded.", "questioned"),
        ("So far as Hale is inconsistent with this view, its doctrine is limited.", "questioned"),
        ("Following our decision in Hale, the owner sold the barge.", "mentioned"),
        ("Following the Hale decision, the owner sold the barge.", "mentioned"),
        ("Guilt was shown beyond a reasonable doubt in Hale.", "mentioned"),
        ("The error in Hale was a missing instruction.", "mentioned"),
        ("Our rejection in Hale of a flat toll is beside the point.", "mentioned"),
        ("The owner argues that Hale is distinguishable.", "mentioned"),
        (f'The landing may charge the barge. "{TOLL}" Hale, supra, at 11.', "followed"),
        (f'The statement in Hale that "{TOLL}" was repudiated in a later case.', "mentioned"),
        (f'This, appellees continue, settles it: "{TOLL}" Hale, supra, at 11.', "mentioned"),
        ("As we said of Hale, the toll is not applicable.", "mentioned"),
        ("Pell is inapposite. See Hale, supra, at 11.", "mentioned"),
    ],
)
def test_lesser_treatment(library, hale, text, expected):
    assert treatment(library, hale, text) == expected


@pytest.mark.parametrize(
    "report",
    [
        f"See {HALE}, overruled on other grounds by {PELL}.",
        f"See {PELL} (overruling {HALE}).",
        "Hale was later overruled in Pell.",
        "In Pell, we overruled Hale.",
        "Acknowledging that Pell overruled Hale, the owner pays.",
        "Hale was overruled, however, five years later in Pell.",
        "In Pell, Hale was expressly overruled.",
        "The overruling of Hale by Pell changed the tolls.",
        "In overruling Hale, the Court in Pell freed the barges.",
        "The owner cites Hale. That decision was overruled by this Court in Pell.",
    ],
)
def test_a_report_is_credited_to_the_overruling_case(library, hale, report):
    assert treatment(library, hale, report) != "overruled"
    (overruling,) = (each for each in Citator(library).report(hale).citing if each.treatment == "overruled")
    assert (overruling.authority, overruling.reported_by) == ("705 U.S. 40", "Voss v. Marrin, 709 U.S. 10 (2000)")


@pytest.mark.parametrize(
    "text",
    ["This Court has steadily rejected the doctrine of Hale.", "The rule of Hale has long since been discarded."],
)
def test_a_fall_that_is_credited_to_no_case_is_cited_as_recognized(library, hale, text):
    decide(library, 9, "Voss v. Marrin", f"{EARLIER}<p>{text}</p>")
    (citing,) = Citator(library).report(hale).citing
    assert (citing.treatment, citing.cluster_id, citing.recognized) == ("overruled", 9, True)


def test_a_dissent_that_argues_for_a_past_overruling_is_not_believed(library, hale):
    decide(library, 9, "Voss v. Marrin", EARLIER, dissent="Besides, Pell overruled Hale to that extent.")
    assert history_of(library, hale) == []


def as_cited(volume, page, name=""):
    return CaseRecord(id="x", name=name, cites=[Cite(volume, "U.S.", page)])


@pytest.mark.parametrize(
    "report",
    [
        "{old}, overruled on other grounds, {new}.",
        "{old}, overruled, {new}.",
        "{old}, disapproved on other grounds {new}.",
        "{new}, overruled {old}.",
        "{new}, overruling in part, {old}.",
    ],
)
def test_the_overruling_case_is_not_taken_for_the_overruled(library, report):
    """Neither is in the library and no year is given, so only the words tell which is which."""
    text = report.format(old="Tarn v. Weir, 650 U.S. 1", new="Pell v. Underhay, 705 U.S. 40")
    decide(library, 9, "Voss v. Marrin", text)
    assert [each.by.authority for each in history_of(library, as_cited("650", "1"))] == ["705 U.S. 40"]
    assert history_of(library, as_cited("705", "40")) == []


@pytest.mark.parametrize(
    ("text", "in_part"),
    [
        (f"See {PELL} (overruling {HALE}); Ash v. Birch, 706 U.S. 1 (1996) (overruling in part Tarn v. Weir).", False),
        (f"See {HALE}, overruled on other grounds by {PELL}.", True),
        (f"See {HALE}, rev'd on other grounds, {PELL}.", False),
        (f"See {HALE}, rev'd in part, {PELL}.", True),
        (f"See {HALE}, cert. granted, 704 U.S. 901, vacated as moot, {PELL}.", False),
        ("Pell overruled Hale insofar as it allowed a toll.", True),
        ("The Hale holding was repudiated in Pell.", True),
        ("To this extent Hale is overruled.", True),
        ("The portion of Hale that allows a toll is overruled.", True),
        ("Hale is overruled.", False),
    ],
)
def test_whether_the_whole_case_fell(library, hale, text, in_part):
    decide(library, 9, "Voss v. Marrin", f"{EARLIER}<p>{text}</p>")
    assert [each.in_part for each in history_of(library, hale)] == [in_part]


def test_an_order_does_not_fall_with_its_neighbour_on_the_page(library):
    page = Cite("690", "U.S.", "901")
    ours, other = (
        decide(library, number, name, "Affirmed.", year=1985, cite=page)
        for number, name in enumerate(["Tarn v. Weir", "Ash v. Birch"], start=2)
    )
    decide(library, 9, "Voss v. Marrin", "Tarn v. Weir, 690 U.S. 901 (1985), is overruled.")
    assert (len(history_of(library, ours)), history_of(library, other)) == (1, [])


def test_a_numbered_name_means_the_case_so_numbered(library):
    both = "Tarn v. Weir, 650 U.S. 1 (1970) (Tarn I), and Weir v. Tarn, 660 U.S. 1 (1980) (Tarn II), set tolls."
    decide(library, 9, "Voss v. Marrin", f"<p>{both}</p><p>Tarn v. Weir, 660 U.S. 1.</p><p>Tarn I is overruled.</p>")
    assert [bool(history_of(library, as_cited(volume, "1"))) for volume in ("650", "660")] == [True, False]


def test_one_circuit_does_not_end_anothers_case_that_the_library_lacks(library):
    text = "To the extent that Tarn v. Weir, 650 F.3d 1 (6th Cir. 1970), holds otherwise, we decline to follow it."
    decide(library, 9, "Voss v. Marrin", text, court="ca1")
    assert history_of(library, CaseRecord(id="x", name="", cites=[Cite("650", "F.3d", "1")])) == []


def test_a_separate_opinions_report_is_marked_as_one(library, hale):
    decide(library, 9, "Voss v. Marrin", "Affirmed.", dissent=f"See {PELL} (overruling {HALE}).")
    assert [each.reporter for each in history_of(library, hale)] == [
        "a separate opinion in Voss v. Marrin, 709 U.S. 10 (2000)"
    ]


def test_an_overruling_reported_under_two_cites_is_listed_once(library, hale):
    decide(library, 8, "Ash v. Birch", f"See {HALE}, overruled by Pell v. Underhay, 140 S. Ct. 9 (1995).")
    decide(library, 9, "Voss v. Marrin", f"See {HALE}, overruled by {PELL}.")
    assert len(history_of(library, hale)) == 1


def test_a_report_stops_at_the_next_citation_of_a_string(library, hale):
    decide(library, 9, "Voss v. Marrin", f"See {PELL}, overruling Tarn v. Weir, 650 U.S. 1 (1970); {HALE}.")
    assert history_of(library, hale) == []


@pytest.mark.parametrize(
    ("ending", "expected"), [("reversed", ["reversed"]), ("vacated", ["vacated"]), ("affirmed", [])]
)
def test_the_decision_on_appeal_is_direct_history(library, ending, expected):
    below = decide(
        library, 2, "Voss v. Marrin", "The toll is due.", year=1999, court="ca9", cite=Cite("901", "F.3d", "5")
    )
    text = "<p>The Court of Appeals upheld the toll. 901 F.3d 5 (1999). We granted certiorari.</p>"
    decide(library, 3, "Marrin v. Voss", f"{text}<p>The judgment of the Court of Appeals is {ending}.</p>")
    assert [each.treatment for each in history_of(library, below)] == expected


def test_an_appeal_is_known_by_a_short_cite(library):
    below = decide(
        library, 2, "Voss v. Marrin", "The toll is due.", year=1999, court="ca9", cite=Cite("901", "F.3d", "5")
    )
    decide(
        library,
        3,
        "Marrin v. Voss",
        "<p>The ferry is old. Voss v. Marrin, 901 F.3d 5 (CA9 1999).</p>"
        "<p>The Court of Appeals upheld the toll. 901 F.3d, at 9. We granted certiorari.</p>"
        "<p>The judgment of the Court of Appeals is reversed.</p>",
    )
    assert [each.treatment for each in history_of(library, below)] == ["reversed"]


@pytest.mark.parametrize(
    ("later", "earlier", "may"),
    [
        ("scotus", "ca9", True),
        ("ca9", "cand", True),
        ("cal", "calctapp", True),
        ("ind", "ind", True),
        ("ca2", "ca9", False),
        ("ca2", "cand", False),
        ("cand", "cand", False),
        ("calctapp", "cal", False),
        (None, "scotus", False),
    ],
)
def test_who_may_overrule(later, earlier, may):
    assert may_overrule(later, earlier) is may


PIECES = [
    HALE,
    PELL,
    "Hale",
    " is overruled",
    "We overrule ",
    "that case",
    ". ",
    "\n\n",
    "“",
    "”",
    "(",
    ")",
    ", rev'd, ",
    "\ue000",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_whatever_is_reported_is_in_the_opinions_own_words(text):
    later, hale = (
        CaseRecord(id="x", name="Voss v. Marrin"),
        CaseRecord(id="h", name="Hale", cites=[Cite("701", "U.S.", "10")]),
    )
    source = Source(id="x", kind="case", title=later.name, text=text, sha256="")
    passages = [note.passage for notes in history_notes(source, later).values() for note in notes]
    for passage in [*passages, *(each.text for each in passages_citing(hale, source))]:
        assert passage in " ".join(text.split())
