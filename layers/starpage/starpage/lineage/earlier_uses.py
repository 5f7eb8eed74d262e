"""Older opinions in the local library that use a wording, for when the citations give out."""

from collections.abc import Callable

from starpage.model.lineage import EarlierUse
from starpage.model.source import CaseRecord
from starpage.sources.library import Library
from starpage.verify.quotation import find_quotation
from starpage.verify.words import source_words

PhraseSearch = Callable[[str], list[str]]

_PHRASE, _SHORTEST = 8, 5
_MOST_PHRASES = 12
_MOST_READ = 10
_MOST_OFFERED = 3


def earlier_uses(wording: str, before: int, library: Library, search: PhraseSearch) -> list[EarlierUse]:
    """The oldest first."""
    words = [word.key for word in source_words(wording)]
    if len(words) < _SHORTEST:
        return []
    last = max(len(words) - _PHRASE, 0)
    starts = {*range(0, last, max(last // _MOST_PHRASES, _PHRASE // 2)), last}
    ids = {case_id for start in starts for case_id in search(" ".join(words[start : start + _PHRASE]))}
    cases = (case for case_id in ids if (case := library.case(case_id)) and case.date and case.date.year < before)
    uses: dict[str, EarlierUse] = {}
    for case in sorted(cases, key=lambda case: (case.date, case.id))[:_MOST_READ]:
        source = library.source(case.id)
        if source and (match := find_quotation(wording, source)) and len(uses) < _MOST_OFFERED:
            found = source.words_at(match.highlights)
            year = case.date.year if case.date else None
            uses.setdefault(_cited(case), EarlierUse(citation=_cited(case), year=year, url=source.url, words=found))
    return list(uses.values())


def _cited(case: CaseRecord) -> str:
    return ", ".join([case.name, *map(str, case.cites[:1])]) + (f" ({case.date.year})" if case.date else "")
