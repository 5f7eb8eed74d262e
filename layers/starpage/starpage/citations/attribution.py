"""Tie each citation to its proposition, and each quotation to the citation offered for it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Literal

from starpage.citations import prose
from starpage.citations.paragraphs import INSIDE_QUOTATION, Paragraph, Paragraphs, opening_string, within
from starpage.citations.propositions import AMBIGUOUS, assertion, assign_propositions, offer
from starpage.citations.quotation_marks import inner_quotation, quoted_spans
from starpage.citations.sentences import StringCite, has_prose
from starpage.model.citation import Citation, Extraction, Quote
from starpage.model.document import Document
from starpage.model.record import Span

Attribution = Literal["certain", "likely", "possible"]

NAMES_SEPARATE_OPINION = "names_separate_opinion"
"""Flag: the brief says that it is citing a concurrence, a dissent or a syllabus."""

_FURTHER = ("see also", "see also, e.g.,", "cf.", "accord")
"""Signals that add an authority to the one that the sentence has already named."""
_LONG_SENTENCE = 800
_NEARBY = 12
"""How many citations to either side of a quotation could be its source."""
_LONG_STRING = 30
_INTRODUCTION = 60
"""Characters between a case and its quotation, past which another speaker may have come in."""
_TERM_OF_ART = 5
"""A quotation of no more words than this may be a phrase that the brief took from elsewhere and keeps using."""


def attribute(document: Document, extraction: Extraction) -> None:
    """Fill in each citation's proposition, quotations and flags."""
    paragraphs = Paragraphs(document, extraction)
    for index in paragraphs.worth_reading():
        paragraph = paragraphs.read(index)
        _propose(paragraph, paragraphs)
        if not (_reads_as_block_quotation(paragraph) and _attribute_block_quotation(paragraph, paragraphs)):
            for span in paragraph.quotations:
                _attribute_in_prose(paragraph, span, paragraphs)
        for span in paragraph.parenthetical:
            _attribute_in_parenthetical(paragraph, span)
    _share_with_quoted_authorities(extraction.citations)
    _link_recurring_phrases(extraction.citations)
    _flag_separate_opinions(extraction.citations)


def _propose(paragraph: Paragraph, paragraphs: Paragraphs) -> None:
    text = paragraph.block.text
    carried = _carried_over(paragraph, paragraphs) if opening_string(paragraph) else None
    for sentence in paragraph.sentences:
        if sentence.strings:
            carried = assign_propositions(text, sentence, carried)
    by_id = {citation.id: citation for citation in paragraph.citations}
    asserted = cache(lambda position: assertion(text, paragraph.sentences[position]))
    for citation in paragraph.citations:
        if citation.proposition is not None or AMBIGUOUS in citation.flags:
            continue
        if citation.parent in by_id:
            offer(citation, by_id[citation.parent].proposition if citation.relation in ("quoting", "citing") else None)
        else:
            offer(citation, asserted(paragraph.sentence_at(citation.extent.start)))


def _carried_over(paragraph: Paragraph, paragraphs: Paragraphs) -> str | None:
    """What a paragraph's opening citation supports: the sentence with the footnote call, or the text above."""
    if paragraph.index in paragraphs.callers:
        index, offset = paragraphs.callers[paragraph.index]
        caller = paragraphs.read(index)
        return assertion(caller.block.text, caller.sentences[caller.sentence_at(max(offset - 1, 0))])
    above = next(paragraphs.onward(paragraph, -1), None)
    if not above or above.block.kind == "heading":
        return None
    return above.block.text if above.block.kind == "block_quote" else assertion(above.block.text, above.sentences[-1])


