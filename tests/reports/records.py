"""A fictional brief, its source and its report, built by hand."""

import datetime
import hashlib

from starpage.model.citation import Cite, Location, Quote, Reference
from starpage.model.document import Block, Document, Page, PageStart
from starpage.model.finding import DiffPiece, Finding
from starpage.model.lookup import Attempt, SearchLink, SourceSummary
from starpage.model.passage import Checked, Passage
from starpage.model.record import Span
from starpage.model.report import CheckOptions, DocumentSummary, Entry, Report, Summary
from starpage.model.source import PageMark, Pagination, Part, Source

CITE = Cite("901", "F.3d", "100")
RULE = "A ferry owner must inspect the ramp before each crossing."
OPINION = (
    "Marlow sued after a ramp gave way.\n\n"
    + "The parties dispute the tide tables at length.\n\n" * 400
    + f"{RULE} The duty does not extend to the public pier.\n\nI would hold the pier within the duty."
)


def source(text=OPINION, title="Marlow v. Tern Ferry Co."):
    dissent = text.rindex("\n\n") + 2
    return Source(
        id="cl:1",
        kind="case",
        title=title,
        authority=str(CITE),
        text=text,
        sha256=hashlib.sha256(text.encode()).hexdigest(),
        parts=[Part("majority", 0, dissent), Part("dissent", dissent, len(text), "Ashby")],
        paginations=[Pagination(cite=CITE, marks=[PageMark(0, 100), PageMark(text.index(RULE), 104)])],
    )


def entry(proposition="An owner must inspect its ramp.", pin="104", held=None, **fields):
    held = held or source()
    start = held.text.index(RULE)
    span = Span(start, start + len(RULE))
    defaults = {
        "text": f"Marlow v. Tern Ferry Co., {CITE}, {pin} (1st Cir. 2018)",
        "kind": "case",
        "form": "full",
        "authority": str(CITE),
        "case_name": "Marlow v. Tern Ferry Co.",
        "reference": Reference(kind="case"),
        "pin_cite": CITE,
        "source": SourceSummary(status="found", id=held.id, sha256=held.sha256, url="https://law.example/1"),
        "passage": Passage(text=RULE, page="104", match_tier=1, span=span, highlights=[span]),
        "confidence": "moderate",
    }
    return Entry(id="", location=Location(), proposition=proposition, pin=pin, **defaults | fields)


def quoting(words, **fields):
    fields = {"checked": Checked(quotation="verified", pin="verified")} | fields
    return entry(f"The owner “{words}.”", quotes=[Quote(text=words, block=0, span=Span(0, 0))], **fields)


def misquoted():
    sides = [("both", "must inspect the ramp"), ("brief", "after"), ("source", "before"), ("both", "each crossing")]
    finding = Finding(
        code="misquote",
        severity="error",
        message="One word differs from the opinion.",
        fix="must inspect the ramp before each crossing",
        diff=[DiffPiece(side=side, text=text) for side, text in sides],
    )
    checked = Checked(quotation="wrong")
    return quoting(
        "must inspect the ramp after each crossing", findings=[finding], checked=checked, needs_review=["error"]
    )


def unverified(number=1, url="https://search.example/?q=1"):
    authority = f"2021 WL {number}"
    return entry(
        f"Pier {number} is no vessel.",
        text=f"Oake v. Pier Trust, {authority}",
        authority=authority,
        case_name="Oake v. Pier Trust",
        passage=None,
        findings=[Finding(code="unverified", severity="warning", message="No source reached has it.")],
        source=SourceSummary(
            status="not_found",
            tried=[Attempt(place="the library", query=authority, outcome="missed")],
            search_links=[SearchLink(label="Search for it", url=url)],
        ),
        needs_review=["unverified"],
    )


def checked_brief(*entries, filename="brief.md", heading="No. 24-101. Brief for the appellant", **fields):
    """The report and document of a brief that gives each citation a paragraph and a page of its own."""
    blocks, placed = [Block(kind="heading", zone="cover", text=heading, pages=[PageStart(0, 1)])], []
    for number, given in enumerate(entries, 1):
        text = f"{given.proposition} {given.text}."
        span = Span(len(given.proposition) + 1, len(text) - 1)
        location = Location(page=str(number), pdf_page=number, snippet=text, block=number, span=span)
        quotes = [
            Quote(text=q.text, block=number, span=Span(text.index(q.text), text.index(q.text) + len(q.text)))
            for q in given.quotes
        ]
        blocks.append(Block(text=text, pages=[PageStart(0, number)]))
        placed.append(given.model_copy(update={"id": f"c{number}", "location": location, "quotes": quotes}))
    sha256 = hashlib.sha256("".join(block.text for block in blocks).encode()).hexdigest()
    pages = [Page(pdf_page=number, label=str(number)) for number in range(1, len(entries) + 1)]
    counts = dict.fromkeys(Summary.model_fields, 0) | {"retry_at": None, "record_cites": fields.pop("record_cites", 0)}
    unread = fields.pop("unread_pages", [])
    counts["complete"] = not unread and all(given.source.status == "found" for given in entries)
    report = Report(
        generated_at=datetime.datetime(2026, 3, 2, 9, 30, tzinfo=datetime.UTC),
        tool_version="0.1.0",
        options=CheckOptions(offline=True),
        document=DocumentSummary(
            filename=filename,
            sha256=sha256,
            format="markdown",
            pages=len(pages),
            sections=[],
            footnotes=0,
            unread_pages=unread,
        ),
        summary=Summary(**counts),
        citations=placed,
        **fields,
    )
    return report, Document(filename=filename, sha256=sha256, format="markdown", pages=pages, blocks=blocks)
