"""Markdown: emphasis becomes italics, `>` a block quotation, `[^1]` a footnote, and `## PAGE n` a page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

from starpage.documents import limits
from starpage.documents.conventions import ends_sentence
from starpage.documents.draft import Draft
from starpage.documents.hyphens import Spelling
from starpage.documents.layout import join_lines
from starpage.documents.paragraphs import looks_like_heading
from starpage.documents.plain_text import PAGE_MARKER
from starpage.documents.sheet import Line
from starpage.model.document import Block, BlockKind, Page

# Stars and rules that belong to the citation: "at *3", "at **3-*4", "* * *", "603 U.S. ___"
_LITERAL = re.compile(r"(?<=\bat\s)\*+(?=\d)|(?<=\d[-–])\*+(?=\d)|(?<![\\*\w])\*(?: \*){2,}(?![*\w])|(?<=\s)_{3,}")
# A note runs to the next blank line that is not followed by an indented one.
_NOTE = re.compile(r"^ {0,3}\[\^([^\]\s]{1,30})\]:(.*(?:\n(?!\[\^|#).+|\n+(?: {4}|\t).+)*)", re.MULTILINE)
_CALL = re.compile(r"\[\^([^\]\s]{1,30})\]|<sup>(\d{1,3})</sup>")
_TAG = re.compile(r"</?(?:i|em|u|b|strong|span|sup|br|p|div|center)\b[^<>]{0,200}>")


@dataclass
class _Paragraph:
    kind: BlockKind
    lines: list[Line]
    footnote: str | None


def read_markdown(text: str) -> tuple[list[Page], list[Block]]:
    # An indented paragraph is not code here, and nothing between angle brackets may vanish as markup.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": limits.MAX_NESTING})
    parser.enable("table").disable(["code", "fence", "reference"])
    text = _LITERAL.sub(lambda match: re.sub(r"[*_]", r"\\\g<0>", match[0]), text.replace("\xa0", " "))
    before, *parts = PAGE_MARKER.split(text)
    limits.enforce(len(parts) // 2, limits.MAX_PAGES, "pages")
    marked = [(None, before)] * bool(before.strip()) + list(zip(parts[::2], parts[1::2], strict=True))
    pages, body, notes = [], list[_Paragraph](), list[_Paragraph]()
    for number, (label, source) in enumerate(marked, 1):
        pdf_page = number if parts else 0
        pages.append(Page(pdf_page=number, label=label, unread=not source.strip()))
        for note in _NOTE.finditer(source):
            notes += _paragraphs(parser.parse(note[2]), pdf_page, note[1])
        paragraphs = list(_paragraphs(parser.parse(_NOTE.sub("", source)), pdf_page))
        if body and paragraphs and _runs_over(body[-1], paragraphs[0]):
            body[-1].lines += paragraphs.pop(0).lines
        body += paragraphs
    spelling = Spelling([line.text for paragraph in body + notes for line in paragraph.lines])
    blocks = [join_lines(each.lines, spelling)[0].block(each.kind, each.footnote) for each in body + notes]
    called_on = {call.label: block.pages[-1:] for block in blocks for call in block.calls}
    for block in blocks:
        # Notes are often gathered at the end of the file, but would be printed on the page that calls them.
        if block.footnote in called_on:
            block.pages = [start._replace(offset=0) for start in called_on[block.footnote]]
    return (pages if parts else []), blocks


def _runs_over(last: _Paragraph, first: _Paragraph) -> bool:
    return last.kind != "heading" and first.kind in ("paragraph", last.kind) and not ends_sentence(last.lines[-1].text)


def _paragraphs(tokens: list[Token], pdf_page: int, footnote: str | None = None) -> Iterator[_Paragraph]:
    quoted, number = 0, ""
    for index, token in enumerate(tokens):
        # The parser drops what is nested past its limit without a word.
        limits.enforce(token.level, limits.MAX_NESTING - 3, "levels of nesting")
        if token.tag == "blockquote":
            quoted += token.nesting
        elif token.type == "list_item_open" and token.info:
            number = f"{token.info}{token.markup} "
        elif token.children and (lines := list(_lines(number, token.children, pdf_page))):
            is_heading = tokens[index - 1].type == "heading_open" or (
                len(lines) == 1 and not number and looks_like_heading(lines[0].text)
            )
            yield _Paragraph("block_quote" if quoted else "heading" if is_heading else "paragraph", lines, footnote)
            number = ""


def _lines(number: str, inline: list[Token], pdf_page: int) -> Iterator[Line]:
    drafts = [Draft()]
    drafts[0].add(number)
    italic = 0
    for token in inline:
        if token.type in ("softbreak", "hardbreak"):
            drafts.append(Draft())
        elif token.tag == "em":
            italic += token.nesting
        elif token.type in ("text", "code_inline"):
            for index, piece in enumerate(_CALL.split(token.content)):
                if not index % 3:
                    drafts[-1].add(_TAG.sub(lambda tag: " " * tag[0].startswith("<br"), piece), italic > 0)
                elif piece:
                    drafts[-1].call(piece)
    for draft in drafts:
        if draft.length:
            yield Line(draft.text, 0, 0, 0, 0, pdf_page, italics=draft.italics, calls=draft.calls)
