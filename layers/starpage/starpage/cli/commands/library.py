"""`starpage library`: add law to the local library, and see what it holds."""

from pathlib import Path
from typing import Annotated

import typer

from starpage.cli.options import Offline

app = typer.Typer()
library = typer.Typer(help="Add law to the local library, or see what it holds.", no_args_is_help=True)
app.add_typer(library, name="library")

NOUNS = {
    "case": "Cases",
    "statute": "Code sections and notes",
    "regulation": "Regulations",
    "rule": "Rules",
    "constitution": "Parts of constitutions",
}


@library.command("import")
def import_law(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders or zips.")],
    court: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this court's cases, as in ca9. Repeatable.")
    ] = None,
    reporter: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only cases in this reporter, as in F.3d. Repeatable.")
    ] = None,
    offline: Offline = False,
) -> None:
    """Import CourtListener bulk files, Caselaw Access Project volumes, USLM, eCFR XML and source files."""
    from contextlib import closing

    from rich.console import Console
    from rich.text import Text

    from starpage.cli.printing import say
    from starpage.sources import embedding_model
    from starpage.sources.importing.importer import import_paths
    from starpage.sources.importing.selection import Selection
    from starpage.storage.home import law_store, models_folder

    selection = Selection.of(court or [], reporter or [])
    with closing(law_store()) as store, Console(stderr=True).status("Importing") as status:
        report = import_paths(store, paths, selection, lambda step: status.update(Text(step)))
    for file, reason in report.passed_over:
        say(f"Passed over {file}: {reason}.")
    for kind, count in report.added.items():
        typer.echo(f"{NOUNS.get(kind, 'Other authorities')} imported: {count:,}")
    if any(selection) and not report.added["case"]:
        typer.echo("No case matched --court and --reporter. A court is a CourtListener id, such as scotus or ca9.")
    for file, reason in report.failed:
        say(f"starpage: Could not import {file}. {reason}", err=True)
    if not report.added:
        typer.echo("starpage: Nothing was imported.", err=True)
    elif not offline and (failure := embedding_model.download(models_folder())):
        typer.echo(failure, err=True)
    if report.failed or not report.added:
        raise typer.Exit(2)


@library.command()
def status() -> None:
    """Show where the library is and what it holds."""
    from collections import Counter
    from contextlib import closing

    from starpage.sources.library import Library
    from starpage.storage.home import law_store

    with closing(law_store()) as store:
        held = Library(store)
        courts = Counter(case.court or "unknown" for case in held.cases())
        typer.echo(f"Library: {store.path} ({store.path.stat().st_size / 1e6:,.0f} MB)")
        typer.echo(f"Cases: {courts.total():,}")
        for court, count in courts.most_common(10):
            typer.echo(f"  {court}: {count:,}")
        whole = [
            f"  {' '.join(filter(None, [code.title, code.code]))}, as of {date}" for code, date in held.whole_codes()
        ]
        typer.echo("\n".join(["Held whole:", *whole]) if whole else "No code or rule set is held whole.")
