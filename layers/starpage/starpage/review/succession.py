"""Whether one document is a later draft of another, and which of their citations are the same."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from itertools import takewhile

from starpage.documents.conventions import CITATION
from starpage.model.document import Document
from starpage.model.report import Entry
from starpage.model.review import Binding
from starpage.review.binding import binding_of

# No. 24-101; Case No. 2:24-cv-00123-ABC
CASE_NUMBER = re.compile(r"\b(?:Nos?\.|Case|Docket)[:\s]{0,3}([\w:-]{0,20}\d[\w:-]{2,30})", re.IGNORECASE)
WORD = re.compile(r"[^\W\d_]{3,}")
OPENING_BLOCKS = 30
PHRASE_WORDS = 4
SHARED_OF_SHORTER = 0.6
SHARED_OF_LONGER = 0.3
"""A draft may grow threefold, but a page of boilerplate is no draft of every brief that uses it."""

Likeness = Callable[[Entry, Binding], Hashable]
LIKENESSES: tuple[Likeness, ...] = (
    lambda entry, bound: (bound.citation, bound.proposition, bound.quotation, entry.location.snippet),
    lambda entry, bound: (bound.citation, bound.proposition, bound.quotation, entry.location.section),
    lambda entry, bound: (bound.citation, bound.proposition, bound.quotation),
    lambda entry, bound: (entry.authority, bound.proposition),
    lambda entry, bound: (entry.quotes and (entry.authority, bound.quotation)) or None,
    lambda entry, bound: (bound.citation, entry.location.section),
    lambda entry, bound: entry.proposition and bound.proposition,
    lambda entry, bound: bound.citation,
    lambda entry, bound: entry.authority and (entry.authority, entry.form, entry.location.section),
)
"""Closest first. A loose match can only ever show a verdict as stale, since its binding differs."""


def is_redraft(earlier: Document, later: Document) -> bool:
    """Firms call many things "brief.pdf" and draft them from one precedent, so a name proves nothing."""
    if earlier.sha256 == later.sha256:
        return True
    numbers, later_numbers = _case_numbers(earlier), _case_numbers(later)
    if numbers and later_numbers:
        if numbers.isdisjoint(later_numbers):
            return False
    elif _names_someone_else(earlier, later) and _names_someone_else(later, earlier):
        return False
    phrases, later_phrases = _phrases(earlier), _phrases(later)
    shorter, longer = sorted((len(phrases), len(later_phrases)))
    return len(phrases & later_phrases) > max(SHARED_OF_SHORTER * shorter, SHARED_OF_LONGER * longer)


def same_citations(earlier: list[Entry], later: list[Entry]) -> dict[str, str]:
    """By a later citation's id, the id of the earlier one that it continues. Equals pair in reading order."""
    old = {entry.id: (entry, binding_of(entry)) for entry in earlier}
    new = {entry.id: (entry, binding_of(entry)) for entry in later}
    pairs = {}
    for likeness in LIKENESSES:
        waiting: dict[Hashable, deque[str]] = defaultdict(deque)
        for old_id, cited in old.items():
            waiting[likeness(*cited)].append(old_id)
        for new_id, cited in list(new.items()):
            if (like := likeness(*cited)) and waiting[like]:
                pairs[new_id] = waiting[like].popleft()
                del old[pairs[new_id]], new[new_id]
    return pairs


def _case_numbers(document: Document) -> set[str]:
    cover = " ".join(block.text for block in document.blocks if block.zone == "cover")
    return set(CASE_NUMBER.findall(cover.lower()))


def _names_someone_else(document: Document, other: Document) -> bool:
    """Whether its caption or opening has a name that it goes on to use, and that the other document never does."""
    opening = takewhile(lambda block: not CITATION.search(block.text), document.blocks[:OPENING_BLOCKS])
    names = {word.casefold() for block in opening for word in WORD.findall(block.text) if word[0].isupper()}
    words, others = _word_counts(document), _word_counts(other)
    return any(words[name] > 1 and not others[name] for name in names)


def _word_counts(document: Document) -> Counter[str]:
    return Counter(word.casefold() for block in document.blocks for word in WORD.findall(block.text))


def _phrases(document: Document) -> set[tuple[str, ...]]:
    words = [word for block in document.blocks for word in block.text.split()]
    return set(zip(*(words[start:] for start in range(PHRASE_WORDS)), strict=False))
