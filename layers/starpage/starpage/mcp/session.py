"""What one assistant's connection may use: the user's options and folders, and the checks within its reach."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Annotated, NamedTuple

from anyio import from_thread
from mcp.server.mcpserver import Context
from pydantic import Field

from starpage.judge.budget import spent_by_process
from starpage.mcp.roots import Roots
from starpage.model.errors import NotFoundError, StarpageError
from starpage.model.report import CheckOptions
from starpage.pipeline.check import LOCAL_MATTER, Check, Request
from starpage.pipeline.files import STDIN, display_name, read_file, write_file
from starpage.pipeline.local import Finished, check_draft, check_named
from starpage.pipeline.run import Progress
from starpage.pipeline.services import Services

CheckName = Annotated[
    str, Field(max_length=4096, description="A check_id from check_document, or the path of a file that was checked.")
]
SourcesFolder = Annotated[
    str | None,
    Field(max_length=4096, description="A folder of the user's own copies of authorities, which are searched first."),
]


class Reached(NamedTuple):
    check: Check
    file: Path | None
    """None for a draft that came as text."""


@dataclass
class Session:
    services: Services
    roots: Roots
    options: CheckOptions
    _made: dict[str, Path | None] = field(default_factory=dict)
    """The file of each check made here, by its id."""

    def remaining_options(self) -> CheckOptions:
        """The cost limit is for the server's whole run, since an assistant may call without end."""
        limit = self.options.max_cost
        return self.options.model_copy(update={"max_cost": limit and max(0.0, limit - spent_by_process())})

    def check_file(self, file: Path, options: CheckOptions, sources: str | None, progress: Progress) -> Finished:
        return self._check(
            Request(filename=display_name(file), options=options), file, read_file(file), sources, progress
        )

    def check_text(
        self, name: str, text: bytes, options: CheckOptions, sources: str | None, progress: Progress
    ) -> Finished:
        # Verdicts and report files go by file name, so this one must not pass for a file of the user's.
        request = Request(filename=f"{name}-assistant-draft.md", options=options)
        return self._check(request, None, text, sources, progress)

    def reach(self, name: str) -> Reached:
        """An id alone opens nothing: the store also holds checks of matters that this assistant was never shown."""
        if name in self._made:
            return Reached(Check(self.services.work, LOCAL_MATTER, name), self._made[name])
        if re.fullmatch(r"[0-9a-f]{32}", name):
            raise NotFoundError(
                "No check with that id was made in this session. Give the checked file's path, or check the text again."
            )
        file = self.roots.draft(name)
        return Reached(check_named(self.services.work, file, confined=True), file)

    def report_writer(self, reached: Reached) -> Callable[[str, bytes], str]:
        """Refuses at once if no report may be written. What it returns writes one by its ending, and gives its path."""
        file, draft = reached.file, reached.check.report().document
        if file and hashlib.sha256(read_file(self.roots.draft(str(file)))).hexdigest() != draft.sha256:
            raise StarpageError(f"{file} has changed since that check. Check it again.")
        folder = self.roots.report_folder(file)

        def write(ending: str, data: bytes) -> str:
            path = folder / f"{(file or Path(draft.filename)).stem}-{ending}"
            write_file(path, data, like=file)
            return str(path)

        return write

    def _check(
        self, request: Request, file: Path | None, data: bytes, sources: str | None, progress: Progress
    ) -> Finished:
        source_files = self.roots.source_files(sources)
        self.services.fetch_embedding_model(self.options.offline)
        # Text counts as a file where its reports go, so that its verdicts carry forward in that folder alone.
        place = file or next((folder / request.filename for folder in self.roots.folders), STDIN)
        finished = check_draft(self.services, request, place, data, source_files, progress, confined=True)
        self._made[finished.check.id] = file
        return finished


def progress_to(context: Context) -> Progress:
    """For a tool's worker thread. Progress keeps a client waiting, and a cancelled call stops at its next step."""
    steps = count(1)

    def tell(title: str, done: int, total: int) -> None:
        from_thread.check_cancelled()
        from_thread.run(context.report_progress, next(steps), None, f"{title}: {done} of {total}")

    return tell
