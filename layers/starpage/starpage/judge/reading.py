"""What a model is given to read: the part of a source that matters to one citation, or all of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from starpage.judge.question import Tagged, fence, tag
from starpage.model.citation import Cite
from starpage.model.record import Span
from starpage.model.report import Entry
from starpage.model.source import FRONT_MATTER, Source
from starpage.verify.overlap import overlap
from starpage.verify.pins import overlaps, pin_spans, pinned_cite
from starpage.verify.separate_opinions import distance_from_court

SHORTLIST = 6
# The rest are in characters.
SHORT_SOURCE = 6000
MARGIN = 200
OPENING = 400
OMITTED = "\n<omitted/>\n"


@dataclass(frozen=True)
class Reading:
    source: Source
    cite: Cite | None
    """The reporter whose pages are marked."""
    spans: tuple[Span, ...] = ()
    """Empty for the whole source."""

    @property
    def whole(self) -> bool:
        return not self.spans

    def text(self) -> Tagged:
        marks = sorted(self._marks())
        spans = self.spans or [Span(0, len(self.source.text))]
        body = OMITTED.join("".join(self._marked(span, marks)) for span in spans)
        return tag("source", Tagged(f"{tag('title', self.source.title)}\n{body}"))

    def _marks(self) -> Iterator[tuple[int, str]]:
        for part in self.source.parts:
            yield part.start, tag("part", f"{part.kind}, {part.author}" if part.author else part.kind)
        for note in self.source.footnotes:
            yield note.start, tag("footnote", note.label)
        if pagination := self.source.pagination(self.cite):
            yield from ((mark.offset, tag("page", str(mark.page))) for mark in pagination.marks)

    def _marked(self, span: Span, marks: list[tuple[int, str]]) -> Iterator[str]:
        """The span's text, opened by the marks that are in force where it starts."""
        kinds = ["<part>", "<page>", *(["<footnote>"] if self.source.footnote_at(span.start) else [])]
        earlier = [mark for offset, mark in reversed(marks) if offset <= span.start]
        for kind in kinds:
            yield next((mark for mark in earlier if mark.startswith(kind)), "")
        position = span.start
        for offset, mark in marks:
            if span.start < offset < span.end:
                yield fence(self.source.text[position:offset]) + mark
                position = offset
        yield fence(self.source.text[position : span.end])


def whole(entry: Entry, source: Source) -> Reading:
    return Reading(source, pinned_cite(entry))


def excerpt(entry: Entry, source: Source, also: Iterable[Span] = ()) -> Reading:
    """The cited pages and the best passage, with what frames them. All of a source that is short or offers neither."""
    wanted = [*(pin_spans(entry, source) or _shortlist(entry, source)), *also]
    places = [_widen(source, span, MARGIN) for span in wanted]
    if entry.passage:
        wanted.append(entry.passage.span)
        places.append(entry.passage.span)
    if not places or len(source.text) <= SHORT_SOURCE:
        return whole(entry, source)
    # An opinion opens with its posture, and a subsection with the lead-in that governs its clauses.
    frames = [(part.start, part.end) for part in source.parts if part.kind not in FRONT_MATTER]
    frames += [(subsection.start, subsection.end) for subsection in source.subsections]
    openings = [
        _widen(source, Span(start, min(end, start + OPENING)), 0)
        for start, end in frames
        if overlaps(Span(start, end), wanted)
    ]
    return Reading(source, pinned_cite(entry), _merge([*places, *openings]))


def _shortlist(entry: Entry, source: Source) -> list[Span]:
    """Without a pin, the sentences that share the most words with the proposition stand in for the cited pages."""
    found = overlap(entry.proposition or "", source.text)
    body = [index for index in found.scores if distance_from_court(source, found.sentences[index].start) < 2]
    best = sorted(body, key=lambda index: (-found.scores[index], index))[:SHORTLIST]
    return [found.sentences[index] for index in best]


def _widen(source: Source, span: Span, margin: int) -> Span:
    """By the margin and on to whole words, but not into the footnote or opinion that happens to lie next to it."""
    start = source.text.rfind(" ", 0, max(0, span.start - margin) + 1) + 1 if margin else span.start
    end = source.text.find(" ", span.end + margin)
    edges = [*(part.start for part in source.parts), *(note.start for note in source.footnotes), len(source.text)]
    return Span(
        max([min(start, span.start), *(edge for edge in edges if edge <= span.start)]),
        min(edge for edge in (*edges, end) if edge >= span.end),
    )


def _merge(spans: list[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end + MARGIN:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return tuple(merged)
