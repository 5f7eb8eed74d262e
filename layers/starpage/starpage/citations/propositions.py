"""The assertion that each citation is offered for."""

import re

from starpage.citations.prose import CITATION_DEBRIS, EXPLANATORY, OPENS_WITH_SIGNAL
from starpage.citations.sentences import Sentence, has_prose
from starpage.model.citation import Citation

AMBIGUOUS = "ambiguous_proposition"
_STOP = re.compile(r"[.?!][”’\"']* (?=[A-Z(])")
_STRAY_PARENTHETICALS = re.compile(r"^(?:\([^()]{6,}\)[ ,;.]+)+(?=\S)")
_SHORTEST_CLAUSE = 4
_LONGEST_PROPOSITION = 120
"""In words. Past this it holds several assertions, or a sentence break was missed."""
_MOST_CHARACTERS = 5000
"""Only the end of a longer proposition is kept, or each citation in unpunctuated text would repeat all of it."""


def explanatory_parenthetical(citation: Citation) -> str | None:
    """The parenthetical that says what the authority held, as against its weight or how it was quoted."""
    return next((text for text in citation.parentheticals if EXPLANATORY.match(text)), None)


def assertion(text: str, sentence: Sentence) -> str:
    """A sentence without the citations that close its clauses."""
    return _joined(_clauses(text, sentence))


def _joined(clauses: list[str]) -> str:
    return " ".join(filter(None, clauses))[-_MOST_CHARACTERS:]


def assign_propositions(text: str, sentence: Sentence, carried: str | None) -> str | None:
    """Give each string cite the clause that it closes or stands in, and return the last.

    `carried` is what a citation with no prose before it supports: a block quotation, or a footnote's sentence.
    """
    clauses = _clauses(text, sentence)
    whole, several = _joined(clauses), len(set(clauses) - {""}) > 1
    position, proposition = 0, carried and carried[-_MOST_CHARACTERS:]
    for string in sentence.strings:
        clause = clauses[position][-_MOST_CHARACTERS:]
        is_fragment = bool(clause) and clause.count(" ") + 1 < _SHORTEST_CLAUSE and several
        proposition = whole if is_fragment else clause or proposition
        unclear = is_fragment or not proposition or proposition.count(" ") > _LONGEST_PROPOSITION
        for member in filter(None, string.members):
            offer(member, proposition, unclear)
        position += not string.textual
    return proposition


def offer(citation: Citation, proposition: str | None, unclear: bool = False) -> None:
    narrowing = explanatory_parenthetical(citation)
    citation.proposition = f"{proposition} ({narrowing})" if proposition and narrowing else proposition or narrowing
    if unclear and not narrowing:
        citation.flags.append(AMBIGUOUS)


def _clauses(text: str, sentence: Sentence) -> list[str]:
    """The prose before each closing string cite and after the last. A case that it speaks of is left as a name."""
    clauses, at = [""], sentence.start
    for string in sentence.strings:
        clauses[-1] += text[at : string.start]
        first = string.members[0]
        if not string.textual:
            clauses.append("")
        elif first and first.case_name and len(string.members) == 1:
            clauses[-1] += first.case_name
        else:
            clauses[-1] += text[string.start : string.end]
        at = string.end
    clauses[-1] += text[at : sentence.end]
    return [_asserted(clause.lstrip(" ,;:.)—").rstrip(" ,;:(—")) for clause in clauses]


def _asserted(clause: str) -> str:
    """A clause without the part of a citation that went unrecognised."""
    clause = _STRAY_PARENTHETICALS.sub("", clause)
    if CITATION_DEBRIS.match(clause) or OPENS_WITH_SIGNAL.match(clause):
        return ""
    stop = next((stop for stop in _STOP.finditer(clause) if OPENS_WITH_SIGNAL.match(clause, stop.end())), None)
    clause = clause[: stop.end()].rstrip() if stop else clause
    return clause if has_prose(clause, 0, len(clause)) else ""
