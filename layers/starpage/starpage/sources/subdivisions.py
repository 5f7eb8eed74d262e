"""The nesting of "(a)", "(1)", "(A)" and "(i)" in a provision whose paragraphs are printed flat."""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from starpage.model.source import Subsection

UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN = [tens + units for tens in ("", "x", "xx", "xxx", "xl") for units in UNITS][1:]
LETTERS = [letter * times for times in (1, 2, 3) for letter in ascii_lowercase]
SERIES = {
    "a": LETTERS,
    "A": [letter.upper() for letter in LETTERS],
    "1": [str(number) for number in range(1, 300)],
    "i": ROMAN,
    "I": [numeral.upper() for numeral in ROMAN],
    "aa": LETTERS[26:52],
}
POSITIONS = {series: {label: position for position, label in enumerate(labels)} for series, labels in SERIES.items()}
DEEPEST = 8

LABEL = r"\((\d{1,3}|[a-z]{1,6}|[A-Z]{1,6})\)"
# "(a)", "[(b) Abrogated]"
OPENING = re.compile(rf"\[?{LABEL}")
# The next label of "(a)(1)", "(a) Scope. (1)" or "(a) Scope—(1)"
FOLLOWING = re.compile(rf"(?: ?| [^.—]{{1,120}}(?:\. ?|\.?— ?))(?={LABEL})")
# "only if they (A) could interfere, (B) would deprive", but not "under subparagraph (A) or (B)"
RUN_IN = re.compile(rf"(?<=[ —]){LABEL}(?= (?!of |or \(|and \(|through |to \())")
CROSS_REFERENCE = re.compile(r"(?i)(?:sections?|graphs?|clauses?|divisions?|items?|rules?) $|\),? (?:or |and )?$")


class Level(NamedTuple):
    series: str
    label: str
    start: int


def flat_subsections(text: str) -> list[Subsection]:
    labels = list(_leading_labels(text))
    found: list[Subsection] = []
    stack: list[Level] = []
    for index, (start, label) in enumerate(labels):
        upcoming = labels[index + 1][1] if index + 1 < len(labels) else ""
        if place := _place(label, upcoming, stack):
            depth, series = place
            found += _close(stack, depth, text, start)
            stack.append(Level(series, label, start))
    return with_run_ins(text, found + _close(stack, 0, text, len(text)))


def with_run_ins(text: str, subsections: list[Subsection]) -> list[Subsection]:
    """Add the subdivisions that run on within a sentence, and put all in reading order."""
    ordered = sorted(subsections, key=_reading_order) or [Subsection("", 0, len(text))]
    leaves = [
        each for each, after in zip(ordered, [*ordered[1:], None], strict=True) if not after or after.start >= each.end
    ]
    return sorted([*subsections, *(found for leaf in leaves for found in _run_ins(text, leaf))], key=_reading_order)


def _reading_order(subsection: Subsection) -> tuple[int, int]:
    return subsection.start, len(subsection.label)


def _leading_labels(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for paragraph in text.split("\n\n"):
        label = OPENING.match(paragraph)
        while label:
            yield start + label.start(), label[1]
            gap = FOLLOWING.match(paragraph, label.end())
            label = OPENING.match(paragraph, gap.end()) if gap and gap[1] in SERIES else None
        start += len(paragraph) + 2


def _place(label: str, upcoming: str, stack: list[Level]) -> tuple[int, str] | None:
    """The depth at which a label stands, and the series that it counts in."""
    steps = [
        (POSITIONS[level.series][label] - POSITIONS[level.series][level.label], depth)
        for depth, level in reversed(list(enumerate(stack)))
        if label in POSITIONS[level.series]
    ]
    # "(i)" under "(h)" is a letter, unless "(ii)" comes next.
    opens_series = label in SERIES and upcoming == SERIES[label][1] and label not in ("a", "A", "1")
    continued = next((depth for step, depth in steps if step == 1), None)
    if continued is not None and not opens_series:
        return continued, stack[continued].series
    # A regulation goes (a)(1)(i)(A)(1): a series may come again, but not straight under itself.
    if label in SERIES and len(stack) < DEEPEST and not (stack and stack[-1].series == label):
        return len(stack), label
    if steps:
        _, depth = min(steps, key=lambda step: (step[0] <= 0, abs(step[0])))
        return depth, stack[depth].series
    return next(((len(stack), series) for series in SERIES if label in POSITIONS[series]), None)


def _close(stack: list[Level], depth: int, text: str, before: int) -> list[Subsection]:
    end = before - 2 if text.endswith("\n\n", 0, before) else before
    closed = []
    while len(stack) > depth:
        closed.append(Subsection("".join(f"({level.label})" for level in stack), stack[-1].start, end))
        stack.pop()
    return closed


def _run_ins(text: str, parent: Subsection) -> list[Subsection]:
    run: list[re.Match[str]] = []
    for label in RUN_IN.finditer(text, parent.start + 1, parent.end):
        if CROSS_REFERENCE.search(text[max(label.start() - 14, 0) : label.start()]):
            continue
        if POSITIONS[run[0][1]].get(label[1]) == len(run) if run else label[1] in SERIES:
            run.append(label)
    if len(run) < 2:
        return []
    ends = [label.start() - 1 for label in run[1:]] + [parent.end]
    return [Subsection(parent.label + label[0], label.start(), end) for label, end in zip(run, ends, strict=True)]
