"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

Offline = Annotated[bool, typer.Option("--offline", help="Contact no source service or model hub.")]
Model = Annotated[
    Literal["none", "claude", "bedrock"],
    typer.Option("--model", help="Send text to Claude, directly or through Amazon Bedrock."),
]
MaxCost = Annotated[
    float | None, typer.Option("--max-cost", min=0, metavar="DOLLARS", help="Stop asking the model at this cost.")
]
Out = Annotated[Path | None, typer.Option("--out", metavar="DIR", file_okay=False, help="Folder for the reports.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
