from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def extract(file: Annotated[Path, typer.Argument(help="A brief, or - for standard input.")]) -> None:
    """Print a brief's citations as JSON, looking nothing up."""
    from starpage.documents.reader import read_document
    from starpage.pipeline.files import display_name, read_file
    from starpage.pipeline.summary import extraction_report

    report = extraction_report(read_document(read_file(file), display_name(file)))
    typer.echo(report.model_dump_json(indent=1).encode())
    raise typer.Exit(3 if report.document.unread_pages else 0)
