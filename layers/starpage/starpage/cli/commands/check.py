from pathlib import Path
from typing import Annotated

import typer

from starpage.cli.options import (
    DEFAULT_FORMATS,
    AsOf,
    Files,
    Formats,
    MaxCost,
    Model,
    Offline,
    Out,
    SearchHistory,
    Sources,
)

app = typer.Typer()


@app.command()
def check(
    files: Files,
    out: Out = None,
    sources: Sources = None,
    formats: Formats = DEFAULT_FORMATS,
    as_of: AsOf = None,
    previous: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An earlier draft, whose verdicts carry forward.")
    ] = None,
    offline: Offline = False,
    model: Model = "none",
    max_cost: MaxCost = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Estimate the model's cost; send it nothing.")] = False,
    fetch_urls: Annotated[bool, typer.Option("--fetch-urls", help="Open the web addresses a brief cites.")] = False,
    search_history: SearchHistory = False,
) -> None:
    """Check every citation in a brief, and write the reports.

    Exits 0 when all is found and right, 1 on errors, 2 if a file could not be checked, and 3 when no
    error was found but the check is incomplete.
    """
    from starpage.cli.checking import check_files
    from starpage.model.report import CheckOptions

    if search_history and offline:
        raise typer.BadParameter("--search-history asks CourtListener, so it cannot be used with --offline.")
    options = CheckOptions(
        offline=offline,
        model=model,
        as_of=as_of.date() if as_of else None,
        max_cost=max_cost,
        dry_run=dry_run,
        fetch_urls=fetch_urls,
        search_history=search_history,
    )
    raise typer.Exit(check_files(files, out, sources, previous, formats, options))
