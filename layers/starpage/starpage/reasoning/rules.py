"""Confidence, withdrawal and escalation. A model's reply can add a limit to a hop, and can take none away."""

from collections.abc import Iterable, Iterator
from typing import Literal

from starpage.judge.confidence import LEVELS
from starpage.model.citation import GUESSED_ANTECEDENT
from starpage.model.finding import Code, Finding
from starpage.model.judgment import Confidence
from starpage.model.reasoning import Fact, Footing, Force, Hop, Issue, Limit, Release, Standing, Tally
from starpage.model.report import Entry

HIGH_RISK_AT = 2
REFUTING: frozenset[Code] = frozenset({"negative_history", "unsupported"})
"""As errors, these prove that a real authority is against the point or no longer stands for it."""
FOOTINGS: dict[Footing, Standing] = {"contradicted": "withdrawn", "unverified": "preliminary", "verified": "stands"}
"""Worst first."""
FACT_GAPS = {"assumed": "It rests on an assumed fact.", "missing": "It needs a fact that the draft does not give."}


def lowest(limits: Iterable[Limit]) -> Confidence:
    return max((limit.confidence for limit in limits), key=LEVELS.index)


def reject(entry: Entry, reviewer: str) -> None:
    entry.confidence = max(entry.confidence, "low", key=LEVELS.index)
    entry.confidence_reason = f"{reviewer} rejected this citation on review."
    entry.findings.append(Finding(code="unverified", severity="warning", message=entry.confidence_reason))


def found_against(entry: Entry) -> list[Finding]:
    """The check's errors and warnings, but for its advice on a source that it could not find."""
    found = (finding for finding in entry.findings if finding.severity != "note")
    return [finding for finding in found if finding.code != "unverified" or entry.source.id]


def is_contradicted(entry: Entry) -> bool:
    refuted = any(finding.severity == "error" and finding.code in REFUTING for finding in entry.findings)
    return (refuted or entry.source.status == "contradicted") and GUESSED_ANTECEDENT not in entry.flags


def footing(entry: Entry | None, anchored: bool) -> tuple[Footing, str | None]:
    """What a hop stands on, and why that is not enough. `anchored`: its words were found in the source."""
    if entry is None:
        return "unverified", "No checked authority supports this step."
    if is_contradicted(entry):
        return "contradicted", "The check contradicted this authority."
    if entry.source.status != "found" or entry.source.id is None:
        return "unverified", "The authority was not found and read, so the step is unchecked."
    if not anchored:
        return "unverified", "The source is held, but no words for this step were found in it."
    return "verified", None


def limits(entry: Entry | None, shortfall: str | None, force: Force | None, facts: list[Fact]) -> Iterator[Limit]:
    """Those that hold whatever the model thinks of the step."""
    if shortfall:
        yield Limit(confidence="low", reason=shortfall, set_by="rules")
    if entry:
        reason = " ".join(finding.message for finding in found_against(entry)) or entry.confidence_reason or ""
        yield Limit(confidence=entry.confidence, reason=reason, set_by="checker")
    if force and not shortfall and (force.weight, force.decided_by) != ("binding", "code"):
        doubt = "does not bind" if force.weight == "persuasive" else "is not known to bind"
        yield Limit(confidence="moderate", reason=f"The authority {doubt} the forum.", set_by="rules")
    statuses = {fact.status for fact in facts}
    if statuses == {"missing"}:
        yield Limit(confidence="low", reason="The draft gives none of the facts that it needs.", set_by="rules")
    else:
        for gap in sorted(statuses - {"stated"}):
            yield Limit(confidence="moderate", reason=FACT_GAPS[gap], set_by="rules")


def weakest_hop(hops: list[Hop]) -> int:
    """Its number. Of equally low hops, one shown to be wrong is weaker than one that could not be checked."""

    def weakness(number: int) -> tuple[int, bool, bool, int]:
        hop = hops[number - 1]
        faulty = any(limit.fault for limit in hop.limits)
        against = sum(LEVELS.index(limit.confidence) for limit in hop.limits)
        return LEVELS.index(hop.confidence), hop.footing == "contradicted", faulty, against

    return max(range(1, len(hops) + 1), key=weakness)


def standing(hops: list[Hop], verified: bool) -> Standing:
    """Every hop bears load: a model cannot excuse one."""
    footings = {hop.footing for hop in hops} | {"verified" if verified else "unverified"}
    return next(result for kind, result in FOOTINGS.items() if kind in footings)


def tally(issues: list[Issue]) -> Tally:
    conclusions = [issue.conclusion for issue in issues if issue.conclusion]
    low = sum(conclusion.confidence == "low" for conclusion in conclusions)
    speculative = sum(conclusion.confidence == "speculative" for conclusion in conclusions)
    verified = sum(conclusion.verified for conclusion in conclusions)
    return Tally(
        issues=len(issues),
        conclusions=len(conclusions),
        preliminary=sum(conclusion.standing == "preliminary" for conclusion in conclusions),
        withdrawn=sum(conclusion.standing == "withdrawn" for conclusion in conclusions),
        low=low,
        speculative=speculative,
        verified=verified,
        downgraded=sum(conclusion.downgraded_from is not None for conclusion in conclusions),
        high_risk=low + speculative >= HIGH_RISK_AT,
        complete=0 < verified == len(issues),
    )


def status(summary: Tally, release: Release | None) -> Literal["ready", "held", "released"]:
    if not summary.speculative:
        return "ready"
    return "released" if release else "held"
