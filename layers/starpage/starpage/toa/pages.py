"""The pages of a brief on which citations and case names stand."""

import re
from collections import defaultdict
from typing import NamedTuple

from starpage.citations.parties import index_words
from starpage.model.citation import Citation, Extraction
from starpage.model.document import Document

# "12a", "A-3", "App. 3"
_APPENDIX_PAGE = re.compile(r"\d+a|[A-Z].*\d+")
_CAPITALISED = re.compile(r"\b[A-Z][A-Za-z]+")
_CAPTION = re.compile(r"\b(\w+)\.? vs?\. (\w+)")

Caption = tuple[str, ...]
"""The words on either side of a case name's "v."."""


class Place(NamedTuple):
    position: int
    label: str
    """The printed page; failing that "[3]" for the file's third page, or "¶ 3" where there are no pages."""


class Pages:
    def __init__(self, document: Document, extraction: Extraction) -> None:
        self._blocks = document.blocks
        self._labels = {page.pdf_page: page.label for page in document.pages}
        self._words: defaultdict[str, set[Place]] = defaultdict(set)
        self._captions: defaultdict[Caption, set[Place]] = defaultdict(set)
        prose = {index: list(block.text) for index, block in enumerate(self._blocks) if block.zone == "argument"}
        cited = [(each.location.block, each.location.span) for each in extraction.citations]
        for index, (start, end) in [*cited, *((each.block, each.span) for each in extraction.record_cites)]:
            prose[index][start:end] = "_" * (end - start)
        for index, characters in prose.items():
            text = "".join(characters)
            for word in _CAPITALISED.finditer(text):
                self._words[word[0].lower()].add(self._place(index, word.start()))
            for caption in _CAPTION.finditer(text):
                self._captions[caption.groups()].add(self._place(index, caption.start()))

    def start(self, citation: Citation) -> Place:
        """By convention a citation that runs over a page is listed where it begins."""
        return self._place(citation.location.block, citation.location.span.start)

    def reach(self, citation: Citation) -> set[str]:
        """The pages that any of it is on, from its signal to its last parenthetical."""
        offsets = (citation.extent.start, citation.location.span.start, citation.extent.end - 1)
        return {self._place(citation.location.block, offset).label for offset in offsets}

    def with_caption(self, caption: Caption) -> set[Place]:
        """Where prose names a case by both its sides."""
        return self._captions.get(caption, set())

    def naming(self, case_name: str) -> set[str]:
        """Where prose may call a case by one party, as in "a Marlow claim"."""
        return {place.label for word in index_words(case_name) for place in self._words.get(word, ())}

    def _place(self, block: int, offset: int) -> Place:
        pdf_page = self._blocks[block].pdf_page_at(offset)
        if pdf_page is None:
            return Place(block, f"¶ {block + 1}")
        return Place(pdf_page, self._labels.get(pdf_page) or f"[{pdf_page}]")


def caption_of(case_name: str | None) -> Caption:
    caption = _CAPTION.search(case_name or "")
    return caption.groups() if caption else ()


def in_appendix(page: str | None) -> bool:
    return bool(_APPENDIX_PAGE.fullmatch(page or ""))
