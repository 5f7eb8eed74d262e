"""Parts each page's footnotes from its body, and follows a note that runs over to the next page."""

import re
from dataclasses import dataclass

from starpage.documents.conventions import ends_sentence, ends_with_pages
from starpage.documents.sheet import Line, Sheet, usual_size
from starpage.model.document import FootnoteCall

# A label on the baseline: "3 See", "3. See", "3See", "* Counsel"
_LEVEL_LABEL = re.compile(r"(\d{1,3}|\*{1,2}|†)(?:[./]?\s+|(?=[A-Z“\"])|$)")
_SEPARATOR = re.compile(r"[_—–─\-]{4,}")
_CONTINUED = re.compile(r"\W{0,9}(?:footnote )?cont(?:inued|[’']d)(?: (?:on|from) \w+ page)?\W{0,9}", re.IGNORECASE)
# Text without page breaks is one long sheet, and a note is never further than this from its call.
_PAGE_LINES = 70


@dataclass(slots=True)
class Note:
    label: str
    lines: list[Line]


def take_footnotes(sheets: list[Sheet]) -> list[Note]:
    """Remove the notes' lines from the sheets, and return them."""
    body_size = usual_size(line for sheet in sheets for line in sheet.lines)
    notes: list[Note] = []
    uncalled: set[str] = set()
    for sheet in sheets:
        sheet.lines = [line for line in sheet.lines if not _is_continuation_notice(line.text)]
        labels = _labels(sheet, notes[-1].label if notes else "0", uncalled)
        start = min(labels, default=len(sheet.lines))
        if notes and notes[-1].lines[-1].pdf_page == sheet.pdf_page - 1:
            start = _start_of_runover(sheet, start, notes[-1], body_size)
        for index, line in enumerate(sheet.lines[start:], start):
            if index in labels:
                notes.append(Note(labels[index], [line]))
            elif not _SEPARATOR.fullmatch(line.text):
                notes[-1].lines.append(line)
        sheet.lines = [line for line in sheet.lines[:start] if not _SEPARATOR.fullmatch(line.text)]
        uncalled = {call.label for line in sheet.lines for call in line.calls} - set(labels.values())
    return notes


def _is_continuation_notice(text: str) -> bool:
    """Such as "(continued . . .)", and not the last word of a sentence."""
    return bool(_CONTINUED.fullmatch(text)) and not text.startswith("cont")


def _labels(sheet: Sheet, last_label: str, carried: set[str]) -> dict[int, str]:
    """The lines that begin a note. Their labels are taken out of the text."""
    labels: dict[int, str] = {}
    called = set(carried)
    for index, line in enumerate(sheet.lines):
        # One missed note must not hide those after it, and an appendix starts again at 1.
        last = int(last_label) if last_label.isdecimal() else 0
        expected = ("1", str(last + 1), str(last + 2))
        label = None
        if line.calls and line.calls[0].offset == 0:
            raised = line.calls[0].label
            if raised in called or (index and (raised in expected or _is_set_off(sheet, index))):
                label = line.calls.pop(0).label
        elif match := _LEVEL_LABEL.match(line.text):
            foot = next(iter(labels), index)
            body = sheet.lines[max(foot - _PAGE_LINES, 0) : foot]
            if _is_level_label(sheet, index, match, bool(labels)) and (
                match[1] in called or (match[1] in expected and _lift_call(body, match[1]))
            ):
                label = match[1]
                line.cut(0, match.end())
        if label:
            labels[index] = last_label = label
            called.discard(label)
        elif not labels:
            called.update(call.label for call in line.calls)
    return labels


def _is_level_label(sheet: Sheet, index: int, match: re.Match[str], among_notes: bool) -> bool:
    """A volume number can begin a line too, as in "3 U.S.C. § 5", but not under a rule or after a finished note."""
    rest = match.string[match.end() :]
    if (
        not index
        or ends_with_pages(rest)
        or re.match(r"[a-z*]|(?:[A-Z][a-z]{0,3}\. ?){1,4}(?:\d(?:d|th) )?[\d§]", rest)
    ):
        return index > 0 and rest.startswith(("Id.", "http", "www"))
    if among_notes:
        return sheet.lines[index - 1].text.endswith((".", ")", "”", '"'))
    # "2. The next point" is a numbered paragraph unless it is in smaller type or under a rule.
    numbered = match[0].rstrip().endswith(".")
    after_runover = match[1] != "1" and sheet.lines[index - 1].text.endswith(".")
    return _is_set_off(sheet, index) or (not numbered and (after_runover or _gap(sheet, index) > 1.3))


