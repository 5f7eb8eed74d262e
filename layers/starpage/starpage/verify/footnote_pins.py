"""Whether the footnote that a pin names is in the case, and on that page."""

from starpage.model.finding import Finding
from starpage.model.record import Span
from starpage.model.source import Footnote, Pagination, Source
from starpage.verify.pins import note_labels, overlaps, page_spans, pages_of, pin_pages


def lacks_footnote(pin: str, source: Source) -> bool:
    return not set(note_labels(pin)) <= {note.label for note in source.footnotes}


def misplaced_footnote(pin: str, source: Source, pagination: Pagination) -> Finding | None:
    """A warning at most: databases renumber notes. A scan loses too many for even that."""
    labels, pages = note_labels(pin), pin_pages(pin)
    held = [note for note in source.footnotes if note.label.isdecimal()]
    if len(labels) != 1 or not pages or not held or source.ocr:
        return None
    (label,) = labels
    near = page_spans(source, pagination, [range(each.start - 1, each.stop + 1) for each in pages])
    named = [note for note in held if note.label == label]
    if any(overlaps(place, near) for note in named for place in _places(note)):
        return None
    if not named:
        message, fix = f"Our copy has no footnote {label}.", "Find the footnote in the reporter and correct the pin."
    elif len(named) == 1 and (page := pages_of(_places(named[0])[-1], pagination)):
        message = f"Footnote {label} is at {page}."
        fix = f"Cite {page} n.{label}, or correct the footnote's number."
    else:
        message, fix = f"No footnote {label} is on that page.", "Correct the page or the footnote's number."
    return Finding(code="wrong_pin", severity="warning", message=message, fix=fix)


def _places(note: Footnote) -> list[Span]:
    """Its text, and last the point by which it is cited."""
    begins = note.start if note.call is None else note.call
    return [Span(note.start, note.end), Span(max(begins - 1, 0), begins) if note.call else Span(begins, begins + 1)]
