"""Every way in which a trace is refused, pauses or ends."""

from functools import partial

import pytest

from starpage.lineage.pauses import DecisionError, decide
from starpage.lineage.seed import begin
from starpage.model.errors import StarpageError
from starpage.model.lineage import Decision, TraceOptions
from tests.lineage.fiction import HOLDS, RULE, cite, line, quoting, run, shelve, shelve_line, start, traced

UNRELATED = "Costs follow the event in admiralty."


def answer(services, stored, action, *choices, pause=None):
    stored.change(partial(decide, decision=Decision(action=action, choices=choices, pause=pause)))
    return run(services, stored)


@pytest.mark.parametrize(
    ("seed", "proposition", "said"),
    [
        ("Brill, 1 F.3d at 11", RULE, "short form"),
        ("Id. at 11", RULE, "short form"),
        ("42 U.S.C. § 1983", RULE, "Only a US case"),
        ("Brill v. Harbour Board [1932] AC 562 (HL)", RULE, "foreign|US case"),
        ("Brill v. Harbor Board", RULE, "not a citation"),
        (f"{cite(1)}; {cite(2)}", RULE, "2 citations"),
        (cite(1), "reef " * 151, "over 150 words"),
        (cite(1), " “…” ", "no words"),
    ],
)
def test_a_seed_is_refused_with_the_reason(seed, proposition, said):
    with pytest.raises(StarpageError, match=said):
        begin(seed, proposition, TraceOptions())


def test_a_bare_phrase_is_traced_with_a_warning(services):
    shelve_line(services, 2)
    trace = traced(services, 2, "lighthouse keeper")
    assert (line(trace), trace.flags) == ([2, 1], ["bare_phrase"])


@pytest.mark.parametrize(
    ("seed", "proposition", "flag", "status"),
    [
        (cite(7), RULE, "seed_citation_unverifiable", 3),
        (cite(2).replace("Corvin v. Harbor Board", "Zed v. Yule"), RULE, "seed_citation_unverifiable", 3),
        (cite(2), "A mortgagee takes subject to recorded easements.", "proposition_not_in_seed", 1),
    ],
)
def test_a_bad_seed_stops_the_run(services, seed, proposition, flag, status):
    shelve_line(services, 2)
    trace = traced(services, seed, proposition)
    assert (len(trace.chain), trace.flags, trace.exit_status) == (1, [flag], status)


@pytest.mark.parametrize(
    ("authority", "reason"),
    [
        ("53 U.S.C. § 101(a)", "cites_statute"),
        ("33 C.F.R. § 62.21", "cites_regulation"),
        ("Fed. R. Civ. P. 9(h)", "cites_rule"),
        ("U.S. Const. art. III, § 2", "cites_constitution"),
        ("Restatement (Second) of Torts § 323 (1965)", "cites_restatement"),
        ("2 A. Fenwick, Law of Beacons § 14 (3d ed. 1931)", "cites_treatise"),
        ("Fenwick, Dark Lamps, 44 Harv. L. Rev. 900, 903 (1931)", "cites_law_review"),
        ("H.R. Rep. No. 71-204, at 3 (1930)", "cites_legislative_material"),
    ],
)
def test_a_line_ends_at_an_authority_that_is_not_a_case(services, authority, reason):
    shelve(services, 9, f"{HOLDS} See {authority}; {cite(1)}.")
    trace = traced(services, 9)
    (hop,) = trace.chain
    assert (hop.terminal_reason, hop.next_hop_strategy, trace.exit_status) == (reason, "terminal", 0)
    assert hop.terminal_citation[:8] in authority
    assert hop.also_cited_for_same_proposition == [cite(1)]
    assert hop.suggested_next_step
    assert not hop.original_holding


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        (f"As we noted, 53 U.S.C. § 101 expressly provides that {RULE}.", "cites_statute"),
        (f"In a suit under 53 U.S.C. § 101 we hold that {RULE}.", "no_outbound_for_proposition"),
    ],
)
def test_an_enactment_in_the_sentence_is_the_source_only_if_it_is_said_to_speak(services, sentence, reason):
    shelve(services, 9, sentence)
    assert traced(services, 9).chain[0].terminal_reason == reason


@pytest.mark.parametrize(
    "opposite",
    [
        RULE.replace("answers", "never answers"),
        "The keeper of a dark lighthouse need not answer for a vessel on a reef.",
    ],
)
def test_the_opposite_of_a_rule_is_given_no_pedigree(services, opposite):
    shelve_line(services, 2)
    trace = traced(services, 2, opposite)
    assert (line(trace), trace.exit_status) == ([2], 3)
    assert "may say the opposite" in trace.summary


def test_an_older_use_of_the_words_defeats_an_origin(services):
    for n in (2, 9):
        shelve(services, n, HOLDS)
    trace = traced(services, 9)
    assert not trace.chain[0].original_holding
    assert trace.summary.endswith(f"also found the wording in {cite(2, '')}.")


def test_an_earlier_use_that_is_later_than_the_missing_case_says_so(services):
    shelve(services, 7, HOLDS)
    shelve(services, 9, quoting(5))
    assert traced(services, 9).summary.endswith(f"{cite(7, '')}, which is later than {cite(5, '')}.")


