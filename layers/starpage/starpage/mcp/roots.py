"""The folders that the user named. Every path that an assistant gives passes through here."""

import os
from collections.abc import Iterable
from pathlib import Path

from starpage.model.errors import NotFoundError, StarpageError
from starpage.pipeline.files import is_document, read_source_files

NO_ROOT = (
    "The user has named no folder, so no file can be read or written. Pass a draft as text, or ask the user to add"
    " --root FOLDER to the server's command."
)


class Roots:
    def __init__(self, folders: Iterable[Path]) -> None:
        # A client starts its servers without a shell, so nothing has expanded "~".
        self.folders = [folder.expanduser().resolve() for folder in folders]
        for folder in self.folders:
            if not folder.is_dir():
                raise NotFoundError(f"--root {folder} is not a folder.")

    def draft(self, path: str) -> Path:
        file = self._existing(path)
        if not is_document(file):
            raise StarpageError(
                f"{path} is not a draft. Name a PDF, DOCX, Markdown, HTML or text file that is neither hidden nor"
                " one of Starpage's own reports."
            )
        return file

    def source_files(self, path: str | None) -> dict[str, bytes]:
        if path is None:
            return {}
        folder = self._existing(path)
        if not folder.is_dir():
            raise StarpageError(f"{path} is not a folder. Name the folder that holds the copies of authorities.")
        for link in filter(Path.is_symlink, folder.rglob("*")):
            self._require_inside(Path(os.path.realpath(link)), str(link))
        return read_source_files(folder)

    def report_folder(self, draft: Path | None) -> Path:
        """Beside a draft, or for text the first folder. Resolved afresh: a link may have taken a folder's place."""
        if not self.folders:
            raise StarpageError(NO_ROOT)
        folder = draft.parent if draft else self.folders[0]
        return self._require_inside(Path(os.path.realpath(folder)), str(folder))

    def _existing(self, path: str) -> Path:
        """A relative path is tried under each folder. What lies outside is refused alike, there or not."""
        if not self.folders:
            raise StarpageError(NO_ROOT)
        try:
            places = [Path(os.path.realpath(folder / Path(path).expanduser())) for folder in self.folders]
            found = next((place for place in places if self._holds(place) and place.exists()), None)
        except (OSError, RuntimeError, ValueError):
            raise StarpageError("That is not a path that can be opened.") from None
        if found is None:
            self._require_inside(places[0], path)
            raise NotFoundError(f"{path} does not exist under {self}.")
        return found

    def _holds(self, resolved: Path) -> bool:
        return any(map(resolved.is_relative_to, self.folders))

    def _require_inside(self, resolved: Path, as_given: str) -> Path:
        if not self._holds(resolved):
            raise StarpageError(f"{as_given} leads outside the folders that the user named: {self}.")
        return resolved

    def __str__(self) -> str:
        return ", ".join(map(str, self.folders))
