"""The words in which the terminal and both reports state an argument analysis."""

from collections import Counter
from typing import Literal, NamedTuple

from starpage.judge.confidence import LEVELS
from starpage.judge.disclosure import SERVICES
from starpage.model.judgment import Confidence
from starpage.model.reasoning import Analysis, Fact, Force, Hop, Issue, Limit, Stage
from starpage.model.report import Entry
from starpage.reports.wording import Result, Tone, authority_name, count, moment, result

Shade = Tone | Literal["moderate"]

TONES: dict[Confidence, Shade] = {
    "high": "found",
    "moderate": "moderate",
    "low": "warning",
    "speculative": "unverified",
}
WEIGHTS = {"binding": "Binds the forum", "persuasive": "Persuasive only", "unknown": "Force unknown"}
SETTERS = {"checker": "Cite check", "rules": "Code", "analysis": "Analysis", "verification": "Verification"}
STAGES: dict[Stage, str] = {"framed": "Framed", "chained": "Chained", "verified": "Verified", "left_out": "Left out"}
NO_PRECEDENT = "None among the cases that were read."
METHOD = (
    "A model wrote the issues, steps and arguments. Code found each quotation in its source and each stated fact in"
    " the draft, and set each conclusion’s confidence to that of its weakest hop."
)


class Rating(NamedTuple):
    tone: Shade
    label: str


def headline(analysis: Analysis) -> Result:
    """As in "High risk. 3 issues: 1 withdrawn; 2 low, preliminary."."""
    summary = analysis.summary
    if not summary.issues:
        return Result("unchecked", "No issue was found to analyse.")
    outcomes = Counter(outcome(issue).label.lower() for issue in analysis.issues)
    listed = "; ".join(f"{number} {label}" for label, number in outcomes.items())
    alarms = "High risk. " * summary.high_risk + "Incomplete. " * (not summary.complete)
    doubtful = not summary.complete or summary.low or summary.speculative
    tone: Tone = "error" if summary.withdrawn or summary.high_risk else "warning" if doubtful else "found"
    return Result(tone, f"{alarms}{count(summary.issues, 'issue')}: {listed}.")


def hold(analysis: Analysis) -> Result | None:
    if release := analysis.release:
        return Result("unchecked", f"Released by {release.by}, {moment(release.at)}. {release.note}".strip())
    if analysis.status == "held":
        return Result("unverified", "Held: a conclusion is speculative. Do not use this until a person releases it.")
    return None


def outcome(issue: Issue) -> Rating:
    conclusion = issue.conclusion
    if conclusion is None:
        return Rating("unchecked", "Not analysed")
    if conclusion.standing == "withdrawn":
        return Rating("error", "Withdrawn")
    preliminary = ", preliminary" if conclusion.standing == "preliminary" else ""
    return Rating(TONES[conclusion.confidence], conclusion.confidence.capitalize() + preliminary)


def hop_outcome(hop: Hop) -> Rating:
    if hop.footing == "contradicted":
        return Rating("error", "Contradicted")
    return Rating(TONES[hop.confidence], hop.confidence.capitalize())


def why(issue: Issue) -> str:
    """What holds an issue's conclusion down: what code found against the hop, then what the model did."""
    conclusion = issue.conclusion
    if conclusion is None:
        return issue.failure or ""
    if conclusion.confidence == "high":
        return "Every hop holds."
    contradicted = (number for number, hop in enumerate(conclusion.hops, 1) if hop.footing == "contradicted")
    number = next(contradicted, conclusion.weakest_hop)
    hop = conclusion.hops[number - 1]
    reasons = {limit.set_by: limit.reason for limit in reversed(hop.limits) if limit.confidence == hop.confidence}
    by_model = reasons.get("analysis") or reasons.get("verification")
    # Of a sound citation the check says only what it did not do, which is the same for nearly all.
    telling = hop.footing != "unverified" and (hop.confidence != "moderate" or len(reasons) == 1)
    by_check = reasons.get("checker") if telling else None
    return " ".join(filter(None, [f"Hop {number}:", reasons.get("rules"), by_check, by_model]))


def ratings(hop: Hop) -> list[Limit]:
    """Lowest first."""
    return sorted(hop.limits, key=lambda limit: -LEVELS.index(limit.confidence))


def whose(issue: Issue) -> str:
    return "The draft’s conclusion" if issue.contention else "Conclusion"


def cited(entry: Entry) -> str:
    """An authority in full, though the draft gave it as "Id."."""
    name = authority_name(entry)
    if entry.authority is None or entry.pin is None:
        return name
    return name + entry.pin if entry.pin.startswith("(") else f"{name}, {'at ' * (entry.kind == 'case')}{entry.pin}"


def force_line(force: Force) -> str:
    return f"{WEIGHTS[force.weight]}. {force.reason}"


def fact_line(fact: Fact) -> str:
    if fact.status == "missing":
        return f"[FACT NEEDED: {fact.statement.rstrip('.')}]"
    return f"Assumed: {fact.statement}" if fact.status == "assumed" else fact.statement


def faulted(issue: Issue, entries: dict[str, Entry]) -> list[Entry]:
    """The issue's citations that did not pass the check, whether or not the chain uses them."""
    return [entries[name] for name in issue.citations if result(entries[name]).tone != "found"]


def verification_line(analysis: Analysis) -> str:
    summary = analysis.summary
    return (
        f"{summary.verified} of {count(summary.conclusions, 'conclusion')} re-checked; {summary.downgraded} downgraded."
    )


def logged(analysis: Analysis, stage: Stage) -> list[str]:
    lines = [line.text for line in analysis.log if line.stage == stage]
    return [verification_line(analysis), *lines] if stage == "verified" else lines or ["Nothing."]


def cost_line(analysis: Analysis) -> str:
    use = analysis.model_use
    sent = (
        f"The whole draft and the cited passages were sent to Claude through {SERVICES[use.provider]}."
        if use.requests
        else "Nothing was sent to a model."
    )
    reused = f" Replies reused from earlier requests in this matter: {use.reused}." if use.reused else ""
    return f"{sent} Requests: {use.requests}; cost: ${use.cost:.2f}.{reused}"
