"""The files under a path, through folders, zips and compression."""

import bz2
import gzip
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from starpage.model.errors import LimitError, StarpageError, UnreadableDocumentError

File = Path | zipfile.Path
DEEPEST_ZIP = 3
LARGEST_FILE = 200 * 2**20
"""For a file that is read whole, once unpacked. Bulk files and XML are streamed, and have no limit."""


def walk(path: File, on_error: Callable[[File, StarpageError], None], zips: int = 0) -> Iterator[File]:
    try:
        with reading():
            if path.is_dir():
                children: list[File] = [*path.iterdir()]
                for child in sorted(children, key=lambda child: child.name):
                    if not child.name.startswith((".", "__MACOSX")) and not _loops(child):
                        yield from walk(child, on_error, zips)
            elif not path.name.lower().endswith(".zip"):
                yield path
            elif zips == DEEPEST_ZIP:
                raise LimitError(f"It lies more than {DEEPEST_ZIP} zips deep. Unpack it first.")
            else:
                # Not closed here: a bulk file is read after the walk, and a zip closes with its last reference.
                archive = zipfile.ZipFile(path if isinstance(path, Path) else path.open("rb"))
                archive.filename = str(path)
                yield from walk(zipfile.Path(archive), on_error, zips + 1)
    except (UnreadableDocumentError, LimitError) as error:
        on_error(path, error)


def folder_of(file: File) -> File:
    return cast(File, file.parent)


def plain_name(file: File) -> str:
    """The name that the file has once decompressed."""
    return file.name.removesuffix(".gz").removesuffix(".bz2")


@contextmanager
def opened(file: File) -> Iterator[IO[bytes]]:
    with reading(), file.open("rb") as stream:
        if file.name.endswith((".gz", ".bz2")):
            with (gzip.open if file.name.endswith(".gz") else bz2.open)(stream) as unpacked:
                yield cast(IO[bytes], unpacked)
        else:
            yield stream


def read_whole(file: File) -> bytes:
    with opened(file) as stream:
        data = stream.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise LimitError(f"It is larger than {LARGEST_FILE // 2**20} MB.")
    return data


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except (EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise UnreadableDocumentError(f"It is damaged or cut short ({error}). Download it again.") from error
    except (OSError, NotImplementedError) as error:
        raise UnreadableDocumentError(f"It cannot be read ({getattr(error, 'strerror', None) or error}).") from error
    except RuntimeError as error:
        if "encrypted" not in str(error):
            raise
        raise UnreadableDocumentError("It is encrypted. Unpack it first.") from error


def _loops(file: File) -> bool:
    return isinstance(file, Path) and file.is_symlink() and any(file.resolve() == up.resolve() for up in file.parents)
