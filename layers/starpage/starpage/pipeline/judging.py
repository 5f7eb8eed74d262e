"""What the model stages share: a check's gateway, and a batch worked through source by source."""

import logging
import threading
from collections.abc import Callable, Iterable
from functools import partial

from starpage.judge.authority import follow_lead
from starpage.judge.gateway import Gateway
from starpage.lookup.finder import Finder
from starpage.model.citation import Reference
from starpage.model.errors import StarpageError
from starpage.model.report import Entry
from starpage.model.source import Source
from starpage.pipeline.check import Batch, Check
from starpage.pipeline.crash import describe
from starpage.pipeline.services import Services
from starpage.pipeline.sources import source_of

log = logging.getLogger(__name__)

Judge = Callable[[Gateway, Entry, Source], str | None]
"""Fills in an entry, and returns any better authority that the model suggested."""

_finding = threading.Lock()


def gateway_for(check: Check) -> Gateway:
    options = check.request().options
    return Gateway(options.model, check.store, check.matter, check.prefix, options.max_cost)


def by_source(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.source.id:
            groups.setdefault(entry.source.id, []).append(entry)
    return groups


def judge_batch(
    check: Check,
    services: Services,
    batch: Batch,
    entries: Iterable[Entry],
    judge: Judge,
    fail: Callable[[Entry, str], None],
) -> None:
    """One source's citations go in turn, so that each finds the text that the last one left in the service's cache."""

    def work(group: tuple[str, list[Entry]]) -> None:
        source = source_of(check, services, group[0])
        for entry in group[1]:
            try:
                if source is None:
                    fail(entry, "The text of the source is not held.")
                elif suggestion := judge(gateway, entry, source):
                    follow_lead(gateway, entry, suggestion, partial(_find_case, check, services))
            except StarpageError:
                raise
            except Exception as error:
                # One citation's failure marks that citation alone. The message may quote the brief.
                log.error("Citation %s of check %s failed: %s", entry.id, check.id, describe(error))
                fail(entry, "Starpage failed while asking the model about this citation.")

    with gateway_for(check) as gateway:
        gateway.map(work, by_source(entries).items())
    batch.model_use += gateway.use


def _find_case(check: Check, services: Services, reference: Reference) -> Source | None:
    options = check.request().options
    with _finding:
        lookup, source = Finder(services.library, [], options.offline, options.law_date).fetch(reference)
    doubted = lookup.source.status != "found" or any(finding.severity != "note" for finding in lookup.findings)
    return None if doubted else source
