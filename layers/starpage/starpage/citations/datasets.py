"""Free Law Project's tables of reporters, codes, journals and courts."""

import json
import re
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def load(package: str, filename: str) -> Any:
    """Read one of a package's data files without importing it, which would parse them all, dates included."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return json.loads(Path(spec.origin).with_name("data").joinpath(filename).read_bytes())


@lru_cache(maxsize=4096)
def letters(abbreviation: str) -> str:
    """What is left of an abbreviation however it is spaced, pointed or capitalised: "F. Supp.2d" is "fsupp2d"."""
    return _NOT_ALPHANUMERIC.sub("", abbreviation).lower()


def words(table: str) -> frozenset[str]:
    """A table of words written as a paragraph."""
    return frozenset(table.split())
