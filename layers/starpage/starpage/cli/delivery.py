"""Handing over a check's reports, whether it ran here or on the firm's service."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rich.text import Text

from starpage.cli.statuses import FAILED
from starpage.cli.terminal import Terminal, summarise
from starpage.model.errors import StarpageError
from starpage.model.report import Report
from starpage.model.review import ReviewState
from starpage.pipeline.files import write_file
from starpage.pipeline.render import REPORT_FORMATS, NoSuchFormatError, ReportFormat, require_format


class Outcome(NamedTuple):
    """What became of one file."""

    status: int
    summary: Text | None
    complaints: list[str]
    written: list[Path]

    @classmethod
    def failure(cls, complaint: str) -> "Outcome":
        return cls(FAILED, None, [complaint], [])

    def tell(self, terminal: Terminal) -> int:
        """Returns its status."""
        if self.summary:
            terminal.write(self.summary)
        for complaint in self.complaints:
            terminal.complain(complaint)
        if self.written:
            terminal.list_files(self.written)
        return self.status


def parse_formats(listed: str) -> list[ReportFormat]:
    names = [name.strip().lower() for name in listed.split(",")]
    if unknown := [name for name in names if name not in REPORT_FORMATS]:
        raise StarpageError(f"--format does not know {unknown[0]!r}. Choose from {', '.join(REPORT_FORMATS)}.")
    return [form for form in REPORT_FORMATS if form in names]


def deliver(
    report: Report,
    review: ReviewState,
    forms: list[ReportFormat],
    render: Callable[[ReportFormat], bytes],
    file: Path,
    stem: Path,
) -> Outcome:
    """A format that the brief cannot have is a failure only if no other was asked for."""
    outcome = Outcome(report.exit_status, summarise(report, review), [], [])
    for form in forms:
        path = stem.with_name(f"{stem.name}-cite-check.{form}")
        try:
            require_format(report, form)
            write_file(path, render(form), like=file)
            outcome.written.append(path)
        except NoSuchFormatError as error:
            outcome.complaints.append(str(error))
        except StarpageError as error:
            outcome.complaints.append(str(error))
            return outcome._replace(status=FAILED)
    return outcome if outcome.written else outcome._replace(status=FAILED)
