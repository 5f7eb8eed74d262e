"""The `starpage` command."""

import importlib
import pkgutil
import sys

import typer

from starpage.cli import commands
from starpage.model.errors import StarpageError

app = typer.Typer(
    help="Check the citations in a US legal brief against their sources.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # A traceback with local variables would print the draft.
    pretty_exceptions_enable=False,
)
for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(importlib.import_module(f"{commands.__name__}.{module.name}").app)


def main() -> None:
    try:
        app()
    except StarpageError as error:
        print(f"starpage: {error}", file=sys.stderr)
        sys.exit(2)
