"""The texts that a check was made against."""

from starpage.model.report import Report
from starpage.model.source import SUPPLIED, Source
from starpage.pipeline.check import Check
from starpage.pipeline.services import Services


def source_of(check: Check, services: Services, source_id: str) -> Source | None:
    """A file supplied with the check stays with it; everything else is in the library."""
    supplied = check.find(f"sources/{source_id}", Source) if source_id.startswith(SUPPLIED) else None
    return supplied or services.library.source(source_id)


def sources_of(check: Check, services: Services, report: Report) -> dict[str, Source]:
    ids = dict.fromkeys(entry.source.id for entry in report.citations if entry.source.id)
    return {source_id: source for source_id in ids if (source := source_of(check, services, source_id))}
