"""The account of an analysis: what was framed, chained, verified and left out. Code writes it from the results."""

from collections.abc import Iterator
from typing import get_args

from starpage.model.reasoning import Forum, Issue, LogLine, Stage
from starpage.model.report import Report
from starpage.reasoning.prose import short_name


def account(report: Report, forum: Forum, issues: list[Issue], refusals: list[LogLine]) -> list[LogLine]:
    judged = "without a model" if report.options.model == "none" else "with a model"
    check = (
        f"Citations as checked on {report.generated_at:%Y-%m-%d}, {'offline and ' * report.options.offline}{judged}."
    )
    lines: list[tuple[Stage, str]] = [("framed", check), ("framed", _forum(forum))]
    unconfirmed = {entry.id for entry in report.citations if entry.source.status != "found"}
    for number, issue in enumerate(issues, 1):
        lines += ((stage, f"Issue {number}: {text}") for stage, text in _issue(issue, unconfirmed))
    lines += (("left_out", text) for text in _unread(report, issues))
    log = [*(LogLine(stage=stage, text=text) for stage, text in lines), *refusals]
    return sorted(log, key=lambda line: get_args(Stage).index(line.stage))


def _forum(forum: Forum) -> str:
    if not forum.name:
        return "The draft names no known court. Give the jurisdiction to have binding force decided."
    return f"Forum: {forum.name}, {'as given' if forum.given else 'as the model read it'}."


def _issue(issue: Issue, unconfirmed: set[str]) -> Iterator[tuple[Stage, str]]:
    kind = issue.kind.replace("_", " ")
    yield "framed", f"{kind}, under {issue.jurisdiction} law. Citations bearing on it: {len(issue.citations)}."
    conclusion = issue.conclusion
    if conclusion is None:
        yield "left_out", f"not analysed. {issue.failure}"
        return
    hops = conclusion.hops
    anchored = sum(hop.footing == "verified" for hop in hops)
    yield "chained", f"{anchored} of {len(hops)} hops rest on a verified citation and quote its source."
    if doubted := len(unconfirmed.intersection(issue.citations)):
        yield "chained", f"the check did not confirm {doubted} of the {len(issue.citations)} citations bearing on it."
    if not conclusion.verified:
        yield "left_out", f"not verified. {issue.failure}"
    elif conclusion.downgraded_from:
        yield "verified", f"downgraded from {conclusion.downgraded_from} to {conclusion.confidence}."
    else:
        yield "verified", "not downgraded."


def _unread(report: Report, issues: list[Issue]) -> Iterator[str]:
    relied_on = {hop.citation for issue in issues if issue.conclusion for hop in issue.conclusion.hops}
    used = {short_name(entry) for entry in report.citations if entry.id in relied_on}
    if unused := dict.fromkeys(short_name(e) for e in report.citations if e.authority and short_name(e) not in used):
        yield f"Cited in the draft, but in no chain: {'; '.join(unused).removesuffix('.')}."
    if pages := report.document.unread_pages:
        yield f"Pages of the file that could not be read: {', '.join(map(str, pages))}."
    yield "The record. A stated fact is one that the draft asserts; none was compared with the evidence."
    yield "Research. No authority was looked for beyond those cited, so a contrary one may exist."
