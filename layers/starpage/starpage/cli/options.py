"""Options that several commands share."""

import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

DEFAULT_FORMATS = "json,md,html"

Files = Annotated[list[Path], typer.Argument(help="Briefs, folders of them, or - for standard input.")]
Sources = Annotated[
    Path | None, typer.Option("--sources", metavar="DIR", exists=True, help="Your own copies of cited authorities.")
]
Formats = Annotated[str, typer.Option("--format", metavar="LIST", help="Any of json, md, html and docx, with commas.")]
AsOf = Annotated[
    datetime.datetime | None,
    typer.Option("--as-of", formats=["%Y-%m-%d"], help="Read statutes and rules as of this date. [default: today]"),
]
Offline = Annotated[bool, typer.Option("--offline", help="Contact no source service or model hub.")]
SearchHistory = Annotated[
    bool, typer.Option("--search-history", help="Ask CourtListener whether each case is overruled or reversed.")
]
Model = Annotated[
    Literal["none", "claude", "bedrock"],
    typer.Option("--model", help="Send text to Claude, directly or through Amazon Bedrock."),
]
MaxCost = Annotated[
    float | None, typer.Option("--max-cost", min=0, metavar="DOLLARS", help="Stop asking the model at this cost.")
]
Out = Annotated[Path | None, typer.Option("--out", metavar="DIR", file_okay=False, help="Folder for the reports.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
