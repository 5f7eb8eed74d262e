"""Phrase search over the opinions of a local library. The index holds no second copy of the text."""

import re

from starpage.storage.sqlite import SqliteStore

SCHEMA = (
    "CREATE VIRTUAL TABLE IF NOT EXISTS phrases USING fts5(text, content='', columnsize=0)",
    "CREATE TABLE IF NOT EXISTS phrase_cases (row INTEGER PRIMARY KEY AUTOINCREMENT, case_id TEXT UNIQUE, sha256 TEXT)",
)
SEARCH = "SELECT case_id FROM phrases JOIN phrase_cases ON row = phrases.rowid WHERE phrases MATCH ? LIMIT ?"
WORD = re.compile(r"[^\W_]+")


class FullText:
    def __init__(self, store: SqliteStore) -> None:
        self._store = store

    def add(self, case_id: str, text: str, sha256: str) -> None:
        with self._store.transaction() as db:
            for statement in SCHEMA:
                db.execute(statement)
            if db.execute("SELECT 1 FROM phrase_cases WHERE case_id = ? AND sha256 = ?", (case_id, sha256)).fetchone():
                return
            # A contentless index cannot forget a text, so a new version takes a new row and orphans the old.
            row = db.execute("REPLACE INTO phrase_cases (case_id, sha256) VALUES (?, ?)", (case_id, sha256)).lastrowid
            db.execute("INSERT INTO phrases (rowid, text) VALUES (?, ?)", (row, text))

    def search(self, phrase: str, limit: int = 50) -> list[str]:
        """Ids of cases that have these words in this order, whatever their case and punctuation."""
        words = " ".join(WORD.findall(phrase))
        with self._store.connection() as db:
            if not words or not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'phrases'").fetchone():
                return []
            return [case_id for (case_id,) in db.execute(SEARCH, (f'"{words}"', limit))]
