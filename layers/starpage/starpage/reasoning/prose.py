"""A model's prose may name only authorities that were checked. Any other is struck before anyone can copy it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from starpage.citations.extract import extract_text
from starpage.citations.parties import index_words
from starpage.judge.question import Reply
from starpage.model.citation import Citation
from starpage.model.report import Entry

STRUCK = "[unchecked authority removed]"
UNTOUCHED = frozenset({"verbatim", "citation", "citations", "forum"})
"""Fields that code looks up, and never shows as the model wrote them."""

REFERENCE = re.compile(r"\[([cm]\d+(?:, ?[cm]\d+)*)\](?P<subsection>\(\w{1,5}\))?")
_WORD = r"[A-Z][\w.'’&-]{0,30}"
_PARTY = rf"{_WORD}(?:,? (?:of |the |& ){{0,2}}{_WORD}){{0,6}}"
# "Doe v. Roe Corp.", "In re Marriage of Doe"
CASE_NAME = re.compile(rf"\b(?:{_PARTY}(?: vs?\.? {_PARTY})+|(?:In re|Ex parte) {_PARTY})")
VERSUS = re.compile(r" vs?\.? ")
# A name such as "Osier Co." at the end of a sentence.
DOUBLED_STOP = re.compile(r"(?<=\w)\.\.(?!\.)")
NUMBER = re.compile(r"\d+")


def short_name(entry: Entry) -> str:
    return (entry.reference and entry.reference.case_name) or entry.authority or entry.text


def _in_prose(entry: Entry, subsection: str | None) -> str:
    pin = subsection or entry.pin or ""
    return short_name(entry) + (pin if pin.startswith("(") else "")


class Censor:
    def __init__(self, entries: dict[str, Entry]) -> None:
        self.struck = 0
        self._entries = entries
        self._authorities = {name for entry in entries.values() for name in (entry.authority, *entry.parallel) if name}
        self._names = [set(index_words(name)) for name in {short_name(entry) for entry in entries.values()}]
        self._numbers = [set(NUMBER.findall(f"{entry.authority} {entry.text}")) for entry in entries.values()]

    def reply(self, reply: Reply) -> Reply:
        return reply.model_validate(self._value(reply.model_dump()))

    def text(self, text: str) -> str:
        text = " ".join(text.split())
        for start, end in sorted(self._unchecked(text), reverse=True):
            text = text[:start] + self._strike() + text[end:]
        text = CASE_NAME.sub(lambda name: name[0] if self._is_checked_name(name[0]) else self._strike(), text)
        return DOUBLED_STOP.sub(".", REFERENCE.sub(self._named, text))

    def _value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: item if key in UNTOUCHED else self._value(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self._value, value))
        return self.text(value) if isinstance(value, str) else value

    def _unchecked(self, text: str) -> Iterator[tuple[int, int]]:
        reached = 0
        for citation in extract_text(text):
            start, end = citation.location.span
            if not self._is_checked(citation) and end > reached:
                yield max(start, reached), end
                reached = end

    def _is_checked(self, citation: Citation) -> bool:
        if citation.authority:
            return {citation.authority, *citation.parallel} <= self._authorities
        # "section 101(a)" names no code, so its numbers must be those of one checked citation.
        numbers = set(NUMBER.findall(citation.text))
        return any(numbers <= known for known in self._numbers)

    def _is_checked_name(self, name: str) -> bool:
        """Each side need only share a word with a checked name, since a sentence's other capitals run into it."""
        sides = [set(index_words(side)) for side in VERSUS.split(name)]
        pairs = pairwise(sides) if sides[1:] else [sides]
        return all(any(all(side & known for side in pair if side) for known in self._names) for pair in pairs)

    def _named(self, reference: re.Match[str]) -> str:
        entries = (self._entries.get(citation_id.strip()) for citation_id in reference[1].split(","))
        names = (_in_prose(entry, reference["subsection"]) if entry else self._strike() for entry in entries)
        return " and ".join(dict.fromkeys(names))

    def _strike(self) -> str:
        self.struck += 1
        return STRUCK
