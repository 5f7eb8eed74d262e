"""A citation as the brief gives it, before anything is looked up."""

import datetime
from typing import Literal, NamedTuple

from starpage.model.finding import Finding
from starpage.model.record import Record, Span

Kind = Literal["case", "statute", "regulation", "rule", "constitution", "legislative", "secondary", "other"]
Form = Literal["full", "short", "id", "supra", "informal"]

PRIMARY_LAW: frozenset[Kind] = frozenset({"case", "statute", "regulation", "rule", "constitution"})
"""The kinds that must be found for a check to be complete."""

GUESSED_ANTECEDENT = "guessed_antecedent"
"""Flags an Id. or bare section that could mean several authorities. No finding on the one chosen is an error."""


class Cite(NamedTuple):
    """Volume, reporter and first page, the reporter spelled as in reporters-db: 2023 WL 4114965 is one too."""

    volume: str
    reporter: str
    page: str

    def __str__(self) -> str:
        return f"{self.volume} {self.reporter} {self.page}"


class Reference(Record):
    """What to look up. It holds no sentence of the brief, so its parts may go to a source service.

    A short form carries its antecedent's reference, and equal references are looked up once.
    """

    kind: Kind
    authority: str | None = None
    case_name: str | None = None
    name_from_prose: bool = False
    """The name was taken from an earlier sentence or clause, so it may be another case's."""
    cites: list[Cite] = []
    """A case's cites in the brief's order, parallels included; also a journal's or Fed. Reg.'s."""
    year: int | None = None
    """A case's year, or the year of the code edition that the citation names."""
    date: datetime.date | None = None
    court: str | None = None
    docket_number: str | None = None
    code: str | None = None
    """The code or rule set: "U.S.C.", "C.F.R.", "Fed. R. Civ. P.", "U.S. Const.", "Wash. Rev. Code"."""
    title: str | None = None
    """A code's title number, or the title of an article or book."""
    section: str | None = None
    """As in "2000e-2", "240.10b-5", "56" or "amend. XIV"."""
    author: str | None = None
    url: str | None = None


class Location(Record):
    page: str | None = None
    """The printed number."""
    pdf_page: int | None = None
    section: str | None = None
    footnote: str | None = None
    snippet: str = ""
    block: int = 0
    """Index into the document's blocks."""
    span: Span = Span(0, 0)
    """The citation in that block, from its case name to its date."""


class Quote(Record):
    """Words that the brief puts in a source's mouth."""

    text: str
    block: int
    span: Span
    alternatives: list[str] = []
    """Ids of other citations that the words could fairly belong to."""
    attribution: Literal["certain", "likely", "possible"] = "certain"
    """`certain`: the citation stands next to the words. `likely`: in their sentence. `possible`: nearby."""
    scanned: bool = False
    """The words are on a page that was recognised from an image."""


class Citation(Record):
    id: str
    text: str
    kind: Kind
    form: Form
    authority: str | None = None
    parallel: list[str] = []
    case_name: str | None = None
    year: int | None = None
    court: str | None = None
    pin: str | None = None
    pin_cite: Cite | None = None
    """The reporter whose pages `pin` counts, when a case has several."""
    signal: str | None = None
    location: Location
    reference: Reference | None = None
    """None for a short form that could not be resolved."""
    antecedent: str | None = None
    """Id of the full citation behind a short form."""
    parent: str | None = None
    """Id of the citation in whose parenthetical or subsequent history this one stands."""
    relation: str | None = None
    """How it stands there: "quoting", "citing", "cert. denied", "aff'd", "overruled by" and so on."""
    parentheticals: list[str] = []
    """Those after the date, without their brackets: "Harlan, J., dissenting", "holding that ..."."""
    extent: Span = Span(0, 0)
    """The whole citation in its block, from its signal to its last parenthetical."""
    proposition: str | None = None
    quotes: list[Quote] = []
    flags: list[str] = []
    findings: list[Finding] = []


class RecordCite(NamedTuple):
    """A reference to the record, an appendix or another brief: counted, never checked."""

    block: int
    span: Span


class Extraction(Record):
    citations: list[Citation]
    record_cites: list[RecordCite] = []
