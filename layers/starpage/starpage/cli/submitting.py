"""`starpage submit` over a batch of files."""

import os
import sys
import webbrowser
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from starpage.api.client import Client, ServiceError, find_sign_in
from starpage.api.tokens import machine_token, person_token
from starpage.cli.delivery import Outcome, deliver, parse_formats
from starpage.cli.printing import say
from starpage.cli.statuses import FAILED, worst
from starpage.cli.terminal import Terminal
from starpage.model.errors import StarpageError
from starpage.model.job import Job, Progress
from starpage.model.report import Report
from starpage.model.submission import AskedOptions, Submission
from starpage.pipeline.files import display_name, documents_in, read_file, read_source_files, report_stems
from starpage.pipeline.submission import require_size


def submit_files(
    url: str,
    matter: str,
    paths: list[Path],
    out: Path | None,
    sources: Path | None,
    follows: str | None,
    formats: str,
    options: AskedOptions,
) -> int:
    """Returns the worst exit status. All the files are sent first, so that they are checked side by side."""
    forms, stems = parse_formats(formats), report_stems(documents_in(paths), out)
    if follows and len(stems) > 1:
        raise StarpageError("--follows names the earlier draft of one brief, so submit one file at a time.")
    # The service keeps no folders.
    supplied = {
        name.replace("/", " - "): data for name, data in (read_source_files(sources) if sources else {}).items()
    }
    jobs, statuses = {}, set()
    with closing(Client(url, matter, _token_source(url))) as client, Terminal() as terminal:
        for file in stems:
            try:
                jobs[file] = _send(client, file, supplied, follows, options)
                say(f"{jobs[file].title} is job {jobs[file].id}.", err=True)
            except StarpageError as error:
                terminal.complain(f"{display_name(file)}: {error}")
                statuses.add(FAILED)
        for file, job in jobs.items():
            try:
                report = _await_report(client, job, terminal)
                outcome = deliver(
                    report, client.review(job.id), forms, partial(client.report, job.id), file, stems[file]
                )
            except StarpageError as error:
                outcome = Outcome.failure(str(error))
            statuses.add(outcome.tell(terminal))
    return worst(statuses)


def _send(client: Client, file: Path, supplied: dict[str, bytes], follows: str | None, options: AskedOptions) -> Job:
    draft = read_file(file)
    for data in (draft, *supplied.values()):
        require_size(len(data))
    try:
        asked = Submission(filename=display_name(file), source_files=list(supplied), follows=follows, options=options)
    except ValidationError as error:
        fault = error.errors()[0]
        raise StarpageError(f"The service would refuse this {fault['loc'][0]}: {fault['msg']}.") from None
    return client.submit(asked, draft, supplied)


def _await_report(client: Client, job: Job, terminal: Terminal) -> Report:
    def show(job: Job) -> None:
        progress = job.progress or Progress(stage="Queued")
        doing = f"Waiting for a quota until {job.retry_at.astimezone():%H:%M}" if job.retry_at else progress.stage
        terminal.show(job.title, doing, progress.done, progress.total)

    job = client.wait(job, show)
    if job.status != "done":
        raise ServiceError(f"{job.title} was not checked. {job.error or 'Its job was cancelled.'}")
    return Report.model_validate_json(client.report(job.id, "json"))


def _token_source(url: str) -> Callable[[], str]:
    sign_in = find_sign_in(url)
    client_id, secret = os.environ.get("STARPAGE_CLIENT_ID"), os.environ.get("STARPAGE_CLIENT_SECRET")
    if client_id and secret:
        return lambda: machine_token(sign_in, client_id, secret)
    if not sys.stdin.isatty():
        raise StarpageError("Nobody is here to sign in. Set STARPAGE_CLIENT_ID and STARPAGE_CLIENT_SECRET.")
    return lambda: person_token(sign_in, _open_browser)


def _open_browser(address: str) -> None:
    print(f"Sign in at {address}", file=sys.stderr)
    webbrowser.open(address)
