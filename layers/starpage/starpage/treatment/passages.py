"""The passages in which an opinion cites one case, each classified by its wording."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from starpage.citations.parties import index_words
from starpage.model.citation import Citation
from starpage.model.citator import TREATMENTS, Treatment
from starpage.model.record import Span
from starpage.model.source import CaseRecord, Source
from starpage.treatment import treatment_words as words
from starpage.treatment.history import passage_of, quotations_in
from starpage.treatment.opinion import CaseMention, Opinion, Sentence
from starpage.treatment.patterns import pattern, without_parentheticals
from starpage.verify.separate_opinions import distance_from_court

MOST_PARAGRAPHS = 24
"""Of one opinion. When it names the case in more, the first and last are read: the question and the answer."""


class Treated(NamedTuple):
    treatment: Treatment
    text: str
    distance: int
    """0 in the court's opinion, 1 in a separate one, 2 in the reporter's matter."""
    citations: list[Citation]
    """Those to the case, for their pins."""
    quotations: list[str]
    """What may be the case's words, if the court offers them as the law."""


def passages_citing(cited: CaseRecord, source: Source) -> list[Treated]:
    names = frozenset(index_words(cited.name))
    opinion, keys = Opinion(source, names), set(map(str, cited.cites))
    linked = [Span(link.start, link.end) for link in source.links if link.case_id == cited.id]
    places = [*cites_in(source.text, cited), *(span.start for span in linked), *_names_in(source.text, cited, names)]
    paragraphs = sorted(set(map(opinion.paragraph_at, places)))
    found: list[Treated] = []
    for distance in (0, 1, 2):
        theirs = [each for each in paragraphs if distance_from_court(source, each.start) == distance]
        if len(theirs) > MOST_PARAGRAPHS:
            theirs[MOST_PARAGRAPHS // 2 : -MOST_PARAGRAPHS // 2] = []
        for paragraph in theirs if distance < 2 or not found else []:
            sentences = opinion.sentences(paragraph)
            ours = [m for m in sentences[0].mentions if m.keys & keys or _is_linked(m, paragraph, linked)]
            found += _treated(opinion, sentences, ours, distance)
    return found


def classify(masked: str) -> Treatment:
    """The treatment of ◆ in a sentence, short of overruling. Other cases are ◇."""
    text = masked.replace("◆", "\ue000").replace("◇", "\ue001")
    for treatment, phrases in words.PHRASES.items():
        for reading in {text, without_parentheticals(text)}:
            for match in pattern(*phrases).finditer(reading):
                if "\ue000" in match[0] and not pattern(words.RECITED).search(reading[: match.start()]):
                    return treatment
    return "mentioned"


def _treated(opinion: Opinion, sentences: list[Sentence], ours: list[CaseMention], distance: int) -> Iterator[Treated]:
    """One passage for the paragraph: its gravest sentence, or failing that the one that quotes the case."""
    candidates = []
    for place, sentence in enumerate(sentences):
        named = [mention for mention in sentence.named_in(sentence.text) if mention in ours]
        if not named:
            continue
        masked = _masked(sentence, ours)
        # A citation that stands alone is offered for the sentence before it, and an introduction for the one after.
        stands_alone = not re.match(r"[^◆◇]*\b[a-z]{4}", masked) and not re.match(r"[◆◇],? [a-z]{2}", masked)
        first = sentences[max(place - stands_alone, 0)]
        last = sentences[min(place + (not stands_alone), len(sentences) - 1)]
        text = passage_of(opinion, Span(first.span.start, last.span.end))
        citations = [mention.citation for mention in named if mention.citation]
        contrary = any((citation.signal or "").startswith(words.CONTRARY_SIGNALS) for citation in citations)
        recited = pattern(words.RECITED).search(pattern("◆").split(first.text)[0])
        disowned = pattern(words.DISOWNED).search(sentence.text)
        quotations = [] if contrary or recited or disowned else quotations_in(text)
        treatment = classify(masked) if distance == 0 else "mentioned"
        candidates.append(Treated(treatment, text, distance, citations, quotations))
    if candidates:
        yield min(candidates, key=lambda each: (TREATMENTS.index(each.treatment), not each.quotations))


def _masked(sentence: Sentence, ours: list[CaseMention]) -> str:
    return pattern("◆").sub(lambda mark: "◆" if sentence.named_in(mark[0])[0] in ours else "◇", sentence.text)


def _is_linked(mention: CaseMention, paragraph: Span, linked: list[Span]) -> bool:
    return any(mention.span.start <= span.start - paragraph.start < mention.span.end for span in linked)


def cites_in(text: str, cited: CaseRecord) -> Iterator[int]:
    """Where the case may be cited, in full or in short: its volume, then its reporter's initial."""
    for volume, initial in {(cite.volume, cite.reporter[0]) for cite in cited.cites}:
        yield from (at for at in _occurrences(text, f"{volume} {initial}") if not text[at - 1 : at].isdigit())


def _names_in(text: str, cited: CaseRecord, names: frozenset[str]) -> Iterator[int]:
    for word in set(re.findall(r"[A-Z][\w’'-]+", cited.name)):
        if names.intersection(index_words(word)):
            yield from _occurrences(text, word.capitalize() if word.isupper() and len(word) > 4 else word)


def _occurrences(text: str, words: str) -> Iterator[int]:
    at = text.find(words)
    while at >= 0:
        yield at
        at = text.find(words, at + len(words))
