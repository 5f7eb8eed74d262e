"""Whatever a model replies, the rules hold."""

from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.judge.confidence import LEVELS
from starpage.model.citation import GUESSED_ANTECEDENT
from starpage.model.finding import Finding
from starpage.model.lookup import SourceSummary
from starpage.model.reasoning import FactStatus, Forum, Issue, Weight
from starpage.reasoning import rules
from starpage.reasoning.chaining import conclusion_of
from starpage.reasoning.prose import STRUCK, Censor
from starpage.reasoning.replies import Chain, FaultKind, HopReview
from starpage.reasoning.verifying import verified
from tests.judge.fiction import entry
from tests.reasoning.analyst import BURDEN, CONTROL, DISSENT, KEYS, chain, review, step

FORUM = Forum(name="W.D. Wash.", court="wawd")
ISSUE = Issue(question="Who explains?", contention=None, kind="merits", jurisdiction="federal", citations=[])
rank = LEVELS.index

confidences = st.sampled_from(LEVELS)
ids = st.sampled_from([None, "", "c0", "c99", "Vetch v. Osier, 5 F.4th 1", *(f"c{n}" for n in range(1, 19))])
facts = st.fixed_dictionaries(
    {
        "statement": st.just("A fact."),
        "status": st.sampled_from(get_args(FactStatus)),
        "verbatim": st.sampled_from([None, KEYS["verbatim"], "the deckhand was asleep"]),
    }
)
steps = st.builds(
    step,
    ids | st.just("c1"),
    st.sampled_from([None, CONTROL, BURDEN, DISSENT, "A carrier is an insurer of everything aboard"]),
    confidence=confidences,
    weight=st.sampled_from(get_args(Weight)),
    facts=st.lists(facts, max_size=2),
)
chains = st.lists(steps, min_size=1, max_size=4).map(lambda hops: Chain(**chain(*hops)))
reviews = st.lists(
    st.builds(
        lambda hop, level, faults: HopReview(**review(hop, level, *faults)),
        st.integers(-1, 5),
        confidences,
        st.lists(st.sampled_from(get_args(FaultKind)), max_size=2),
    ),
    max_size=8,
)


def concluded(dossier, reply, found=None):
    conclusion = conclusion_of(reply, dossier, FORUM, ISSUE)
    approvals = [HopReview(**review(number)) for number in range(1, len(reply.hops) + 1)]
    return verified(conclusion, approvals if found is None else found)


@given(chains, reviews)
def test_a_conclusion_is_as_weak_as_its_weakest_hop_and_no_hop_outranks_its_citation(dossier, reply, found):
    conclusion = concluded(dossier, reply, found)
    assert rank(conclusion.confidence) == max(rank(hop.confidence) for hop in conclusion.hops)
    assert conclusion.hops[conclusion.weakest_hop - 1].confidence == conclusion.confidence
    for claimed, hop in zip(reply.hops, conclusion.hops, strict=True):
        cited = dossier.entries.get(claimed.citation)
        assert hop.citation == (cited.id if cited else None)
        assert rank(hop.confidence) >= max(rank(claimed.confidence), rank(cited.confidence if cited else "low"))
        assert hop.quotation is None or hop.quotation in dossier.source(cited).text


@given(chains, reviews)
def test_verification_never_raises_a_hop_and_an_unreviewed_one_never_passes(dossier, reply, found):
    before = conclusion_of(reply, dossier, FORUM, ISSUE)
    after = verified(before, found)
    assert all(rank(new.confidence) >= rank(old.confidence) for old, new in zip(before.hops, after.hops, strict=True))
    if not set(range(1, len(reply.hops) + 1)) <= {each.hop for each in found}:
        assert (after.verified, after.standing == "stands", rank(after.confidence) >= rank("low")) == (
            False,
            False,
            True,
        )


@given(chains)
def test_a_contradicted_authority_withdraws_and_an_unverified_one_makes_preliminary(dossier, reply):
    conclusion = concluded(dossier, reply)
    statuses = {dossier.entries[hop.citation].source.status if hop.citation else None for hop in conclusion.hops}
    if "contradicted" in statuses:
        assert conclusion.standing == "withdrawn"
    elif statuses != {"found"} or not all(hop.quotation for hop in conclusion.hops):
        assert conclusion.standing == "preliminary"
    else:
        assert conclusion.standing == "stands"
    assert conclusion.standing == "stands" or rank(conclusion.confidence) >= rank("low")