def _attribute_in_prose(paragraph: Paragraph, span: Span, paragraphs: Paragraphs) -> None:
    text = paragraph.block.text
    if _is_a_name(text, span):
        return
    position = paragraph.sentence_at(span.start)
    sentence = paragraph.sentences[position]
    split = bisect_right(sentence.strings, span.start, key=lambda string: string.end)
    earlier = sentence.strings[max(split - _NEARBY, 0) : split]
    later = [string for string in sentence.strings[split : split + _NEARBY] if string.start >= span.end]
    closing = next(((string.start, string) for string in later if not string.textual), None)
    closing = paragraphs.footnote_string(paragraph, span.end, closing[0] - 1 if closing else sentence.end) or closing
    clause_start = max((string.end for string in earlier if not string.textual), default=sentence.start)
    lead_in = text[max(clause_start, span.start - _LONG_SENTENCE) : span.start]
    around = paragraph.sentences[max(position - 2, 0) : position]
    before = [string for each in around for string in each.strings[-1:]][-1:]
    first = closing[1].members[0] if closing else None
    if closing and first and first.signal in _FURTHER and earlier and _names_case(earlier[-1]):
        _give(paragraph, span, earlier[-1], [closing[1]], "likely")
    elif closing and prose.QUOTATION_JOINT.fullmatch(text, span.end, closing[0]):
        rivals = [string for string in earlier if string.textual]
        _give(paragraph, span, closing[1], rivals, _when_adjacent(closing[1], lead_in, text.count(" ", *span) + 1))
    elif not closing and earlier and _court_speaks(text, earlier[-1], span):
        rivals = [string for string in earlier if not text.startswith(":", string.end)]
        _give(paragraph, span, earlier[-1], rivals, "certain")
    elif closing or earlier:
        owner = closing[1] if closing else earlier[-1]
        first = owner.members[0]
        doubtful = bool(first and (first.signal or first.form == "informal" or _speaks_for_another(lead_in, first)))
        _give(paragraph, span, owner, earlier + later + before, "possible" if doubtful else "likely")
    else:
        following = [s for each in paragraph.sentences[position + 1 : position + 2] for s in each.strings[:_NEARBY]]
        if strings := later + following + before:
            _give(paragraph, span, strings[0], strings, "possible")


def _names_case(string: StringCite) -> bool:
    return string.textual and bool(string.members[0] and string.members[0].kind == "case")


def _when_adjacent(string: StringCite, lead_in: str, length: int) -> Attribution:
    """After a signal, the citation may only bear on words that the sentence has already given to someone else."""
    first = string.members[0]
    if not first or not first.signal:
        return "certain"
    if length <= _TERM_OF_ART:
        return "possible" if _speaks_for_another(lead_in, first) else "certain"
    return "likely" if _speaks_for_another(lead_in[-_INTRODUCTION:], first) else "certain"


def _is_a_name(text: str, span: Span) -> bool:
    """A defined term, a title or a label, and nobody's words."""
    start = max(span.start - 50, 0)
    if prose.NAMING.search(text, start, span.start - 1):
        return True
    short = text.count(" ", *span) < _TERM_OF_ART
    return short and bool(prose.DEFINING.search(text, start, span.start - 1))


def _court_speaks(text: str, string: StringCite, quotation: Span) -> bool:
    """The sentence names a case and hands it the words outright."""
    first, between = string.members[0], text[string.end : quotation.start]
    introduces = len(between) < _INTRODUCTION and prose.COURT_SPEAKS.search(between)
    return bool(first and first.kind == "case" and introduces and not _speaks_for_another(between, first))


def _speaks_for_another(lead_in: str, citation: Citation) -> bool:
    return bool(prose.ANOTHER_SPEAKER.search(lead_in) or (citation.kind == "case" and prose.ENACTMENT.search(lead_in)))


def _attribute_in_parenthetical(paragraph: Paragraph, span: Span) -> None:
    last = bisect_right(paragraph.citations, span.start, key=lambda citation: citation.extent.start)
    holders = [c for c in paragraph.citations[max(last - _NEARBY, 0) : last] if span.start < c.extent.end]
    text = paragraph.block.text
    whole = text[span.start - 2] in "([" and not text[span.start : span.end].istitle()
    if holders and span.start >= holders[-1].location.span.end and (whole or not _is_a_name(text, span)):
        string = StringCite(*holders[-1].location.span, [holders[-1], *holders[:-1]])
        _give(paragraph, span, string, [], "certain" if whole or _court_speaks(text, string, span) else "likely")


def _reads_as_block_quotation(paragraph: Paragraph) -> bool:
    """Writers also indent lists, and paragraphs that open with a citation."""
    text, strings = paragraph.block.text, paragraph.sentences[0].strings
    opens_with_citation = bool(strings) and not has_prose(text, 0, strings[0].start)
    return paragraph.block.kind == "block_quote" and not prose.LIST_ITEM.match(text) and not opens_with_citation


