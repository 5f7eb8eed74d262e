"""The base of every record, the span type that they share, and the guard on their formats."""

from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from starpage.model.errors import StorageError


class Record(BaseModel):
    # Schemas are built on first use, so a command pays only for the records it touches.
    # Validation errors leave the input out, since it may be a privileged sentence.
    model_config = ConfigDict(defer_build=True, hide_input_in_errors=True)


class Span(NamedTuple):
    """Character offsets into a text, the end excluded."""

    start: int
    end: int


def require_known_format(subject: str, version: int, newest: int) -> None:
    if version > newest:
        raise StorageError(f"{subject} was written by a newer Starpage. Upgrade to open it.")
