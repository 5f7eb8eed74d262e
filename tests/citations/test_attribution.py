"""Propositions, and which citation each quotation belongs to. All cases and sentences are fictional."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.citations.extract import extract
from starpage.citations.quotation_marks import quoted_spans
from starpage.model.document import Block, Document, FootnoteCall

MARLOW = "Marlow v. Tull, 901 F.3d 100, 102 (9th Cir. 2018)"
REED = "Reed v. Voss, 902 F.3d 200, 204 (9th Cir. 2018)"


def cite(*blocks):
    blocks = [Block(text=block) if isinstance(block, str) else block for block in blocks]
    return extract(Document(filename="brief.txt", sha256="", format="text", blocks=blocks)).citations


def quotes(*blocks):
    return [[(quote.text, quote.attribution) for quote in citation.quotes] for citation in cite(*blocks)]


@pytest.mark.parametrize(
    ("text", "propositions"),
    [
        (f"The river rose. A toll is a debt. {MARLOW}. It was paid.", ["A toll is a debt."]),
        (f"Tull Mut. Ins. Co. owed a toll. {MARLOW}.", ["Tull Mut. Ins. Co. owed a toll."]),
        (f"Tull Ins. Agency owed a toll. {MARLOW}.", ["Tull Ins. Agency owed a toll."]),
        (f"Tull Ins. (“Tull”) owed a toll. {MARLOW}.", ["Tull Ins. (“Tull”) owed a toll."]),
        (f"It rained. A toll bound Tull Ins. See {MARLOW}.", ["A toll bound Tull Ins."]),
        (f"She sued Tull Ins. Plaintiff owed a toll. {MARLOW}.", ["Plaintiff owed a toll."]),
        (f"She sued Tull Mfg. A toll is a debt. {MARLOW}.", ["A toll is a debt."]),
        (
            f"Mr. Tull of Acme Co. owed the U.S. Navy a toll. {MARLOW}.",
            ["Mr. Tull of Acme Co. owed the U.S. Navy a toll."],
        ),
        (f"A toll is a debt. See {MARLOW}; {REED}.", ["A toll is a debt."] * 2),
        (f"A toll is a debt. {MARLOW}. See also {REED}.", ["A toll is a debt."] * 2),
        (f"A toll is a debt. {MARLOW}. It bears interest. Id. at 103.", ["A toll is a debt.", "It bears interest."]),
        (
            f"A toll is a simple debt, {MARLOW}, but it bears no interest, {REED}.",
            ["A toll is a simple debt", "but it bears no interest"],
        ),
        (f"In {MARLOW}, the court held tolls to be debts.", ["In Marlow v. Tull, the court held tolls to be debts."]),
        (f"It was paid. {MARLOW}, held tolls to be debts.", ["Marlow v. Tull, held tolls to be debts."]),
        (
            f"A toll is a debt. See {MARLOW} (per curiam); {REED} (holding so for bridges).",
            ["A toll is a debt.", "A toll is a debt. (holding so for bridges)"],
        ),
        (f"A toll is a debt. See, e.g., Tull’s own brief, passim; {MARLOW}.", ["A toll is a debt."]),
        (f"Under Fed. R. Civ. P. 8, a toll is a debt. {MARLOW}.", ["Under Fed. R. Civ. P. 8, a toll is a debt."] * 2),
        (f"It rained. “A toll is a debt. It is due.” {MARLOW}.", ["“A toll is a debt. It is due.”"]),
    ],
)
def test_propositions(text, propositions):
    assert [citation.proposition for citation in cite(text)] == propositions


def test_a_citation_with_nothing_to_support_is_flagged():
    assert "ambiguous_proposition" in cite(f"{MARLOW}.")[0].flags
    assert "ambiguous_proposition" not in cite(f"A toll is a debt. {MARLOW}.")[0].flags


def test_a_footnote_supports_the_sentence_that_calls_it():
    text = "It rained. A toll is “a simple debt.” It was paid."
    body = Block(text=text, calls=[FootnoteCall(text.index(" It was"), "1")])
    (citation,) = cite(body, Block(kind="footnote", footnote="1", text=f"{MARLOW}."))
    assert citation.proposition == "A toll is “a simple debt.”"
    assert [(quote.text, quote.block) for quote in citation.quotes] == [("a simple debt.", 0)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"A toll is “a simple debt.” {MARLOW}.", [[("a simple debt.", "certain")]]),
        (f'A toll is "a simple debt." {MARLOW}; {REED}.', [[("a simple debt.", "certain")], []]),
        (f"A toll is “a debt” in law. {MARLOW}.", [[("a debt", "likely")]]),
        (f"In {MARLOW}, the court called it “a simple debt.”", [[("a simple debt.", "likely")]]),
        (
            f"It is “a debt,” {MARLOW}, and “due at once.” {REED}.",
            [[("a debt,", "certain")], [("due at once.", "certain")]],
        ),
        (f"It is owed. {MARLOW}; {REED} (“A toll is a debt.”).", [[], [("A toll is a debt.", "certain")]]),
        (f"In {MARLOW}, the court held that “a toll is a debt.”", [[("a toll is a debt.", "certain")]]),
        (
            f"{MARLOW}: “It is a debt.” {REED}: “It is due.”",
            [[("It is a debt.", "certain")], [("It is due.", "certain")]],
        ),
        (f"It is “a debt” under Fed. R. Civ. P. 8 and in equity. {MARLOW}.", [[], [("a debt", "likely")]]),
        (f"The statute reaches “any toll.” See {MARLOW}.", [[("any toll.", "possible")]]),
        (f"Tull argues that it is “a mere gift,” wrongly. {MARLOW}.", [[("a mere gift,", "possible")]]),
        (f"Tull Ferries (“Tull”) owes the so-called “river toll.” {MARLOW}.", [[]]),
        (f"He said “I never paid.” App. 12. That is a default. {MARLOW}.", [[]]),
        (f"A toll is “any charge,” 9 U.S.C. § 901, and so a debt. {MARLOW}.", [[("any charge,", "certain")], []]),
        (
            f"A toll is “in law ‘a simple debt’ and no more.” {MARLOW} (quoting {REED}).",
            [[("in law ‘a simple debt’ and no more.", "certain")], [("a simple debt", "likely")]],
        ),
        (f"“It is a debt. {REED}. It is due.” {MARLOW}.", [[], [(f"It is a debt. {REED}. It is due.", "certain")]]),
    ],
)
def test_whose_quotation(text, expected):
    assert quotes(text) == expected


def test_the_rest_of_a_string_cite_are_alternatives():
    first, second = cite(f"A toll is “a simple debt.” {MARLOW}; {REED}.")
    assert first.quotes[0].alternatives == [second.id]


def test_a_block_quotation_belongs_to_the_citation_below_within_or_above():
    words = "A toll is a “debt” like any other."
    block = Block(kind="block_quote", text=words)
    assert quotes("The rule is this:", block, f"{MARLOW}. So too here.") == [[(words, "certain")]]
    assert quotes("The rule is this:", Block(kind="block_quote", text=f"{words} {MARLOW}.")) == [[(words, "certain")]]
    assert quotes(f"As the court said in {MARLOW}:", block, "So too here.") == [[(words, "likely")]]
    assert quotes(f"Tolls are debts. {MARLOW}. Tull testified:", block, "App. 12.") == [[]]


def test_an_indented_list_is_no_quotation():
    assert quotes("The facts are these:", Block(kind="block_quote", text="1. Tull never paid."), f"{MARLOW}.") == [[]]


def test_an_indented_paragraph_that_opens_with_its_citation_is_prose():
    assert quotes(Block(kind="block_quote", text=f"{MARLOW}: “It is a debt.”")) == [[("It is a debt.", "certain")]]


def test_a_judge_named_inside_a_quotation_discloses_nothing():
    assert "names_separate_opinion" in cite(f"As Judge Okafor wrote, it is a gift. {MARLOW}.")[0].flags
    assert "names_separate_opinion" not in cite(f"“As Judge Okafor wrote, it is a gift.” {MARLOW}.")[0].flags


def test_an_id_stays_in_the_separate_opinion_that_was_named():
    text = (
        f"It is a gift. {MARLOW} (Okafor, J., dissenting). So it is. Id. at 103. Not so. Id. at 101 (majority opinion)."
    )
    assert ["names_separate_opinion" in citation.flags for citation in cite(text)] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("a “ ‘simple “debt” in law’ ” and “more”", [" ‘simple “debt” in law’ ", "more"]),
        ('a " \'simple debt\' " and "more"', [" 'simple debt' ", "more"]),
        ("an “unclosed one and a “closed one” here", ["closed one"]),
        ('a 12" plank and "a debt"', ["a debt"]),
        ("“the “river toll” is due”", ["the “river toll” is due"]),
    ],
)
def test_quotation_marks(text, found):
    assert [text[start:end] for start, end in quoted_spans(text)] == found


@given(
    st.lists(st.sampled_from(["“", "”", '"', "‘", "’", "(", ")", ". ", " a debt ", " Id. ", f" {MARLOW}"]), max_size=25)
)
def test_a_quotation_is_always_its_blocks_own_words(pieces):
    text = "".join(pieces)
    for citation in cite(text):
        for quote in citation.quotes:
            assert text[slice(*quote.span)].strip() == quote.text


def test_unpunctuated_text_is_not_repeated_whole_for_each_citation():
    citations = cite("the toll is owed under 53 U.S.C. § 101 and " * 400)
    assert {len(citation.proposition) for citation in citations} == {5000}


def test_see_also_does_not_take_the_quotation_from_the_case_that_the_sentence_names():
    assert quotes(f"In {MARLOW}, we noted that “a toll is a debt.” See also {REED}.") == [
        [("a toll is a debt.", "likely")],
        [],
    ]


def test_the_judge_of_a_quoted_opinion_is_not_the_citing_opinions():
    outer, inner = cite(f"A toll is a debt. {MARLOW} (quoting {REED} (Quill, J., dissenting)).")
    assert ["names_separate_opinion" in each.flags for each in (outer, inner)] == [False, True]
