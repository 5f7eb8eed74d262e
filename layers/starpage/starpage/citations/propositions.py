"""The assertion that each citation is offered for."""

from starpage.citations.prose import NOT_EXPLANATORY
from starpage.citations.sentences import Sentence, has_prose
from starpage.model.citation import Citation

AMBIGUOUS = "ambiguous_proposition"
_SHORTEST_CLAUSE = 5
_LONGEST_PROPOSITION = 120
"""In words. Past this it holds several assertions, or a sentence break was missed."""


def explanatory_parenthetical(citation: Citation) -> str | None:
    """The parenthetical that says what the authority held, as against its weight or how it was quoted."""
    return next((text for text in citation.parentheticals if " " in text and not NOT_EXPLANATORY.match(text)), None)


def assertion(text: str, sentence: Sentence) -> str:
    """A sentence without its citations, but for the names of those that it speaks of."""
    pieces, at = [], sentence.start
    for string in sentence.strings:
        pieces.append(text[at : string.start])
        first = string.members[0]
        if first and not first.signal and _runs_on(text, at, string.start):
            pieces.append(first.case_name or first.text)
        at = string.end
    if has_prose(text, at, sentence.end):
        pieces.append(text[at : sentence.end])
    return _tidy(" ".join(piece.strip(" ()") for piece in pieces if has_prose(piece, 0, len(piece))).replace(" ,", ","))


def assign_propositions(text: str, sentence: Sentence, carried: str | None) -> str | None:
    """Give each string cite the clause that it closes, and return the last.

    `carried` is what a citation with no prose before it supports: a block quotation, or a footnote's sentence.
    """
    at, proposition = sentence.start, carried
    for string in sentence.strings:
        unclear = False
        if has_prose(text, at, string.start):
            clause = _tidy(text[at : string.start])
            whole = clause.count(" ") < _SHORTEST_CLAUSE - 1 or _runs_on(text, at, string.start)
            proposition = assertion(text, sentence) if whole else clause
            unclear = whole and len(sentence.strings) > 1
        elif at == sentence.start and (spoken := assertion(text, sentence)).count(" ") >= _SHORTEST_CLAUSE:
            proposition = spoken
        unclear = unclear or not proposition or proposition.count(" ") > _LONGEST_PROPOSITION
        for member in filter(None, string.members):
            offer(member, proposition, unclear)
        at = string.end
    return proposition


def offer(citation: Citation, proposition: str | None, unclear: bool = False) -> None:
    narrowing = explanatory_parenthetical(citation)
    citation.proposition = f"{proposition} ({narrowing})" if proposition and narrowing else proposition or narrowing
    if unclear and not narrowing:
        citation.flags.append(AMBIGUOUS)


def _runs_on(text: str, start: int, end: int) -> bool:
    """The citation at `end` is part of the sentence's grammar: "as held in ...", "under ..."."""
    before = text[max(start, end - 3) : end].rstrip()
    return not before or before[-1].isalpha()


def _tidy(clause: str) -> str:
    return clause.lstrip(" ,;:.)—").rstrip(" ,;:(—")
