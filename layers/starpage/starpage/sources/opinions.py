"""A case's opinions, in whatever markup, as one Source."""

import hashlib
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from starpage.model.source import CaseRecord, Footnote, Link, Part, PartKind, Source
from starpage.sources.anchors import ANCHOR, PAGE, Anchor, Role, lift
from starpage.sources.bylines import COURTS_OWN, Opinion, split_opinions
from starpage.sources.catalogue import mentioned_cites
from starpage.sources.front_matter import with_front_matter
from starpage.sources.markup import Note, Paragraph, Writing, read_markup, read_plain
from starpage.sources.pagination import Star, is_database, paginate, read_star

COMBINED = "010combined"
KINDS: dict[str, PartKind] = {
    "015unamimous": "majority",
    "020lead": "majority",
    "025plurality": "plurality",
    "030concurrence": "concurrence",
    "035concurrenceinpart": "mixed",
    "040dissent": "dissent",
    "080onthemerits": "majority",
    "100trialcourt": "majority",
}
"""CourtListener's opinion types, in its own spelling. Any other is "unknown" until a byline tells."""
CAPTION_LENGTH = 60


class OpinionMarkup(NamedTuple):
    markup: str
    type: str = COMBINED
    id: int | None = None
    author: str | None = None
    ocr: bool = False
    plain: bool = False
    """The text has no markup."""


def case_source(record: CaseRecord, opinions: list[OpinionMarkup], headmatter: str = "", syllabus: str = "") -> Source:
    """The opinions may come in any order, and the same one may come twice."""
    chosen = _in_reading_order(_held_once(opinions))
    parts = [
        part
        for markup, writing in chosen
        for part in divide(writing, KINDS.get(markup.type, "unknown"), markup.author, markup.id)
    ]
    # A text that opens with its own caption has its front matter already.
    if not parts or parts[0].kind != "headmatter":
        parts[:0] = [*divide(read_markup(headmatter), "headmatter"), *divide(read_markup(syllabus), "syllabus")]
    return assemble(record, parts, ocr=any(markup.ocr for markup, _ in chosen))


def divide(
    writing: Writing, label: PartKind, author: str | None = None, opinion_id: int | None = None
) -> list[Opinion]:
    """The opinions in one record, each with the footnotes that it calls."""
    opinions = split_opinions(writing.body, label, author)
    if not opinions:
        return []
    calls = [
        (value, opinion)
        for opinion in opinions
        for paragraph in opinion.body
        for role, value in ANCHOR.findall(paragraph.marked)
        if role == Role.CALL
    ]
    called = _match_calls([label for label, _ in calls], writing.notes)
    owner = next((opinion for opinion in opinions if opinion.kind in COURTS_OWN), opinions[-1])
    for index, note in enumerate(writing.notes):
        owner = calls[called[index]][1] if index in called else owner
        owner.notes.append(note)
    for opinion in opinions:
        opinion.id = opinion_id
    return opinions


def assemble(record: CaseRecord, opinions: list[Opinion], ocr: bool = False) -> Source:
    """Lay the opinions end to end, each followed by its footnotes."""
    page = _Layout()
    parts, footnotes = [], []
    for opinion in opinions:
        start, first_anchor = page.length, len(page.anchors)
        page.write(opinion.body)
        calls = [anchor for anchor in page.anchors[first_anchor:] if anchor.role == Role.CALL]
        called = _match_calls([call.value for call in calls], opinion.notes)
        for index, note in enumerate(opinion.notes):
            note_start = page.length
            if page.write(note.paragraphs):
                call = calls[called[index]].offset if index in called else None
                footnotes.append(Footnote(note.label, note_start, page.end, call))
        if page.length > start:
            parts.append(Part(opinion.kind, start, page.end, opinion.author, opinion.id))
    text = "\n\n".join(page.paragraphs)
    record = with_front_matter(record, text, parts)
    paginations = []
    if parts:
        caption = mentioned_cites(text[:CAPTION_LENGTH]) if parts[0].kind == "headmatter" else set()
        paginations = paginate(record.cites, page.stars(), parts, footnotes, caption)
    reached = {
        pagination.cite.reporter: max(mark.page for mark in pagination.marks)
        for pagination in paginations
        if pagination.cite in record.cites and not is_database(pagination.cite)
    }
    return Source(
        id=record.id,
        kind="case",
        title=record.name,
        authority=str(record.cites[0]) if record.cites else None,
        case=record.model_copy(update={"last_pages": reached | record.last_pages, "length": len(text) or None}),
        url=record.url,
        ocr=ocr,
        text=text,
        sha256=hashlib.sha256(text.encode()).hexdigest(),
        parts=parts,
        footnotes=footnotes,
        paginations=paginations,
        links=page.links(),
    )


