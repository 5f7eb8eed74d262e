from pathlib import Path
from typing import Annotated

import typer

from starpage.model.errors import NotFoundError

app = typer.Typer()


@app.command()
def forget(
    files: Annotated[list[Path] | None, typer.Argument(help="Briefs that were checked; they need not exist.")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Forget every brief, and the web app's matters. The library stays.")
    ] = False,
) -> None:
    """Delete a brief's stored checks, verdicts and cached model replies, with any copy uploaded to the web app.

    The brief itself and the report files that were written for you are left alone.
    """
    from starpage.cli.printing import say
    from starpage.pipeline.local_forget import forget_everything, forget_file
    from starpage.reports.wording import count
    from starpage.storage.home import work_store

    if bool(files) == everything:
        raise typer.BadParameter("Name the briefs to forget, or pass --all.")
    store, unknown = work_store(), []
    if everything:
        forget_everything(store)
        say("Forgot every stored check and matter.")
    for file in files or []:
        if checks := forget_file(store, file):
            say(f"Forgot {count(checks, 'stored check')} of {file}.")
        else:
            unknown.append(str(file))
    if unknown:
        raise NotFoundError(f"No stored check of {', '.join(unknown)} was found.")
