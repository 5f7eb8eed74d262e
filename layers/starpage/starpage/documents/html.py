"""A saved web page, such as an opinion that the user supplies. Star-page marks like "*555" stay in the text."""

import re
from collections import Counter
from typing import Any

from lxml import etree

from starpage.documents.draft import Draft
from starpage.model.document import Block, BlockKind

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset({*_HEADINGS, "article", "blockquote", "center", "dd", "div", "dt", "li", "p", "pre", "td", "tr"})
_HIDDEN = ("script", "style", "title", "template", "nav", "del")
_ITALIC = ("i", "em", "u", "cite")


class _Reader:
    """A target for lxml's parser, which calls it for each tag and each piece of text."""

    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._draft = Draft()
        self._open = Counter[str]()

    def start(self, tag: str, attrib: object) -> None:
        if tag in _BLOCKS:
            self._end_block()
        elif tag == "br":
            self._draft.add(" ")
        self._open[tag] += 1

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_block()
        self._open[tag] = max(self._open[tag] - 1, 0)

    def data(self, data: str) -> None:
        if self._is_in(_HIDDEN):
            return
        if self._open["sup"] and self._draft.length and re.fullmatch(r"\[?\d{1,3}\]?", data):
            self._draft.call(data.strip("[]"))
            return
        first, *paragraphs = re.split(r"\n\s*\n", data) if self._open["pre"] else [data]
        self._draft.add(first.replace("\t", " "), self._is_in(_ITALIC))
        for paragraph in paragraphs:
            self._end_block()
            self._draft.add(paragraph)

    def close(self) -> list[Block]:
        self._end_block()
        return self._blocks

    def _end_block(self) -> None:
        if self._draft.length:
            quoted = self._open["blockquote"]
            kind: BlockKind = "heading" if self._is_in(_HEADINGS) else "block_quote" if quoted else "paragraph"
            self._blocks.append(self._draft.block(kind))
        self._draft = Draft()

    def _is_in(self, tags: tuple[str, ...]) -> bool:
        return any(self._open[tag] for tag in tags)


def read_html(text: str) -> list[Block]:
    reader: Any = _Reader()
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)
    parser.feed(text.encode(errors="replace") or b" ")
    blocks: list[Block] = parser.close()
    return blocks
