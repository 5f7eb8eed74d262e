"""The index of overrulings and reversals. An opinion is read once, when it is filed, so that a check reads none.

history/<cite>    <id of the opinion that says so>    its notes
"""

import re
from collections.abc import Iterator
from functools import cache

from pydantic import TypeAdapter

from starpage.citations.quotation_marks import quoted_spans
from starpage.model.citation import Citation, Cite
from starpage.model.citator import Decision, HistoryNote
from starpage.model.record import Span
from starpage.model.source import FRONT_MATTER, CaseRecord, Source
from starpage.storage.store import Item, Store
from starpage.treatment import overruling_words
from starpage.treatment.opinion import CaseMention, Opinion
from starpage.treatment.overruling import Statement, own_statements, paragraphs_to_read, reports
from starpage.treatment.patterns import pattern
from starpage.verify.pins import overlaps

LONGEST_PASSAGE = 1200
LONGEST_REPORT = 450
"""Characters. A longer sentence is a string of citations, of which only a few matter."""
MOST_NOTES = 6
_FOR_THE_COURT = re.compile(r"opinion of the Court|for the Court")
_TIE = re.compile(r"(?:is|are) affirmed by an equally divided [Cc]ourt")
_CLOSING = re.compile(r"\)+")
_BYLINE = 600
SHORTEST_QUOTATION, LONGEST_QUOTATION = 30, 600


def history_items(source: Source, case: CaseRecord) -> Iterator[Item]:
    for cite, notes in history_notes(source, case).items():
        yield Item(_partition(cite), case.id, _notes().dump_json(notes[-MOST_NOTES:], exclude_defaults=True).decode())


def notes_on(store: Store, cites: list[Cite]) -> list[HistoryNote]:
    items = {item.key: item.value for cite in cites for item in store.query(_partition(str(cite)))}
    return [note for key in sorted(items) for note in _notes().validate_json(items[key])]


def history_notes(source: Source, case: CaseRecord) -> dict[str, list[HistoryNote]]:
    """By cite, what an opinion says has become of other cases."""
    with_names, cites_only, notes = Opinion(source), Opinion(source, frozenset()), dict[str, list[HistoryNote]]()
    # Footnotes come first, since the last statement is the one shown.
    paragraphs = sorted(paragraphs_to_read(with_names).items(), key=lambda each: not source.footnote_at(each[0].start))
    for paragraph, in_prose in paragraphs:
        by_majority = overlaps(paragraph, majority_of(source))
        # Resolving short names is the costly part, and a citation's "rev'd" needs none.
        opinion = with_names if in_prose else cites_only
        statements = list(reports(opinion, paragraph, by_majority))
        if by_majority:
            statements += own_statements(opinion, paragraph)
        for statement in statements:
            note = _note(opinion, case, statement, paragraph)
            note.separate = not by_majority
            cited = {
                str(cite): _known(full)
                for mention in statement.cited
                for full in mention.cases
                for cite in (full.reference.cites if full.reference else [])
            }
            for cite in sorted(cited.keys() - set(map(str, [*case.cites, *note.by_cites]))):
                notes.setdefault(cite, []).append(note.model_copy(update={"cited": cited[cite]}))
    return notes


def majority_of(source: Source) -> list[Span]:
    """Empty if no opinion commands a majority. One of unknown kind is the court's only if it comes first."""
    opinions = [part for part in source.parts if part.kind not in FRONT_MATTER]
    if not opinions:
        return [Span(0, len(source.text))]
    first = opinions[0]
    if _TIE.search(source.text, first.start, first.start + _BYLINE):
        return []
    # "... announced the judgment, and delivered the opinion of the Court as to Parts I and II"
    led = first.kind == "plurality" and _FOR_THE_COURT.search(source.text, first.start, first.start + _BYLINE)
    own = [part for part in opinions if part.kind == "majority"] or [first] * bool(led or first.kind == "unknown")
    return [Span(part.start, part.end) for part in own]


def passage_of(opinion: Opinion, span: Span) -> str:
    words = opinion.words(span)
    return words if len(words) <= LONGEST_PASSAGE else "… " + words[-LONGEST_PASSAGE:].partition(" ")[2]


def quotations_in(text: str) -> list[str]:
    return [
        text[start:end][:LONGEST_QUOTATION] for start, end in quoted_spans(text) if end - start >= SHORTEST_QUOTATION
    ]


def _note(opinion: Opinion, case: CaseRecord, statement: Statement, paragraph: Span) -> HistoryNote:
    span = statement.span
    partly = overruling_words.PARTLY if statement.treatment == "overruled" else overruling_words.IN_PART
    in_part = bool(pattern(partly, overruling_words.ONE_HOLDING).search(statement.wording or opinion.words(span)))
    if not statement.reported:
        # "◆ is overruled" says little without the sentence that gives the reason.
        earlier = [each.span.start for each in opinion.sentences(paragraph) if each.span.start < span.start]
        span = Span(earlier[-1] if earlier else span.start, span.end)
    elif span.end - span.start > LONGEST_REPORT and statement.by:
        starts, ends = zip(*(each.span for each in [*statement.cited, statement.by] if each), strict=True)
        start, end = paragraph.start + min(starts), paragraph.start + max(ends)
        closing = _CLOSING.match(opinion.source.text, end, span.end)
        if ";" in opinion.words(Span(span.start, start)) + opinion.words(Span(end, span.end)):
            span = Span(start, closing.end() if closing else end)
    note = HistoryNote(
        treatment=statement.treatment,
        speaker=Decision.of(case),
        in_part=in_part,
        passage=passage_of(opinion, span),
        quotations=[] if statement.reported else quotations_in(opinion.words(span)),
    )
    if statement.reported:
        note.by, note.by_cites = _credited(statement.by)
    return note


def _credited(mention: CaseMention | None) -> tuple[Decision, list[Cite]]:
    full = mention.cases[0] if mention and mention.cases else None
    return (_known(full), full.reference.cites) if full and full.reference else (Decision(), [])


def _known(citation: Citation) -> Decision:
    cited = citation.reference
    if cited is None:
        return Decision()
    return Decision(authority=cited.authority, case_name=cited.case_name, year=cited.year, court=cited.court)


def _partition(cite: str) -> str:
    return f"history/{cite}"


@cache
def _notes() -> TypeAdapter[list[HistoryNote]]:
    return TypeAdapter(list[HistoryNote])
