"""An opinion as sentences in which each case, however it is called, is one character that a pattern can match."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import OSA

from starpage.citations.name_words import OPENERS
from starpage.citations.parties import Word, sides
from starpage.citations.quotation_marks import quoted_spans
from starpage.citations.reporters import find_reporter
from starpage.citations.sentences import sentences
from starpage.model.citation import Citation
from starpage.model.document import Block, Document
from starpage.model.record import Span
from starpage.model.source import Source

FIRST_MARK = 0xE000
MARKS = "\ue000-\uf8ff"
LONGEST_PARAGRAPH = 12_000
"""Characters. Scanned text without paragraph breaks is read in pieces of this size."""

_MARK = re.compile(f"[{MARKS}]")
_WORD = r"(?:(?:St|Co|Corp|Inc|Bros|Ry|Mfg|Ins|[A-Z])\.|[A-Z][\w’'-]*\w)"
# Meek   National League of Cities   Leeds & Catlin   Haddock v. Haddock
_NAME = re.compile(rf"(?<![\w-]){_WORD}(?: (?:of (?:the )?|& |vs?\. |ex rel\. |parte |re )?{_WORD}){{0,12}}")
_CITE_AHEAD = re.compile(
    r"(?:[A-Z0-9&(][\w.,’'&()/-]* |[a-z.,]{1,4} |case, |parte ){1,20}?\(?\d+ [A-Z][\w. ]{1,14} ?\d"
)
_PERSON = re.compile(r"(?:Justices?|JUSTICE|Judge|Mrs?\.|[Pp]etitioner|[Rr]espondent|Professor) $")
_CALLED_A_CASE = re.compile(r" (?:[Cc]ase|decision|opinion|rule|doctrine|holding)(s)?\b")
_INTRODUCES = re.compile(r"[\w&’'. -]{1,40} [Cc]ase,? \(?")
_NAME_SUFFIX = re.compile(r" (?:Cases?|Court)$")
_OVERRULED = re.compile(r" is (?:\w+ )?overruled")
_LINE = re.compile(r"[A-Z]\w+(?:-[A-Z]\w+)+ (?:\w+ )?(?:line|doctrine|rule)\b")
_PARTIES = re.compile(r"\b([A-Z]\w+)\.? v\. ([A-Z]\w+)")
_THE_FIRST = re.compile(r" I\b")
_LONG_QUOTATION = 45
_MOST_CAPTIONS = 5
_LONG_NAME = 8


class CaseMention(NamedTuple):
    span: Span
    cases: tuple[Citation, ...]
    """The full citations that it stands for: none if the opinion gives none, two for "the Hale cases"."""
    citation: Citation | None = None
    """None for a bare name."""

    @property
    def keys(self) -> set[str]:
        return {str(cite) for case in self.cases if case.reference for cite in case.reference.cites}


class Sentence(NamedTuple):
    span: Span
    text: str
    """With a mark for each case, and without the words of long quotations, which are someone else's."""
    mentions: list[CaseMention]
    """The paragraph's, in the order of their marks."""

    def named_in(self, stretch: str) -> list[CaseMention]:
        return [self.mentions[ord(mark) - FIRST_MARK] for mark in _MARK.findall(stretch)]


@dataclass
class _Caption:
    offset: int
    citation: Citation
    words: set[str]
    first_words: set[str]


