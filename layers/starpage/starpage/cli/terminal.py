"""What a check shows in the terminal: progress on stderr, and each brief's summary on stdout."""

import os
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.text import Text

from starpage.cli.printing import printable
from starpage.model.finding import Finding
from starpage.model.report import Entry, Report
from starpage.model.review import ReviewState
from starpage.reports.faults import Fault
from starpage.reports.outline import TONE_LABELS, outline
from starpage.reports.wording import FINDING_TITLES, authority_name, count, places, review_line

MOST_WARNINGS = 10
MOST_UNVERIFIED = 5
CONTEXT_WORDS = 6
STYLES = {"error": "bold red", "warning": "yellow"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """The reader has seen enough, as `head` does. The reports must still be written."""
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), self.file.fileno())


class Terminal:
    def __init__(self) -> None:
        self._out = _Console(highlight=False, soft_wrap=True)
        self._err = _Console(highlight=False, soft_wrap=True, stderr=True)
        self._bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            MofNCompleteColumn(),
            console=self._err,
            transient=True,
            redirect_stdout=False,
        )
        self._task = self._bar.add_task("")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._hide_bar()

    def show(self, name: str, doing: str, done: int, total: int) -> None:
        if self._err.is_terminal:
            self._bar.update(self._task, description=printable(f"{name}: {doing}"), completed=done, total=total)
            self._bar.start()

    def complain(self, message: str) -> None:
        self._hide_bar()
        self._err.print(_line(f"starpage: {message}", "red"))

    def write(self, text: Text) -> None:
        self._hide_bar()
        self._out.print(text)

    def say(self, text: str, style: str = "") -> None:
        self.write(_line(text, style))

    def list_files(self, paths: list[Path]) -> None:
        self._out.print(Text("\n").join([*(_line(f"  Wrote {path}", "dim") for path in paths), Text()]))

    def _hide_bar(self) -> None:
        if self._err.is_terminal:
            self._bar.stop()


def summarise(report: Report, review: ReviewState) -> Text:
    outlined = outline(report)
    errors, warnings = outlined.errors, outlined.warnings
    unclear = [[entry] for entry in report.citations if entry.reference is None and entry.has_warning]
    lines = [_line(report.document.filename, "bold"), _line(outlined.headline.label)]
    for fault in errors + warnings[:MOST_WARNINGS]:
        lines += _describe(fault)
    if len(warnings) > MOST_WARNINGS:
        lines.append(_line(f"  and {len(warnings) - MOST_WARNINGS} more warnings, in the report", "yellow"))
    gaps = {"NOT VERIFIED": outlined.missing, "CHECKED IN PART": outlined.partial, "AUTHORITY UNCLEAR": unclear}
    lines += [_list_gap(label, authorities) for label, authorities in gaps.items() if authorities]
    if report.document.unread_pages:
        pages = ", ".join(map(str, report.document.unread_pages))
        lines.append(_line("  NOT READ  ", "yellow") + _line(f"No text on these pages of the file: {pages}"))
    counts = ", ".join(f"{n} {TONE_LABELS[tone].lower()}" for tone, n in outlined.counts.items() if n)
    closing = [f"{count(len(report.citations), 'citation')}: {counts or 'nothing to check'}.", review_line(review)]
    if report.options.model == "none" and report.summary.found:
        closing.append("Whether each source supports its sentence was not judged: that takes --model.")
    return Text("\n").join([*lines, *(_line(f"  {text}", "dim") for text in closing + report.notices)])


def _list_gap(label: str, authorities: list[list[Entry]]) -> Text:
    names = [authority_name(entries[0]) for entries in authorities]
    more = f"; and {len(names) - MOST_UNVERIFIED} more" if len(names) > MOST_UNVERIFIED else ""
    return _line(f"  {label}  ", "yellow") + _line("; ".join(names[:MOST_UNVERIFIED]) + more)


def _describe(fault: Fault) -> list[Text]:
    finding, where = fault.finding, places(fault.entries)
    title = _line(f"  {finding.severity.upper()}  {FINDING_TITLES[finding.code]}", STYLES[finding.severity])
    lines = [title + _line(f"  {authority_name(fault.entries[0])}" + (f"  ({where})" if where else ""))]
    lines.append(_line(f"      {finding.message}"))
    if finding.diff:
        lines.append(_line("      ") + _diff(finding))
    elif finding.fix:
        lines.append(_line(f"      Fix: {finding.fix}"))
    return lines


def _diff(finding: Finding) -> Text:
    pieces = []
    for piece in finding.diff:
        words = piece.text.split()
        if piece.side != "both":
            pieces.append(_line(f"[{piece.side}: {' '.join(words)}]", "red" if piece.side == "brief" else "green"))
        elif len(words) > 2 * CONTEXT_WORDS:
            pieces.append(_line(" ".join([*words[:CONTEXT_WORDS], "…", *words[-CONTEXT_WORDS:]])))
        else:
            pieces.append(_line(" ".join(words)))
    return Text(" ").join(pieces)


def _line(text: str, style: str = "") -> Text:
    return Text.assemble((printable(text), style))
