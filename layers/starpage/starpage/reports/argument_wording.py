"""The words in which the terminal and both reports state an argument analysis."""

from collections import Counter, defaultdict
from typing import Literal, NamedTuple

from starpage.citations.courts import date_parenthetical
from starpage.judge.disclosure import SERVICES
from starpage.model.judgment import Confidence
from starpage.model.reasoning import Analysis, Fact, Force, Hop, Issue, Limit, Stage
from starpage.model.report import Entry
from starpage.reasoning.rules import found_against
from starpage.reports.wording import Result, Tone, authority_name, count, moment, places

Shade = Tone | Literal["moderate"]

TONES: dict[Confidence, Shade] = {
    "high": "found",
    "moderate": "moderate",
    "low": "warning",
    "speculative": "unverified",
}
WEIGHTS = {"binding": "Binds the forum", "persuasive": "Persuasive only", "unknown": "Force unknown"}
SETTERS = {"checker": "Cite check", "rules": "Fixed rule", "analysis": "Analysis", "verification": "Verification"}
STAGES: dict[Stage, str] = {"framed": "Framed", "chained": "Chained", "verified": "Verified", "left_out": "Left out"}
NO_PRECEDENT = "None that is both verified and comparable."
METHOD = (
    "A model broke each conclusion into steps, or hops, and re-checked them. Code found each quotation in its source"
    " and each stated fact in the draft. A conclusion has the confidence of its weakest hop. It is preliminary if a"
    " hop could not be verified, and withdrawn if one rests on a citation that the check contradicted."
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


def claim(issue: Issue) -> str:
    """What an issue's rating is a rating of."""
    return issue.conclusion.statement if issue.conclusion else issue.question


def whose(issue: Issue) -> str:
    return "The draft contends" if issue.contention else "Answer"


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
    deciding = ratings(hop)[0]
    reasons = {limit.set_by: limit.reason for limit in reversed(deciding) if not limit.fault}
    fault = next((limit.reason for limit in deciding if limit.fault), None)
    by_model = fault or reasons.get("analysis") or reasons.get("verification")
    # Of a sound citation the check says only what it did not do, which is the same for nearly all.
    telling = hop.footing != "unverified" and (hop.confidence != "moderate" or len(deciding) == 1)
    by_check = reasons.get("checker") if telling else None
    by_code = None if hop.footing == "contradicted" and by_check else reasons.get("rules")
    return " ".join(filter(None, [f"Hop {number}:", by_code, by_check, by_model]))


def ratings(hop: Hop) -> tuple[list[Limit], list[Limit]]:
    """The faults and the limits that set a hop's confidence; and the rest."""
    deciding = [limit for limit in hop.limits if limit.fault or limit.confidence == hop.confidence]
    return deciding, [limit for limit in hop.limits if limit not in deciding]


def where(issue: Issue, entries: dict[str, Entry]) -> str:
    """Every section that has the issue's citations: the one with most is often only the statement of the standard."""
    sections = defaultdict(list)
    for entry in entries.values():
        if entry.id in issue.citations and entry.location.section:
            sections[entry.location.section].append(entry)
    listed = "; ".join(f"“{section}”, {places(there)}" for section, there in sections.items())
    return listed and f"Its citations are under {listed}."


def cited(entry: Entry) -> str:
    """An authority in full, though the draft gave it as "Id."."""
    name = authority_name(entry)
    if entry.authority is None or entry.pin is None:
        return name
    if entry.kind != "case":
        return name + entry.pin if entry.pin.startswith("(") else f"{name}, {entry.pin}"
    reference = entry.reference
    return f"{name}, at {entry.pin}" + (date_parenthetical(reference.court, reference.year) if reference else "")


def force_line(force: Force) -> str:
    return f"{WEIGHTS[force.weight]}. {force.reason}"


def fact_line(fact: Fact) -> str:
    if fact.status == "missing":
        return f"[FACT NEEDED: {fact.statement.rstrip('.')}]"
    return f"Assumed: {fact.statement}" if fact.status == "assumed" else fact.statement


def faulted(issue: Issue, entries: dict[str, Entry]) -> list[tuple[Entry, str]]:
    """The issue's citations that the check left open, in the chain or not, each with what it found."""
    found = {}
    for entry in (entries[name] for name in issue.citations):
        said = " ".join(f"{f.message} Fix: {f.fix}" if f.fix else f.message for f in found_against(entry))
        if said or entry.source.status != "found":
            found[cited(entry), said] = entry, said
    return list(found.values())


def sources_line(analysis: Analysis) -> str:
    statuses = {authority_name(entry): entry.source.status for entry in analysis.citations if entry.kind == "case"}
    tally = Counter(statuses.values())
    unverified = len(statuses) - tally["found"] - tally["contradicted"]
    counts = {"found": tally["found"], "contradicted by the sources": tally["contradicted"], "not verified": unverified}
    listed = ", ".join(f"{number} {label}" for label, number in counts.items() if number)
    return f"{count(len(statuses), 'case')} cited on these issues: {listed}." if statuses else ""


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
