"""Where in a Word file a comment can stand, and how its marks get between the runs of text."""

import sys
from copy import deepcopy
from typing import NamedTuple

from lxml.etree import QName
from lxml.etree import _Element as Element

from starpage.documents.word import TextPiece, text_pieces
from starpage.documents.word_package import Parts, attribute
from starpage.model.citation import Location

BEFORE, AFTER = 0, sys.maxsize
KEEP_SPACES = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


class Point(NamedTuple):
    """A place before an element, after it, or so many characters into its text."""

    element: Element
    offset: int


class Anchor(NamedTuple):
    start: Point
    end: Point


class Anchors:
    """Finds anchors in the text as it was read, so ask for all of them before inserting any mark."""

    def __init__(self, parts: Parts) -> None:
        self._body = parts.document
        self._pieces = text_pieces(parts)
        self._calls = {
            (QName(call).localname.removesuffix("Reference"), attribute(call, "id")): call
            for call in self._body.iter("{*}footnoteReference", "{*}endnoteReference")
        }
        self._fields = _field_results(self._body)

    def opening(self) -> Anchor:
        """The first words of the draft."""
        return self._over(next(pieces for pieces in self._pieces if pieces)[:1])

    def citation(self, location: Location) -> Anchor:
        start, end = location.span
        inside = [piece for piece in self._pieces[location.block] if piece.span.start < end and start < piece.span.end]
        return self._over(inside, start, end) if inside else self.opening()

    def _over(self, pieces: list[TextPiece], start: int = 0, end: int = AFTER) -> Anchor:
        first, last = pieces[0], pieces[-1]
        exact = Anchor(
            Point(first.element, first.offset + max(start - first.span.start, 0)),
            Point(last.element, last.offset + min(end, last.span.end) - last.span.start),
        )
        return Anchor((self._whole(first.element) or exact).start, (self._whole(last.element) or exact).end)

    def _whole(self, text: Element) -> Anchor | None:
        """What a comment must span in place of `text`, where it cannot stand or would not survive."""
        if (note := next(text.iterancestors("{*}footnote", "{*}endnote"), None)) is not None:
            # Not every word processor shows a comment within a note, so it goes on the note's number in the text.
            call = self._calls[QName(note).localname, attribute(note, "id")]
            return self._whole(call) or _around(call, [call, *call.itersiblings("{*}t", "{*}sym")][-1])
        # A text box takes no comments, and a content control or a field loses them when it is refilled.
        holders = [
            holder
            for holder in text.iterancestors("{*}AlternateContent", "{*}drawing", "{*}pict", "{*}sdt", "{*}fldSimple")
            if next(holder.iterancestors("{*}p"), None) is not None
        ]
        return _around(holders[-1], holders[-1]) if holders else self._fields.get(text)


def insert_marks(marks: list[tuple[Point, list[Element]]]) -> None:
    # A cut leaves the words before it where they were, so the furthest cut in a text goes first.
    for point, elements in sorted(marks, key=lambda mark: -mark[0].offset):
        neighbour, side = _cut(*point)
        for element in elements if side == BEFORE else reversed(elements):
            (neighbour.addprevious if side == BEFORE else neighbour.addnext)(element)


def _cut(element: Element, offset: int) -> Point:
    """Split a run in two of the same formatting. Returns the same place, as one beside a run."""
    run = element.getparent()
    if run is None or QName(run).localname != "r":
        return Point(element, offset)
    formatting = run.findall("{*}rPr")
    later = list(element.itersiblings())
    text = element.text or ""
    if offset == BEFORE:
        if run.index(element) == len(formatting):
            return Point(run, BEFORE)
        later.insert(0, element)
    elif QName(element).localname == "t" and offset < len(text):
        later.insert(0, element.makeelement(element.tag, KEEP_SPACES))
        element.attrib.update(KEEP_SPACES)
        element.text, later[0].text = text[:offset], text[offset:]
    if later:
        rest = run.makeelement(run.tag, run.attrib)
        rest.extend([*map(deepcopy, formatting), *later])
        run.addnext(rest)
    return Point(run, AFTER)


def _field_results(document: Element) -> dict[Element, Anchor]:
    """For each text within a field that opens and closes in one paragraph, the whole of the outermost such field."""
    results: dict[Element, Anchor] = {}
    for paragraph in document.iter("{*}p"):
        opened: list[tuple[Element, int]] = []
        texts: list[Element] = []
        for element in paragraph.iter("{*}t", "{*}fldChar"):
            mark = attribute(element, "fldCharType")
            if mark is None:
                texts.append(element)
            elif mark == "begin":
                opened.append((element, len(texts)))
            elif mark == "end" and opened:
                begin, first = opened.pop()
                results.update(dict.fromkeys(texts[first:], _around(begin, element)))
    return results


def _around(first: Element, last: Element) -> Anchor:
    return Anchor(Point(first, BEFORE), Point(last, AFTER))
