"""What the parser could not settle: informal or unusual citations, and how far a proposition reaches.

Each request holds one sentence, so an edit elsewhere leaves it cached.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from starpage.citations.antecedents import UNRESOLVED
from starpage.citations.extract import extract_text
from starpage.citations.parties import index_words
from starpage.citations.propositions import AMBIGUOUS
from starpage.citations.quotation_marks import quoted_spans
from starpage.citations.sentences import Sentence, sentences, string_cites
from starpage.judge.gateway import Gateway
from starpage.judge.question import PROMPTS, Failure, Prompt, Question
from starpage.judge.support import makes_claim
from starpage.model.citation import Citation, Extraction, Kind, Location, Reference
from starpage.model.document import Document
from starpage.model.record import Record, Span
from starpage.verify.pins import overlaps

LONGEST_REFERENCE = 200
SHORTEST_ASSERTION = 3
FOUND_BY_MODEL = "found_by_model"
# A capitalised word that could be a case's name, as "District" in "the District Court" could not.
NAME = r"(?!(?:Courts?|Circuit|District|Supreme|Superior|Trial|Appellate|Appeals|Bankruptcy|Tax|Board|It|We)\b)[A-Z]\w+"
# Doe v. Roe; 12 Cal. Rptr. 3; the Roe Court; under Roe, the Ninth Circuit; Roe held
CASE_CUE = re.compile(
    rf"\bvs?\.?\s[A-Z]|\bIn re\b|\b\d{{1,4}}\s[A-Z][\w.]*\s?(?:[A-Z\d][\w.]*\s){{0,4}}(?:at\s)?\d"
    rf"|\b[Tt]he\s{NAME}\s[Cc]ourt\s(?!of)|\b{NAME}\s(?:holds|held|teaches)\b"
    rf"|\b(?:[Ii]n|[Uu]nder)\s{NAME},\s(?:the|this)\s(?:[A-Z]\w+\s)?(?:[Cc]ourt|Circuit)\b"
)
SECTION_CUE = re.compile(r"§|\b(?i:sections?|rules?|article|chapter|volume|part)\s[\dIVX]+\b")
# A section can be looked up only in a code that its sentence names.
CODE_CUE = re.compile(
    r"\b(?:[Tt]itle\s\d|Code|Rules?\sof|Federal\sRule|Statutes|Laws|Regulations|Constitution|Reports|Reporter)"
    r"|[A-Z]{3}\s§|\b[A-Z][a-z]{0,5}\.\s?§"
)
CASE_NAME = re.compile(r"\svs?\.?\s|^(?:In re|Ex parte)\s")
NUMBER = re.compile(r"\d+")


class Mention(Record):
    text: str
    kind: Kind
    case_name: str | None
    standard_form: str | None
    proposition: str | None


class Mentions(Record):
    references: list[Mention]


class Reach(Record):
    proposition: str | None


GAPS = Prompt((PROMPTS / "gaps.v2.md",), "haiku", Mentions, typical_tokens=200)
PROPOSITION = Prompt((PROMPTS / "proposition.v1.md",), "haiku", Reach, typical_tokens=200)


@dataclass(frozen=True)
class Gap:
    """A sentence that may cite something that the parser missed."""

    block: int
    span: Span
    cited: list[Span]
    question: Question[Mentions]


def find_gaps(document: Document, extraction: Extraction) -> Iterator[Gap]:
    for index, text, sentence in _sentences(document, extraction):
        cited = [Span(string.start, string.end) for string in sentence.strings]
        starts, ends = [sentence.start, *(span.end for span in cited)], [*(span.start for span in cited), sentence.end]
        prose = "[cited]".join(text[start:end] for start, end in zip(starts, ends, strict=True)).strip()
        if CASE_CUE.search(prose) or (SECTION_CUE.search(prose) and CODE_CUE.search(prose)):
            yield Gap(index, Span(sentence.start, sentence.end), cited, Question(GAPS, {"sentence": prose}))


def unclear_propositions(document: Document, extraction: Extraction) -> Iterator[tuple[Citation, Question[Reach]]]:
    for _, text, sentence in _sentences(document, extraction):
        for citation in (member for string in sentence.strings for member in string.members):
            if citation and makes_claim(citation) and AMBIGUOUS in citation.flags:
                fields = {"sentence": text[sentence.start : sentence.end].strip(), "citation": citation.text}
                yield citation, Question(PROPOSITION, fields)


def _sentences(document: Document, extraction: Extraction) -> Iterator[tuple[int, str, Sentence]]:
    """Each sentence of the brief's own argument, with its block's index and text."""
    cited: dict[int, list[tuple[Span, Citation | None]]] = defaultdict(list)
    for citation in extraction.citations:
        cited[citation.location.block].append((citation.extent, citation))
    for index, span in extraction.record_cites:
        cited[index].append((span, None))
    for index, block in enumerate(document.blocks):
        if block.zone == "argument" and block.kind in ("paragraph", "footnote"):
            for sentence in sentences(block.text, string_cites(block.text, cited[index]), quoted_spans(block.text)):
                yield index, block.text, sentence


def fill(gateway: Gateway, document: Document, extraction: Extraction) -> None:
    """Add what the model finds, keeping only words that are really in the brief."""
    unclear = list(unclear_propositions(document, extraction))
    reaches = gateway.map(lambda pair: gateway.ask(pair[1]), unclear)
    for (citation, question), reach in zip(unclear, reaches, strict=True):
        # The flag stays: a model's choice of words is no more certain than the parser's.
        if isinstance(reach, Reach) and _is_assertion(reach.proposition, question.fields["sentence"] or ""):
            citation.proposition = reach.proposition

    gaps = list(find_gaps(document, extraction))
    added: list[Citation] = []
    for gap, reply in zip(gaps, gateway.map(lambda gap: gateway.ask(gap.question), gaps), strict=True):
        for mention in [] if isinstance(reply, Failure) else reply.references:
            if found := _citation(mention, gap, document, extraction, f"m{len(added) + 1}"):
                gap.cited.append(found.extent)
                added.append(found)
    for citation in added:
        later = (i for i, c in enumerate(extraction.citations) if _place(c) > _place(citation))
        extraction.citations.insert(next(later, len(extraction.citations)), citation)


def _is_assertion(words: str | None, sentence: str) -> bool:
    return words is not None and len(words.split()) >= SHORTEST_ASSERTION and words in sentence


def _place(citation: Citation) -> tuple[int, int]:
    return citation.location.block, citation.location.span.start


def _citation(mention: Mention, gap: Gap, document: Document, extraction: Extraction, new_id: str) -> Citation | None:
    block = document.blocks[gap.block]
    sentence = block.text[gap.span.start : gap.span.end]
    start = block.text.find(mention.text, *gap.span)
    span = Span(start, start + len(mention.text))
    if start < 0 or not 0 < len(mention.text.strip()) <= LONGEST_REFERENCE or overlaps(span, gap.cited):
        return None
    pdf_page = block.pdf_page_at(start)
    citation = Citation(
        id=new_id,
        text=mention.text,
        kind=mention.kind,
        form="informal",
        case_name=mention.case_name if mention.case_name and mention.case_name in mention.text else None,
        location=Location(
            page=next((page.label for page in document.pages if page.pdf_page == pdf_page), None),
            pdf_page=pdf_page,
            section=block.section,
            footnote=block.footnote,
            snippet=sentence.strip(),
            block=gap.block,
            span=span,
        ),
        extent=span,
        proposition=mention.proposition if _is_assertion(mention.proposition, sentence) else None,
        flags=[FOUND_BY_MODEL],
    )
    # A reference comes from the brief's own numbers and names, never from the model's memory.
    form = mention.standard_form or ""
    form = form if set(NUMBER.findall(form)) <= set(NUMBER.findall(sentence)) else ""
    _identify(citation, form, extraction)
    # As for the parser, a section that prose only mentions, with no code to look in, is not a citation.
    return citation if form or citation.kind == "case" else None


def _identify(citation: Citation, standard_form: str, extraction: Extraction) -> None:
    name = citation.case_name
    parsed = next(iter(extract_text(standard_form[:LONGEST_REFERENCE])), None)
    if parsed and parsed.reference and parsed.authority and parsed.kind == citation.kind:
        citation.reference = parsed.reference.model_copy(update={"case_name": name, "court": None})
        citation.authority, citation.pin, citation.pin_cite = parsed.authority, parsed.pin, parsed.pin_cite
        return
    words = set(index_words(name)) if name else set()
    named = {
        c.authority: c
        for c in reversed(extraction.citations)
        if words and c.form == "full" and c.case_name and words <= set(index_words(c.case_name))
    }
    if len(named) == 1:
        (full,) = named.values()
        citation.antecedent, citation.reference, citation.authority = full.id, full.reference, full.authority
    elif name and CASE_NAME.search(name):
        citation.reference = Reference(kind="case", case_name=name)
    else:
        citation.flags.append(UNRESOLVED)
