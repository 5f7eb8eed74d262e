"""The `starpage` command."""

import importlib
import io
import pkgutil
import sys
from contextlib import suppress

import typer

from starpage.cli import commands
from starpage.cli.statuses import FAILED
from starpage.pipeline.crash import explain
from starpage.processes import tune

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
    tune()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):
            sys.exit(FAILED)
        raise
    except Exception as error:
        with suppress(OSError):
            print(f"starpage: {explain(error)}", file=sys.stderr)
        sys.exit(FAILED)