def _lift_call(body: list[Line], label: str) -> bool:
    """Pasted and scanned text has its calls on the baseline, as in "affirmed.3". Turn that one into a call."""
    call = re.compile(rf"(?:(?<=[a-z)\]”\"’][.,;:])|(?<=[.,?][”\"’)])|(?<=[a-z]{{3}})|(?<=\d\.)) ?{label}(?= [^a-z]|$)")
    glued = re.compile(rf"(?<=[a-z)”\"])[.,;]?{label}(?= )")
    for line in reversed(body):
        match = call.search(line.text)
        if match and (" " not in match[0] or not line.text[match.end() :]):
            start = match.start()
        elif match := glued.search(line.text):
            start = match.end() - len(label)
        else:
            continue
        line.cut(start, match.end())
        line.calls = sorted([*line.calls, FootnoteCall(start, label)])
        return True
    return False


def _start_of_runover(sheet: Sheet, first_label: int, note: Note, body_size: float) -> int:
    """Where the rest of the last page's note begins, or `first_label` if there is none."""
    if first_label < len(sheet.lines) and _is_under_rule(sheet, first_label):
        return first_label
    size = usual_size(note.lines)
    unfinished = not ends_sentence(note.lines[-1].text)
    start = first_label
    while start > 0 and (sheet.ocr or sheet.lines[start - 1].size < size + 0.4):
        start -= 1
        if _is_under_rule(sheet, start) and (unfinished or size < body_size or _is_single_spaced(sheet, start)):
            return start
    if size < body_size - 0.4 and 0 < start < first_label and not sheet.ocr:
        # Block quotations can be in small type as well, but are set in from the margin.
        margin = min(line.left for line in sheet.lines)
        flush = any(line.left < margin + size / 2 for line in sheet.lines[start:first_label])
        if _gap(sheet, start) > 1.3 and (flush or unfinished):
            return start
    elif unfinished:
        return _start_after_gap(sheet, start, first_label, note)
    return first_label


def _start_after_gap(sheet: Sheet, earliest: int, first_label: int, note: Note) -> int:
    """With neither rule nor smaller type, as in copied text, the rest of a note is the last passage above the notes."""
    start = next((index for index in range(first_label - 1, earliest, -1) if _gap(sheet, index) > 1.6), first_label)
    if start == first_label or not _is_single_spaced(sheet, start):
        return first_label
    joins_notes = first_label < len(sheet.lines) and _gap(sheet, first_label) <= 1.3
    mid_sentence = not note.lines[-1].text.endswith(".") and not sheet.lines[start].text[:1].isupper()
    return start if joins_notes or mid_sentence else first_label


def _gap(sheet: Sheet, index: int) -> float:
    """The distance from the line above, in ems."""
    line, above = sheet.lines[index], sheet.lines[index - 1]
    return (line.baseline - above.baseline) / (max(line.size, above.size) or 1)


def _is_single_spaced(sheet: Sheet, index: int) -> bool:
    return index + 1 == len(sheet.lines) or _gap(sheet, index + 1) < 1.5


def _is_set_off(sheet: Sheet, index: int) -> bool:
    above = sheet.lines[max(index - _PAGE_LINES, 0) : index]
    smaller = not sheet.ocr and sheet.lines[index].size < usual_size(above) - 0.4
    return smaller or _is_under_rule(sheet, index)


def _is_under_rule(sheet: Sheet, index: int) -> bool:
    if not index:
        return False
    line, above = sheet.lines[index], sheet.lines[index - 1]
    # A rule just under a baseline is underlining, and one that starts mid-page is for a signature.
    return bool(_SEPARATOR.fullmatch(above.text)) or any(
        above.baseline + 0.35 * above.size < height < line.baseline - 0.5 * line.size and left < line.left + line.size
        for left, height in sheet.rules
    )
