"""A matter: the wall around one client's work, and who may pass it."""

from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field, StringConstraints

from starpage.model.record import Record

FORMAT_VERSION = 1
MAX_MEMBER = 128

MatterId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$")]
MatterName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Member = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_MEMBER)]


class Caller(NamedTuple):
    name: str
    admin: bool = False
    person: bool = True
    """False for a machine client."""


class MatterTerms(Record):
    """What an administrator decides about a matter."""

    # A misspelt `allow_model` must not be read as consent.
    model_config = ConfigDict(extra="forbid")

    name: MatterName
    members: Annotated[list[Member], Field(max_length=1000)] = []
    allow_model: bool = True
    closed: bool = False
    """A closed matter can be read, and takes no new work."""


class Matter(MatterTerms):
    format_version: int = FORMAT_VERSION
    id: MatterId
    """Appears in paths, logs and events, where the name never does."""

    def admits(self, caller: Caller) -> bool:
        """Administrators too must be members to read a matter's work, so that an ethical wall holds."""
        return caller.name.casefold() in {member.casefold() for member in self.members}