@given(st.lists(st.tuples(chains, reviews), max_size=3))
def test_a_speculative_hop_holds_the_result_and_two_low_conclusions_are_high_risk(dossier, replies):
    conclusions = [concluded(dossier, *pair) for pair in replies]
    summary = rules.tally([ISSUE.model_copy(update={"conclusion": each}) for each in conclusions])
    if any(hop.confidence == "speculative" for reply, _ in replies for hop in reply.hops):
        assert rules.status(summary, None) == "held"
    assert rules.status(summary, None) != "released"
    assert summary.high_risk == (sum(rank(each.confidence) >= rank("low") for each in conclusions) >= 2)


@pytest.mark.parametrize(
    ("code", "severity", "footing"),
    [
        ("negative_history", "error", "contradicted"),
        ("unsupported", "error", "contradicted"),
        ("negative_history", "warning", "verified"),
        ("wrong_year", "error", "verified"),
    ],
)
def test_only_proof_against_the_authority_itself_contradicts_it(code, severity, footing):
    cited = entry(findings=[Finding(code=code, severity=severity, message="")])
    assert rules.footing(cited, anchored=True)[0] == footing


def test_a_guess_at_what_id_means_withdraws_nothing():
    cited = entry(source=SourceSummary(status="contradicted"), flags=[GUESSED_ANTECEDENT])
    assert rules.footing(cited, anchored=False)[0] == "unverified"


def test_words_from_a_dissent_do_not_bind(dossier):
    (hop,) = concluded(dossier, Chain(**chain(step("c1", DISSENT)))).hops
    assert (hop.force.weight, hop.confidence, hop.passage.page) == ("persuasive", "low", "105")


@pytest.mark.parametrize(("given_facts", "confidence"), [([], "low"), ([KEYS], "moderate")])
def test_a_step_with_none_of_its_facts_is_low(dossier, given_facts, confidence):
    needed = {"statement": "whether it was chocked", "status": "missing", "verbatim": None}
    assert concluded(dossier, Chain(**chain(step(facts=[*given_facts, needed])))).confidence == confidence


def test_a_hop_shown_to_be_wrong_is_weaker_than_one_that_was_not_checked(dossier):
    found = [HopReview(**review(1, "low")), HopReview(**review(2, "high", "rule"))]
    assert concluded(dossier, Chain(**chain(step(None), step())), found).weakest_hop == 2


def test_a_fact_is_stated_only_if_the_draft_has_its_words(dossier):
    invented = KEYS | {"verbatim": "the deckhand was asleep"}
    (hop,) = concluded(dossier, Chain(**chain(step(facts=[KEYS, invented])))).hops
    assert [(f.status, f.words, f.page) for f in hop.facts] == [
        ("stated", KEYS["verbatim"], "1"),
        ("assumed", None, None),
    ]


@pytest.mark.parametrize(
    "authority",
    [
        "Vetch v. Osier Barge Co., 512 F.3d 77, 80 (9th Cir. 2008)",
        "Vetch v. Osier",
        "Vetch v. Quill",
        "In re Osier",
        "United States v. Osier",
        "Harlow Ferry v. Quill. Vetch v. Osier",
        "512 F.3d 77",
        "Vetch, 512 F.3d at 80",
        "Vetch v. Osier, 901 F.3d 100 (9th Cir. 2018)",
        "46 U.S.C. § 30512",
        "Fed. R. Civ. P. 77",
        "[c512]",
    ],
)
@given(before=st.sampled_from(["", "Compare [c1] with ", "It fails, as "]), after=st.sampled_from(["", ".", " shows."]))
def test_prose_cannot_bring_in_an_unchecked_authority(dossier, authority, before, after):
    text = Censor(dossier.entries).text(before + authority + after)
    assert STRUCK in text
    assert not any(trace in text for trace in ("Vetch", "Osier", "512", "77"))


@pytest.mark.parametrize(
    "text",
    [
        "Under Harlow Ferry Co. v. Quill, the carrier explains.",
        "Harlow Ferry v. Quill, 901 F.3d 100, 102 (9th Cir. 2018), controls.",
        "The duty is in 53 U.S.C. § 101(a), and section 101(a) has no remedy.",
        "Juniper Vale paid $1,200 on March 3, 2024. Compl. ¶ 12.",
    ],
)
def test_prose_about_checked_authority_is_left_alone(dossier, text):
    assert Censor(dossier.entries).text(text) == text


def test_an_id_is_printed_as_its_authority(dossier):
    printed = Censor(dossier.entries).text("[c2, c3], [c7] and [c4].")
    assert printed == "Harlow Ferry Co. v. Quill, 53 U.S.C. § 101(a) and Tennant v. Brackwater Storage Corp."
    assert Censor(dossier.entries).text("[c7](b) gives the remedy") == "53 U.S.C. § 101(b) gives the remedy"
