"""`starpage toa` on one file."""

from collections.abc import Iterator
from pathlib import Path

import typer

from starpage.cli.printing import say
from starpage.documents.reader import read_document
from starpage.model.document import Document
from starpage.model.toa import Difference
from starpage.pipeline.files import display_name, read_file, report_stems, write_file
from starpage.reports.toa import describe_differences, render_table_text, render_table_word
from starpage.reports.wording import count
from starpage.toa.body import Body
from starpage.toa.differences import differences
from starpage.toa.listing import own_table
from starpage.toa.table import build_table


def write_table(file: Path, out: Path | None, passim: int | None) -> int:
    """Returns the exit status."""
    document = read_document(read_file(file), display_name(file))
    body, rows = Body(document), own_table(document)
    table = build_table(body, passim)
    found = differences(body, rows) if rows else []
    stem = report_stems([file], out)[file]
    lines = [f"{document.filename}: {count(sum(map(len, table.groups.values())), 'authority', 'authorities')}."]
    for suffix, data in (("docx", render_table_word(table)), ("txt", render_table_text(table).encode())):
        path = stem.with_name(f"{stem.name}-toa.{suffix}")
        write_file(path, data, like=file)
        lines.append(f"  Wrote {typer.format_filename(path)}")
    lines += [*(f"  {notice}" for notice in table.notices), ""]
    lines += _comparison(document, found) if rows else ["No table of authorities was found in the brief to compare."]
    say(*lines)
    return 1 if _disagreements(found) else 3 if any(page.unread for page in document.pages) else 0


def _comparison(document: Document, found: list[Difference]) -> Iterator[str]:
    number = _disagreements(found)
    yield f"{count(number, 'difference') if number else 'No differences'} found between the brief's table and its body."
    if not document.pages or document.pages_approximate:
        yield "The table's page numbers were not checked. That takes a PDF."
    yield from describe_differences(found)


def _disagreements(found: list[Difference]) -> int:
    return sum(difference.kind != "not_compared" for difference in found)
