"""`starpage check` over a batch of files."""

from pathlib import Path

from starpage.cli.files import STDIN, display_name, documents_in, read_file, read_source_files, report_stems, write_file
from starpage.cli.terminal import Terminal
from starpage.model.errors import LimitError, StarpageError, UnreadableDocumentError
from starpage.model.report import CheckOptions, Report
from starpage.pipeline.check import LOCAL_MATTER, Check, Request
from starpage.pipeline.drafts import remember
from starpage.pipeline.forget import forget_check
from starpage.pipeline.render import REPORT_FORMATS, ReportFormat, render
from starpage.pipeline.run import run_check
from starpage.pipeline.services import Services

WORST_FIRST = (2, 1, 3, 0)


def check_files(paths: list[Path], out: Path | None, sources: Path | None, formats: str, options: CheckOptions) -> int:
    """Returns the worst exit status. A file that fails does not stop the others."""
    forms = _formats(formats)
    if options.dry_run and options.model == "none":
        raise StarpageError("--dry-run estimates a model's cost, so name one with --model.")
    if options.model != "none" and not options.dry_run:
        from starpage.judge.connection import require_access

        require_access(options.model)
    stems = report_stems(documents_in(paths), out)
    source_files = read_source_files(sources) if sources else {}
    services, statuses = Services.local(), set()
    with Terminal() as terminal:
        for file, stem in stems.items():
            try:
                check, report = _check(file, source_files, options, services, terminal)
                written = [stem.with_name(f"{stem.name}-cite-check.{form}") for form in forms]
                terminal.summarise(report)
                for form, path in zip(forms, written, strict=True):
                    write_file(path, render(check, services, form, report), like=file)
                terminal.list_files(written)
                statuses.add(report.exit_status)
            except StarpageError as error:
                terminal.complain(str(error))
                statuses.add(2)
    return next(status for status in WORST_FIRST if status in statuses)


def _check(
    file: Path, source_files: dict[str, bytes], options: CheckOptions, services: Services, terminal: Terminal
) -> tuple[Check, Report]:
    name, data = display_name(file), read_file(file)
    check = Check.create(services.work, LOCAL_MATTER, Request(filename=name, options=options), data, source_files)
    remember(check, None if file == STDIN else file, data)
    try:
        return check, run_check(check, services, lambda doing, done, total: terminal.show(name, doing, done, total))
    except (UnreadableDocumentError, LimitError):
        forget_check(check)
        raise


def _formats(listed: str) -> list[ReportFormat]:
    names = [name.strip().lower() for name in listed.split(",")]
    if unknown := [name for name in names if name not in REPORT_FORMATS]:
        raise StarpageError(f"--format does not know {unknown[0]!r}. Choose from {', '.join(REPORT_FORMATS)}.")
    return [form for form in REPORT_FORMATS if form in names]
