from typing import Annotated

import typer

from starpage.cli.options import Json, MaxCost, Model, Offline, Out

app = typer.Typer()


@app.command()
def trace(
    cite: Annotated[str, typer.Option("--cite", metavar="CITATION", help="One full case citation, with its pin.")],
    proposition: Annotated[str, typer.Option("--proposition", metavar="TEXT", help="The rule, in 150 words at most.")],
    siblings: Annotated[bool, typer.Option("--siblings", help="Trace every case of a string cite.")] = False,
    budget: Annotated[
        int | None,
        typer.Option(min=1, max=200, metavar="N", help="Read up to N opinions and ask nothing. [unattended: 40]"),
    ] = None,
    out: Out = None,
    as_json: Json = False,
    offline: Offline = False,
    model: Model = "none",
    max_cost: MaxCost = None,
    critic: Annotated[bool, typer.Option("--critic", help="Add a model's view of the whole chain.")] = False,
) -> None:
    """Follow a proposition back through the opinions to its origin.

    Exits 0 when every line reached its end, 1 if the case does not state the proposition, 2 if the
    trace was refused, and 3 when a line could not be followed. Run it again to resume.
    """
    from starpage.cli.tracing import trace_proposition
    from starpage.model.lineage import TraceOptions

    options = TraceOptions(
        siblings=siblings, offline=offline, model=model, max_cost=max_cost, critic=critic, budget=budget
    )
    raise typer.Exit(trace_proposition(cite, proposition, options, out, as_json))
