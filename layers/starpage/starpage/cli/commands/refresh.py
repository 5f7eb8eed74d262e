import typer

from starpage.cli.options import Json, Offline

app = typer.Typer()


@app.command()
def refresh(offline: Offline = False, json: Json = False) -> None:
    """Look for new negative treatment of every case that a checked brief cites, and report each once.

    Exits 1 when there is news, 3 when CourtListener could not be searched for every case, and otherwise 0.
    """
    from starpage.cli.refreshing import refresh_all

    raise typer.Exit(refresh_all(offline, json))
