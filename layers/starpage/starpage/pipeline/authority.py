"""One citation on its own, outside any document, put through the same steps as a check. Nothing of it is stored."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass

from starpage.citations.antecedents import UNRESOLVED
from starpage.citations.extract import extract
from starpage.citator.history import history_of
from starpage.citator.negative_history import finding_for
from starpage.documents.reader import read_document
from starpage.lookup.finder import Finder
from starpage.model.citation import Citation, Quote
from starpage.model.errors import StarpageError
from starpage.model.record import Span
from starpage.model.report import Entry
from starpage.model.source import Source
from starpage.pipeline.lookup import read_supplied
from starpage.pipeline.pincite import examine_entry, take_lookup
from starpage.pipeline.services import Services

EXAMPLES = "as in “Bell Atlantic Corp. v. Twombly, 550 U.S. 544, 570 (2007)” or “28 U.S.C. § 1332(a)”"


@dataclass(frozen=True)
class Authority:
    citation: Citation
    entry: Entry
    """The citation with its identity, pin and later history checked."""
    source: Source | None
    notices: list[str]
    nested: list[Citation]
    """Those in its parentheticals and subsequent history, which were not looked up."""
    quoted: list[str]
    """Quotations that came with it, which were not compared."""


def look_up(text: str, services: Services, offline: bool, source_files: Mapping[str, bytes]) -> Authority:
    (citation, *nested), today = _citations(text), datetime.date.today()
    quoted = [quote.text for quote in citation.quotes]
    citation = citation.model_copy(update={"quotes": [], "proposition": None})
    assert citation.reference
    supplied, complaints = read_supplied(source_files)
    finder = Finder(services.library, supplied, offline, today)
    lookup, source = finder.fetch(citation.reference)
    entry = Entry.of(citation.model_copy(deep=True))
    take_lookup(entry, lookup)
    examine_entry(entry, lambda _: source, today, None)
    case = source.case if source else None
    if case and (histories := history_of(services.library, case)):
        entry.findings.append(finding_for(entry, histories, source))
    return Authority(citation, entry, source, [*complaints, *finder.notices], nested, quoted)


def try_quotation(words: str, authority: Authority, services: Services) -> Entry:
    """The citation as a check would leave it beside these words. Its findings are on the words and the pin alone."""
    quote = Quote(text=words, block=0, span=Span(0, len(words)))
    entry = Entry.of(authority.citation)
    entry.quotes, entry.proposition, entry.source = [quote], words, authority.entry.source
    entry.findings, entry.checked.quotation = [], "unchecked"
    vectors = services.vectors()
    examine_entry(entry, lambda _: authority.source, datetime.date.today(), vectors.cosines if vectors else None)
    if vectors:
        vectors.save()
    return entry


def _citations(text: str) -> list[Citation]:
    """One full citation, and then those nested in it."""
    # As Markdown, since a case name may come in asterisks.
    document = read_document(text.encode(), "citation.md")
    citations = extract(document).citations
    if (several := sum(not each.parent for each in citations)) > 1:
        raise StarpageError(f"That is {several} citations. Give one at a time.")
    if not citations or citations[0].reference is None or UNRESOLVED in citations[0].flags:
        raise StarpageError(f"That is not a full citation. Give one, {EXAMPLES}.")
    return citations
