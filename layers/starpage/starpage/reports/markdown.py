"""The report as Markdown."""

from collections.abc import Iterator

from starpage.model.finding import DiffPiece
from starpage.model.judgment import Anchor
from starpage.model.report import Entry, Report
from starpage.reports import wording
from starpage.reports.faults import Fault
from starpage.reports.markdown_syntax import bullets, document, escape, link, table
from starpage.reports.outline import TONE_LABELS, Gap, gap_reason, outline

DIFF_MARKS = {"both": "", "brief": "~~", "source": "**"}


def render_markdown(report: Report) -> str:
    return document(_blocks(report))


def _blocks(report: Report) -> Iterator[str]:
    plan = outline(report)
    yield f"# Cite check: {escape(report.document.filename)}"
    yield f"**{plan.headline.label}**"
    yield table(
        ["Citations", *TONE_LABELS.values()], [[str(n) for n in (len(report.citations), *plan.counts.values())]]
    )
    for title, group in (("To fix", plan.errors), ("To look at", plan.warnings)):
        yield from _faults(title, group)
    if plan.doubted:
        yield "## Model findings in doubt"
        for entry in plan.doubted:
            yield f"### {wording.model_doubt(entry)}: {escape(entry.text)}, {escape(wording.place(entry))}"
            yield from [wording.JUDGED_ABOVE] if wording.is_unsupported(entry) else _judgments(entry)
    if plan.limits or plan.gaps:
        yield "## Not checked"
        yield bullets(plan.limits)
        for gap in plan.gaps:
            yield from _gap(gap)
    if plan.weakest:
        yield "## Weakest citation in each section"
        yield table(["Section", "Citation", "Confidence", "Why"], (_weakest_row(*each) for each in plan.weakest))
    yield from _faults("Notes on form", plan.notes)
    if report.citations:
        yield "## Every citation"
        yield table(["Where", "Citation", "Result", "Checks", "Confidence"], map(_entry_row, report.citations))
    if plan.missing:
        yield "## What was tried for each missing source"
        yield "\n".join(line for entries in plan.missing for line in _tried(entries[0]))
    if plan.disclosures:
        yield "## What was sent elsewhere"
        yield from map(escape, plan.disclosures)
    yield (
        f"Checked {wording.moment(report.generated_at)} by Starpage {report.tool_version}."
        f" Document SHA-256: `{report.document.sha256}`."
    )


def _faults(title: str, group: list[Fault]) -> Iterator[str]:
    if group:
        yield f"## {title}"
    for number, (whole, entries) in enumerate(group, 1):
        first = entries[0]
        finding = wording.beside_judgments(whole, first)
        yield f"### {number}. {wording.FINDING_TITLES[finding.code]}: {escape(wording.authority_name(first))}"
        yield f"At {escape(wording.places(entries))}. {escape(finding.message)}"
        if finding.diff:
            yield f"> {_diff(finding.diff)}"
            yield "(~~Struck~~: only in the brief. **Bold**: only in the source.)"
        else:
            yield f"> **Brief:** {escape(wording.brief_words(finding, first))}"
            if finding.evidence:
                yield f"> **Source:** {escape(finding.evidence)}"
        if finding.code == "unsupported":
            yield from _judgments(first)
        if finding.fix:
            yield f"**Fix:** {escape(finding.fix)}"
        if wording.is_web_link(first.source.url):
            yield link("Open the source", first.source.url or "")


def _diff(pieces: list[DiffPiece]) -> str:
    runs = ((DIFF_MARKS[piece.side], escape(piece.text)) for piece in pieces)
    return " ".join(mark + text + mark for mark, text in runs if text)


def _judgments(entry: Entry) -> Iterator[str]:
    support, critic = entry.support, entry.critic
    if support.explanation:
        yield f"**First analysis ({support.label}):** {escape(support.explanation)}"
    yield from map(_anchor, support.anchors)
    if critic.reasoning:
        yield f"**Critic ({critic.label or critic.status}):** {escape(critic.reasoning)}"
    if critic.response:
        yield f"**Critic, on seeing the first analysis:** {escape(critic.response)}"
    if wording.critic_dissents(critic):
        yield from map(_anchor, critic.anchors)
    for better in support.better_authority:
        yield f"**Consider:** {escape(better.case_name)}, {escape(better.authority)}"
        yield _anchor(better.anchor)
    yield from map(escape, support.notes)


def _anchor(anchor: Anchor) -> str:
    return f"> **{'Source' if anchor.status == 'verified' else 'Not in the source'}:** {escape(anchor.text)}"


def _gap(gap: Gap) -> Iterator[str]:
    yield f"### {gap.title} ({len(gap.authorities)})"
    yield gap.explanation
    yield table(["Authority", "Where", "Next step"], map(_gap_row, gap.authorities))


def _gap_row(entries: list[Entry]) -> list[str]:
    links = [link(each.label, each.url) for each in entries[0].source.search_links if wording.is_web_link(each.url)]
    return [
        escape(wording.authority_name(entries[0])),
        escape(wording.places(entries)),
        " · ".join(filter(None, [escape(gap_reason(entries)), *links])),
    ]


def _entry_row(entry: Entry) -> list[str]:
    tone, label = wording.result(entry)
    label = {"error": f"**Error: {label}**", "warning": f"Warning: {label}"}.get(tone, label)
    text = entry.text if entry.form == "full" or not entry.authority else f"{entry.text} ({entry.authority})"
    return [escape(wording.place(entry)), escape(text), label, wording.checks_made(entry), entry.confidence]


def _weakest_row(section: str, entry: Entry) -> list[str]:
    cited = f"{wording.authority_name(entry)}, {wording.place(entry)}"
    return [escape(section), escape(cited), entry.confidence, escape(entry.confidence_reason or "")]


def _tried(entry: Entry) -> Iterator[str]:
    yield f"- {escape(wording.authority_name(entry))}"
    for attempt in entry.source.tried:
        yield f"  - {escape(wording.attempt_line(attempt))}"
