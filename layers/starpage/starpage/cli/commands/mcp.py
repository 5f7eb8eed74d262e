from pathlib import Path
from typing import Annotated

import typer

from starpage.cli.options import Model, Offline, SearchHistory

app = typer.Typer()


@app.command()
def mcp(
    roots: Annotated[
        list[Path] | None,
        typer.Option("--root", metavar="DIR", help="A folder whose drafts the assistant may check. Repeat it."),
    ] = None,
    offline: Offline = False,
    model: Model = "none",
    max_cost: Annotated[
        float, typer.Option(min=0, metavar="DOLLARS", help="Stop asking the model at this cost, over all tool calls.")
    ] = 10.0,
    search_history: SearchHistory = False,
) -> None:
    """Serve Starpage's tools to an assistant, over MCP on standard input and output.

    Without --root, the assistant can check only text that it sends, and no report file is written.
    """
    from starpage.mcp.server import serve
    from starpage.model.report import CheckOptions

    options = CheckOptions(
        offline=offline, model=model, max_cost=max_cost, search_history=search_history and not offline
    )
    serve(roots or [], options)
