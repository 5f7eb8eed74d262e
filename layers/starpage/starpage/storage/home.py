"""Where one user's library and checks are kept."""

import os
from pathlib import Path

import platformdirs

from starpage.storage.sqlite import SqliteStore
from starpage.storage.sqlite_work import SqliteWorkStore


def home() -> Path:
    return Path(os.environ.get("STARPAGE_HOME") or platformdirs.user_data_dir("starpage", appauthor=False)).expanduser()


def law_store() -> SqliteStore:
    """Public law: the library and everything fetched."""
    return SqliteStore(home() / "library.sqlite")


def work_store() -> SqliteStore:
    """Privileged work: drafts and all that derives from them."""
    return SqliteWorkStore(home() / "work.sqlite")


def models_folder() -> Path:
    return home() / "models"
