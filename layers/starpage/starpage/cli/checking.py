"""`starpage check` over a batch of files."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from starpage.cli.delivery import Outcome, deliver, parse_formats
from starpage.cli.statuses import worst
from starpage.cli.terminal import Terminal, summarise
from starpage.model.errors import StarpageError
from starpage.model.report import CheckOptions
from starpage.pipeline.check import Check, Request
from starpage.pipeline.crash import explain
from starpage.pipeline.files import (
    STDIN,
    display_name,
    documents_in,
    read_file,
    read_source_files,
    report_stems,
)
from starpage.pipeline.forget import forget_check
from starpage.pipeline.local import Finished, check_draft, check_named
from starpage.pipeline.render import ReportFormat, render
from starpage.pipeline.run import Progress
from starpage.pipeline.services import Services
from starpage.processes import WORKERS, worker_pool

WORTH_WORKERS = 6
"""With fewer files, starting the workers takes longer than they save."""


@dataclass(frozen=True)
class Checker:
    """What is asked for every file of a batch."""

    options: CheckOptions
    forms: list[ReportFormat]
    source_files: dict[str, bytes]

    def check(
        self, services: Services, file: Path, stem: Path, progress: Progress, earlier: Check | None = None
    ) -> Outcome:
        try:
            request, data = Request(filename=display_name(file), options=self.options), read_file(file)
            finished = check_draft(services, request, file, data, self.source_files, progress, earlier)
            return self._deliver(finished, services, file, stem)
        except Exception as error:
            return _failure(file, error)

    def check_in_worker(self, file: Path, stem: Path) -> Outcome:
        return self.check(_worker_services(), file, stem, lambda *_: None)

    def _deliver(self, finished: Finished, services: Services, file: Path, stem: Path) -> Outcome:
        check, report, review = finished
        if self.options.dry_run:
            # An estimate must not take the place of a check that was paid for, or of its reports.
            forget_check(check)
            return Outcome(report.exit_status, summarise(report, review), [], [])
        return deliver(
            report, review, self.forms, lambda form: render(check, services, form, report, review), file, stem
        )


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
    checker = Checker(options, forms, read_source_files(sources) if sources else {})
    services = Services.local()
    earlier = check_named(services.work, previous) if previous else None
    with Terminal() as terminal, ExitStack() as stack:
        services.fetch_embedding_model(options.offline, terminal.complain)
        if _suits_workers(list(stems), options):
            outcomes = _check_in_workers(stack.enter_context(worker_pool()), checker, stems, terminal)
        else:
            outcomes = (
                checker.check(services, file, stem, partial(terminal.show, display_name(file)), earlier)
                for file, stem in stems.items()
            )
        return worst([outcome.tell(terminal) for outcome in outcomes])


def _suits_workers(files: list[Path], options: CheckOptions) -> bool:
    """Services set their own pace, and files of one name may be drafts of one brief, which follow in order."""
    unrelated = len({file.name for file in files}) == len(files) and STDIN not in files
    return options.offline and options.model == "none" and unrelated and WORKERS > 1 and len(files) >= WORTH_WORKERS


def _check_in_workers(
    pool: Executor, checker: Checker, stems: dict[Path, Path], terminal: Terminal
) -> Iterator[Outcome]:
    futures = {file: pool.submit(checker.check_in_worker, file, stem) for file, stem in stems.items()}
    for done, (file, future) in enumerate(futures.items()):
        terminal.show(display_name(file), "Checking", done, len(futures))
        died = isinstance(future.exception(), BrokenExecutor)
        yield _check_alone(checker, file, stems[file]) if died else future.result()


def _check_alone(checker: Checker, file: Path, stem: Path) -> Outcome:
    """One worker's death fails every file in its pool, and only a second try tells which of them killed it."""
    with worker_pool() as pool:
        try:
            return pool.submit(checker.check_in_worker, file, stem).result()
        except BrokenExecutor:
            return _failure(file, StarpageError("The process that read it died, perhaps for lack of memory."))


_worker_services = cache(Services.local)


def _failure(file: Path, error: Exception) -> Outcome:
    named = isinstance(error, StarpageError) and display_name(file) in str(error)
    return Outcome.failure(str(error) if named else f"{display_name(file)} was not checked. {explain(error)}")


def _require_model(options: CheckOptions) -> None:
    if options.dry_run and options.model == "none":
        raise StarpageError("--dry-run estimates a model's cost, so name one with --model.")
    if options.asks_model:
        from starpage.judge.connection import require_access

        require_access(options.model)
