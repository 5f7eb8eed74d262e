"""`starpage reason` and `starpage release`."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from starpage.cli.terminal import STYLES, Terminal
from starpage.judge.connection import require_access
from starpage.model.errors import NotFoundError, StarpageError
from starpage.model.reasoning import Analysis, LegalQuestion
from starpage.model.report import CheckOptions
from starpage.pipeline.check import LOCAL_MATTER, Request
from starpage.pipeline.files import STDIN, display_name, read_file, read_source_files, report_stems, write_file
from starpage.pipeline.local import check_draft, check_named
from starpage.pipeline.reason import question_draft, run_argument
from starpage.pipeline.reason_records import ARGUMENT_FORMATS, Argument, render_analysis, require_model
from starpage.pipeline.services import Services
from starpage.reports import argument_wording as say
from starpage.storage.home import work_store


def subject_of(
    file: Path | None, question: str | None, jurisdiction: str | None, facts: list[str], authorities: list[str]
) -> Path | LegalQuestion:
    if file and not (question or facts or authorities):
        return file
    if file or not (question and jurisdiction and authorities):
        raise StarpageError("Name a brief, or else give --question, --jurisdiction and at least one --authority.")
    try:
        return LegalQuestion(question=question, jurisdiction=jurisdiction, facts=facts, authorities=authorities)
    except ValidationError as error:
        fault = error.errors()[0]
        raise StarpageError(f"Check the {fault['loc'][0]}: {fault['msg']}.") from None


def analyse(
    subject: Path | LegalQuestion, jurisdiction: str | None, out: Path | None, sources: Path | None, asked: CheckOptions
) -> int:
    require_model(asked.model)
    require_access(asked.model)
    file = subject if isinstance(subject, Path) else _write_question(subject, out or Path())
    services, stem = Services.local(), report_stems([file], out)[file]
    with Terminal() as terminal:
        progress = partial(terminal.show, display_name(file))
        check = None
        if file != STDIN and not (sources or asked.as_of):
            with suppress(NotFoundError):
                check = check_named(services.work, file)
        if check is None:
            services.fetch_embedding_model(asked.offline, terminal.complain)
            # The analysis reads the passages itself, so the cost limit is all its own.
            request = Request(
                filename=display_name(file), options=CheckOptions(offline=asked.offline, as_of=asked.as_of)
            )
            source_files = read_source_files(sources) if sources else {}
            check = check_draft(services, request, file, read_file(file), source_files, progress).check
        analysis = run_argument(Argument.begin(check, asked.model, jurisdiction, asked.max_cost), services, progress)
        _report(analysis, stem.with_name(f"{stem.name}-argument.json"), file, terminal)
    return analysis.exit_status


def release_file(file: Path, by: str, note: str) -> None:
    """By its report rather than its brief, so that what is released is what was read."""
    file = file.with_suffix(".json")
    try:
        argument = Argument(work_store(), LOCAL_MATTER, Analysis.model_validate_json(read_file(file)).id)
    except ValueError:
        raise StarpageError(f"{file} is not an analysis that `starpage reason` wrote.") from None
    if not argument.find("analysis", Analysis):
        raise NotFoundError(f"The analysis in {file} is not stored here. Use the account that made it.")
    with Terminal() as terminal:
        _report(argument.release(by, note), file, file, terminal)


def _write_question(asked: LegalQuestion, folder: Path) -> Path:
    """As a file, a question can be edited, analysed again and forgotten like any draft. None is overwritten."""
    data, path, number = question_draft(asked), folder / "question.txt", 1
    while path.exists() and read_file(path) != data:
        number += 1
        path = folder / f"question-{number}.txt"
    write_file(path, data)
    return path


def _report(analysis: Analysis, json_path: Path, like: Path, terminal: Terminal) -> None:
    paths = {form: json_path.with_suffix(f".{form}") for form in ARGUMENT_FORMATS}
    for form, path in paths.items():
        write_file(path, render_analysis(analysis, form), like=like)
    terminal.say(analysis.document.filename, "bold")
    terminal.say(f"{say.headline(analysis).label} {say.sources_line(analysis)}")
    for number, issue in enumerate(analysis.issues, 1):
        tone, label = say.outcome(issue)
        terminal.say(f"  {number}. {label.upper()}  {say.claim(issue)}", STYLES.get(tone, ""))
        terminal.say(f"      {say.why(issue)}")
    terminal.say(f"  {say.verification_line(analysis)} {say.cost_line(analysis)}", "dim")
    if hold := say.hold(analysis):
        terminal.say(hold.label, "bold")
    if analysis.status == "held":
        terminal.say(f'  Read it, then run: starpage release "{paths["html"]}" --by "YOUR NAME"')
    terminal.list_files(list(paths.values()))
