"""CourtListener's bulk files, joined into cases through a staging database on disk.

Each file is a table in no useful order, and the largest is far bigger than memory. Rows are copied
into the staging database with a count of how many are done, so a killed import goes on from there.
"""

import csv
import hashlib
import io
import json
import re
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from starpage.model.citation import Cite
from starpage.model.errors import UnreadableDocumentError
from starpage.model.source import CaseRecord, Source
from starpage.sources.courtlistener_case import case_record, opinion_markup
from starpage.sources.importing.files import File, opened
from starpage.sources.importing.selection import Selection
from starpage.sources.opinions import OpinionMarkup, case_source

T = TypeVar("T")
Row = dict[str, str]

FILE_NAME = re.compile(r"(citations|dockets|opinion-clusters|opinions|citation-map)(?:-(\d{4}-\d\d-\d\d))?\.csv")
COLUMNS = {
    "citations": {"cluster_id", "volume", "reporter", "page"},
    "dockets": {"id", "court_id", "docket_number"},
    "opinion-clusters": {"id", "case_name", "docket_id"},
    "opinions": {"id", "cluster_id"},
    "citation-map": {"cited_opinion_id", "citing_opinion_id"},
}
STAGING_VERSION = 1
SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS progress (step TEXT PRIMARY KEY, done INTEGER);
CREATE TABLE IF NOT EXISTS citations (cluster INTEGER, volume TEXT, reporter TEXT, page TEXT);
CREATE INDEX IF NOT EXISTS citations_by_cluster ON citations (cluster);
CREATE TABLE IF NOT EXISTS dockets (id INTEGER PRIMARY KEY, court TEXT, number TEXT);
CREATE TABLE IF NOT EXISTS clusters (id INTEGER PRIMARY KEY, record TEXT, headmatter TEXT, syllabus TEXT);
CREATE TABLE IF NOT EXISTS opinions (id INTEGER PRIMARY KEY, cluster INTEGER, markup BLOB);
CREATE INDEX IF NOT EXISTS opinions_by_cluster ON opinions (cluster);
"""
FINISHED = -1
ROWS_PER_COMMIT = 2000
LARGEST_FIELD = 2**28


class StagedCase(NamedTuple):
    cluster_id: int
    record: str
    headmatter: str
    syllabus: str
    opinions: list[bytes]

    def source(self) -> Source:
        markups = [OpinionMarkup(*json.loads(zlib.decompress(opinion))) for opinion in self.opinions]
        front_matter = (self.headmatter, self.syllabus) if markups else ()
        return case_source(CaseRecord.model_validate_json(self.record), markups, *front_matter)


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


class Snapshot:
    """One date's files, by table."""

    def __init__(self, files: dict[str, File], selection: Selection, folder: Path) -> None:
        needed = {"opinion-clusters": True, "citations": True, "dockets": bool(selection.courts)}
        if missing := [table for table, is_needed in needed.items() if is_needed and table not in files]:
            raise UnreadableDocumentError(f"It needs the {missing[0]} file of the same date. Import them together.")
        self._files = files
        self._selection = selection
        identity = [STAGING_VERSION, *map(sorted, selection), sorted(map(_fingerprint, files.values()))]
        self._path = folder / f"import-{hashlib.sha256(repr(identity).encode()).hexdigest()[:16]}.sqlite"
        self._db = sqlite3.connect(self._path)
        self._db.executescript(SCHEMA)

    def close(self) -> None:
        self._db.close()

    def discard(self) -> None:
        self.close()
        self._path.unlink()

    def stage(self, progress: Callable[[str], None]) -> None:
        """In this order, so that a cluster is chosen or refused before its opinions come."""
        stagers = {
            "citations": self._citation,
            "dockets": self._docket,
            "opinion-clusters": self._cluster,
            "opinions": self._opinion,
        }
        for table, stage_row in stagers.items():
            done = self._done(table)
            if table not in self._files or done == FINISHED:
                continue
            for count, row in enumerate(islice(self._rows(table), done, None), done + 1):
                try:
                    stage_row(row)
                except ValueError as error:
                    raise UnreadableDocumentError(f"Row {count} of {self._files[table].name} is malformed.") from error
                if count % ROWS_PER_COMMIT == 0:
                    self.record_progress(table, count)
                    progress(f"{self._files[table].name}: {count:,} rows")
            self.record_progress(table, FINISHED)

    def cases(self) -> Iterator[StagedCase]:
        """Those not yet in the library, in order of cluster id."""
        last = self._done("cases")
        while row := self._db.execute("SELECT * FROM clusters WHERE id > ? ORDER BY id LIMIT 1", (last,)).fetchone():
            last = row[0]
            opinions = self._db.execute("SELECT markup FROM opinions WHERE cluster = ? ORDER BY id", (last,))
            yield StagedCase(last, row[1], row[2], row[3], [markup for (markup,) in opinions])

    def links(self) -> Iterator[tuple[str, str]]:
        """Citing and cited case ids, from the citation map."""
        sql = "SELECT a.cluster, b.cluster FROM opinions a, opinions b WHERE a.id = ? AND b.id = ?"
        for row in self._rows("citation-map") if "citation-map" in self._files else ():
            if pair := self._db.execute(sql, (row["citing_opinion_id"], row["cited_opinion_id"])).fetchone():
                yield f"cl:{pair[0]}", f"cl:{pair[1]}"

    def record_progress(self, step: str, done: int) -> None:
        self._db.execute("REPLACE INTO progress VALUES (?, ?)", (step, done))
        self._db.commit()

    def _done(self, step: str) -> int:
        row = self._db.execute("SELECT done FROM progress WHERE step = ?", (step,)).fetchone()
        return int(row[0]) if row else 0

    def _rows(self, table: str) -> Iterator[Row]:
        csv.field_size_limit(LARGEST_FIELD)
        name = self._files[table].name
        try:
            with opened(self._files[table]) as stream, io.TextIOWrapper(stream, "utf-8-sig", "replace", "") as text:
                rows = csv.reader(text, escapechar="\\", doublequote=False, strict=True)
                header = next(rows, [])
                if missing := COLUMNS[table] - set(header):
                    raise UnreadableDocumentError(f"It has no {min(missing)} column.")
                for row in filter(None, rows):
                    yield dict(zip(header, row, strict=True))
        except (csv.Error, ValueError) as error:
            raise UnreadableDocumentError(f"{name} is damaged or cut short at line {rows.line_num}.") from error
        except UnreadableDocumentError as error:
            raise UnreadableDocumentError(f"{name}: {error}") from error

    def _citation(self, row: Row) -> None:
        values = (int(row["cluster_id"]), row["volume"], row["reporter"], row["page"])
        self._db.execute("INSERT INTO citations VALUES (?, ?, ?, ?)", values)

    def _docket(self, row: Row) -> None:
        if not self._selection.courts or row["court_id"] in self._selection.courts:
            values = (int(row["id"]), row["court_id"], row["docket_number"])
            self._db.execute("REPLACE INTO dockets VALUES (?, ?, ?)", values)

    def _cluster(self, row: Row) -> None:
        cites = self._db.execute("SELECT volume, reporter, page FROM citations WHERE cluster = ?", (row["id"],))
        docket = self._db.execute("SELECT court, number FROM dockets WHERE id = ?", (row["docket_id"],)).fetchone()
        record = case_record(row, [Cite(*cite) for cite in cites], *(docket or ()))
        if self._selection.admits(record):
            values = (record.cluster_id, record.model_dump_json(), row.get("headmatter", ""), row.get("syllabus", ""))
            self._db.execute("REPLACE INTO clusters VALUES (?, ?, ?, ?)", values)

    def _opinion(self, row: Row) -> None:
        wanted = self._db.execute("SELECT 1 FROM clusters WHERE id = ?", (row["cluster_id"],)).fetchone()
        if wanted and (markup := opinion_markup(row)):
            packed = zlib.compress(json.dumps(markup).encode(), 1)
            self._db.execute("REPLACE INTO opinions VALUES (?, ?, ?)", (markup.id, row["cluster_id"], packed))


def _fingerprint(file: File) -> tuple[str, int, float]:
    """Enough to tell that a file is not the one whose rows were staged."""
    if isinstance(file, Path):
        return file.name, file.stat().st_size, file.stat().st_mtime
    member = file.root.getinfo(file.at)
    return file.name, member.file_size, member.CRC
