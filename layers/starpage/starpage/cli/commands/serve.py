import getpass
from typing import Annotated

import typer

from starpage.cli.options import Model, Offline

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8418,
    reviewer: Annotated[
        str | None, typer.Option(metavar="NAME", help="The name on your verdicts. [default: your account's]")
    ] = None,
    offline: Offline = False,
    model: Model = "none",
) -> None:
    """Run the web app on this machine, for you alone."""
    from starpage.api.local import server

    server.serve(port, (reviewer or getpass.getuser()).strip(), model, offline=offline)
