"""The third round: a fresh reading of a chain, which can only lower it."""

from collections.abc import Iterator

from starpage.judge.question import Question, Tagged, tag
from starpage.model.judgment import Confidence
from starpage.model.reasoning import Conclusion, Forum, Hop, Issue, Limit
from starpage.reasoning import rules
from starpage.reasoning.chaining import issue_fields
from starpage.reasoning.dossier import Dossier
from starpage.reasoning.replies import VERIFY, FaultKind, HopReview, Verification

FAULTS: dict[FaultKind, tuple[Confidence, str]] = {
    "rule": ("low", "Misstates the rule"),
    "inference": ("low", "Does not follow"),
    "fact": ("moderate", "Misuses a fact"),
    "assumption": ("moderate", "Unstated assumption"),
}
"""The most that a hop with each kind of fault can have, and what the fault is called."""
UNREVIEWED = Limit(confidence="low", reason="The verification pass did not rule on this step.", set_by="rules")


def verify_question(dossier: Dossier, forum: Forum, issue: Issue, conclusion: Conclusion) -> Question[Verification]:
    """The first reader's confidences, reasons and application are withheld, so that the second's are its own."""
    hops = Tagged("".join(f"\n{_shown(number, hop)}" for number, hop in enumerate(conclusion.hops, 1)))
    chain = {"rule": conclusion.rule, "hops": hops, "conclusion": conclusion.statement}
    return Question(VERIFY, issue_fields(dossier, forum, issue) | chain, dossier.draft)


def verified(conclusion: Conclusion, reviews: list[HopReview]) -> Conclusion:
    """The conclusion as the reviews leave it. A hop without one has not passed."""
    hops = []
    for number, hop in enumerate(conclusion.hops, 1):
        found = [limit for review in reviews if review.hop == number for limit in _limits(review)]
        limits = [*hop.limits, *(found or [UNREVIEWED])]
        hops.append(hop.model_copy(update={"limits": limits, "confidence": rules.lowest(limits)}))
    whole = all(UNREVIEWED not in hop.limits for hop in hops)
    weakest = rules.weakest_hop(hops)
    confidence = hops[weakest - 1].confidence
    changes = {
        "hops": hops,
        "weakest_hop": weakest,
        "confidence": confidence,
        "standing": rules.standing(hops, whole),
        "verified": whole,
        "downgraded_from": conclusion.confidence if whole and confidence != conclusion.confidence else None,
    }
    return conclusion.model_copy(update=changes)


def _limits(review: HopReview) -> Iterator[Limit]:
    for fault in review.faults:
        most, name = FAULTS[fault.kind]
        yield Limit(confidence=most, reason=f"{name}: {fault.explanation}", set_by="verification", fault=True)
    yield Limit(confidence=review.confidence, reason=review.reason, set_by="verification")


def _shown(number: int, hop: Hop) -> Tagged:
    fields: list[tuple[str, str | None]] = [
        ("number", str(number)),
        ("statement", hop.statement),
        ("jurisdiction", hop.jurisdiction),
        ("cite", hop.citation or "none"),
        ("source_words", hop.quotation),
    ]
    for fact in hop.facts:
        fields += [(f"{fact.status}_fact", fact.statement), ("draft_words", fact.words)]
    return tag("hop", Tagged(" ".join(tag(name, text) for name, text in fields if text)))
