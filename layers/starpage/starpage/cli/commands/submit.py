from typing import Annotated

import typer

from starpage.cli.options import DEFAULT_FORMATS, AsOf, Files, Formats, MaxCost, Model, Offline, Out, Sources

app = typer.Typer()


@app.command()
def submit(
    files: Files,
    url: Annotated[str, typer.Option(envvar="STARPAGE_URL", help="The service's address: the stack's Url output.")],
    matter: Annotated[str, typer.Option(envvar="STARPAGE_MATTER", help="The id of a matter that you belong to.")],
    out: Out = None,
    sources: Sources = None,
    formats: Formats = DEFAULT_FORMATS,
    as_of: AsOf = None,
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
    from starpage.model.submission import AskedOptions

    options = AskedOptions(offline=offline, model=model, as_of=as_of.date() if as_of else None, max_cost=max_cost)
    raise typer.Exit(submit_files(url, matter, files, out, sources, follows, formats, options))
