"""A block under construction: text is added piece by piece, and its italics, calls and pages keep their offsets."""

from collections.abc import Iterable

from starpage.documents.characters import tidy
from starpage.model.document import Block, BlockKind, FootnoteCall, PageStart
from starpage.model.record import Span


class Draft:
    def __init__(self) -> None:
        self._parts: list[str] = []
        # Space is held back until more text follows, so a block never starts or ends with one, or has two.
        self._space = ""
        self.length = 0
        self.italics: list[Span] = []
        self.calls: list[FootnoteCall] = []
        self.pages: list[PageStart] = []

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def add(self, text: str, italic: bool = False, pdf_page: int | None = None) -> Span:
        """Append text, and return where it went, without the space around it."""
        text = tidy(text)
        words = text.strip()
        if text[:1].isspace() and self._space != "\t":
            self._space = text[0]
        if not words:
            return Span(self.length, self.length)
        space = self._space if self.length else ""
        start = self.length + len(space)
        self._parts.append(space + words)
        self.length = start + len(words)
        self._space = text[-1] if text[-1].isspace() else ""
        if italic:
            self._italicise(start, self.length)
        if pdf_page and (not self.pages or self.pages[-1].pdf_page != pdf_page):
            self.pages.append(PageStart(start, pdf_page))
        return Span(start, self.length)

    def add_marked(
        self, text: str, italics: Iterable[Span], calls: Iterable[FootnoteCall], pdf_page: int | None
    ) -> Span:
        """Append tidy text that already has italics and calls, counted from its own start."""
        added = self.add(text, pdf_page=pdf_page)
        start = added.start
        for span in italics:
            self._italicise(start + span.start, min(start + span.end, self.length))
        self.calls += [FootnoteCall(min(start + call.offset, self.length), call.label) for call in calls]
        return added

    def call(self, label: str) -> None:
        self.calls.append(FootnoteCall(self.length, label))

    def block(self, kind: BlockKind = "paragraph", footnote: str | None = None) -> Block:
        return Block(
            kind="footnote" if footnote and kind != "block_quote" else kind,
            text=self.text,
            footnote=footnote,
            pages=self.pages,
            calls=self.calls,
            italics=self.italics,
        )

    def _italicise(self, start: int, end: int) -> None:
        if self.italics and start - self.italics[-1].end <= 1:
            start = self.italics.pop().start
        if start < end:
            self.italics.append(Span(start, end))
