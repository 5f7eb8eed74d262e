"""An argument analysis as Markdown."""

from collections.abc import Iterator

from starpage.model.reasoning import Analysis, Conclusion, Hop, Issue
from starpage.model.report import Entry
from starpage.reports import argument_wording as say
from starpage.reports import wording
from starpage.reports.markdown_syntax import bullets, document, escape, table


def render_argument_markdown(analysis: Analysis) -> str:
    return document(_blocks(analysis))


def _blocks(analysis: Analysis) -> Iterator[str]:
    entries = {entry.id: entry for entry in analysis.citations}
    yield f"# Argument analysis: {escape(analysis.document.filename)}"
    yield from (f"**{escape(line.label)}**" for line in (say.hold(analysis), say.headline(analysis)) if line)
    yield say.sources_line(analysis)
    yield f"Forum: {escape(analysis.forum.name or 'not stated')}. {say.METHOD}"
    rows = (
        [f"{number}. {escape(say.claim(issue))}", say.outcome(issue).label, escape(say.why(issue))]
        for number, issue in enumerate(analysis.issues, 1)
    )
    yield table(["Conclusion tested", "Confidence in it", "Weakest point"], rows)
    for title, points in (("Not analysed", analysis.not_analysed), ("For a specialist", analysis.for_a_specialist)):
        if points:
            yield f"**{title}**"
            yield bullets(points)
    for number, issue in enumerate(analysis.issues, 1):
        yield from _issue(number, issue, entries)
    yield "## Log"
    yield (
        f"Starpage {analysis.tool_version}, {wording.moment(analysis.generated_at)}. {escape(say.cost_line(analysis))}"
        f" Document SHA-256: `{analysis.document.sha256}`."
    )
    for stage, title in say.STAGES.items():
        yield f"### {title}"
        yield bullets(say.logged(analysis, stage))


def _issue(number: int, issue: Issue, entries: dict[str, Entry]) -> Iterator[str]:
    yield f"## Issue {number}. {escape(issue.question)}"
    yield escape(say.where(issue, entries))
    if conclusion := issue.conclusion:
        strike = "~~" if conclusion.standing == "withdrawn" else ""
        label = f"{say.whose(issue)} ({say.outcome(issue).label.lower()})"
        yield f"**{label}:** {strike}{escape(conclusion.statement)}{strike}"
        yield _labelled("Not verified", issue.failure)
        yield _labelled(f"Rule ({escape(issue.jurisdiction)} law)", conclusion.rule)
        yield _labelled("Application", conclusion.application)
        for place, hop in enumerate(conclusion.hops, 1):
            weakest = ", the weakest hop" if place == conclusion.weakest_hop else ""
            yield f"### Hop {place}, {hop.kind}: {say.hop_outcome(hop).label.lower()}{weakest}"
            yield from _hop(hop, entries.get(hop.citation or ""))
        yield from _tests(conclusion, entries)
    else:
        yield _labelled("Not analysed", issue.failure)
    if faulted := say.faulted(issue, entries):
        yield "### Citations on this issue that need attention"
        yield bullets(f"{say.cited(e)} ({wording.place(e)}): {wording.result(e).label}. {said}" for e, said in faulted)


def _hop(hop: Hop, entry: Entry | None) -> Iterator[str]:
    yield escape(hop.statement)
    if hop.quotation and hop.passage:
        yield f"> {escape(hop.quotation)}" + (f" (at {escape(hop.passage.page)})" if hop.passage.page else "")
    deciding, rest = say.ratings(hop)
    others = "; ".join(f"{say.SETTERS[limit.set_by].lower()}, {limit.confidence}" for limit in rest)
    authority = f"{say.cited(entry)}, cited at {wording.place(entry)}" if entry else "none"
    yield bullets(
        [
            f"Authority: {authority}. {say.force_line(hop.force) if hop.force else ''}",
            *(f"Fact: {say.fact_line(fact)}" + (f" (“{fact.words}”)" if fact.words else "") for fact in hop.facts),
            *(f"{say.SETTERS[limit.set_by]}, {limit.confidence}: {limit.reason}" for limit in deciding),
            others and f"Also rated: {others}.",
        ]
    )


def _tests(conclusion: Conclusion, entries: dict[str, Entry]) -> Iterator[str]:
    yield "### Testing the conclusion"
    if precedent := conclusion.precedent:
        name = wording.authority_name(entries[precedent.citation])
        yield _labelled("Closest precedent", f"{name}. {say.force_line(precedent.force)}")
        yield bullets([*map("Like: {}".format, precedent.likenesses), *map("Unlike: {}".format, precedent.differences)])
    else:
        yield _labelled("Closest precedent", say.NO_PRECEDENT)
    yield _labelled("What would flip it", conclusion.flip)
    yield _labelled("Strongest opposing argument", conclusion.opposing_argument)


def _labelled(label: str, text: str | None) -> str:
    return f"**{label}:** {escape(text)}" if text else ""
