"""Which citation a statement descends from, in the forms that opinions use."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.lineage.ancestors import ancestors_of
from starpage.model.record import Span
from starpage.model.source import Source
from tests.lineage.fiction import HOLDS, RULE, cite, line, quoting, shelve, traced

Q = f"“{RULE}.”"
ASIDE = ["The tide tables were not in evidence."] * 4
CALL = '<a class="footnote" href="#fn1" id="fn1_ref">1</a>'


def note(text):
    return f'<div class="footnote" id="fn1" label="1"><a class="footnote" href="#fn1_ref">1</a><p>{text}</p></div>'


@pytest.mark.parametrize(
    "paragraphs",
    [
        [quoting(1)],
        [f"We have said that {RULE}. See {cite(1)}; {cite(2)}."],
        [f"The duty is old. {cite(1, '')}. There we said that {Q} Id., at 11."],
        [f"The duty is old. {cite(1)}. And {Q} Ibid."],
        [f"The duty is old. {cite(1, '')}.", *ASIDE, f"Costs follow. {cite(2)}. But {Q} Brill, supra, at 11."],
        [f"The duty is old. {cite(1, '')}.", *ASIDE, f"Plainly {Q} Brill, 1 F.3d at 11."],
        [f"The duty is old. {cite(1, '')}.", *ASIDE, f"Plainly {Q} Id., at 11."],
        [f"Plainly {Q} Brill, 1 F.3d at 11."],
        [f"In {cite(1)}, we held that {Q} Costs are another matter. {cite(2)}."],
        [f"Plainly {RULE}.{CALL} Costs follow. {cite(2)}.", note(f"See {cite(1)}.")],
        [f"The duty is old. {cite(1)}.{CALL}", *ASIDE, note(f"Moreover, {Q} Id., at 11.")],
        [f"The duty is old. See {cite(2)}; {cite(1)} (“{RULE}”)."],
        [f"Costs follow, {cite(2)}, and “{RULE},” {cite(1)}, whatever the weather, {cite(3)}."],
        [f"While “ ‘{RULE},’ ” {cite(1)}, particularly in winter, {cite(2)}, costs are another matter."],
        ["The court put it this way:", f"{RULE.capitalize()}.", f"{cite(1)}. Costs follow. {cite(2)}."],
        [f"As we said in {cite(1)}:", f"“{RULE.capitalize()}.”", f"Costs follow. {cite(2)}."],
        [f"{quoting(1)} “Costs follow the event.”", f"{cite(2)}."],
        [f"The duty is old. {cite(1)}. It is that {RULE}."],
        [f"The duty is old. {cite(1)}.", *ASIDE, f"We adopt the Brill test for this coast: {RULE}."],
        [f"The duty is old. {cite(1)}.", *ASIDE, f"Brill settled the matter. {HOLDS}"],
        [f"Costs follow. {cite(2)}. For each vessel striking the reef, {RULE}. {cite(1)}."],
    ],
)
def test_the_ancestor_is_the_case_offered_for_the_statement(services, paragraphs):
    for n in (1, 2, 3):
        shelve(services, n, HOLDS)
    shelve(services, 9, *paragraphs)
    trace = traced(services, 9)
    assert line(trace) == [9, 1]
    assert [hop.original_holding for hop in trace.chain] == [False, True]


def test_a_rule_descends_from_its_own_footnote_and_not_from_its_exceptions(services):
    exception = ", save in a gale"
    second = [each.replace("1", "2") for each in (CALL, note("See {}."))]
    for n in (1, 2):
        shelve(services, n, HOLDS)
    shelve(
        services, 9, f"Plainly {RULE}{CALL}{exception}.{second[0]}", note(f"See {cite(1)}."), second[1].format(cite(2))
    )
    assert line(traced(services, 9, RULE + exception)) == [9, 1]


def test_a_case_that_is_only_named_was_cited_at_no_page(services):
    shelve(services, 1, ASIDE[0], f'<p><span class="star-pagination">*12</span>{HOLDS}</p>')
    shelve(services, 9, f"Costs follow. {cite(1)}.", *ASIDE, f"We adopt the Brill test: {RULE}.")
    hop = traced(services, 9).chain[1]
    assert (hop.cited_as, hop.pincite_page, hop.flags) == ("Brill", "12", [])


def test_a_judge_or_a_party_is_not_a_case_named(services):
    shelve(services, 1, HOLDS)
    shelve(services, 9, f"Costs follow. {cite(1)}.", *ASIDE, f"With Judge Brill and against the Harbor Board, {RULE}.")
    assert line(traced(services, 9)) == [9]


def test_a_restatement_does_not_take_in_the_sentence_before_it(services):
    restated = "For each vessel striking the reef, the keeper of a dark lighthouse lamp must answer"
    costs = "Costs in admiralty follow the event, whichever of the parties was the first to come to court."
    shelve(services, 9, f"{costs} See Brill, 1 F.3d 10, 11 (1951). {restated}.")
    assert traced(services, 9).chain[0].wording.rstrip(".") == restated


def test_a_contrary_signal_is_no_ancestor(services):
    shelve(services, 1, HOLDS)
    shelve(services, 9, f"{HOLDS} But see {cite(1)}.")
    (hop,) = traced(services, 9).chain
    assert (hop.terminal_reason, hop.flags) == ("no_outbound_for_proposition", ["contrary_authority"])


def test_a_quoting_parenthetical_bridges_a_missing_opinion(services):
    shelve(services, 1, HOLDS)
    shelve(services, 9, f"Plainly “‘{RULE}.’” {cite(5)} (quoting {cite(1)}).")
    trace = traced(services, 9)
    assert line(trace) == [9, 5, 1]
    assert ("not_read" in trace.chain[1].flags, trace.chain[1].wording) == (True, None)


def test_a_parenthetical_quotation_shows_which_sentence_was_meant(services):
    meant = "A dark lamp on the tower is the warden's own risk"
    shelve(services, 1, f"{meant}. Costs follow the event.")
    shelve(services, 9, f"{HOLDS} See {cite(1)} (“{meant}.”).")
    hop = traced(services, 9).chain[1]
    assert (hop.match_tier, hop.wording) == (2, meant)


def test_a_borrowed_phrase_on_another_subject_is_not_the_rule(services):
    phrase = "as surely as the night follows upon the day"
    shelve(services, 1, f"Interest runs {phrase}.")
    shelve(services, 2, f"The keeper answers for the reef “{phrase}.” {cite(1)}.")
    trace = traced(services, 2, "For reefs, keepers answer.")
    assert (trace.chain[1].wording, trace.chain[1].flags) == (None, ["other_subject"])


def test_a_close_restatement_is_followed_and_its_drift_left_unjudged(services):
    shelve(services, 1, "For each vessel striking the reef, the keeper of a dark lighthouse lamp must answer.")
    shelve(services, 2, f"{HOLDS} {cite(1)}.")
    shelve(services, 9, quoting(2))
    trace = traced(services, 9)
    assert [hop.relationship_to_prior_hop for hop in trace.chain] == ["seed", "quoting", "holding"]
    assert [hop.drift_annotation.drift for hop in trace.chain] == ["none", "none", "rephrases"]
    assert trace.chain[2].flags == ["drift_not_judged"]


def test_a_loose_paraphrase_is_neither_followed_nor_denied(services):
    shelve(services, 1, "The warden of a beacon is liable when a vessel is wrecked on the reef by his neglect.")
    shelve(services, 9, f"{HOLDS} {cite(1)}.")
    trace = traced(services, 9)
    assert "cannot judge" in trace.summary
    assert (trace.flags, trace.exit_status) == (["cannot_judge"], 3)
    assert not any(hop.original_holding for hop in trace.chain)


def test_a_reversed_quotation_is_flagged(services):
    shelve(services, 1, HOLDS.replace("answers", "never answers"))
    shelve(services, 9, quoting(1))
    assert {"negation_differs", "quotation_altered"} <= set(traced(services, 9).chain[1].flags)


def test_a_dissent_is_no_holding(services):
    shelve(services, 1, "The keeper owes nothing.", dissent=f"I would hold that {RULE}.")
    shelve(services, 9, quoting(1))
    hop = traced(services, 9).chain[1]
    assert "separate_opinion" in hop.flags
    assert not hop.original_holding


PIECES = [quoting(1), "Id., at 4.", "“", "”", "\n\n", ": ", "But see ", cite(2), " (quoting ", ")", "; ", "I"]


@given(st.lists(st.sampled_from(PIECES), max_size=8), st.lists(st.sampled_from(PIECES), max_size=8))
def test_whatever_surrounds_a_statement_no_contrary_citation_is_attached(before, after):
    head = "".join(before) + " "
    source = Source(id="cl:1", kind="case", title="Fictional", text=head + RULE + " " + "".join(after), sha256="")
    found = ancestors_of(source, [Span(len(head), len(head) + len(RULE))])
    assert "lighthouse" in found.claim.wording
    assert all(citation.signal != "but see" for citation in found.attached + found.nearby)
