"""Puts the blocks of any format in reading order, and gives each its zone and section."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import groupby

from starpage.documents import conventions
from starpage.documents.draft import Draft
from starpage.documents.zones import mark_zones
from starpage.model.document import Block

_LEADER_DOTS = re.compile(r"[.…_\t][.…_\t ]*")


_ANNOUNCES_TEXT = re.compile(
    r"\b(?:provide[sd]?|state[sd]|reads?)"
    r"(?:,? in (?:(?:pertinent|relevant|material) )?(?:part|full))?(?:,? as follows)?:$"
)
_SUBSECTION = re.compile(r"\((?:\d{1,2}|[A-Za-z]|[ivx]{1,4})\)")


def arrange(blocks: list[Block]) -> list[Block]:
    body = [block for block in blocks if not block.footnote]
    mark_zones(body)
    body = list(_with_whole_entries(body))
    _mark_quoted_subsections(body)
    ordered = list(_with_footnotes(body, [block for block in blocks if block.footnote]))
    section = None
    for block in ordered:
        block.text = block.text.replace("\t", " ")
        if block.kind == "heading" and block.zone != "cover":
            section = block.text
        block.section = section
    return ordered


def _mark_quoted_subsections(body: list[Block]) -> None:
    """An enactment's subsections are quoted with hanging numbers, and so are laid out like the writer's own list."""
    quoting = False
    for block in body:
        if quoting and block.kind != "heading" and _SUBSECTION.match(block.text):
            block.kind = "block_quote"
        elif not (quoting and block.kind == "block_quote"):
            quoting = bool(_ANNOUNCES_TEXT.search(block.text[-60:]))


def _with_whole_entries(body: list[Block]) -> Iterator[Block]:
    """In a table, make each entry one block that ends " ..... 3, 7", and each title or subheading a heading."""
    parts: list[Block] = []
    paged = {block.zone for block in body if conventions.ends_with_pages(block.text)}
    for block in body:
        if block.zone not in ("contents", "authorities") or block.zone not in paged:
            yield block
        elif conventions.is_table_title(block.text) or (
            conventions.TABLE_SUBHEADING.fullmatch(block.text) and (not parts or "page" in block.text.lower())
        ):
            block.kind = "heading"
            yield block
        else:
            parts.append(block)
            if conventions.ends_with_pages(block.text):
                yield _entry(parts)
                parts = []


def _entry(parts: list[Block]) -> Block:
    draft = Draft()
    for part in parts[:-1]:
        draft.add_marked(part.text + " ", part.italics, part.calls, part.pdf_page_at(0))
    last = parts[-1]
    leaders = [match for match in _LEADER_DOTS.finditer(last.text) if len(match[0].strip(" ")) > 1 or "\t" in match[0]]
    leaders = [match for match in leaders if match.end() < len(last.text)]
    start, end = leaders[-1].span() if leaders else (len(last.text), len(last.text))
    draft.add_marked(last.text[:start], last.italics, last.calls, last.pdf_page_at(0))
    draft.add(f" ..... {last.text[end:]}" if leaders else "")
    entry = draft.block()
    entry.zone = last.zone
    return entry


def _with_footnotes(body: list[Block], note_blocks: list[Block]) -> Iterator[Block]:
    """A note follows the block that calls it or, if its call was not found, the last block to begin on its page."""
    callers: dict[str | None, deque[tuple[int, int]]] = defaultdict(deque)
    last_on_page: dict[int | None, int] = {}
    for index, block in enumerate(body):
        last_on_page.update((start.pdf_page, index) for start in block.pages)
        for call in block.calls:
            callers[call.label].append((index, block.pdf_page_at(max(call.offset - 1, 0)) or 0))
    following: dict[int, list[Block]] = defaultdict(list)
    for label, group in groupby(note_blocks, lambda block: block.footnote):
        note = list(group)
        page = note[0].pdf_page_at(0)
        calls = callers[label]
        # Labels start again in an appendix, so a call counts only if it is near its note.
        while len(calls) > 1 and page and calls[0][1] < page - 1:
            calls.popleft()
        called = calls and (not page or calls[0][1] <= page)
        following[calls.popleft()[0] if called else last_on_page.get(page, len(body) - 1)] += note
    yield from following[-1]
    for index, block in enumerate(body):
        yield block
        yield from following.get(index, ())
