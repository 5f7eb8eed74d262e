"""`starpage review` and `starpage audit`."""

from pathlib import Path

import typer

from starpage.cli.printing import say
from starpage.model.review import Verdict
from starpage.pipeline.audit import issue_audit, verify_audit
from starpage.pipeline.check import LOCAL_MATTER
from starpage.pipeline.drafts import checks_of
from starpage.pipeline.files import display_name, read_file, write_file
from starpage.pipeline.local import check_named, stored_check
from starpage.pipeline.review import history_of, import_review, read_review_file, review_state
from starpage.reports import wording
from starpage.review.history import Conflict
from starpage.review.seal import read_copy
from starpage.storage.home import work_store
from starpage.storage.store import Store

CHECK_JSON = "-cite-check"


def review_file(file: Path, *, overwrite: bool, as_json: bool) -> int:
    store = work_store()
    conflicts: list[Conflict] = []
    if file.suffix.lower() == ".json" and not file.stem.endswith(CHECK_JSON):
        exported = read_review_file(read_file(file), display_name(file))
        check = stored_check(store, exported.check, file)
        recorded, conflicts = import_review(check, exported, overwrite=overwrite)
        say(f"Recorded {wording.count(recorded, 'new verdict')}.", err=as_json)
    else:
        check = check_named(store, file)
    report = check.report()
    state = review_state(check, report)
    entries = {state.citations[entry.id].key: entry for entry in report.citations}
    for refused, standing in conflicts:
        entry = entries[refused.key]
        theirs = _verdict(standing) if standing else "it replaces a verdict that is not on record"
        say(f"Held back, {wording.place(entry)}, {entry.text}: {_verdict(refused)}. On record: {theirs}.", err=True)
    if conflicts:
        say("To put these verdicts in place of those on record, run again with --overwrite.", err=True)
    if as_json:
        typer.echo(state.model_dump_json(indent=1))
    else:
        say(f"{report.document.filename}: {wording.review_line(state)}")
        for citation in state.citations.values():
            if citation.awaiting:
                entry = entries[citation.key]
                say(f"  {wording.place(entry)}  {entry.text}: {wording.why_awaiting(entry, citation)}")
    return 1 if conflicts else 0


def write_audit(file: Path, out: Path | None) -> int:
    issued = issue_audit(check_named(work_store(), file))
    say(wording.review_line(issued.record.review))
    paths = _audit_paths(file, out, issued.record.report.document.filename)
    for path, data in zip(paths, (issued.html, issued.json), strict=True):
        write_file(path, data, like=file)
        say(f"Wrote {path}")
    say(f"Seal {issued.record.seal}")
    return 0


def verify_file(file: Path, out: Path | None) -> int:
    """Verify an audit record; or, given a brief, its stored history and the records written beside it."""
    store, altered, records = work_store(), False, [file]
    if not _is_audit_record(store, file):
        check = check_named(store, file)
        history = history_of(check)
        intact = wording.count(len(history.entries), "entry", "entries") + "."
        altered = _conclude(f"Stored history of {file}", history.breaks, intact)
        records = [path for path in _audit_paths(file, out, check.request().filename) if path.exists()]
    for path in records:
        breaks, seal, compared = verify_audit(read_file(path), store, LOCAL_MATTER)
        basis = "as issued here" if compared else "by its own hashes only: its check is not stored here"
        altered |= _conclude(str(path), breaks, f"{basis}. Seal {seal}")
    return int(altered)


def _is_audit_record(store: Store, file: Path) -> bool:
    """By its name, since its content may be what was altered. A brief can be in HTML too."""
    if file.stem.endswith(CHECK_JSON):
        return False
    if file.suffix.lower() == ".html":
        return file.stem.endswith("-audit") or not checks_of(store, file)
    return file.suffix.lower() == ".json"


def _audit_paths(file: Path, out: Path | None, filename: str) -> list[Path]:
    """The record of brief.docx keeps its extension, as brief.docx-audit, where brief-audit is that of brief.pdf."""
    short, long = (
        [(out or file.parent) / f"{stem}-audit.{form}" for form in ("html", "json")]
        for stem in (file.stem.removesuffix(CHECK_JSON), Path(filename).name)
    )
    held = (read_copy(read_file(path)).audit for path in short if path.exists())
    taken = any(audit and audit.report.document.filename != filename for audit in held)
    return long if taken or any(path.exists() for path in long) else short


def _conclude(subject: str, breaks: list[str], intact: str) -> bool:
    say(f"{subject}: ALTERED. {' '.join(breaks)}" if breaks else f"{subject}: intact, {intact}")
    return bool(breaks)


def _verdict(verdict: Verdict) -> str:
    decision = wording.DECISIONS[verdict.decision].lower() if verdict.decision else "no verdict"
    return f"{decision} ({verdict.reviewer}, {wording.moment(verdict.at)})"
