"""The base of every record, and the span type that they share."""

from typing import NamedTuple

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    # Schemas are built on first use, so a command pays only for the records it touches.
    # Validation errors leave the input out, since it may be a privileged sentence.
    model_config = ConfigDict(defer_build=True, hide_input_in_errors=True)


class Span(NamedTuple):
    """Character offsets into a text, the end excluded."""

    start: int
    end: int
