from pathlib import Path
from typing import Annotated

import typer

from starpage.cli.options import Out

app = typer.Typer()


@app.command()
def audit(
    file: Annotated[Path, typer.Argument(help="A brief that was checked; with --verify, also an audit record.")],
    out: Out = None,
    verify: Annotated[bool, typer.Option("--verify", help="Check that nothing was altered; write nothing.")] = False,
) -> None:
    """Write a brief's printable, hash-chained audit record.

    With --verify, exits 0 if the record is intact and 1 if it was altered.
    """
    from starpage.cli.reviewing import verify_file, write_audit

    raise typer.Exit(verify_file(file, out) if verify else write_audit(file, out))
