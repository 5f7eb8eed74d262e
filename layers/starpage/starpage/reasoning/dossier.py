"""A checked draft and its sources: what the model is given to read, and where its claims are looked up."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from starpage.judge.question import Tagged, fence, tag
from starpage.judge.reading import Reading, excerpt
from starpage.model.document import Block, Document
from starpage.model.errors import LimitError
from starpage.model.reasoning import Fact
from starpage.model.record import Span
from starpage.model.report import Entry
from starpage.model.source import Source
from starpage.reasoning.replies import ClaimedFact
from starpage.reasoning.rules import found_against
from starpage.verify.pins import pin_spans
from starpage.verify.separate_opinions import distance_from_court
from starpage.verify.words import source_words

LONGEST_DRAFT = 600_000
SOURCE_CHARACTERS = 200_000
"""For one issue, shared among its sources."""
FACTS_OF_A_CASE = 4000
"""So much of an opinion's opening is always read, since a precedent is compared on its facts."""
FEWEST_FACT_WORDS = 3
CITE_MARK = re.compile(r"<cite>\w*</cite>")


@dataclass(frozen=True)
class Dossier:
    document: Document
    entries: dict[str, Entry]
    """Every checked citation, by id."""
    find_source: Callable[[str], Source | None]

    def source(self, entry: Entry) -> Source | None:
        return self.find_source(entry.source.id) if entry.source.id else None

    @cached_property
    def draft(self) -> Tagged:
        """The cover and the argument, with each citation's id after it."""
        cited = defaultdict(list)
        for entry in self.entries.values():
            cited[entry.location.block].append(entry)
        blocks = enumerate(self.document.blocks)
        text = "\n\n".join(_marked(b, cited[index]) for index, b in blocks if b.zone in ("cover", "argument"))
        if len(text) > LONGEST_DRAFT:
            raise LimitError(f"The draft is over {LONGEST_DRAFT:,} characters. Analyse it a part at a time.")
        return tag("draft", Tagged(text))

    def authorities(self, ids: Iterable[str]) -> Tagged:
        """What the check found of each citation, and the text of each source around the cited places."""
        groups = defaultdict(list)
        for entry in (self.entries[citation_id] for citation_id in ids):
            groups[entry.source.id or entry.authority or entry.id].append(entry)
        allowance = SOURCE_CHARACTERS // max(sum(bool(group[0].source.id) for group in groups.values()), 1)
        return Tagged("\n".join(self._authority(group, allowance) for group in groups.values()))

    def fact(self, claimed: ClaimedFact) -> Fact:
        """A fact counts as stated only if its words are in the draft."""
        keys = [word.key for word in source_words(CITE_MARK.sub(" ", claimed.verbatim or ""))]
        if claimed.status == "stated" and len(keys) >= FEWEST_FACT_WORDS:
            for block, text in self._folded:
                if (at := text.find(f" {' '.join(keys)} ")) >= 0:
                    words = source_words(block.text)[text.count(" ", 0, at) :][: len(keys)]
                    pdf_page = block.pdf_page_at(words[0].start)
                    page = next((page.label for page in self.document.pages if page.pdf_page == pdf_page), None)
                    found = block.text[words[0].start : words[-1].end]
                    return Fact(statement=claimed.statement, status="stated", words=found, page=page)
        return Fact(statement=claimed.statement, status="missing" if claimed.status == "missing" else "assumed")

    @cached_property
    def _folded(self) -> list[tuple[Block, str]]:
        return [(b, f" {' '.join(word.key for word in source_words(b.text))} ") for b in self.document.blocks]

    def _authority(self, entries: list[Entry], allowance: int) -> Tagged:
        source = self.source(entries[0])
        text = _reading(entries, source, allowance).text() if source else tag("source", "No text is held.")
        return tag("authority", Tagged("\n".join(["", *map(_checked, entries), text, ""])))


def _marked(block: Block, entries: list[Entry]) -> str:
    pieces, position = [], 0
    for entry in sorted(entries, key=lambda entry: entry.location.span.end):
        pieces += [fence(block.text[position : entry.location.span.end]), tag("cite", entry.id)]
        position = entry.location.span.end
    text = Tagged("".join([*pieces, fence(block.text[position:])]))
    return text if block.kind == "paragraph" else tag(block.kind, text)


def _checked(entry: Entry) -> Tagged:
    return tag("citation", Tagged(" ".join(tag(name, text) for name, text in _particulars(entry) if text)))


def _particulars(entry: Entry) -> Iterator[tuple[str, str | None]]:
    yield from (("id", entry.id), ("text", entry.text), ("signal", entry.signal), ("cited_for", entry.proposition))
    yield "lookup", entry.source.status.replace("_", " ")
    yield from ((finding.severity, finding.message) for finding in found_against(entry))


def _reading(entries: list[Entry], source: Source, allowance: int) -> Reading:
    """The cited pages; failing room for those, the matched passages; failing those, how the opinion opens."""
    passages = sorted({entry.passage.span for entry in entries if entry.passage})
    pins = [span for entry in entries for span in pin_spans(entry, source) or ()]
    start = next((part.start for part in source.parts if not distance_from_court(source, part.start)), 0)
    facts = [Span(start, min(start + FACTS_OF_A_CASE, len(source.text)))] if source.case and (pins or passages) else []
    reading = excerpt(entries[0], source, [*pins, *passages, *facts])
    if sum(end - start for start, end in reading.spans or [Span(0, len(source.text))]) <= allowance:
        return reading
    opening = Span(start, min(start + allowance, len(source.text)))
    return Reading(source, reading.cite, tuple(passages or [opening]))
