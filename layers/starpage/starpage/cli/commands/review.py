from pathlib import Path
from typing import Annotated

import typer

from starpage.cli.options import Json

app = typer.Typer()


@app.command()
def review(
    file: Annotated[Path, typer.Argument(help="A review.json exported from a report, or a brief that was checked.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Let this file's verdicts replace ones its reviewer had not seen.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Record the verdicts in a review.json, or show how a brief's review stands.

    Exits 0, or 1 if a verdict was held back because someone else had ruled on its citation.
    """
    from starpage.cli.reviewing import review_file

    raise typer.Exit(review_file(file, overwrite=overwrite, as_json=as_json))