class Opinion:
    """Reads only the paragraphs asked for, and those that give the full citations behind their short names."""

    def __init__(self, source: Source, only_words: frozenset[str] | None = None) -> None:
        self.source = source
        self._only_words = only_words
        self._own_words = {word.text for word in _words(source.title)}
        self._citations: dict[Span, list[Citation]] = {}
        self._captions: dict[str, list[_Caption]] = {}
        self._sentences: dict[Span, list[Sentence]] = {}

    def paragraph_at(self, offset: int) -> Span:
        text = self.source.text
        before, after = text.rfind("\n\n", 0, offset + 1), text.find("\n\n", offset)
        start = before + 2 if before >= 0 else 0
        start += max(offset - start, 0) // LONGEST_PARAGRAPH * LONGEST_PARAGRAPH
        return Span(start, min(after if after >= 0 else len(text), start + LONGEST_PARAGRAPH))

    def words(self, span: Span) -> str:
        return " ".join(self.source.text[span.start : span.end].split())

    def sentences(self, paragraph: Span) -> list[Sentence]:
        if paragraph not in self._sentences:
            text = _MARK.sub(" ", self.source.text[paragraph.start : paragraph.end])
            mentions = sorted(self._mentions(text, paragraph), key=lambda mention: mention.span)
            quotations = [span for span in quoted_spans(text) if span.end - span.start > _LONG_QUOTATION]
            if text.startswith(("“", '"')) and not quoted_spans(text):
                quotations = [Span(1, len(text))]
            marks = [(mention.span, chr(FIRST_MARK + place)) for place, mention in enumerate(mentions)]
            masks = sorted([*marks, *((span, "…") for span in quotations)])
            self._sentences[paragraph] = [
                Sentence(Span(paragraph.start + s.start, paragraph.start + s.end), _masked(text, s, masks), mentions)
                for found in sentences(text, [], [span for span, _ in masks])
                if (s := Span(found.start, found.end))
            ]
        return self._sentences[paragraph]

    def _cited_in(self, paragraph: Span) -> list[Citation]:
        from starpage.citations.extract import extract  # Slow to load, and a built citator needs none of it.

        if paragraph not in self._citations:
            block = Block(text=self.source.text[paragraph.start : paragraph.end].replace("\n", " "))
            found = extract(Document(filename="", sha256="", format="text", blocks=[block])).citations
            self._citations[paragraph] = [citation for citation in found if citation.kind == "case"]
        return self._citations[paragraph]

    def _mentions(self, text: str, paragraph: Span) -> Iterator[CaseMention]:
        position = 0
        for citation in self._cited_in(paragraph):
            span = citation.location.span
            if span.start < position:
                continue
            yield from self._names(text, Span(position, span.start), paragraph.start)
            resolved = bool(citation.reference and citation.reference.cites)
            cases = (citation,) if resolved else self._resolve(citation.case_name or "", paragraph.start + span.start)
            yield CaseMention(span, cases, citation)
            position = span.end
        yield from self._names(text, Span(position, len(text)), paragraph.start)

    def _names(self, text: str, within: Span, base: int) -> Iterator[CaseMention]:
        for match in _NAME.finditer(text, *within):
            start, name = match.start(), _NAME_SUFFIX.sub("", match[0])
            first, _, rest = name.partition(" ")
            if rest[:1].isupper() and (
                first in OPENERS or (" v. " not in name and not self._resolve(name, base + start))
            ):
                start, name = start + len(first) + 1, rest
            if _PERSON.search(text, max(start - 12, 0), start):
                continue
            if (first_of := _THE_FIRST.match(text, match.end())) and (cases := self._nicknamed(f"{name} I")):
                yield CaseMention(Span(start, first_of.end()), cases)
                continue
            called = _CALLED_A_CASE.match(text, start + len(name))
            captioned = " v. " in name or " vs. " in name
            if not (captioned or called) and {word.text for word in _words(name)} <= self._own_words:
                continue
            cases = self._resolve(name, base + start, several=bool(called and called[1]))
            if not cases and _OVERRULED.match(text, match.end()):
                cases = self._resolve(self._respelt(name), base + start)
            if not cases and _LINE.match(text, start):
                # the Hale-Pell line of cases
                cases = tuple(case for each in name.split("-") for case in self._resolve(each, base + start))
            if cases or captioned:
                yield CaseMention(Span(start, match.end()), cases)

    def _respelt(self, name: str) -> str:
        """The party's name that a scan may have garbled into this one. A short one must appear nowhere else."""
        text = self.source.text
        parties = {word for pair in _PARTIES.findall(text) for word in pair if word[0] == name[0]}
        near = [word for word in sorted(parties) if OSA.distance(word, name) <= len(word) // 4]
        return near[0] if len(near) == 1 and (len(name) >= _LONG_NAME or text.count(name) == 1) else ""

    def _resolve(self, name: str, offset: int, several: bool = False) -> tuple[Citation, ...]:
        """The case that a short name means: of the captions with its words, the commonest, and then the latest."""
        words = _words(name)
        parties = sides(name)
        telling = len(words) > 1 or (words and words[0].distinctive)
        if not telling or all(side.sovereign is not None for side in parties) or name in OPENERS:
            return ()
        wanted = {word.text for word in words}
        if self._only_words is not None and wanted.isdisjoint(self._only_words):
            return ()
        spelt = sorted(re.findall(r"[A-Z][\w’'-]*\w", re.sub(r"[’']s\b", "", name)), key=len, reverse=True)
        captions = next(filter(None, map(self._captions_with, spelt[:2])), [])
        fitting = [each for each in captions if wanted <= each.words]
        fitting = fitting or [each for each in captions if _nearly(wanted, each.words)]
        leading = [each for each in fitting if words[0].text in each.first_words]
        fitting = [each for each in leading if len(parties) > 1 and each.words == wanted] or leading or fitting
        if several:
            return tuple(each.citation for each in fitting)
        often = Counter(each.citation.authority for each in fitting)
        fitting = [each for each in fitting if often[each.citation.authority] == max(often.values())]
        earlier = [each for each in fitting if each.offset <= offset]
        return tuple(each.citation for each in earlier[-1:] or fitting[:1])

    def _captions_with(self, word: str) -> list[_Caption]:
        if word not in self._captions:
            text, found = self.source.text, list[_Caption]()
            # Scanning leaves the hyphens of line ends in names: "Fried-lander".
            spelling = re.sub(r"-(?=[a-z])", "", word)
            at = -1 if word in OPENERS else text.find(spelling)
            while at >= 0 and len(found) < _MOST_CAPTIONS:
                if _CITE_AHEAD.match(text, at) and _near_a_caption(text, at) and (caption := self._caption_at(at)):
                    found += [] if found and found[-1].citation is caption.citation else [caption]
                at = text.find(spelling, at + len(spelling))
            self._captions[word] = found or self._nicknames(spelling)
        return self._captions[word]

    def _caption_at(self, offset: int) -> _Caption | None:
        paragraph = self.paragraph_at(offset)
        at = offset - paragraph.start
        for citation in self._cited_in(paragraph):
            start, end = citation.location.span
            if end > at and citation.form == "full":
                name = citation.case_name if start <= at else None
                if start > at and _INTRODUCES.fullmatch(self.source.text, offset, paragraph.start + start):
                    # the Adkins case, 261 U. S. 525
                    name = self.source.text[offset : paragraph.start + start]
                cite = citation.reference.cites[0] if citation.reference and citation.reference.cites else None
                # An article may be named after a case.
                reported = cite and find_reporter(cite.reporter, cite.volume)
                return _caption(offset, citation, name) if name and reported else None
        return None

    def _nicknamed(self, nickname: str) -> tuple[Citation, ...]:
        """Hale v. Orrin, 701 U. S. 10 (1990) (Hale I), which has a namesake."""
        at = self.source.text.find(f"({nickname})")
        cited = self._cited_in(self.paragraph_at(at)) if at >= 0 else []
        return tuple(citation for citation in cited if nickname in citation.parentheticals)[:1]

    def _nicknames(self, word: str) -> list[_Caption]:
        """Auto Workers v. Wisconsin Board, 336 U. S. 245 (1949) (Briggs-Stratton)"""
        at = self.source.text.find(f") ({word}")
        if at < 0 or word in OPENERS:
            return []
        return [
            _caption(at, citation, nickname)
            for citation in self._cited_in(self.paragraph_at(at))
            for nickname in citation.parentheticals[:1]
            if nickname.startswith(word) and _NAME.fullmatch(nickname)
        ]


def _nearly(wanted: set[str], caption: set[str]) -> bool:
    """Captions abbreviate and scans misread, so a long name may differ by a word, and a short one by a letter."""
    odd = wanted - caption
    misread = len(wanted) == 2 and any(OSA.distance(word, other) == 1 for word in odd for other in caption - wanted)
    return len(odd) == 1 and (len(wanted) > 2 or misread)


def _near_a_caption(text: str, at: int) -> bool:
    near = text[max(at - 90, 0) : at + 90]
    ship = text.endswith("The ", 0, at)
    return ship or any(sign in near for sign in (" v. ", "parte ", " re ", "Case", " case, ", " vs. "))


def _caption(offset: int, citation: Citation, name: str) -> _Caption:
    parties = sides(name)
    return _Caption(offset, citation, {word.text for word in _words(name)}, {side.words[0].text for side in parties})


def _words(name: str) -> list[Word]:
    return [word for side in sides(re.sub(r"-(?=[a-z])", "", name)) for word in side.words]


def _masked(text: str, sentence: Span, masks: list[tuple[Span, str]]) -> str:
    pieces, position = [], sentence.start
    for span, mask in masks:
        if position <= span.start < sentence.end:
            pieces += [text[position : span.start], mask]
            position = span.end
    return " ".join("".join([*pieces, text[position : sentence.end]]).split())
