"""Plain text as sheets: typed, hard-wrapped or pasted from a PDF, it is read as a typewritten page."""

import re
from collections import defaultdict
from itertools import accumulate, pairwise

from starpage.documents import limits
from starpage.documents.characters import SOFT_HYPHEN
from starpage.documents.conventions import LONGEST_WRAP, ends_sentence, runs_on
from starpage.documents.draft import Draft
from starpage.documents.furniture import is_stamp, strip_furniture, strip_stamps
from starpage.documents.page_numbers import ALONE, Series, parse_number
from starpage.documents.sheet import Line, Sheet

PAGE_MARKER = re.compile(r"^[^\S\n]*#{1,3}[^\S\n]*PAGE[^\S\n]+(\S{1,12})[^\S\n]*$", re.MULTILINE | re.IGNORECASE)
_RAISED = re.compile("([⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_LEVELLED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_LINE_NUMBER = re.compile(r"\s*(\d{1,2})(?:\s|$)")
# The Solicitor General numbers a part's first page at the foot, and copying puts that before the title.
_NUMBER_BEFORE_TITLE = re.compile(r"(?<=\n\n)(\((?:[IVX]+|1a?)\)) (?=[A-Z]{5}|In the Supreme)")
# Some programs that copy from a PDF put a space wherever the font changes: "Keene , 955 F.3d at 398 -399 ."
_STRAY_SPACE = re.compile(
    r"(?<=[\w)]) (?=[,;)”]|’s|-\w|-\s*$|\.(?! ?\.|\w)|\.\d\d?\s*$)|(?<=[a-z][.,]) (?=”)", re.MULTILINE
)
# Where italics ended on a web page: "Fable , supra , at 12", "Id ., at 13"
_SPACE_BEFORE_COMMA = re.compile(r" (?:(?<=[\w)] )|(?<=\w\. ))(?=,)| (?<=\b[Ii]d )(?=\.)")
# Text copied from a reply to an e-mail has ">" before every line.
_REPLY_MARKS = re.compile(r"^(?:> ?)+", re.MULTILINE)
_UNQUOTED_LINE = re.compile(r"^[^>\n]", re.MULTILINE)
_COLUMN_GAP = re.compile(" {5,}")
_YEAR_AT_END = re.compile(r"\d{4}\)$")
_TYPE_SIZE, _CHARACTER_WIDTH = 12, 6
_SHORTEST_PAGE = 8
_MOST_BETWEEN_NUMBERS = 4
"""Single-spaced lines fall between pleading paper's numbers."""


def read_sheets(text: str) -> tuple[list[Sheet], bool]:
    """The sheets, without their furniture, and whether the text has pages at all."""
    if PAGE_MARKER.search(text):
        before, *parts = PAGE_MARKER.split(text)
        marked = [(None, before)] * bool(before.strip()) + list(zip(parts[::2], parts[1::2], strict=True))
        sheets = _sheets([page.splitlines() for _, page in marked])
        for sheet, (label, _) in zip(sheets, marked, strict=True):
            strip_stamps(sheet)
            sheet.label = label
            edges = sheet.lines[:1] + sheet.lines[-1:]
            numbers = [line for line in edges if ALONE.fullmatch(line.text) and line.text.strip("-–() ") == label]
            sheet.lines = [line for line in sheet.lines if line not in numbers]
        return sheets, True
    if not _UNQUOTED_LINE.search(text):
        text = _REPLY_MARKS.sub("", text)
    if len(re.findall(r"[a-z] , ", text)) > 10:
        text = _STRAY_SPACE.sub("", text)
    text = _SPACE_BEFORE_COMMA.sub("", text)
    if "\f" in text.strip():
        pages = [page.splitlines() for page in text.rstrip().split("\f")]
    else:
        pages = pasted_pages(_NUMBER_BEFORE_TITLE.sub("\\1\n", text).splitlines())
    return read_pages(pages)


def read_pages(pages: list[list[str]]) -> tuple[list[Sheet], bool]:
    """As `read_sheets`, from each page's rows."""
    sheets = _sheets(pages)
    if len(sheets) > 1:
        strip_furniture(sheets)
    return sheets, len(sheets) > 1


def pasted_pages(rows: list[str]) -> list[list[str]]:
    """Text copied from a PDF shows its pages only by their stamps or their numbers."""
    starts = [index for index, row in enumerate(rows) if len(row) < 250 and is_stamp(" ".join(row.split()))]
    if len(starts) < 2:
        starts = _numbered_pages(rows)
    pages = [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]
    # Blank rows above the first page are kept with it, so that every row can be counted.
    if len(pages) > 1 and not any(map(str.strip, pages[0])):
        pages[:2] = [pages[0] + pages[1]]
    return [page for page in pages if any(map(str.strip, page))]


def _numbered_pages(rows: list[str]) -> list[int]:
    """In each series of page numbers, the longest chain of lone numbers that counts up. One may be missing."""
    chains: dict[Series, dict[int, list[int]]] = defaultdict(dict)
    for index, row in enumerate(rows):
        if match := ALONE.fullmatch(row.strip()):
            _, series, value = parse_number(match)
            ending_at = chains[series]
            earlier = ending_at.get(value - 1) or ending_at.get(value - 2) or []
            if len(earlier) >= len(ending_at.get(value, ())) and (not earlier or index - earlier[-1] >= _SHORTEST_PAGE):
                ending_at[value] = [*earlier, index]
    longest = [max(ending_at.values(), key=len, default=[]) for ending_at in chains.values()]
    numbered = sorted(index for chain in longest if len(chain) > 1 for index in chain)
    if len(numbered) < 3:
        return []
    at_head = sum(bool(row.strip()) for row in rows[numbered[-1] + 1 :]) > 2
    return [index if at_head else index + 1 for index in numbered]


def _sheets(pages: list[list[str]]) -> list[Sheet]:
    limits.enforce(len(pages), limits.MAX_PAGES, "pages")
    pages = [_without_line_numbers(rows) for rows in pages]
    double_spaced = _is_double_spaced([row.strip() for rows in pages for row in rows])
    numbered = enumerate(zip(pages, accumulate(map(len, pages), initial=0), strict=False), 1)
    return [Sheet(number, _lines(rows, first, number, double_spaced)) for number, (rows, first) in numbered]


def _is_double_spaced(rows: list[str]) -> bool:
    """A blank line ends a paragraph, unless sentences run on across many of them."""
    across = [(above, below) for above, row, below in zip(rows, rows[1:], rows[2:], strict=False) if above and not row]
    return sum(runs_on(above, below) for above, below in across) > max(len(across) / 5, 2)


def _without_line_numbers(rows: list[str]) -> list[str]:
    """Pleading paper's numbers count from 1 down twenty or more lines in a row."""
    rows = list(rows)
    run: list[tuple[int, int]] = []
    skipped = 0
    for index, row in enumerate([*rows, "1"]):
        match = _LINE_NUMBER.match(row)
        number = int(match[1]) if match else 0
        if match and number == len(run) + 1 and index < len(rows):
            run.append((index, match.end()))
            skipped = 0
        elif number == 1 or (skipped := skipped + bool(row.strip())) > _MOST_BETWEEN_NUMBERS:
            for numbered, end in run if len(run) >= 20 else ():
                rows[numbered] = " " * end + rows[numbered][end:]
            run = [(index, match.end())] if match and number == 1 else []
            skipped = 0
    return rows


def _lines(rows: list[str], first: int, pdf_page: int, double_spaced: bool) -> list[Line]:
    lines: list[Line] = []
    height = blanks = 0
    for index, row in enumerate(rows, first):
        words = row.strip()
        draft = _draft(words[:-1] + "-" if words.endswith(SOFT_HYPHEN) else words)
        if not draft.length:
            blanks += 1
            continue
        # Double spacing that was copied from a PDF comes out as one blank line or two, by rounding.
        spaced = blanks > double_spaced and not (double_spaced and blanks == 2 and _is_unfinished(lines))
        height += _TYPE_SIZE * (1 + 2 * spaced)
        apart = bool(lines) and (spaced or _is_hard_return(lines[-1].text, words))
        indent = len(row[: len(row) - len(row.lstrip())].expandtabs())
        left, right = indent * _CHARACTER_WIDTH, (indent + len(words)) * _CHARACTER_WIDTH
        lines.append(
            Line(draft.text, left, right, height, _TYPE_SIZE, pdf_page, calls=draft.calls, apart=apart, row=index)
        )
        blanks = 0
    return lines


def _is_unfinished(lines: list[Line]) -> bool:
    return bool(lines) and len(lines[-1].text) > 60 and not ends_sentence(lines[-1].text)


def _is_hard_return(above: str, below: str) -> bool:
    """After a paragraph that was never wrapped, or in a list of citations."""
    unwrapped = len(above) > LONGEST_WRAP and ends_sentence(above)
    return unwrapped or (bool(_YEAR_AT_END.search(above[-7:])) and below[0].isupper())


def _draft(words: str) -> Draft:
    draft = Draft()
    for index, piece in enumerate(_RAISED.split(_COLUMN_GAP.sub("\t", words))):
        if index % 2:
            draft.call(piece.translate(_LEVELLED))
        else:
            draft.add(piece)
    return draft
