"""What a client sends to have a brief checked, and what it gets back."""

from typing import Annotated, Self
from urllib.parse import quote

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from starpage.model.job import Job
from starpage.model.record import Record
from starpage.model.report import CheckOptions

MAX_TEXT_CHARACTERS = 2_000_000
MAX_SOURCE_FILES = 500
LINK_SECONDS = 900
"""How long an upload form or a download link works."""

Filename = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^/\\\x00-\x1f\x7f]+$")]
JobId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]


class AskedOptions(CheckOptions):
    # A misspelt `offline` or `max_cost` must not be passed over.
    model_config = ConfigDict(extra="forbid")


class Submission(Record):
    """The draft is `text`, or else that of `rerun_of`, or else a file to be uploaded as `filename`."""

    model_config = ConfigDict(extra="forbid")

    filename: Filename | None = None
    text: Annotated[str, StringConstraints(min_length=1, max_length=MAX_TEXT_CHARACTERS)] | None = None
    source_files: Annotated[list[Filename], Field(max_length=MAX_SOURCE_FILES)] = []
    """Names of the source files to be uploaded."""
    rerun_of: JobId | None = None
    """An earlier check, whose draft and source files are used again."""
    follows: JobId | None = None
    """The check of an earlier draft, whose source files are used again."""
    options: AskedOptions = AskedOptions()

    @model_validator(mode="after")
    def _one_draft(self) -> Self:
        if self.rerun_of and (self.text or self.filename or self.follows):
            raise ValueError("rerun_of uses the earlier draft, so leave out text, filename and follows")
        if not (self.rerun_of or self.text or self.filename):
            raise ValueError("give text, or the filename of a file to upload, or rerun_of")
        return self

    @property
    def uploads_draft(self) -> bool:
        return not (self.text or self.rerun_of)


class UploadForm(Record):
    """Post `fields`, then the file as `file`, to `url` as multipart/form-data, without a token."""

    url: str
    fields: dict[str, str]


class Receipt(Record):
    """While the job is `uploading`, post each file to its form and then start the check."""

    job: Job
    draft_upload: UploadForm | None = None
    source_uploads: dict[str, UploadForm] = {}


class Download(Record):
    url: str
    """Needs no token."""
    filename: str


class SignIn(Record):
    """Where a client gets a token."""

    authorize_url: str
    token_url: str
    logout_url: str
    client_id: str
    """For people: the authorization code flow with PKCE, without a secret."""
    scope: str


def disposition(filename: str) -> str:
    """The Content-Disposition header of a download."""
    return f"attachment; filename*=UTF-8''{quote(filename, safe='')}"
