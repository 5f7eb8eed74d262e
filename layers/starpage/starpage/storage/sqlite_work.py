"""The SQLite store for checks, which keeps equal blobs once.

Each check stores its draft, its source files and its workings, and a brief is checked many times over.
"""

import hashlib
from pathlib import Path

from starpage.storage.sqlite import SqliteStore

SHARED_FROM_BYTES = 4096
SCHEMA = """
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS contents (sha256 BLOB PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS uses (path TEXT PRIMARY KEY REFERENCES blobs ON DELETE CASCADE, sha256 BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS uses_by_content ON uses (sha256);
CREATE TRIGGER IF NOT EXISTS last_use AFTER DELETE ON uses
WHEN NOT EXISTS (SELECT 1 FROM uses WHERE sha256 = old.sha256)
BEGIN DELETE FROM contents WHERE sha256 = old.sha256; END;
"""


class SqliteWorkStore(SqliteStore):
    """A large blob's own row is empty. Its content goes when the last path that uses it is erased or rewritten."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        with self.connection() as db:
            db.executescript(SCHEMA)

    def read(self, path: str) -> bytes | None:
        with self.connection() as db:
            row = db.execute(
                "SELECT coalesce(contents.data, blobs.data) FROM blobs"
                " LEFT JOIN uses USING (path) LEFT JOIN contents USING (sha256) WHERE path = ?",
                (path,),
            ).fetchone()
        return row[0] if row else None

    def write(self, path: str, data: bytes) -> None:
        if len(data) < SHARED_FROM_BYTES:
            super().write(path, data)
            return
        sha256 = hashlib.sha256(data).digest()
        with self.transaction() as db:
            super().write(path, b"")
            db.execute("INSERT INTO uses VALUES (?, ?)", (path, sha256))
            db.execute("INSERT OR IGNORE INTO contents VALUES (?, ?)", (sha256, data))

    def delete(self, partition: str, key: str | None = None) -> None:
        """Items too are privileged: they hold file names and reviewers' notes."""
        with self.connection() as db:
            before = db.total_changes
            super().delete(partition, key)
            if db.total_changes > before:
                self._empty_log()
