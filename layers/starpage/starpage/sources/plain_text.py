"""Paragraphs and star pages in text that has no markup: a typed opinion, or one taken from a PDF."""

import re
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from starpage.sources.anchors import Role, anchor, bare

# "*101", "[*101]", "**2244"; but "at *3" and "at *3-*4" are pins in a citation.
STAR_PAGE = re.compile(r"(?<!\bat )(?<!\x01.)(?<![*\d–-])(?:\[(\*{1,3}\d{1,5})\]|(\*{1,3}\d{1,5})(?![\d*]|[.,]\d))")
FOLIO = re.compile(r"-? ?\d{1,3} ?-?")
SENTENCE_END = tuple('.:?!"”)')
WIDEST_WRAP = 140


class Line(NamedTuple):
    number: int
    indent: int
    marked: str
    words: str


def mark_star_pages(text: str) -> str:
    return STAR_PAGE.sub(lambda star: anchor(Role.PAGE, star[1] or star[2]), text) if "*" in text else text


def plain_paragraphs(text: str) -> list[str]:
    lines = [
        Line(number, len(line) - len(line.lstrip()), line.strip(), bare(line))
        for number, line in enumerate(mark_star_pages(text).expandtabs(4).split("\n"))
        if line.strip() and not FOLIO.fullmatch(line.strip())
    ]
    if len(lines) < 2:
        return [line.marked for line in lines]
    width = sorted(len(line.words) for line in lines)[len(lines) * 9 // 10]
    if width > WIDEST_WRAP:
        return [line.marked for line in lines]
    spacing = median_low(
        [below.number - above.number for above, below in pairwise(lines) if below.words[:1].islower()] or [0]
    )
    paragraphs = [[lines[0].marked]]
    for above, below in pairwise(lines):
        if _starts_paragraph(above, below, width, spacing):
            paragraphs.append([below.marked])
        elif above.marked.endswith("-") and above.words[-2:-1].isalpha() and below.words[:1].islower():
            paragraphs[-1][-1] = paragraphs[-1][-1][:-1] + below.marked
        else:
            paragraphs[-1].append(below.marked)
    return [" ".join(paragraph) for paragraph in paragraphs]


def _starts_paragraph(above: Line, below: Line, width: int, spacing: int) -> bool:
    if below.words[:1].islower():
        return False
    if not above.words.endswith(SENTENCE_END):
        return len(above.words) < width / 2
    return below.number - above.number > spacing or below.indent > above.indent + 1 or len(above.words) < width * 0.7
