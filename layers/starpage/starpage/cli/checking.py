"""`starpage check` over a batch of files."""

from functools import partial
from pathlib import Path

from starpage.cli.terminal import Terminal
from starpage.model.errors import StarpageError
from starpage.model.report import CheckOptions
from starpage.pipeline.check import Request
from starpage.pipeline.crash import explain
from starpage.pipeline.files import (
    display_name,
    documents_in,
    read_file,
    read_source_files,
    report_stems,
    write_file,
)
from starpage.pipeline.forget import forget_check
from starpage.pipeline.local import Finished, check_draft, check_named
from starpage.pipeline.render import REPORT_FORMATS, NoSuchFormatError, ReportFormat, render
from starpage.pipeline.services import Services
from starpage.sources.embedding_model import download

WORST_FIRST = (2, 1, 3, 0)


def check_files(
    paths: list[Path],
    out: Path | None,
    sources: Path | None,
    previous: Path | None,
    formats: str,
    options: CheckOptions,
) -> int:
    """Returns the worst exit status. A file that fails does not stop the others."""
    forms = parse_formats(formats)
    _require_model(options)
    stems = report_stems(documents_in(paths), out)
    if previous and len(stems) > 1:
        raise StarpageError("--previous names the earlier draft of one brief, so check one file at a time.")
    source_files = read_source_files(sources) if sources else {}
    services, statuses = Services.local(), set()
    earlier = check_named(services.work, previous) if previous else None
    with Terminal() as terminal:
        if not options.offline and (failure := download(services.models_folder)):
            terminal.complain(failure)
        for file, stem in stems.items():
            try:
                request, data = Request(filename=display_name(file), options=options), read_file(file)
                progress = partial(terminal.show, request.filename)
                finished = check_draft(services, request, file, data, source_files, progress, earlier)
                paths_by_form = {form: stem.with_name(f"{stem.name}-cite-check.{form}") for form in forms}
                statuses.add(_deliver(finished, services, terminal, file, paths_by_form))
            except StarpageError as error:
                terminal.complain(str(error))
                statuses.add(2)
            except Exception as error:
                terminal.complain(f"{display_name(file)} was not checked. {explain(error)}")
                statuses.add(2)
    return next(status for status in WORST_FIRST if status in statuses)


def _deliver(
    finished: Finished, services: Services, terminal: Terminal, file: Path, paths: dict[ReportFormat, Path]
) -> int:
    check, report, review = finished
    terminal.summarise(report, review)
    written = []
    if report.options.dry_run:
        # An estimate must not take the place of a check that was paid for, or of its reports.
        forget_check(check)
        return report.exit_status
    for form, path in paths.items():
        try:
            write_file(path, render(check, services, form, report), like=file)
            written.append(path)
        except NoSuchFormatError as error:
            terminal.complain(str(error))
    terminal.list_files(written)
    return report.exit_status if written else 2


def parse_formats(listed: str) -> list[ReportFormat]:
    names = [name.strip().lower() for name in listed.split(",")]
    if unknown := [name for name in names if name not in REPORT_FORMATS]:
        raise StarpageError(f"--format does not know {unknown[0]!r}. Choose from {', '.join(REPORT_FORMATS)}.")
    return [form for form in REPORT_FORMATS if form in names]


def _require_model(options: CheckOptions) -> None:
    if options.dry_run and options.model == "none":
        raise StarpageError("--dry-run estimates a model's cost, so name one with --model.")
    if options.model != "none" and not options.dry_run:
        from starpage.judge.connection import require_access

        require_access(options.model)
