from pathlib import Path
from typing import Annotated

import typer

from starpage.model.errors import NotFoundError

app = typer.Typer()


@app.command()
def forget(
    files: Annotated[list[Path] | None, typer.Argument(help="Briefs that were checked; they need not exist.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Forget every brief. The library stays.")] = False,
) -> None:
    """Delete a brief's stored checks, verdicts and cached model replies.

    The brief itself and the report files that were written for you are left alone.
    """
    from starpage.pipeline.check import LOCAL_MATTER
    from starpage.pipeline.drafts import checks_of
    from starpage.pipeline.forget import forget_check, forget_matter
    from starpage.storage.home import work_store

    if bool(files) == everything:
        raise typer.BadParameter("Name the briefs to forget, or pass --all.")
    store, unknown = work_store(), []
    if everything:
        forget_matter(store, LOCAL_MATTER)
        typer.echo("Forgot every stored check.")
    for file in files or []:
        checks = checks_of(store, file)
        for check in checks:
            forget_check(check)
        if checks:
            typer.echo(f"Forgot {len(checks)} stored check{'s' * (len(checks) > 1)} of {file}.")
        else:
            unknown.append(str(file))
    if unknown:
        raise NotFoundError(f"No stored check of {', '.join(unknown)} was found.")
