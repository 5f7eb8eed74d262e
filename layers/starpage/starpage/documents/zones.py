"""Finds the cover, the tables and the certificates.

Whatever is put in one of these zones is not checked, so a block goes there only on evidence of its own, and each zone
ends at the first sign of argument.
"""

from starpage.documents import conventions
from starpage.documents.conventions import CITATION, ends_sentence, ends_with_pages, is_prose
from starpage.model.document import Block, Zone

_LONGEST_COVER = 6_000
_LONGEST_CERTIFICATE = 2_000
_LONGEST_ENTRY = 900


def mark_zones(body: list[Block]) -> None:
    _mark(body[: _cover_end(body)], "cover")
    index = 0
    while index < len(body):
        text = body[index].text
        end = index
        if conventions.AUTHORITIES_TITLE.fullmatch(text):
            end = _table_end(body, index)
            _mark(body[index : (end := end if end > index else _list_end(body, index))], "authorities")
        elif conventions.CONTENTS_TITLE.fullmatch(text) or conventions.has_long_leader(text):
            _mark(body[index : (end := _table_end(body, index))], "contents")
        elif conventions.is_certificate_title(text):
            _mark(body[index : (end := _certificate_end(body, index))], "certificate")
        index = max(end, index + 1)
    if not any(block.zone == "argument" and _cites(block.text) for block in body):
        # Whoever gives only the table wants the table checked.
        _mark([block for block in body if block.zone == "authorities"], "argument")


def _cites(text: str) -> bool:
    return "§" in text or bool(CITATION.search(text))


def _mark(blocks: list[Block], zone: Zone) -> None:
    for block in blocks:
        block.zone = zone


def _cover_end(body: list[Block]) -> int:
    """A cover, or a motion's caption, names a court and a case before the first sentence."""
    end = length = 0
    for block in body:
        text = block.text
        length += len(text)
        words = text.split()
        sentence = (is_prose(text) and len(text) > 250) or (
            ends_sentence(text) and (is_prose(text) or sum(map(str.islower, words)) > max(len(words) / 2, 3))
        )
        titled = conventions.is_title(text) and length > len(text)
        if sentence or titled or CITATION.search(text) or length > _LONGEST_COVER:
            break
        end += 1
    texts = [block.text for block in body[:end]]
    is_caption = any(map(conventions.COURT.search, texts)) and any(map(conventions.CAPTION.search, texts))
    return end if is_caption and 1 < end < len(body) else 0


def _table_end(body: list[Block], start: int) -> int:
    """A table ends with its last entry that has pages."""
    of_authorities = conventions.AUTHORITIES_TITLE.fullmatch(body[start].text)
    end, unplaced = start, 0
    for index in range(start, len(body)):
        text = body[index].text
        if ends_with_pages(text) and len(text) < 2 * _LONGEST_ENTRY:
            end, unplaced = index + 1, 0
            continue
        unplaced += len(text)
        if conventions.is_table_title(text):
            is_over = bool(conventions.AUTHORITIES_TITLE.fullmatch(text)) != bool(of_authorities)
        else:
            argued = is_prose(text) and ends_sentence(text) and CITATION.search(text) and not text.endswith(":")
            is_over = bool(argued or (of_authorities and conventions.is_title(text)))
        if is_over or unplaced > _LONGEST_ENTRY:
            break
    return end


def _list_end(body: list[Block], start: int) -> int:
    """A table that has no pages yet ends with its last citation before a title or a sentence."""
    end = start
    for index in range(start + 1, len(body)):
        text = body[index].text
        if conventions.is_title(text) or (is_prose(text) and (ends_sentence(text) or len(text) > _LONGEST_ENTRY)):
            return end
        end = index + 1 if _cites(text) else end
    return start


def _certificate_end(body: list[Block], start: int) -> int:
    page = body[start].pdf_page_at(0)
    length = 0
    for index in range(start + 1, len(body)):
        block = body[index]
        length += len(block.text)
        if (
            length > _LONGEST_CERTIFICATE
            or (block.pdf_page_at(0) != page and index > start + 1)
            or conventions.is_title(block.text)
            or (block.kind == "heading" and conventions.OUTLINE_NUMBER.match(block.text))
            or CITATION.search(block.text)
        ):
            return index
    return len(body)
