"""A paragraph as sentences, each with the strings of citations that stand in it or close it."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from starpage.citations.name_words import OPENERS, PROSE, SENTENCE_STARTS
from starpage.citations.names import is_abbreviation
from starpage.citations.prose import ABBREVIATION, NAME_REMNANT, OPENS_WITH_SIGNAL, STRING_CITE_JOINT
from starpage.model.citation import Citation
from starpage.model.record import Span

_STOP = re.compile(r"[.?!](?:\s?[”’\"')\]])*\s+(?=[(\[“‘\"'\s]*[A-Z0-9§]|[“\"]?\[[a-z]\])")
_PREDICATE = re.compile(r"[’']s\b|,? (?:[“\"]|(?!quot|cit(?:ed|ing)|and see|see )[a-z]+\b(?![.)]))")
_NEW_SENTENCE = OPENERS | PROSE | SENTENCE_STARTS
_PROSE = re.compile(r"[^\W\d_]{2}")


@dataclass(slots=True)
class StringCite:
    """Citations that follow one another with no prose between them. None stands for a record cite."""

    start: int
    end: int
    members: list[Citation | None]
    textual: bool = False
    """It is part of the sentence's grammar ("under Rule 12", "as held in ..."), and closes no clause."""


@dataclass(slots=True)
class Sentence:
    """A citation sentence counts as the end of the sentence that it supports."""

    start: int
    end: int
    strings: list[StringCite] = field(default_factory=list)

    def closing_strings(self) -> list[StringCite]:
        return [string for string in self.strings if not string.textual]


def string_cites(text: str, cited: list[tuple[Span, Citation | None]]) -> list[StringCite]:
    strings: list[StringCite] = []
    for span, citation in sorted(cited, key=lambda pair: pair[0]):
        if strings and (span.start < strings[-1].end or STRING_CITE_JOINT.fullmatch(text, strings[-1].end, span.start)):
            strings[-1].end = max(strings[-1].end, span.end)
            strings[-1].members.append(citation)
        else:
            strings.append(StringCite(span.start, span.end, [citation]))
    for string in strings:
        string.start = _with_whole_name(text, string)
        string.textual = _is_textual(text, string)
    return strings


def sentences(text: str, strings: list[StringCite], quotations: list[Span]) -> list[Sentence]:
    """No sentence ends inside a citation or a quotation."""
    unbroken = sorted([*quotations, *(Span(string.start, string.end) for string in strings)])
    found = [Sentence(0, len(text))]
    index = 0
    citing = {string.start for string in strings}
    for stop in _STOP.finditer(text):
        at = stop.start()
        while index < len(unbroken) and unbroken[index].end <= at:
            index += 1
        if any(span.start <= at and stop.end() <= span.end for span in unbroken[index : index + 2]):
            continue
        closes_citation = index < len(unbroken) and unbroken[index].end == at + 1
        if closes_citation or text[at + 1] != " " or not _abbreviates(text, at, stop.end(), citing):
            found[-1].end = stop.end()
            found.append(Sentence(stop.end(), len(text)))
    starts = [sentence.start for sentence in found]
    for string in strings:
        found[bisect_right(starts, string.start) - 1].strings.append(string)
    return _with_citation_sentences_joined(text, found)


def _abbreviates(text: str, period: int, following: int, citing: set[int]) -> bool:
    """A party's abbreviation ends a sentence only before a citation or a word that no name goes on with."""
    if ABBREVIATION.search(text, max(period - 6, 0), period):
        return True
    word = text[max(period - 12, 0) : period + 1].rpartition(" ")[2]
    after = text[following : following + 14].partition(" ")[0].rstrip(",")
    if after.removesuffix("’s") in _NEW_SENTENCE or after.startswith(("“", '"')):
        return False
    cites = not citing.isdisjoint((following, following + 1)) or OPENS_WITH_SIGNAL.match(text, following)
    return word[:1].isupper() and is_abbreviation(word) and not cites


def has_prose(text: str, start: int, end: int) -> bool:
    return bool(_PROSE.search(text, start, end))


def _with_citation_sentences_joined(text: str, found: list[Sentence]) -> list[Sentence]:
    joined = found[:1]
    for sentence in found[1:]:
        first = sentence.strings[0] if sentence.strings else None
        cites_first = first and not first.textual and not has_prose(text, sentence.start, first.start)
        if cites_first or OPENS_WITH_SIGNAL.match(text, sentence.start):
            joined[-1].end = sentence.end
            joined[-1].strings += sentence.strings
        else:
            joined.append(sentence)
    return joined


def _with_whole_name(text: str, string: StringCite) -> int:
    first = string.members[0]
    ends_sentence = first and first.kind == "case" and text.startswith(".", string.end)
    remnant = ends_sentence and NAME_REMNANT.search(text, max(string.start - 80, 0), string.start)
    return remnant.start(1) if remnant else string.start


def _is_textual(text: str, string: StringCite) -> bool:
    first = string.members[0]
    if not first or first.signal or first.form == "id":
        return False
    if text.startswith(":", string.end):
        return True
    before = text[max(string.start - 8, 0) : string.start].rstrip()
    if before[-1:].isalpha():
        return not before.endswith(("citing", "quoting"))
    # After a comma, only a bare mention is the subject of what follows; a full citation closes the clause before.
    opens_clause = not before.rstrip("”\"’'").endswith(",") or first.form == "informal"
    return opens_clause and bool(_PREDICATE.match(text, string.end))
