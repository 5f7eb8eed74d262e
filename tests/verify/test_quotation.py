"""The matcher. Each tolerance stands beside a change that it must not let through. All texts are fictional."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.model.record import Span
from starpage.verify.quotation import find_quotation
from tests.verify.fictional_sources import opinion

RULE = "The ferry owner owes a duty of care to every passenger who boards in daylight."
FILLER = "Nothing else in this record bears on tides, tolls or timetables. " * 3


def reasons(quotation, printed, **options):
    match = find_quotation(quotation, opinion(f"{FILLER}{printed} {FILLER}", **options))
    return {step.reason for step in match.steps} - {"same", "noise", "marked"} if match else {"absent"}


# The source; a quotation that is allowed; one that the same tolerance must refuse.
TOLERANCES = {
    "whitespace": (RULE, "owes  a\nduty of\xa0care", "owes a duty care to every passenger"),
    "quote styles": ('the owner\'s "safe berth" rule', "the owner’s ‘safe berth’ rule", "the owner’s ‘safe’ rule"),
    "dashes": ("a duty--and a high one--to all", "a duty—and a high one—to all", "a duty—and a low one—to all"),
    "ligatures": ("the ﬁnal oﬀer of the ferry owner", "the final offer of the ferry", "the first offer of the ferry"),
    "accents": ("in our opinión the toll is due", "in our opinion the toll is due", "in our option the toll is due"),
    "line-end hyphen": ("a rea- sonable toll is due", "a reasonable toll is due", "a seasonable toll is due"),
    "glued words": ("the toll isdue at the dock", "the toll is due at the dock", "the toll is undue at the dock"),
    "split words": ("the pilot was not able to dock", "the pi lot was not able to", "the pilot was notable to dock"),
    "numbers": ("a toll of 1,000 or 2.5 percent", "a toll of 1000 or 2.5 percent", "a toll of 1,000 or 25 percent"),
    "closing punctuation": (RULE, "owes a duty of care.", "owes a duty of care only."),
    "footnote call": ("the toll is due.12 It is due in 30 days", "toll is due. It is due", "due. It is due in days"),
    "stuck call": ("the toll12 is due under Rule 12 now", "the toll is due under", "is due under Rule 1 now"),
    "star page": ("the toll is *104 due at 4 docks now", "the toll is due at", "toll is due at docks now"),
    "bracketed case": (RULE, "[t]he ferry owner owes", "[t]hat ferry owner owes"),
    "bracketed ending": (RULE, "ferry owner ow[ed] a duty", "ferry owner impos[ed] a duty"),
    "empty bracket": (RULE, "ferry owner owe[] a duty", "ferry owner owe a duty"),
    "substitution": (RULE, "The [defendant] owes a duty", "The [defendant] owed a duty"),
    "insertion": (RULE, "owes a [strict] duty [sic] of care", "owes a strict duty [sic] of care"),
    "ellipsis": (RULE, "ferry owner owes . . . care to every passenger", "ferry owner owes care to every passenger"),
    "asterisks": (RULE, "owner owes a duty * * * in daylight", "owes a duty of care * * * The ferry owner"),
    "broken bracket": (RULE, "[Tjhe ferry owner owes a duty", "[Tjhose ferry owner owes a duty"),
    "unclosed bracket": ("Protection of the ferry is due", "[protection of the ferry is", "[promotion of the ferry is"),
    "split bracket": ("pilots carry the river toll", "pilots carr [ied] the river", "pilots car [go] the river toll"),
    "dropped e": ("by serving the river towns", "serve[s] the river towns", "reserve[s] the river towns"),
    "the source's brackets": ("the [ferry] toll is [not] due now", "the toll is [not] due", "[ferry] toll is due now"),
    "split misprint": ("the re-suit of the crossing", "the result of the crossing", "the resort of the crossing"),
    "possessive": ("the toll is the ferry owner's to set", "the toll is the ferry owner", "the toll is the ferry own"),
}


@pytest.mark.parametrize(("printed", "allowed", "refused"), TOLERANCES.values(), ids=TOLERANCES)
def test_a_tolerance_allows_its_kind_and_no_more(printed, allowed, refused):
    assert reasons(allowed, printed) == set()
    assert reasons(refused, printed) & {"changed", "absent", "doubtful"}


@pytest.mark.parametrize(
    ("quotation", "printed"),
    [
        ("lawful crossing of the river", "an unlawful crossing of the river"),
        ("frivolous claim to the toll", "a non-frivolous claim to the toll"),
        ("the ferry owner can", "the ferry owner can't refuse"),
        ("the ferry owner can", "the ferry owner cannot refuse"),
        ("the toll for the passenger", "the toll for the passengers"),
        ("the toll is now due at the dock", "the toll is not due at the dock"),
        ("a toll of 150 dollars is due", "a toll of 160 dollars is due"),
    ],
)
@pytest.mark.parametrize("ocr", [False, True])
def test_a_changed_word_is_never_noise(quotation, printed, ocr):
    assert reasons(quotation, printed, ocr=ocr) == {"changed"}


def test_a_scanners_confusion_is_noise_only_in_a_scan_and_only_once():
    assert reasons("the modern rule of the river", "the modem rule of the river", ocr=True) == set()
    assert reasons("the modern rule of the river", "the modem rule of the river") == {"doubtful"}
    assert reasons("must hear the cost of it", "must bear the cost of it, and bear it alone", ocr=True) == {"changed"}


def test_another_spelling_is_doubtful():
    assert reasons("the judgment of the pilot controls", "the judgement of the pilot controls") == {"doubtful"}


@pytest.mark.parametrize(
    ("quoted", "printed", "reason"),
    [
        ("judgment", "judgement", "doubtful"),
        ("employees", "employes", "doubtful"),
        ("wilful", "willful", "doubtful"),
        ("employer", "employe", "changed"),
        ("judgments", "judgement", "changed"),
    ],
)
def test_a_spelling_that_the_source_keeps_to_is_no_error(quoted, printed, reason):
    text = f"It is the {printed} of the pilot that controls, and the {printed} of no one else."
    assert reasons(f"the {quoted} of the pilot that controls", text) == {reason}


def test_a_footnote_that_strayed_into_a_scan_is_noise_only_at_a_page_break():
    stray = "The harbour master kept no log of crossings before the flood of that year."
    quotation = "The ferry owner owes a duty of care to every passenger"
    printed = "{100} The ferry owner owes a duty " + stray + "%s of care to every passenger"
    assert reasons(quotation, printed % " {101}", ocr=True) == set()
    assert reasons(quotation, printed % "", ocr=True) == {"changed"}


def test_a_scan_leaves_words_across_a_page_break_in_doubt():
    printed = "{100} The toll raises 7 See the harbour log.%s serious doubts about the ferry owner."
    quotation = "raises serious doubts about the ferry owner"
    assert reasons(quotation, printed % " {101}", ocr=True) == {"doubtful"}
    assert reasons(quotation, printed % "", ocr=True) == {"changed"}


def test_a_speck_or_running_head_is_noise_only_in_a_scan():
    for stray in ("i", "Opinion of the Court"):
        printed = f"The ferry owner owes {stray} a duty of care"
        assert reasons("The ferry owner owes a duty of care", printed, ocr=True) == set()
        assert reasons("The ferry owner owes a duty of care", printed) == {"changed"}


def test_a_hyphen_does_not_send_the_last_words_to_a_later_twin():
    printed = "The ferry statute preempts local tolls. It also pre-empts local fines."
    assert reasons("The ferry statute pre-empts local tolls", printed) == set()


def test_an_omitted_citation_is_told_from_omitted_words():
    quotation = "The toll is due at the dock. The owner may refuse passage."
    printed = "The toll is due at the dock. %s The owner may refuse passage."
    assert reasons(quotation, printed % "See Reed v. Voss, 12 F.3d 34, 36 (1993) (tolls are debts).") == {"citation"}
    assert reasons(quotation, printed % "That is not so under Reed v. Voss, 12 F.3d 34 (1993).") == {"changed"}


@pytest.mark.parametrize(
    ("quotation", "printed", "hides"),
    [
        ("the owner is . . . liable for the loss", "the owner is not liable for the loss", True),
        ("the owner [is] liable for the loss", "the owner is never liable for the loss", True),
        ("the owner is [not] liable for the loss", "the owner is liable for the loss", True),
        ("the owner is . . . liable for the loss", "the owner is generally liable for the loss", True),
        ("the owner is liable . . . .", "the owner is liable unless warned", True),
        ("the crossing was [l]awful that day", "the crossing was unlawful that day", True),
        ("the owner [cannot] charge the toll", "the owner may not charge the toll", False),
        ("the owner is . . . liable for the loss", "the owner is not only careless but liable for the loss", False),
        ("the owner is . . . liable for the loss", "the owner is, we think, liable for the loss", False),
    ],
)
def test_a_mark_that_turns_the_sense_is_reported(quotation, printed, hides):
    assert reasons(quotation, printed) == ({"hidden"} if hides else set())


def test_an_ellipsis_may_span_paragraphs_and_each_piece_is_highlighted():
    source = opinion(f"{RULE}\n\n{FILLER * 10}\n\nSo the toll must be repaid.")
    match = find_quotation("owner owes a duty of care . . . . So the toll must be repaid.", source)
    assert match.verbatim
    pieces = [source.text[start:end] for start, end in match.highlights]
    assert pieces == ["owner owes a duty of care", "So the toll must be repaid"]


def test_the_diff_shows_both_wordings():
    match = find_quotation("owner owes a duty of care to each passenger who boards", opinion(RULE))
    assert [(piece.side, piece.text) for piece in match.diff("changed")] == [
        ("both", "owner owes a duty of care to"),
        ("brief", "each"),
        ("source", "every"),
        ("both", "passenger who boards"),
    ]


def test_the_diff_does_not_give_the_briefs_brackets_as_the_sources():
    match = find_quotation("[O]wner owes a duty of care to each passenger who boards", opinion(RULE))
    assert [piece.printed for piece in match.diff("changed")] == ["owner owes a duty of care to", None, None, None]


def test_of_several_occurrences_the_preferred_wins_and_then_the_courts():
    source = opinion(f"{RULE} {FILLER}" * 20, syllabus=RULE)
    last = source.text.rindex("duty of care")
    assert find_quotation("duty of care", source, [Span(last, last + 5)]).span.start == last
    assert source.part_at(find_quotation("duty of care", source).span.start).kind == "majority"


@pytest.mark.parametrize("quotation", ["", ". . .", "[all of it]", "zoning boards may not act in secret session"])
def test_nothing_like_it(quotation):
    assert find_quotation(quotation, opinion(RULE)) is None


VOCABULARY = ["the", "of", "not", "ferry", "owner", "toll", "river", "shall", "pay", "any", "lawful", "crossing"]
texts = st.lists(st.sampled_from(VOCABULARY), min_size=12, max_size=80)


@given(texts, st.data())
def test_any_stretch_of_a_source_is_verbatim(words, data):
    start = data.draw(st.integers(0, len(words) - 1))
    quotation = " ".join(words[start : data.draw(st.integers(start + 1, len(words)))])
    source = opinion(" ".join(words))
    match = find_quotation(quotation, source)
    assert match.verbatim
    assert source.text[slice(*match.span)] == quotation


@given(texts, st.data(), st.booleans())
def test_no_edit_of_one_word_passes(words, data, ocr):
    at = data.draw(st.integers(1, len(words) - 2))
    put = data.draw(st.lists(st.sampled_from(VOCABULARY), max_size=2))
    quotation, printed = " ".join([*words[:at], *put, *words[at + 1 :]]), " ".join(words)
    match = find_quotation(quotation, opinion(printed, ocr=ocr))
    assert f" {quotation} " in f" {printed} " or not match or not match.verbatim


@given(st.text(alphabet="ab é[].*’-1\n", max_size=40), st.text(alphabet="ab é[].’-1\n", max_size=80))
def test_any_match_lies_within_its_source(quotation, printed):
    source = opinion(printed)
    match = find_quotation(quotation, source)
    assert not match or 0 <= match.span.start < match.span.end <= len(source.text)


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("the toll is due at oXr own docks", {"doubtful"}),
        ("the toll is due at o}r own docks", {"doubtful"}),
        ("the toll is due at bur own docks." + " It is our rule." * 5, {"doubtful"}),
        ("the toll is due at bur own docks", {"changed"}),
        ("the toll is due at out own docks." + " It is our rule." * 5, {"changed"}),
    ],
)
def test_a_garbled_word_in_our_copy_is_no_proof(printed, expected):
    assert reasons("the toll is due at our own docks", printed) == expected


@pytest.mark.parametrize("citation", ["Fed. Rule Evid. 403", "2 Ashe, Ferries (3d ed., 1961), 31"])
def test_a_rule_or_treatise_is_a_citation_too(citation):
    printed = f"The toll is due at the dock, {citation}, and the owner may refuse passage."
    assert reasons("The toll is due at the dock, and the owner may refuse passage.", printed) == {"citation"}
