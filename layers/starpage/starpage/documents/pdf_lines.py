"""Sets a page's runs into lines by where they stand, since a PDF may draw them in any order."""

import re
from itertools import pairwise
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from starpage.documents.draft import Draft
from starpage.documents.sheet import Line

_CALL = re.compile(r"(?:\d{1,3}|[*∗†‡\uf02a]{1,3})/?,?")


class Run(NamedTuple):
    baseline: float
    left: float
    right: float
    size: float
    text: str
    spaced: bool = False
    """A space follows."""
    italic: bool = False
    bold: bool = False


def set_lines(runs: list[Run], pdf_page: int, ocr: bool) -> list[Line]:
    rows = _in_column_order(_rows(_without_line_numbers(runs)))
    return [line for row in rows if (line := _line(row, pdf_page, ocr)).text or line.calls]


def _without_line_numbers(runs: list[Run]) -> list[Run]:
    """Pleading paper has a column of evenly spaced figures to the left of the text. Drop all of that margin."""
    figures = [run for run in runs if len(run.text) <= 2 and run.text.isdigit()]
    if len(figures) < 10:
        return runs
    leftmost = min(run.left for run in figures)
    column = [run for run in figures if run.left < leftmost + 1.5 * run.size]
    heights = sorted({round(run.baseline) for run in column})
    if len(heights) < 10:
        return runs
    steps = [below - above for above, below in pairwise(heights)]
    step = median(steps)
    edge = max(run.right for run in column)
    even = sum(abs(other - step) <= 2 for other in steps) >= 0.7 * len(steps)
    # The page numbers in a table line up too, but have words to their left.
    worded = {round(run.baseline) for run in runs if run.left < edge and not run.text.isdigit()}
    if not even or len(worded) > len(heights) / 4:
        return runs
    return [run for run in runs if run.right > edge + 1]


def _rows(runs: list[Run]) -> list[list[Run]]:
    rows: list[list[Run]] = []
    anchor = None
    for run in sorted(runs):
        if anchor and run.baseline - anchor.baseline < 0.6 * min(max(run.size, anchor.size), 16):
            rows[-1].append(run)
            anchor = run if run.size > anchor.size else anchor
        else:
            rows.append([run])
            anchor = run
    return [sorted(row, key=attrgetter("left")) for row in rows]


def _in_column_order(rows: list[list[Run]]) -> list[list[Run]]:
    """On a page in two columns, as opinions are often printed, put the right column under the left."""
    if len(rows) < 20:
        return rows
    margin = min(row[0].left for row in rows)
    middle = (margin + max(row[-1].right for row in rows)) / 2
    across = [any(run.left < middle + 3 and run.right > middle - 3 for run in row) for row in rows]
    if sum(across) > len(rows) / 3:
        return rows
    runs = [run for row, crosses in zip(rows, across, strict=True) if not crosses for run in row]
    left, right = [run for run in runs if run.left < middle], [run for run in runs if run.left >= middle]
    if min(sum(len(run.text) for run in side) for side in (left, right)) < 600:
        return rows
    shift = min(run.left for run in right) - margin
    right = [run._replace(left=run.left - shift, right=run.right - shift) for run in right]
    wide = [row for row, crosses in zip(rows, across, strict=True) if crosses]
    halfway = rows[len(rows) // 2][0].baseline
    above = [row for row in wide if row[0].baseline < halfway]
    return [*above, *_rows(left), *_rows(right), *wide[len(above) :]]


def _line(row: list[Run], pdf_page: int, ocr: bool) -> Line:
    main = max(row, key=lambda run: len(run.text) * run.size**3) if len(row) > 1 else row[0]
    draft = Draft()
    previous, label = row[0], ""
    for run in row:
        gap = (run.left - previous.right) / (main.size or 1)
        space = "" if run is previous else "\t" if gap > 2.5 else " " if gap > 0.18 or previous.spaced else ""
        raised = run is not main and _is_raised(run, main, ocr) and _CALL.fullmatch(run.text)
        if label and (space or not raised):
            draft.call(_label(label))
            label = ""
        if raised:
            label += run.text
            draft.add(space)
        else:
            draft.add(space + run.text, run.italic)
        previous = run
    if label:
        draft.call(_label(label))
    bold = all(run.bold or len(run.text) < 3 for run in row) and main.bold
    size = round(main.size, 1)
    return Line(draft.text, row[0].left, row[-1].right, main.baseline, size, pdf_page, bold, draft.italics, draft.calls)


def _is_raised(run: Run, main: Run, ocr: bool) -> bool:
    rise = main.baseline - run.baseline
    # The lines of a scan slope, so there a rise alone proves nothing.
    return rise > 0.12 * main.size if run.size < 0.88 * main.size else rise > 0.25 * main.size and not ocr


def _label(raised: str) -> str:
    return raised.rstrip("/,").replace("∗", "*").replace("\uf02a", "*")
