"""`library import`: tell what each file is, and hand it to its reader."""

import datetime
import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath

from starpage.documents.reader import SUFFIXES
from starpage.model.citation import Kind
from starpage.model.dates import now
from starpage.model.errors import LimitError, StarpageError, StorageError, UnreadableDocumentError
from starpage.model.source import Source
from starpage.sources.cap_case import cap_record, cap_source, cap_text_source
from starpage.sources.ecfr import TITLE_IN_PATH, read_ecfr
from starpage.sources.importing import bulk
from starpage.sources.importing.files import File, folder_of, opened, plain_name, read_whole, walk
from starpage.sources.importing.rule_sets import dated_sets
from starpage.sources.importing.selection import Selection
from starpage.sources.importing.shelving import Shelf, prepare_cases
from starpage.sources.provisions import Whole
from starpage.sources.supplied import UnidentifiedSourceError, read_source_file
from starpage.sources.uslm import read_uslm
from starpage.storage.sqlite import SqliteStore

DATE_IN_NAME = re.compile(r"(?:19|20)\d\d-\d\d-\d\d")
ECFR_ROOT = re.compile(rb"<(?:DLPSTEXTCLASS|ECFR|DIV\d)\b")
USLM_NAMESPACE = re.compile(rb"xml\.house\.gov/schemas/uslm|schemas\.gpo\.gov/xml/uslm")
CAP_CASE_FOLDERS = ("json", "cases")
LINKS_PER_WRITE = 5000


@dataclass
class ImportReport:
    added: Counter[Kind]
    passed_over: list[tuple[str, str]] = field(default_factory=list)
    """Files that are not law, each with the reason."""
    failed: list[tuple[str, str]] = field(default_factory=list)


def import_paths(
    store: SqliteStore, paths: Iterable[Path], selection: Selection, progress: Callable[[str], None] = lambda _: None
) -> ImportReport:
    return _Import(store, selection, progress).run(paths)


class _Import:
    def __init__(self, store: SqliteStore, selection: Selection, progress: Callable[[str], None]) -> None:
        self._shelf = Shelf(store)
        self._staging_folder = store.path.resolve().parent
        self._selection = selection
        self._progress = progress
        self._report = ImportReport(self._shelf.added)
        self._snapshots: dict[str, dict[str, File]] = defaultdict(dict)
        self._rules: list[Source] = []

    def run(self, paths: Iterable[Path]) -> ImportReport:
        for path in paths:
            if not path.exists():
                self._report.failed.append((str(path), "There is no such file or folder."))
                continue
            for file in walk(path, self._fail):
                self._progress(file.name)
                self._attempt(file, partial(self._import_file, file))
        self._shelve(dated_sets(self._rules, now().date()))
        for files in self._snapshots.values():
            self._attempt(files.get("opinions") or next(iter(files.values())), partial(self._import_snapshot, files))
        return self._report

    def _attempt(self, file: File, step: Callable[[], None]) -> None:
        try:
            step()
        except UnidentifiedSourceError:
            self._pass_over(file, "no citation in its heading")
        except (UnreadableDocumentError, LimitError) as error:
            self._fail(file, error)

    def _fail(self, file: File, error: StarpageError) -> None:
        self._report.failed.append((str(file), str(error)))

    def _pass_over(self, file: File, reason: str) -> None:
        self._report.passed_over.append((str(file), reason))

    def _import_file(self, file: File) -> None:
        name = plain_name(file)
        suffix = PurePath(name).suffix.lower()
        if table := bulk.FILE_NAME.fullmatch(name):
            self._snapshots[table[2] or ""][table[1]] = file
        elif suffix == ".xml":
            self._import_xml(file)
        elif suffix == ".json":
            self._import_cap_case(file)
        elif suffix not in SUFFIXES:
            self._pass_over(file, "not a format that the library takes")
        elif not any(_sibling(file, folder, ".json") for folder in CAP_CASE_FOLDERS):
            source = read_source_file(read_whole(file), name)
            if source.kind in ("rule", "constitution"):
                self._rules.append(source)
            else:
                self._shelve([source])

    def _import_xml(self, file: File) -> None:
        with opened(file) as stream:
            opening = stream.read(4096)
        with opened(file) as stream:
            if USLM_NAMESPACE.search(opening):
                self._shelve(read_uslm(stream))
            elif ECFR_ROOT.search(opening):
                title = TITLE_IN_PATH.search(file.name)
                self._shelve(read_ecfr(stream, title[1] if title else None, _date_in(file.name)))
            else:
                self._pass_over(file, "XML that is neither the U.S. Code nor the eCFR")

    def _import_cap_case(self, file: File) -> None:
        data = read_whole(file)
        if b'"casebody"' not in data and folder_of(file).name not in CAP_CASE_FOLDERS:
            self._pass_over(file, "JSON that is not a case's text")
            return
        html = _sibling(file, "html", ".html")
        try:
            case = json.loads(data)
            record = cap_record(case)
            if html:
                source = cap_source(record, read_whole(html).decode(errors="replace"))
            else:
                source = cap_text_source(record, case["casebody"])
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise UnreadableDocumentError("It is damaged, or is not a Caselaw Access Project case.") from error
        self._shelve([source])

    def _import_snapshot(self, files: dict[str, File]) -> None:
        try:
            with closing(bulk.Snapshot(files, self._selection, self._staging_folder)) as snapshot:
                snapshot.stage(self._progress)
                for batch in prepare_cases(snapshot.cases()):
                    self._shelf.write(batch.prepared)
                    self._report.failed += batch.failed
                    snapshot.record_progress("cases", batch.last_cluster)
                    self._progress(f"{self._shelf.added['case']:,} cases")
                for links in bulk.batches(snapshot.links(), LINKS_PER_WRITE):
                    self._shelf.library.add_links(links)
                snapshot.discard()
        except sqlite3.Error as error:
            raise StorageError(f"Cannot stage the import in {self._staging_folder}: {error}.") from error

    def _shelve(self, read: Iterable[Source | Whole]) -> None:
        wholes: list[Whole] = []

        def wanted() -> Iterator[Source]:
            for each in read:
                if isinstance(each, Whole):
                    wholes.append(each)
                elif not each.case or self._selection.admits(each.case):
                    yield each

        self._shelf.add(wanted())
        # Only now that every section is stored may a missing one be called missing.
        for whole in wholes:
            self._shelf.library.mark_whole(*whole)


def _date_in(name: str) -> datetime.date | None:
    for written in DATE_IN_NAME.findall(name):
        with suppress(ValueError):
            return datetime.date.fromisoformat(written)
    return None


def _sibling(file: File, folder: str, suffix: str) -> File | None:
    """A CAP volume keeps each case twice: json/0113-01.json and html/0113-01.html."""
    sibling = folder_of(folder_of(file)) / folder / f"{PurePath(file.name).stem}{suffix}"
    return sibling if sibling.exists() else None
