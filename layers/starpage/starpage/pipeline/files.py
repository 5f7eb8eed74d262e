"""The files that an entry point reads and writes on this machine."""

import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from starpage.documents.reader import SUFFIXES
from starpage.model.errors import StorageError, UnreadableDocumentError

STDIN = Path("-")
_OURS = re.compile(r"-(cite-check\.(md|html|docx)|toa\.(docx|txt))$")
_OURS_BESIDE_JSON = re.compile(r"-(audit\.html|(trace|argument)\.(md|html))$")
"""Alone, closing-argument.md is somebody's draft."""


def documents_in(paths: Iterable[Path]) -> list[Path]:
    """Each named file once. A folder stands for its documents, less hidden files and our own reports."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = sorted(filter(is_document, path.iterdir())) if path.is_dir() else [path]
        if not found:
            raise UnreadableDocumentError(f"{path} holds no PDF, DOCX, Markdown or text files.")
        for file in found:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def is_document(path: Path) -> bool:
    # Word-processor files that we cannot read are kept, so that the user is told rather than left to assume.
    wanted = path.suffix.lower() in {*SUFFIXES, ".doc", ".rtf", ".wpd", ".odt", ".pages"}
    return wanted and path.is_file() and not is_hidden(path.name) and not _is_our_output(path)


def _is_our_output(path: Path) -> bool:
    beside_json = _OURS_BESIDE_JSON.search(path.name) and path.with_suffix(".json").is_file()
    return bool(beside_json or _OURS.search(path.name))


def is_hidden(name: str) -> bool:
    """Word's lock files too, which a synchronised folder brings along."""
    return name.startswith((".", "~$"))


def report_stems(files: list[Path], out: Path | None) -> dict[Path, Path]:
    """Where each file's reports go, less their ending. No two files get the same place."""

    def places(name: dict[Path, str]) -> dict[Path, Path]:
        return {file: (out or file.parent) / name[file] for file in files}

    names = {file: "stdin" if file == STDIN else file.stem for file in files}
    for longer in (lambda file: file.name, lambda file: "-".join(file.resolve().parts[1:])):
        # Folded, since macOS and Windows do not tell "Brief" from "brief".
        keys = {file: str(place.resolve()).casefold() for file, place in places(names).items()}
        uses = Counter(keys.values())
        names = {file: longer(file) if uses[keys[file]] > 1 else name for file, name in names.items()}
    return places(names)


def display_name(file: Path) -> str:
    return "stdin.txt" if file == STDIN else os.fsencode(file.name).decode(errors="replace")


def read_file(file: Path) -> bytes:
    from starpage.documents.limits import MAX_BYTES

    try:
        with sys.stdin.buffer if file == STDIN else file.open("rb") as stream:
            # One byte over is enough for the reader to refuse it.
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableDocumentError(f"{file} cannot be read: {error.strerror}.") from error


def read_source_files(path: Path) -> dict[str, bytes]:
    """The documents in a folder and those below it, by their names within it."""
    files = sorted(filter(is_document, path.rglob("*"))) if path.is_dir() else [path]
    return {"/".join((*file.relative_to(path).parts[:-1], display_name(file))): read_file(file) for file in files}


def write_file(path: Path, data: bytes, like: Path | None = None) -> None:
    """Write whole or not at all, readable by those who can read `like`, or else by the owner alone."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".starpage-") as folder:
            partial = Path(folder, "partial")
            partial.write_bytes(data)
            partial.chmod(0o600 | (like.stat().st_mode & 0o066 if like and like.is_file() else 0))
            partial.replace(path)
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}. Choose another folder with --out.") from error
