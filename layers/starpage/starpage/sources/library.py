"""The law that we hold: cases and provisions, on any store."""

import datetime
import json
from collections.abc import Iterable, Iterator
from functools import lru_cache

from starpage.model.citation import Cite, Reference
from starpage.model.errors import StorageError
from starpage.model.source import CaseRecord, Source
from starpage.sources import catalogue
from starpage.storage.store import Item, Store

FORMAT = Item("library", "format", "1")
WHOLE = "whole"
IN_FORCE_ONLY = "in force only"
CACHED_SOURCES = 48
NAME_SCAN = 200
NAME_MATCHES = 40


class Library:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._load = lru_cache(maxsize=CACHED_SOURCES)(self._read)
        stored = store.get(FORMAT.partition, FORMAT.key)
        if stored and stored.value != FORMAT.value:
            raise StorageError("The library was written by another version of Starpage. Import it into a new one.")

    def case(self, case_id: str) -> CaseRecord | None:
        item = self.store.get(catalogue.CASES, case_id)
        return CaseRecord.model_validate_json(item.value) if item else None

    def cases(self) -> Iterator[CaseRecord]:
        """Every case in order of id."""
        return _records(self.store.query(catalogue.CASES))

    def cases_at(self, cite: Cite) -> list[CaseRecord]:
        """The cases that start on a page. Orders share pages, so there may be several."""
        return list(_records(self.store.query(catalogue.volume_partition(cite), catalogue.page_key(cite.page))))

    def case_before(self, cite: Cite) -> CaseRecord | None:
        """Of the cases that start on the nearest earlier page of the volume, the one that runs furthest."""
        if not cite.page.isdecimal():
            return None
        partition = catalogue.volume_partition(cite)
        for nearest in self.store.query(partition, after=catalogue.page_key(cite.page), descending=True, limit=1):
            sharing = self.cases_at(cite._replace(page=nearest.key.partition("/")[0]))
            return max(sharing, key=lambda case: case.last_pages.get(cite.reporter, 0))
        return None

    def cases_named(self, name: str, year: int | None = None) -> list[CaseRecord]:
        """Cases that share party words with a name, the most alike first.

        A year excludes nothing: it picks among cases when a name is too common to return them all.
        """
        words = catalogue.party_words(name)
        likeness: dict[str, tuple[float, bool]] = {}
        for partition, prefix in catalogue.party_keys(words[: catalogue.PAIRED_WORDS]):
            items = list(self.store.query(partition, prefix, limit=NAME_SCAN))
            if year and len(items) == NAME_SCAN:
                items += self.store.query(partition, f"{prefix}{year}/", limit=NAME_SCAN)
            for item in items:
                _, decided, case_id = item.key.split("/", 2)
                theirs = set(json.loads(item.value))
                likeness[case_id] = len(theirs.intersection(words)) / len(theirs.union(words)), decided == str(year)
        return self._cases(sorted(likeness, key=likeness.__getitem__, reverse=True)[:NAME_MATCHES])

    def cases_citing(self, case_id: str) -> list[CaseRecord]:
        """The cases that link to this one, or that give one of its cites in their text."""
        case = self.case(case_id)
        names: list[Cite | str] = [case_id, *(case.cites if case else [])]
        citing = {item.key for name in names for item in self.store.query(catalogue.citing_partition(name))}
        return self._cases(sorted(citing - {case_id}))

    def source(self, source_id: str) -> Source | None:
        """Callers share the result, and must not change it."""
        try:
            return self._load(source_id)
        except KeyError:
            return None

    def source_ids(self) -> list[str]:
        """Every text held, cases and provisions alike."""
        prefix = catalogue.text_path("")
        return [path.removeprefix(prefix) for path in self.store.paths(prefix)]

    def provision(self, reference: Reference, on: datetime.date) -> Source | None:
        """The edition nearest in time of a section, rule or other authority that is not a case."""
        if not reference.authority:
            return None
        editions = self.store.query(catalogue.provision_partition(reference.authority))
        nearest = min(editions, key=lambda edition: _distance(edition.key, on), default=None)
        return self.source(json.loads(nearest.value)) if nearest else None

    def holds_whole(self, reference: Reference) -> datetime.date | None:
        """The date of our latest complete text of the reference's code title or rule set."""
        item = self.store.get(WHOLE, _code_key(reference))
        return datetime.date.fromisoformat(json.loads(item.value)) if item else None

    def holds_in_force_only(self, reference: Reference) -> bool:
        """Whether that text may leave out repealed and transferred sections."""
        item = self.store.get(IN_FORCE_ONLY, _code_key(reference))
        return bool(item and json.loads(item.value))

    def whole_codes(self) -> Iterator[tuple[Reference, datetime.date]]:
        for item in self.store.query(WHOLE):
            code, _, title = item.key.rpartition("/")
            reference = Reference(kind="other", code=code, title=title or None)
            yield reference, datetime.date.fromisoformat(json.loads(item.value))

    def mark_whole(self, reference: Reference, as_of: datetime.date, in_force_only: bool = False) -> None:
        """Record that every section of a code title or rule set has been added."""
        if as_of >= (self.holds_whole(reference) or as_of):
            key = _code_key(reference)
            self.store.put(
                [Item(IN_FORCE_ONLY, key, json.dumps(in_force_only)), Item(WHOLE, key, json.dumps(str(as_of)))]
            )

    def add(self, source: Source) -> None:
        """Add a source, or replace the one with its id."""
        self.shelve(catalogue.file_source(source))

    def add_links(self, links: Iterable[tuple[str, str]]) -> None:
        """Record, by id, pairs of a citing case and the case that it cites."""
        self.store.put(Item(catalogue.citing_partition(cited), citing, "1") for citing, cited in links)

    def shelve(self, filing: catalogue.Filing) -> None:
        path = catalogue.text_path(filing.source_id)
        earlier = self.store.read(path)
        if earlier and not filing.blob:
            # A bare record must not displace one that came with its text.
            return
        if earlier and earlier != filing.blob:
            kept = {item[:2] for item in filing.items}
            for item in catalogue.file_source(catalogue.unpack(earlier)).items:
                if item[:2] not in kept:
                    self.store.delete(item.partition, item.key)
        # The text goes first, so that no index entry ever points at nothing.
        if filing.blob and earlier != filing.blob:
            self.store.write(path, filing.blob)
        self.store.put([FORMAT, *filing.items])
        self._load.cache_clear()

    def _read(self, source_id: str) -> Source:
        blob = self.store.read(catalogue.text_path(source_id))
        if blob is None:
            # Raised so that a miss is not cached: another process may add the text.
            raise KeyError(source_id)
        return catalogue.unpack(blob)

    def _cases(self, case_ids: Iterable[str]) -> list[CaseRecord]:
        return [case for case_id in case_ids if (case := self.case(case_id))]


def _code_key(reference: Reference) -> str:
    return f"{reference.code}/{reference.title or ''}"


def _records(items: Iterable[Item]) -> Iterator[CaseRecord]:
    return (CaseRecord.model_validate_json(item.value) for item in items)


def _distance(edition: str, on: datetime.date) -> datetime.timedelta:
    if edition == "undated":
        return datetime.timedelta.max
    return abs(datetime.date.fromisoformat(edition) - on)
