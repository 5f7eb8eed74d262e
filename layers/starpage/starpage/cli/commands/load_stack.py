from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def load_stack(stack: Annotated[str, typer.Argument(help="The name given to sam deploy.")]) -> None:
    """Copy this machine's library and embedding model into the firm's AWS stack.

    Everyone in the firm can then read that law. Run it again after an import: only what has changed is sent.
    """
    from importlib.util import find_spec

    from starpage.model.errors import StarpageError

    if not find_spec("boto3"):
        raise StarpageError("load-stack needs the AWS libraries: install starpage[aws].")

    from starpage.aws.shelving import law_store_of, load_library, upload_model
    from starpage.cli.terminal import Terminal
    from starpage.pipeline.services import Services
    from starpage.sources.embedding_model import is_downloaded

    local, law = Services.local(), law_store_of(stack)
    with Terminal() as terminal:
        sent = load_library(local.library, law, lambda done, total: terminal.show(stack, "Loading", done, total))
    print(f"Loaded {sent:,} new or changed sources into {stack}.")
    if is_downloaded(local.models_folder):
        upload_model(local.models_folder, law)
        print("Loaded the embedding model.")
    else:
        print("The embedding model is not on this machine. `starpage library import` downloads it unless offline.")
