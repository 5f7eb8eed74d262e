"""The pincite stage: hold each citation's quotations and pin against the text of its source."""

import datetime
import logging
from collections.abc import Callable, Sequence
from functools import cache

from starpage.citations.antecedents import UNRESOLVED
from starpage.model.errors import StorageError
from starpage.model.finding import Finding
from starpage.model.lookup import Lookup
from starpage.model.passage import Checked
from starpage.model.report import Entry
from starpage.model.source import Source
from starpage.pipeline.check import Check
from starpage.pipeline.crash import describe
from starpage.pipeline.history import add_history
from starpage.pipeline.services import Services
from starpage.pipeline.sources import source_of
from starpage.verify.ladder import locate, matched_words
from starpage.verify.pincite import examine
from starpage.verify.similarity import Cosines

log = logging.getLogger(__name__)

NEARBY = 8
"""How many citations on each side may be the true source of a quotation that its own source lacks."""

NO_EMBEDDINGS = (
    "The embedding model is not installed, so passages were matched by shared words alone and paraphrases were"
    " barely screened. `starpage library import` without --offline downloads it, and `starpage load-stack` sends it"
    " on to a firm's service."
)
NO_ANTECEDENT = Finding(
    code="unverified",
    severity="warning",
    message="This short form could not be tied to a full citation, so it was not checked.",
)
FAILED = Finding(
    code="unverified",
    severity="warning",
    message="Starpage failed while checking this citation's quotation and pin. Check them by hand.",
)


def pincite(check: Check, index: int, services: Services) -> None:
    batch = check.batch(index, "parse")
    lookups = check.lookups_by_citation()
    in_order = check.hold("order", lambda: check.plan().order)
    places = check.hold("places", lambda: {citation_id: place for place, citation_id in enumerate(in_order)})
    as_of = check.request().options.law_date

    @cache
    def load(source_id: str) -> Source | None:
        return source_of(check, services, source_id)

    def source_for(citation_id: str) -> Source | None:
        lookup = lookups.get(citation_id)
        return load(lookup.source.id) if lookup and lookup.source.id else None

    def around(entry: Entry) -> list[str]:
        at = places[entry.id]
        return sorted(in_order[max(at - NEARBY, 0) : at + NEARBY + 1], key=lambda other: abs(places[other] - at))

    vectors = services.vectors()
    cosines = vectors.cosines if vectors else None
    for entry in batch.entries:
        take_lookup(entry, lookups.get(entry.id))
        try:
            examine_entry(entry, source_for, as_of, cosines, batch.lead_ins.pop(entry.id, ""), around(entry))
        except StorageError:
            raise
        except Exception as error:
            # One citation's failure marks that citation alone. The message may quote the brief.
            log.error("Citation %s of check %s failed: %s", entry.id, check.id, describe(error))
            entry.findings.append(FAILED)
    if vectors:
        vectors.save()
    else:
        batch.notices.append(NO_EMBEDDINGS)
    add_history(check, index, batch, services)
    check.save_batch(index, "pincite", batch)


def take_lookup(entry: Entry, lookup: Lookup | None) -> None:
    entry.checked = Checked(quotation="unchecked" if entry.quotes else "none", pin="unchecked" if entry.pin else "none")
    if lookup:
        entry.source = lookup.source
        entry.findings += [finding for finding in lookup.findings if not entry.antecedent or _passes_down(finding)]
    elif UNRESOLVED in entry.flags:
        entry.findings.append(NO_ANTECEDENT)


def _passes_down(finding: Finding) -> bool:
    """A short form shares its antecedent's identity, but it did not misstate the year, court or spelling."""
    if finding.code == "name_mismatch":
        return finding.severity == "error"
    return finding.severity != "note" and finding.code not in ("wrong_year", "wrong_court")


def examine_entry(
    entry: Entry,
    source_for: Callable[[str], Source | None],
    as_of: datetime.date,
    cosines: Cosines | None,
    context: str = "",
    nearby: Sequence[str] = (),
) -> None:
    source = source_for(entry.id)
    if source is None:
        return
    examination = examine(entry, source, source_for, as_of, nearby)
    entry.findings += examination.findings
    entry.flags += examination.flags
    entry.checked, entry.passage = examination.checked, examination.passage
    if entry.passage is None:
        entry.passage, doubt = locate(entry, source, cosines, context)
        for finding in examination.findings:
            if finding.code == "quote_not_found" and entry.passage:
                where = f" at {entry.passage.page}" if entry.passage.page else ""
                finding.evidence = f"The nearest it comes{where}: {matched_words(entry.passage, source)}"
        # A guess about the subject adds nothing to a finding that already sends the reader to the source.
        if doubt and not any(finding.severity != "note" for finding in examination.findings):
            entry.findings.append(doubt)
