"""What the comments on a Word draft say."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from starpage.model.finding import DiffPiece, Finding
from starpage.model.report import Entry, Report
from starpage.reports import wording
from starpage.reports.faults import faults
from starpage.reports.outline import outline

Look = Literal["plain", "bold", "struck"]
DIFF_LOOKS: dict[str, Look] = {"both": "plain", "brief": "struck", "source": "bold"}


class Phrase(NamedTuple):
    text: str
    look: Look = "plain"


Line = list[Phrase]


def opening_remark(report: Report) -> list[Line]:
    """The result and all that went unchecked, so that a margin without comments never reads as a clean bill."""
    plan = outline(report)
    lines = [
        [Phrase(plan.headline.label, "bold")],
        [Phrase("A citation without a comment has not necessarily been verified.")],
    ]
    for gap in plan.gaps:
        names = "; ".join(wording.authority_name(entries[0]) for entries in gap.authorities)
        lines.append(_labelled(f"{gap.title} ({len(gap.authorities)})", names))
    lines += [[Phrase(limit)] for limit in plan.limits]
    made = f"Checked {wording.moment(report.generated_at)} by Starpage {report.tool_version}."
    return [*lines, [Phrase(f"{made} Delete these comments before filing.")]]


def citation_remarks(report: Report) -> Iterator[tuple[Entry, list[Line]]]:
    """One remark for each citation with something to say. A repeated fault is explained where it first occurs."""
    said: defaultdict[str, list[Line]] = defaultdict(list)
    for finding, (first, *repeats) in faults(report):
        said[first.id] += [[_title(finding)], *_explanation(finding)]
        if finding.code != "unverified":
            for entry in repeats:
                said[entry.id] += [[_title(finding)], [Phrase(f"As in the comment at {wording.place(first)}.")]]
        elif repeats:
            said[first.id].append([Phrase(f"This holds for {wording.count(len(repeats), 'later citation')} too.")])
    for entry in report.citations:
        lines = [*said[entry.id], *_doubt(entry)]
        if lines:
            note = entry.location.footnote
            lines.insert(1, [Phrase(f"In footnote {note}: {entry.text}" if note else entry.text)])
            if wording.is_web_link(entry.source.url):
                lines.append(_labelled("Read it at", entry.source.url or ""))
            yield entry, lines


def _title(finding: Finding) -> Phrase:
    title = wording.FINDING_TITLES[finding.code]
    return Phrase(title if finding.code == "unverified" else f"{finding.severity.capitalize()}: {title}", "bold")


def _explanation(finding: Finding) -> Iterator[Line]:
    yield [Phrase(finding.message)]
    if finding.diff:
        yield _diff(finding.diff)
        yield [Phrase("(Struck: only in the brief. Bold: only in the source.)")]
    elif finding.evidence:
        yield _labelled("Source", finding.evidence)
    if finding.fix:
        yield _labelled("Fix", finding.fix)


def _diff(pieces: list[DiffPiece]) -> Line:
    spaced = ((Phrase(" "), Phrase(piece.text.strip(), DIFF_LOOKS[piece.side])) for piece in pieces)
    return [phrase for pair in spaced for phrase in pair][1:]


def _doubt(entry: Entry) -> Iterator[Line]:
    if doubt := wording.model_doubt(entry):
        yield [Phrase(f"Warning: {doubt}", "bold")]
        views = {"First analysis": entry.support.explanation, "Critic": entry.critic.reasoning}
        yield from (_labelled(whose, view) for whose, view in views.items() if view)


def _labelled(label: str, text: str) -> Line:
    return [Phrase(f"{label}: ", "bold"), Phrase(text)]
