"""The store as one SQLite file, safe across threads and processes and readable by its owner only."""

import sqlite3
import threading
import time
import weakref
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from starpage.model.errors import StorageError
from starpage.storage.store import Item, key_range

FORMAT_VERSION = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS blobs (path TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS items (
    partition TEXT, key TEXT, value TEXT NOT NULL, version INTEGER NOT NULL, PRIMARY KEY (partition, key)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
BUSY_SECONDS = 120
QUERY_PAGE = 500


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)
            self._db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"Cannot open {path}: {error}. Set STARPAGE_HOME to a folder of yours.") from error
        # Closing folds the write-ahead log into the file, which can then be copied alone.
        self._close = weakref.finalize(self, _close, self._db, self._lock)
        with self.connection() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise StorageError(f"{path} was written by a newer Starpage. Upgrade to open it.")
            db.executescript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;")
            if version == 0:
                _start_log(db)
                db.executescript(SCHEMA)

    def close(self) -> None:
        self._close()

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """The connection, held against other threads, with SQLite's errors translated."""
        with self._lock:
            try:
                yield self._db
            except sqlite3.Error as error:
                raise StorageError(f"Cannot use {self.path}: {error}.") from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Make every write inside it land together or not at all."""
        with self.connection() as db:
            if db.in_transaction:
                yield db
                return
            db.execute("BEGIN IMMEDIATE")
            with db:
                yield db

    def read(self, path: str) -> bytes | None:
        with self.connection() as db:
            row = db.execute("SELECT data FROM blobs WHERE path = ?", (path,)).fetchone()
        return row[0] if row else None

    def write(self, path: str, data: bytes) -> None:
        with self.connection() as db:
            db.execute("INSERT OR REPLACE INTO blobs VALUES (?, ?)", (path, data))

    def paths(self, prefix: str) -> list[str]:
        with self.connection() as db:
            rows = db.execute("SELECT path FROM blobs WHERE path BETWEEN ? AND ? ORDER BY path", key_range(prefix))
            return [path for (path,) in rows]

    def erase(self, prefix: str) -> None:
        with self.connection() as db:
            if db.execute("DELETE FROM blobs WHERE path BETWEEN ? AND ?", key_range(prefix)).rowcount:
                self._empty_log()

    def _empty_log(self) -> None:
        """The write-ahead log holds what was deleted until it is emptied."""
        with self.connection() as db:
            if not db.in_transaction:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def get(self, partition: str, key: str) -> Item | None:
        with self.connection() as db:
            row = db.execute("SELECT * FROM items WHERE partition = ? AND key = ?", (partition, key)).fetchone()
        return Item(*row) if row else None

    def put(self, items: Iterable[Item]) -> None:
        with self.transaction() as db:
            db.executemany("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?)", items)

    def swap(self, item: Item) -> bool:
        with self.transaction():
            stored = self.get(item.partition, item.key)
            unchanged = stored.version == item.version > 0 if stored else item.version == 0
            if unchanged:
                self.put([item._replace(version=item.version + 1)])
            return unchanged

    def query(
        self,
        partition: str,
        prefix: str = "",
        *,
        after: str | None = None,
        descending: bool = False,
        limit: int | None = None,
    ) -> Iterator[Item]:
        sql = (
            "SELECT * FROM items WHERE partition = ? AND key BETWEEN ? AND ? AND key IS NOT ?"
            f" ORDER BY key {'DESC' if descending else 'ASC'} LIMIT ?"
        )
        while limit != 0:
            low, high = key_range(prefix, after, descending)
            size = min(limit or QUERY_PAGE, QUERY_PAGE)
            with self.connection() as db:
                page = [Item(*row) for row in db.execute(sql, (partition, low, high, after, size))]
            yield from page
            if len(page) < size:
                return
            after, limit = page[-1].key, limit and limit - size

    def delete(self, partition: str, key: str | None = None) -> None:
        low, high = key_range("") if key is None else (key, key)
        with self.connection() as db:
            db.execute("DELETE FROM items WHERE partition = ? AND key BETWEEN ? AND ?", (partition, low, high))


def _start_log(db: sqlite3.Connection) -> None:
    """When two processes open a new file together, SQLite refuses one of them at once rather than wait."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            db.executescript("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _close(db: sqlite3.Connection, lock: AbstractContextManager[object]) -> None:
    with lock:
        db.close()
