"""Whose words they are: the court's, a separate opinion's, or the reporter's."""

import re
from collections import Counter

from rapidfuzz.distance import OSA

from starpage.citations.attribution import NAMES_SEPARATE_OPINION
from starpage.model.citation import Citation
from starpage.model.finding import Finding, Severity
from starpage.model.record import Span
from starpage.model.source import FRONT_MATTER, Pagination, Part, PartKind, Source
from starpage.verify.pins import cited_pages
from starpage.verify.words import source_words

SEPARATE: dict[PartKind, str] = {
    "dissent": "dissenting",
    "concurrence": "concurring",
    "mixed": "concurring in part and dissenting in part",
    "separate": "writing separately",
}

_SLIVER = 200
"""So few characters of the court's opinion on a page are its closing order, which nobody cites."""
# (Okafor, J., dissenting); (opinion of Okafor, C. J.)
_JUDGE_IN_LABEL = re.compile(r"(?!quoting|citing)[^“\"]{2,60}, (?:C\. ?)?JJ?\.")
_JUDGE_IN_PROSE = re.compile(r"\b(?:Justice|JUSTICE|Judge) [A-Z]")
_ROLE = re.compile(r"(?i)dissent|concurr|separate|syllabus")


def distance_from_court(source: Source, offset: int) -> int:
    """0 in the court's own opinion, 1 in a separate opinion, 2 in the reporter's matter."""
    part = source.part_at(offset)
    return 0 if not part else 1 if part.kind in SEPARATE else 2 if part.kind in FRONT_MATTER else 0


def holds_separate_opinions(source: Source) -> bool:
    return any(part.kind in SEPARATE for part in source.parts)


def separate_opinion_on(source: Source, spans: list[Span]) -> Part | None:
    """The separate opinion that fills these pages, if the court's own has no real share of them."""
    shares = Counter[Part]()
    for part in source.parts:
        for span in spans:
            shares[part] += max(min(span.end, part.end) - max(span.start, part.start), 0)
    separate = [part for part, share in shares.most_common() if share and part.kind in SEPARATE]
    courts = sum(share for part, share in shares.items() if part.kind not in SEPARATE)
    return separate[0] if separate and courts <= _SLIVER else None


def discloses(citation: Citation, parts: list[Part]) -> bool:
    """Whether the brief says that it cites one of these separate opinions. Naming some other judge does not."""
    if NAMES_SEPARATE_OPINION not in citation.flags:
        return False
    said = " ".join(filter(_JUDGE_IN_LABEL.match, citation.parentheticals))
    if not said:
        said = " ".join([citation.proposition or "", *citation.parentheticals])
        if citation.form == "id" or _ROLE.search(said) or not _JUDGE_IN_PROSE.search(said):
            return True
    return any(not part.author or _mentions(said, part.author) for part in parts)


def miscredited(citation: Citation, source: Source, pagination: Pagination) -> Finding | None:
    """The parenthetical credits a judge's separate opinion with pages that come before it, in the court's own."""
    said = " ".join(text for text in citation.parentheticals if _JUDGE_IN_LABEL.match(text) and _ROLE.search(text))
    named = [part for part in source.parts if part.kind in SEPARATE and part.author and _mentions(said, part.author)]
    pages = cited_pages(citation)
    begins = pagination.page_at(named[0].start) if named else None
    if begins is None or not pages or max(each[-1] for each in pages) >= begins - 1:
        return None
    return Finding(
        code="wrong_pin",
        severity="warning",
        message=f"The brief cites the separate opinion of {named[0].author}, which does not begin until {begins}.",
        fix=f"Correct the pin, or name the opinion that is at {citation.pin}.",
    )


def _mentions(text: str, author: str) -> bool:
    """A byline in small capitals is often misread by a letter or two."""
    names = [word.key for word in source_words(author)]
    return any(OSA.distance(word.key, name) <= len(name) // 3 for word in source_words(text) for name in names)


def undisclosed(part: Part, subject: str, evidence: str, severity: Severity) -> Finding:
    """`subject` is what was found there, with its verb: "The quoted words are", "Page 559 is"."""
    if part.kind in FRONT_MATTER:
        message = f"{subject} in the syllabus or other matter before the opinion, which is not the court's."
        fix = "Cite the opinion itself, or add “(syllabus)”."
    else:
        whose = f"the opinion of {part.author}" if part.author else "a separate opinion"
        message = f"{subject} in {whose}, {SEPARATE[part.kind]}, and the brief does not say so."
        judge = f"{part.author}, J., " if part.author else ""
        fix = f"Add “({judge}{SEPARATE[part.kind]})”, or cite the court's opinion."
    return Finding(code="separate_opinion", severity=severity, message=message, evidence=evidence, fix=fix)
