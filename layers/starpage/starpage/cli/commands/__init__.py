"""One module per command, each with a Typer `app`. Heavy imports wait until a command runs."""
