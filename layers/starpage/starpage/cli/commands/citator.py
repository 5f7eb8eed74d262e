from typing import Annotated

import typer

from starpage.cli.options import Json, MaxCost, Model, Offline

app = typer.Typer()


@app.command()
def citator(
    citations: Annotated[list[str] | None, typer.Argument(help='Cases, each in quotes: "550 U.S. 544".')] = None,
    json: Json = False,
    offline: Offline = False,
    fetch: Annotated[
        int, typer.Option(min=0, metavar="N", help="Fetch up to this many more citing decisions for each case.")
    ] = 10,
    model: Model = "none",
    max_cost: MaxCost = None,
    approve: Annotated[list[str] | None, typer.Option(metavar="ID", help="Approve a holding of the case.")] = None,
    reject: Annotated[list[str] | None, typer.Option(metavar="ID", help="Reject a holding of the case.")] = None,
    backfill: Annotated[bool, typer.Option("--backfill", help="Build every case in the library, offline.")] = False,
) -> None:
    """Show how later courts treated a case, holding by holding."""
    from starpage.cli import citing

    if backfill == bool(citations):
        raise typer.BadParameter("Give citations or --backfill.")
    if (approve or reject) and len(citations or []) != 1:
        raise typer.BadParameter("--approve and --reject take the holdings of one case.")
    with citing.session(model, max_cost) as session:
        if backfill:
            session.backfill()
            return
        if citations and (approve or reject):
            session.rule(citations[0], approve or [], reject or [])
            offline = True
        raise typer.Exit(session.show(citations or [], json, None if offline else fetch))
