"""Each argument section's weakest citation, which needs no model."""

from starpage.judge.confidence import LEVELS
from starpage.model.report import Entry, WeakestCitation
from starpage.reasoning.rules import is_contradicted


def weakest_citations(entries: list[Entry]) -> list[WeakestCitation]:
    sections: dict[str | None, list[Entry]] = {}
    for entry in entries:
        sections.setdefault(entry.location.section, []).append(entry)
    return [
        WeakestCitation(section=section, citations=len(cited), citation=max(cited, key=_weakness).id)
        for section, cited in sections.items()
    ]


def _weakness(entry: Entry) -> tuple[bool, bool, int, int]:
    return is_contradicted(entry), entry.has_error, LEVELS.index(entry.confidence), len(entry.needs_review)
