"""The citator for one case: read what is new among its citing decisions, link it to holdings, and report."""

import datetime
import hashlib
import math
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from starpage.citations.parties import index_words
from starpage.citator import corroboration
from starpage.citator.courts import court_of, rank
from starpage.citator.history import history_of
from starpage.citator.holdings import link, middle, statements_at
from starpage.citator.ledger import Ledger
from starpage.citator.reading import Reader, gravest_first
from starpage.citator.settings import CitatorSettings
from starpage.model.citator import (
    CitatorReport,
    Coverage,
    Decision,
    History,
    Reading,
    ReviewStatus,
    Ruling,
    Statement,
    Statements,
    leading_cite,
)
from starpage.model.dates import now
from starpage.model.errors import NotFoundError
from starpage.model.source import CaseRecord, Source
from starpage.sources.library import Library
from starpage.sources.vectors import Vectors

if TYPE_CHECKING:
    from starpage.citator.judging import Judge

RULES_VERSION = 5
"""Raise it when the rules change, and every decision is read again."""


@dataclass
class Citator:
    library: Library
    vectors: Vectors | None = None
    judge: "Judge | None" = None
    seconds: float = math.inf
    """How long one report may spend reading. What is left is read the next time."""
    settings: CitatorSettings = field(default_factory=CitatorSettings.load)

    def report(self, case: CaseRecord, since: datetime.date = datetime.date.min) -> CitatorReport:
        """A decision from before `since` is not read now, unless it overrules the case."""
        ledger, source = Ledger(self.library.store, case.id), self.library.source(case.id)
        stored = ledger.readings()
        decisions = citing_cases(self.library, case)
        readings = self._read(case, source, decisions, stored, since)
        statements = self._link(ledger, source, list(readings.values())) if source else []
        ledger.save_readings({key: reading for key, reading in readings.items() if stored.get(key) != reading})
        ledger.drop_readings(stored.keys() - readings.keys() - decisions.keys())

        read = list(readings.values())
        citing, rulings, search = corroboration.citing_decisions(read), ledger.rulings(), ledger.search()
        ended = corroboration.overrulings(citing)
        holdings = [
            corroboration.holding(each, source, read, rulings.get(each.id), ended, self.settings)
            for each in statements
            if source
        ]
        return CitatorReport(
            id=case.id,
            authority=leading_cite(case) or case.name,
            case_name=case.name,
            year=case.date.year if case.date else None,
            coverage=Coverage(
                citing_known=len(decisions.keys() | readings.keys()),
                citing_read=sum(key in decisions and bool(decisions[key].length) for key in readings),
                searched_at=search and search.at,
            ),
            citing=citing,
            holdings=sorted(holdings, key=lambda holding: (-holding.positive_sources, holding.span)),
        )

    def rule(self, case: CaseRecord, holding_id: str, status: ReviewStatus, reviewer: str) -> CitatorReport:
        report = self.report(case)
        if all(holding.id != holding_id for holding in report.holdings):
            raise NotFoundError(f"{report.authority} has no holding {holding_id[:40]}. List them, and copy an id.")
        ruling = Ruling(status=status, reviewer=reviewer, at=now(), despite=corroboration.overrulings(report.citing))
        Ledger(self.library.store, case.id).save_ruling(holding_id, ruling)
        return self.report(case)

    def _read(
        self,
        case: CaseRecord,
        source: Source | None,
        decisions: dict[str, CaseRecord],
        stored: dict[str, Reading],
        since: datetime.date,
    ) -> dict[str, Reading]:
        reader, stop = Reader(case, source), time.monotonic() + self.seconds
        twins = {_identity(Decision.of(later)): key for key, later in decisions.items()}
        histories = {
            twins.get(_identity(each.by), each.by.id or each.by.key): each for each in history_of(self.library, case)
        }
        readings = {}
        for key in dict.fromkeys([*histories, *(key for key, later in decisions.items() if later.length)]):
            later, history = decisions.get(key), histories.get(key)
            basis = _digest(RULES_VERSION, source and source.sha256, later, history)
            if key in stored and stored[key].basis == basis:
                readings[key] = stored[key].model_copy(deep=True)
            elif history or (time.monotonic() < stop and ((later and later.date) or since) >= since):
                readings[key] = self._reading(reader, later, history, basis)
        if self.judge:
            self.judge.classify(case, [reading for reading in readings.values() if not reading.by_model])
        return readings

    def _reading(self, reader: Reader, later: CaseRecord | None, history: History | None, basis: str) -> Reading:
        text = later and self.library.source(later.id)
        passages = reader.read(text) if text else []
        return Reading(
            decision=Decision.of(later) if later else history.by if history else Decision(),
            passages=gravest_first([reader.of_history(history), *passages] if history else passages),
            reported_by=history.reporter if history else None,
            recognized=bool(history and history.recognized),
            basis=basis,
        )

    def _link(self, ledger: Ledger, source: Source, readings: list[Reading]) -> list[Statement]:
        if self.judge:
            ledger.store.put(ledger.place(source.sha256, middle(span)) for span in self.judge.holdings(source))
        quoted = [middle(passage.quoted) for reading in readings for passage in reading.passages if passage.quoted]
        statements = _statements(ledger, source, sorted({*quoted, *ledger.places(source.sha256)}))
        by_words = _digest([each.id for each in statements], self.settings.link_cosine)
        cosines = self.vectors.cosines if self.vectors else None
        by_meaning = f"{by_words} embedded"
        for reading in readings:
            # Links made with the embedding model are kept by a process that lacks it.
            if reading.linked_to != by_meaning and (self.vectors or reading.linked_to != by_words):
                for passage in reading.passages:
                    link(passage, source, statements, cosines, self.settings.link_cosine)
                reading.linked_to = by_meaning if self.vectors else by_words
        if self.vectors:
            self.vectors.save()
        return statements


def _statements(ledger: Ledger, source: Source, offsets: list[int]) -> list[Statement]:
    basis, stored = _digest(RULES_VERSION, source.sha256, offsets), ledger.statements()
    if offsets and not (stored and stored.basis == basis):
        stored = Statements(basis=basis, found=statements_at(source, offsets))
        ledger.save_statements(stored)
    return stored.found if stored and offsets else []


def citing_cases(library: Library, case: CaseRecord) -> dict[str, CaseRecord]:
    """By id, one record for each later decision, the highest court and the newest first."""
    distinct: dict[object, CaseRecord] = {}
    seen = {_identity(Decision.of(case)), (case.name, case.date)}
    for later in sorted(library.cases_citing(case.id), key=lambda each: -(each.length or 0)):
        marks = {_identity(Decision.of(later)), (later.name, later.date)}
        earlier = later.date and case.date and later.date.year < case.date.year
        if not (earlier or marks & seen):
            distinct[later.id] = later
        seen |= marks
    ordered = sorted(distinct.values(), key=lambda each: each.date or datetime.date.min, reverse=True)
    return {later.id: later for later in sorted(ordered, key=lambda each: rank(court_of(each)))}


def _identity(decision: Decision) -> tuple[str, object]:
    """Duplicate records of a decision agree on this. Orders that merely share a page differ in their parties."""
    return decision.key, next(iter(index_words(decision.case_name or "")), None)


def _digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:16]