class _Layout:
    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self.anchors: list[Anchor] = []
        self.length = 0
        """Where the next paragraph will start."""

    @property
    def end(self) -> int:
        return max(self.length - 2, 0)

    def write(self, paragraphs: Iterable[Paragraph]) -> bool:
        """Append paragraphs, and tell whether they held any words."""
        start = self.length
        for paragraph in paragraphs:
            text, anchors = lift(paragraph.marked)
            for offset, role, value in anchors:
                # A mark that ends a paragraph starts the page of the next.
                beyond = role == Role.PAGE and text and offset >= len(text)
                self.anchors.append(Anchor(self.length + (len(text) + 2 if beyond else offset), role, value))
            if text:
                self.paragraphs.append(text)
                self.length += len(text) + 2
        return self.length > start

    def stars(self) -> list[Star]:
        marks = (anchor for anchor in self.anchors if anchor.role == Role.PAGE and anchor.offset < self.end)
        return [star for mark in marks if (star := read_star(mark.offset, mark.value))]

    def links(self) -> list[Link]:
        ends = [anchor for anchor in self.anchors if anchor.role in (Role.LINK, Role.LINK_END)]
        return [
            Link(start.offset, end.offset, start.value)
            for start, end in pairwise(ends)
            if (start.role, end.role) == (Role.LINK, Role.LINK_END) and start.offset < end.offset
        ]


def _match_calls(calls: list[str], notes: list[Note]) -> dict[int, int]:
    """Each note's call, by index. Labels start again in each opinion, so the two lists are aligned in order."""
    labels = [note.label for note in notes]
    matched = {
        block.b + step: block.a + step
        for block in LCSseq.editops(calls, labels).as_matching_blocks()
        for step in range(block.size)
    }
    taken = set(matched.values())
    spare = {label: index for index, label in reversed(list(enumerate(calls))) if index not in taken}
    for index, label in enumerate(labels):
        if index not in matched and label in spare:
            matched[index] = spare.pop(label)
    return matched


def _held_once(opinions: list[OpinionMarkup]) -> list[tuple[OpinionMarkup, Writing]]:
    """A case may be stored both whole and opinion by opinion. Keep one set: with page marks, if only one has them."""
    distinct = {opinion.markup: opinion for opinion in opinions}.values()
    read = [(each, read_plain(each.markup) if each.plain else read_markup(each.markup)) for each in distinct]
    combined = [pair for pair in read if pair[0].type == COMBINED]
    separate = [pair for pair in read if pair[0].type != COMBINED]
    if not combined or not separate:
        return read

    def worth(pairs: list[tuple[OpinionMarkup, Writing]], bonus: float) -> tuple[bool, float]:
        length = sum(len(paragraph.marked) for _, writing in pairs for paragraph in writing.body)
        return any(_first_star(writing) for _, writing in pairs), length * bonus

    if any(KINDS.get(markup.type) in COURTS_OWN for markup, _ in separate):
        # The combined record is always a little longer, by its caption.
        return separate if worth(separate, 1.25) >= worth(combined, 1) else combined
    held = {opinion.kind for _, writing in combined for opinion in split_opinions(writing.body, "unknown", None)}
    return combined + [pair for pair in separate if KINDS.get(pair[0].type) not in held]


def _in_reading_order(opinions: list[tuple[OpinionMarkup, Writing]]) -> list[tuple[OpinionMarkup, Writing]]:
    """By first page; one too short to cross a page stays after the opinion stored before it."""
    stored = sorted(opinions, key=lambda pair: (min(pair[0].type, "030"), pair[0].id or 0))
    pages, page = [], 0
    for _, writing in stored:
        page = _first_star(writing) or page
        pages.append(page)
    return [pair for _, pair in sorted(zip(pages, stored, strict=True), key=lambda paged: paged[0])]


def _first_star(writing: Writing) -> int | None:
    shown = (mark for paragraph in writing.body for mark in PAGE.findall(paragraph.marked))
    return next((star.page for mark in shown if (star := read_star(0, mark)) and star.stars == 1), None)
