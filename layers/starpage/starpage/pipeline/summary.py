"""A report's counts, and the report of an extraction, which looks nothing up."""

from collections import Counter

from starpage import __version__
from starpage.citations.antecedents import UNRESOLVED
from starpage.citations.extract import extract
from starpage.model.citation import PRIMARY_LAW
from starpage.model.dates import now
from starpage.model.document import Document
from starpage.model.report import CheckOptions, DocumentSummary, Entry, Report, Summary


def extraction_report(document: Document) -> Report:
    extraction = extract(document)
    entries = [Entry.of(citation) for citation in extraction.citations]
    return assemble(document, entries, len(extraction.record_cites), CheckOptions(offline=True))


def assemble(document: Document, entries: list[Entry], record_cites: int, options: CheckOptions) -> Report:
    unread = [page.pdf_page for page in document.pages if page.unread]
    statuses = Counter(entry.source.status for entry in entries)
    return Report(
        generated_at=now().replace(microsecond=0),
        tool_version=__version__,
        options=options,
        document=DocumentSummary(
            filename=document.filename,
            sha256=document.sha256,
            format=document.format,
            pages=len(document.pages),
            pages_approximate=document.pages_approximate,
            sections=list(dict.fromkeys(b.section for b in document.blocks if b.section and b.zone == "argument")),
            footnotes=len({(block.footnote, block.section) for block in document.blocks if block.footnote}),
            unread_pages=unread,
        ),
        summary=Summary(
            citations=len(entries),
            authorities=len({entry.authority for entry in entries if entry.authority}),
            errors=sum(entry.has_error for entry in entries),
            warnings=sum(entry.has_warning and not entry.has_error for entry in entries),
            found=statuses["found"],
            contradicted=statuses["contradicted"],
            not_found=statuses["not_found"],
            lookup_failed=statuses["lookup_failed"],
            not_checked=statuses["not_checked"],
            quotations_verified=sum(entry.checked.quotation == "verified" for entry in entries),
            quotations_unchecked=sum(entry.checked.quotation == "unchecked" for entry in entries),
            pins_unchecked=sum(entry.checked.pin == "unchecked" for entry in entries),
            record_cites=record_cites,
            needs_review=sum(bool(entry.needs_review) for entry in entries),
            complete=not unread and not any(map(_left_open, entries)),
        ),
        citations=entries,
    )


def _left_open(entry: Entry) -> bool:
    if UNRESOLVED in entry.flags or entry.support.failure or entry.critic.status == "unavailable":
        return True
    if entry.kind not in PRIMARY_LAW or entry.reference is None:
        return False
    unverified = any(finding.code == "unverified" and finding.severity != "note" for finding in entry.findings)
    return unverified or (entry.source.id is None and entry.source.status != "contradicted")
