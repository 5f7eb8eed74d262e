from pathlib import Path
from typing import Annotated

import typer

from starpage.cli.options import AsOf, Model, Offline, Out, Sources

app = typer.Typer()


@app.command()
def reason(
    file: Annotated[Path | None, typer.Argument(help="A brief. It is checked first unless it has been.")] = None,
    question: Annotated[str | None, typer.Option(metavar="TEXT", help="A legal question, in place of a brief.")] = None,
    jurisdiction: Annotated[
        str | None, typer.Option(metavar="COURT", help='The forum, as in "9th Cir." or "S.D.N.Y."')
    ] = None,
    facts: Annotated[
        list[str] | None, typer.Option("--fact", metavar="TEXT", help="A fact of the question. Repeat it.")
    ] = None,
    authorities: Annotated[
        list[str] | None, typer.Option("--authority", metavar="CITATION", help="An authority on it. Repeat it.")
    ] = None,
    out: Out = None,
    sources: Sources = None,
    as_of: AsOf = None,
    offline: Offline = False,
    model: Model = "none",
    max_cost: Annotated[
        float | None, typer.Option(min=0, metavar="DOLLARS", help="Stop asking the model at this cost. [default: 10]")
    ] = None,
) -> None:
    """Test whether a brief's authorities and facts reach its conclusions. Needs --model.

    Exits 0 when every conclusion stands, 1 if one is withdrawn or the matter is high-risk, 2 if it could not
    run, 3 if one is low, preliminary or missing, and 4 if the result is held for a person.
    """
    from starpage.cli.reasoning import analyse, subject_of
    from starpage.model.report import CheckOptions

    subject = subject_of(file, question, jurisdiction, facts or [], authorities or [])
    options = CheckOptions(offline=offline, model=model, as_of=as_of.date() if as_of else None, max_cost=max_cost)
    raise typer.Exit(analyse(subject, jurisdiction, out, sources, options))


@app.command()
def release(
    file: Annotated[Path, typer.Argument(help="The held analysis that you read: any of its -argument files.")],
    by: Annotated[str, typer.Option(metavar="NAME", help="Your name, for the record.")],
    note: Annotated[str, typer.Option(metavar="TEXT", help="Why it may be used.")] = "",
) -> None:
    """Release an argument analysis that was held for a person, and write its reports again."""
    from starpage.cli.reasoning import release_file

    release_file(file, by, note)