def _attribute_block_quotation(paragraph: Paragraph, paragraphs: Paragraphs) -> bool:
    """Its citation is at its own end, opens the next paragraph or is in the lead-in. False if it has none."""
    text = paragraph.block.text
    above = next((each for each in paragraphs.onward(paragraph, -1) if each.block.kind != "block_quote"), None)
    below = next((each for each in paragraphs.onward(paragraph, 1) if not _reads_as_block_quotation(each)), None)
    is_last = below is next(paragraphs.onward(paragraph, 1), None)
    own = [s for s in paragraph.sentences[-1].closing_strings() if not has_prose(text, s.end, len(text))]
    after = opening_string(below)
    if paragraph.quotations and paragraph.quotations[0].start <= 1 and not after:
        return False  # it has quotation marks of its own, which say where it ends
    leading = above.sentences[-1].strings if above else []
    introduced = above is not None and not above.block.text.endswith(".")
    noted = paragraphs.footnote_string(paragraph, len(text) - 2, len(text))
    owner = (is_last and after) or (own and own[-1]) or after or (noted and noted[1])
    span = Span(0, own[-1].start if own and owner is own[-1] else len(text))
    if not (owner or (introduced and leading)):
        return False
    level: Attribution = "certain" if owner and introduced and is_last else "likely"
    _give(paragraph, span, owner or leading[-1], leading, level)
    for citation in paragraph.citations:
        if citation.extent.start < span.end and INSIDE_QUOTATION not in citation.flags:
            citation.flags.append(INSIDE_QUOTATION)
    return True


def _give(paragraph: Paragraph, span: Span, to: StringCite, rivals: list[StringCite], level: Attribution) -> None:
    """The first of a string cite owns the quotation; when that is a record cite or a filing, no authority does."""
    owner, words = to.members[0], paragraph.block.text[span.start : span.end].strip()
    if not owner or owner.relation == "filed in" or not has_prose(words, 0, len(words)):
        return
    members = [member for string in (to, *rivals) for member in string.members[:_LONG_STRING]]
    if level == "likely" and not all(members):
        level = "possible"
    # Another mention of the same authority is an alternative only if it gives a pin of its own.
    others = [m for m in members if m and m is not owner and (m.pin or m.authority != owner.authority)]
    owner.quotes.append(
        Quote(
            text=words,
            block=paragraph.index,
            span=span,
            alternatives=list(dict.fromkeys(other.id for other in others)),
            attribution=level,
            scanned=paragraph.scanned,
        )
    )


def _share_with_quoted_authorities(citations: list[Citation]) -> None:
    """An authority in a (quoting ...) parenthetical answers for the inner quotation."""
    by_id = {citation.id: citation for citation in citations}
    for citation in citations:
        parent = by_id.get(citation.parent or "")
        if not parent or citation.relation != "quoting" or not parent.quotes:
            continue
        outer = parent.quotes[-1]
        start, end = inner_quotation(outer.text) or (0, len(outer.text))
        whole = (start, end) == (0, len(outer.text))
        shared = {
            "text": outer.text[start:end],
            "span": Span(outer.span.start + start, outer.span.start + end),
            "alternatives": [parent.id],
            "attribution": "possible" if whole or outer.attribution == "possible" else "likely",
        }
        citation.quotes.insert(0, outer.model_copy(update=shared))
        for quote in parent.quotes[:-1]:
            quote.alternatives.append(citation.id)


def _link_recurring_phrases(citations: list[Citation]) -> None:
    """A short phrase that the brief also quotes from another authority may be that authority's."""
    owners: dict[str, dict[str | None, str]] = defaultdict(dict)
    for citation, quote, phrase in _phrases(citations):
        if quote.attribution == "certain":
            owners[phrase].setdefault(citation.authority, citation.id)
    for citation, quote, phrase in _phrases(citations):
        others = [each for authority, each in owners[phrase].items() if authority != citation.authority]
        quote.alternatives += [each for each in others[:3] if each not in quote.alternatives]


def _phrases(citations: list[Citation]) -> Iterator[tuple[Citation, Quote, str]]:
    for citation in citations:
        for quote in citation.quotes:
            if quote.text.count(" ") < _TERM_OF_ART:
                yield citation, quote, quote.text.lower().strip(".,;:‘’' ")


def _flag_separate_opinions(citations: list[Citation]) -> None:
    """An Id. stays in the opinion that the citation before it named, unless it names the majority."""
    latest: dict[str | None, bool] = {}
    for citation in citations:
        if citation.kind != "case":
            continue
        own = (text for text in citation.parentheticals if not text.startswith(("quoting", "citing")))
        named = (
            any(map(prose.SEPARATE_OPINION_LABEL.search, own))
            or _speaks_of_separate_opinion((citation.proposition or "")[:_LONG_SENTENCE])
            or (citation.form == "id" and latest.get(citation.authority, False))
        )
        latest[citation.authority] = named and not any(text.startswith("majority") for text in citation.parentheticals)
        if latest[citation.authority]:
            citation.flags.append(NAMES_SEPARATE_OPINION)


def _speaks_of_separate_opinion(proposition: str) -> bool:
    """In the brief's own words: a judge named inside a quotation is not its author."""
    mentions = [found.start() for found in prose.SEPARATE_OPINION_PROSE.finditer(proposition)]
    quoted = quoted_spans(proposition) if mentions else []
    return any(not within(at, quoted) for at in mentions)
