from pathlib import Path
from typing import Annotated

import typer

from starpage.cli.options import Out

app = typer.Typer()


@app.command()
def toa(
    file: Annotated[Path, typer.Argument(help="A brief, or - for standard input.")],
    out: Out = None,
    passim: Annotated[
        int | None, typer.Option(min=2, metavar="N", help="Write passim for an authority cited on N pages or more.")
    ] = None,
) -> None:
    """Build a table of authorities, and compare the brief's own table with its body. Looks nothing up.

    Exits 1 if the two differ, and 3 if they do not but some pages could not be read.
    """
    from starpage.cli.tabling import write_table

    raise typer.Exit(write_table(file, out, passim))
