"""Page marks, footnote calls and links, carried inside a text until its final offsets are known.

Between reading and assembly a text is cut, joined and reordered. An anchor is a few control
characters that travel with the words around them, so no offset has to be kept up to date.
"""

import re
from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    PAGE = "p"
    CALL = "c"
    LINK = "l"
    LINK_END = "e"


class Anchor(NamedTuple):
    offset: int
    role: str
    value: str


ANCHOR = re.compile("\x01(.)([^\x01\x02]*)\x02")
LEADING_CALL = re.compile(" ?((?:\x01p[^\x02]*\x02 ?)*)\x01c([^\x02]*)\x02")
PAGE = re.compile("\x01p([^\x02]*)\x02")
NOT_IN_VALUE = re.compile(r"[\s\x01\x02]+")
ACCIDENTAL = re.compile("[\x01\x02]|&#x?0*[12];")


def without_anchors(text: str) -> str:
    """A text as it came may hold the same control characters by accident."""
    return ACCIDENTAL.sub("", text) if "\x01" in text or "\x02" in text or "&#" in text else text


def anchor(role: Role, value: str = "") -> str:
    return f"\x01{role}{NOT_IN_VALUE.sub('', value)}\x02"


def bare(marked: str) -> str:
    """The words alone, singly spaced."""
    return " ".join(ANCHOR.sub("", marked).split())


def lift(marked: str) -> tuple[str, list[Anchor]]:
    """A singly spaced paragraph without its anchors, and where each stood."""
    first, *rest = ANCHOR.split(marked)
    pieces, anchors = [first], []
    length, spaced = len(first), first[-1:] in ("", " ")
    for role, value, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        piece = after.lstrip(" ") if spaced else after
        # A page or a link starts with the next word; a call or a link's end follows the last one.
        if role in (Role.PAGE, Role.LINK):
            anchors.append(Anchor(length + piece.startswith(" "), role, value))
        else:
            anchors.append(Anchor(max(length - spaced, 0), role, value))
        if piece:
            pieces.append(piece)
            length, spaced = length + len(piece), piece.endswith(" ")
    return "".join(pieces).rstrip(" "), anchors