def test_an_origin_is_unconfirmed_while_a_case_of_its_paragraph_is_unread(services):
    shelve(services, 9, f"{HOLDS} Costs follow. {cite(1)}.")
    trace = traced(services, 9)
    assert "is not confirmed as the origin" in trace.summary
    assert "original holding" not in trace.summary


def test_a_hop_keeps_its_court(services):
    shelve(services, 1, HOLDS)
    shelve(services, 9, quoting(1).replace("(1951)", "(2d Cir. 1951)"))
    assert traced(services, 9).chain[1].citation == "Brill v. Harbor Board, 1 F.3d 10 (2d Cir. 1951)"


def test_a_missing_predecessor_brings_earlier_uses_of_the_wording(services):
    for n in (3, 2, 12):
        shelve(services, n, HOLDS)
    shelve(services, 9, quoting(5))
    trace = traced(services, 9)
    assert (line(trace), trace.chain[-1].terminal_reason) == ([9, 5], "courtlistener_missing")
    assert [use.citation for use in trace.chain[-1].earlier_uses] == [cite(2, ""), cite(3, "")]


def test_a_search_that_finds_nothing_in_the_cited_case_proves_no_origin(services):
    shelve(services, 1, UNRELATED)
    shelve(services, 9, f"{HOLDS} {cite(1)}.")
    first, last = traced(services, 9).chain
    assert (first.original_holding, last.terminal_reason) == (False, "proposition_not_found_in_opinion")


def test_a_quotation_of_nobody_is_no_origin(services):
    shelve(services, 9, f"It is said that “{RULE}.”")
    (hop,) = traced(services, 9).chain
    assert (hop.original_holding, hop.flags) == (False, ["unattributed_quotation"])


def test_a_cycle_ends(services):
    shelve(services, 1, quoting(2))
    shelve(services, 2, quoting(1))
    hop = traced(services, 2).chain[-1]
    assert (hop.terminal_reason, hop.cycle_path) == ("cycle_detected", ["2 F.3d 10", "1 F.3d 10", "2 F.3d 10"])


def test_sibling_branches_converge_on_one_reading(services):
    shelve_line(services, 3)
    shelve(services, 5, quoting(2))
    shelve(services, 9, f"Plainly “{RULE}.” {cite(3)}; {cite(5)}; {cite(1)}.")
    assert line(traced(services, 9)) == [9, 3, 2, 1]
    trace = traced(services, 9, siblings=True)
    assert (line(trace), [hop.branch for hop in trace.chain]) == ([9, 3, 2, 1, 5], [0, 0, 0, 0, 1])
    assert (trace.chain[-1].terminal_reason, trace.chain[-1].flags) == ("cycle_detected", ["converges"])
    assert [hop.hop_index for hop in trace.chain if hop.original_holding] == [3]


def test_a_checkpoint_comes_every_eight_opinions(services):
    shelve_line(services, 17)
    stored = start(services, 17, budget=None)
    trace = run(services, stored)
    assert (len(trace.chain), trace.pause.kind) == (8, "checkpoint")
    assert len(answer(services, stored, "continue", pause=1).chain) == 16
    with pytest.raises(DecisionError, match="has been answered"):
        answer(services, stored, "continue", pause=1)
    hop = answer(services, stored, "stop").chain[-1]
    assert (hop.terminal_reason, hop.terminal_citation) == ("user_stopped_at_checkpoint", cite(1))


def test_an_unattended_run_keeps_to_its_budget(services):
    shelve_line(services, 12)
    trace = traced(services, 12, budget=10)
    assert (len(trace.chain), trace.chain[-1].terminal_reason) == (10, "user_stopped_at_checkpoint")


def test_five_candidates_are_tried_unasked_and_more_by_choice(services):
    shelve(services, 7, HOLDS)
    for n in range(1, 7):
        shelve(services, n, UNRELATED)
    shelve(services, 9, f"{HOLDS} " + " ".join(f"Costs follow. {cite(n)}." for n in range(1, 8)))
    (alone,) = traced(services, 9).chain
    assert (len(alone.fanout_candidates_evaluated), alone.flags) == (5, ["candidates_not_read"])

    stored = start(services, 9, budget=None)
    assert run(services, stored).pause.choices == [cite(6), cite(7)]
    with pytest.raises(DecisionError, match="from 1 to 2"):
        answer(services, stored, "choose", 3)
    trace = answer(services, stored, "choose", 2)
    assert (line(trace), trace.chain[0].next_hop_strategy) == ([9, 7], "fanout_fallback")


def test_of_several_pins_the_user_chooses(services):
    shelve_line(services, 2)
    shelve(services, 9, quoting(1), f'<p><span class="star-pagination">*12</span>{quoting(2)}</p>')
    stored = start(services, cite(9, ", 11, 12"), budget=None)
    assert stored.load().pause.choices == ["11", "12"]
    assert line(answer(services, stored, "choose", 2)) == [9, 2, 1]
    assert traced(services, cite(9, ", 11, 12")).flags == ["several_pins"]
    stopped = answer(services, start(services, cite(9, ", 11, 12"), budget=None), "stop")
    assert (stopped.exit_status, stopped.flags) == (3, [])
