"""`starpage doctor`: which source services work from here."""

import typer

from starpage.cli.options import Json

app = typer.Typer()


@app.command()
def doctor(as_json: Json = False) -> None:
    """Try each source service with one known citation, and say what works."""
    from starpage.lookup.doctor import examine_services

    attempts = examine_services()
    width = max(len(attempt.place) for attempt in attempts)
    for attempt in attempts:
        verdict = {"found": "works", "skipped": "partly"}.get(attempt.outcome, "FAILS")
        line = f"{verdict:6}  {attempt.place:{width}}  {attempt.detail or attempt.query}"
        typer.echo(attempt.model_dump_json() if as_json else line)
    raise typer.Exit(3 if any(attempt.outcome in ("failed", "missed") for attempt in attempts) else 0)
