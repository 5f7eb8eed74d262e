"""Every citation in a document, in reading order."""

import re
from collections.abc import Callable, Iterable, Iterator

from starpage.citations import (
    cases,
    constitutions,
    issuances,
    record_cites,
    rules,
    short_forms,
    statutes,
    unreported,
    works,
)
from starpage.citations.antecedents import UNRESOLVED, resolve
from starpage.citations.attribution import attribute
from starpage.citations.clauses import arrange
from starpage.citations.mention import Mention, Paragraph
from starpage.model.citation import Citation, Extraction, Location, RecordCite
from starpage.model.document import Block, Document, Zone
from starpage.model.errors import LimitError
from starpage.model.finding import Finding
from starpage.model.record import Span

MOST_CITATIONS = 20_000
"""In one document, record cites included. A long merits brief has about a thousand."""

_SNIPPET_MARGIN = 80

_READERS: tuple[Callable[[Paragraph], Iterator[Mention]], ...] = (
    works.read_urls,
    statutes.read_session_laws,
    statutes.read_federal,
    statutes.read_initialled_codes,
    statutes.read_unsigned_codes,
    issuances.read_issuances,
    works.read_legislative,
    works.read_treatises,
    constitutions.read_constitutions,
    short_forms.read_ids,
    unreported.read_identifiers,
    cases.read_cases,
    unreported.read_unpublished,
    unreported.read_by_date,
    unreported.read_dockets,
    short_forms.read_supras,
    rules.read_rules,
    unreported.read_named_only,
    record_cites.read_filings,
    record_cites.read_patents,
    record_cites.read_record_cites,
    works.read_books,
    constitutions.read_constitutions_in_prose,
    statutes.read_named_codes,
    short_forms.read_names_with_pins,
    statutes.read_bare_sections,
    record_cites.read_unlabelled,
    record_cites.read_unknown_sources,
)
"""The most distinctive shapes first, since the first to read a stretch of text keeps it."""


def extract(document: Document, zone: Zone = "argument") -> Extraction:
    """The citations of one zone, with their propositions and quotations. Only the argument is ever checked."""
    mentions = _mentions(document, zone)
    in_order = sorted(mentions, key=_reading_order(document.blocks))
    resolve(in_order, lambda: _mentions(document, "authorities") if zone == "argument" else [])
    # A section or rule that prose only mentions, and that no citation identifies, is not a citation.
    listed = [each for each in mentions if each.kind and not (each.form == "informal" and UNRESOLVED in each.flags)]
    ids = {mention: f"c{number}" for number, mention in enumerate(listed, 1)}
    pages = {page.pdf_page: page.label for page in document.pages}
    extraction = Extraction(
        citations=[_citation(mention, document.blocks[mention.block], ids, pages) for mention in listed],
        record_cites=[RecordCite(each.block, Span(each.start, each.end)) for each in mentions if not each.kind],
    )
    attribute(document, extraction)
    for mention, citation in zip(listed, extraction.citations, strict=True):
        for quote in citation.quotes:
            quote.alternatives += [ids[rival] for rival in mention.rivals if rival in ids]
    return extraction


def extract_text(text: str) -> list[Citation]:
    """The citations of plain text. Blocks are its paragraphs, set apart by blank lines, with single spaces."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n[^\S\n]*\n", text))
    blocks = [Block(text=paragraph) for paragraph in paragraphs if paragraph]
    return extract(Document(filename="", sha256="", format="text", blocks=blocks)).citations


def _mentions(document: Document, zone: Zone) -> list[Mention]:
    mentions: list[Mention] = []
    for index, block in enumerate(document.blocks):
        if block.zone == zone:
            for mention in _read(block, MOST_CITATIONS - len(mentions)):
                mention.block, mention.footnote = index, block.footnote
                mentions.append(mention)
    return mentions


def _read(block: Block, room: int) -> Iterable[Mention]:
    paragraph = Paragraph(block)
    for reader in _READERS:
        for mention in reader(paragraph):
            paragraph.claim(mention)
            if len(paragraph.mentions) > room:
                raise LimitError(f"The document has more than {MOST_CITATIONS:,} citations. Check it in parts.")
    return arrange(paragraph) if paragraph.mentions else ()


def _reading_order(blocks: list[Block]) -> Callable[[Mention], tuple[int, int, int]]:
    """A key that puts a footnote's citations where the footnote is called."""
    calls: dict[str, tuple[int, int]] = {}
    called_at: dict[int, tuple[int, int]] = {}
    for index, block in enumerate(blocks):
        if not block.footnote:
            calls.update({call.label: (index, call.offset) for call in block.calls})
        elif block.footnote in calls:
            called_at[index] = calls[block.footnote]
    return lambda each: (*called_at[each.block], 0) if each.block in called_at else (each.block, each.start, 1)


def _citation(mention: Mention, block: Block, ids: dict[Mention, str], pages: dict[int, str | None]) -> Citation:
    reference = mention.reference
    pdf_page = block.pdf_page_at(mention.printed_at or mention.start)
    return Citation(
        id=ids[mention],
        text=block.text[mention.start : mention.end],
        kind=mention.kind or "other",
        form=mention.form,
        authority=reference and reference.authority,
        parallel=[*(mention.antecedent or mention).parallel],
        case_name=reference and reference.case_name,
        year=reference and reference.year,
        court=reference and reference.court,
        pin=mention.pin,
        pin_cite=mention.pin_cite,
        signal=mention.signal,
        location=Location(
            page=pages.get(pdf_page) if pdf_page else None,
            pdf_page=pdf_page,
            section=block.section,
            footnote=block.footnote,
            snippet=_snippet(block.text, mention),
            block=mention.block,
            span=Span(mention.start, mention.end),
        ),
        reference=reference,
        antecedent=ids.get(mention.antecedent) if mention.antecedent else None,
        parent=ids.get(mention.parent) if mention.parent else None,
        relation=mention.relation,
        parentheticals=mention.parentheticals,
        extent=Span(mention.opening, mention.closing),
        quotes=[],
        flags=mention.flags,
        findings=list(_findings(mention)),
    )


def _findings(mention: Mention) -> Iterator[Finding]:
    if mention.doubt:
        yield mention.doubt
    if mention.improper:
        yield Finding(code="citation_form", severity="note", message=mention.improper)


def _snippet(text: str, mention: Mention) -> str:
    """The citation with whole words on either side."""
    start, end = mention.start - _SNIPPET_MARGIN, mention.end + _SNIPPET_MARGIN
    start = 0 if start <= 0 else text.find(" ", start, mention.start) + 1 or mention.start
    end = len(text) if end >= len(text) else max(text.rfind(" ", mention.end, end), mention.end)
    return text[start:end]
