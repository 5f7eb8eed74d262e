"""Direct history read from the decision on appeal itself, which says "reversed" without naming the case."""

import datetime
import re

from starpage.citator.courts import court_above, court_of
from starpage.model.citator import Decision, History
from starpage.model.record import Span
from starpage.model.source import CaseRecord, Source
from starpage.sources.library import Library
from starpage.treatment.history import majority_of
from starpage.treatment.opinion import Opinion
from starpage.treatment.passages import cites_in
from starpage.verify.names import Likeness, likeness

LONGEST_APPEAL = datetime.timedelta(days=3 * 365)
_ENDING = 600
_REVIEW = re.compile(
    r"certiorari|probable jurisdiction|granted (?:review|leave|the petition)|appeal followed|now appeals"
)
_DISPOSITION = re.compile(
    r"\b(?:(?:judgments?|orders?|decrees?|decision)\b[^.;]{0,160}?\b(?:is|are|be)\b[^.;]{0,30}?|[Ww]e (?:\w+ )?|\n\n)"
    r"(?P<verb>(?i:reverse|vacate))[dD]?\b"
)
_AFFIRMED = re.compile(r"\b(?:is|are|[Ww]e|\n)\s*affirm|in part", re.IGNORECASE)


def fate_on_appeal(library: Library, case: CaseRecord) -> History | None:
    court = court_of(case)
    above = court and court_above(court)
    if not above or not case.date:
        return None
    for later in library.cases_citing(case.id):
        timely = later.date and case.date < later.date <= case.date + LONGEST_APPEAL
        if timely and court_of(later) == above and _same_parties(case, later):
            source = library.source(later.id)
            if source and _reviews(source, case) and (history := _disposition(source, later)):
                return history
    return None


def _same_parties(case: CaseRecord, later: CaseRecord) -> bool:
    """The appeal may go by the name of a party whom only the full caption below lists."""
    return max(likeness(case.name, later), likeness(later.name, case)) >= Likeness.SUBSTITUTED


def _reviews(source: Source, case: CaseRecord) -> bool:
    """The decision under review is the last one cited, by cite alone, before the court says that it took the case."""
    opinion = Opinion(source, frozenset())
    offsets, cites = set(cites_in(source.text, case)), set(map(str, case.cites))
    for paragraph in set(map(opinion.paragraph_at, offsets)):
        mentions = opinion.sentences(paragraph)[0].mentions
        bare = [m for m in mentions if m.citation and paragraph.start + m.span.start in offsets]
        # A short cite's full form may be paragraphs away.
        ours = [m for m in bare if not m.keys or m.keys & cites]
        taken = ours and _REVIEW.search(source.text, paragraph.start + ours[-1].span.end, paragraph.end + 3000)
        if taken:
            reporter = re.escape(case.cites[0].reporter[0])
            between = source.text[paragraph.start + ours[-1].span.end : taken.start()]
            if not re.search(rf"[a-z]\. \d+ {reporter}[\w. ]{{1,10}} \d+", between):
                return True
    return False


def _disposition(source: Source, later: CaseRecord) -> History | None:
    start, end = next(iter(majority_of(source)), Span(0, 0))
    end = min([end, *(note.start for note in source.footnotes if start < note.start < end)])
    ending = Span(max(start, end - _ENDING), end)
    found = _DISPOSITION.search(source.text, *ending)
    if not found:
        return None
    opinion = Opinion(source, frozenset())
    at = found.start("verb")
    sentence = next(each for each in opinion.sentences(opinion.paragraph_at(at)) if each.span.end > at)
    return History(
        treatment="reversed" if found["verb"].lower() == "reverse" else "vacated",
        by=Decision.of(later),
        in_part=bool(_AFFIRMED.search(source.text, found.start(), end)),
        passage=opinion.words(sentence.span),
    )
