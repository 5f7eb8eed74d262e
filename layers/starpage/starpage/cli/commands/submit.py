import datetime
from pathlib import Path
from typing import Annotated

import typer

from starpage.cli.options import MaxCost, Model, Offline, Out

app = typer.Typer()


@app.command()
def submit(
    files: Annotated[list[Path], typer.Argument(help="Briefs, or folders of them.")],
    url: Annotated[str, typer.Option(envvar="STARPAGE_URL", help="The service's address: the stack's Url output.")],
    matter: Annotated[str, typer.Option(envvar="STARPAGE_MATTER", help="The id of a matter that you belong to.")],
    out: Out = None,
    sources: Annotated[Path | None, typer.Option(metavar="DIR", exists=True, help="Source files to upload.")] = None,
    formats: Annotated[str, typer.Option("--format", metavar="LIST", help="As for check.")] = "json,md,html",
    as_of: Annotated[datetime.datetime | None, typer.Option(formats=["%Y-%m-%d"], help="As for check.")] = None,
    follows: Annotated[
        str | None, typer.Option(metavar="JOB", help="The check of an earlier draft, whose verdicts carry forward.")
    ] = None,
    offline: Offline = False,
    model: Model = "none",
    max_cost: MaxCost = None,
) -> None:
    """Have the firm's service check a brief, and write the reports. Exits as `check` does.

    A person signs in through the browser. A machine sets STARPAGE_CLIENT_ID and STARPAGE_CLIENT_SECRET.
    """
    from starpage.cli.submitting import submit_files
    from starpage.model.report import CheckOptions

    options = CheckOptions(offline=offline, model=model, as_of=as_of.date() if as_of else None, max_cost=max_cost)
    raise typer.Exit(submit_files(url, matter, files, out, sources, follows, formats, options))
