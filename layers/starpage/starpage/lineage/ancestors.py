"""What an opinion cites for one of its statements."""

import re
from dataclasses import dataclass, field
from itertools import islice

from starpage.citations.paragraphs import Paragraph, Paragraphs, opening_string
from starpage.citations.propositions import assertion
from starpage.citations.prose import QUOTATION_JOINT
from starpage.citations.quotation_marks import inner_quotation
from starpage.citations.sentences import Sentence, StringCite, has_prose
from starpage.lineage.blocks import Excerpt, read_around
from starpage.lineage.named_cases import named_cases
from starpage.lineage.tables import CONTRARY_SIGNALS, DERIVING, ENACTS, LEADS_IN
from starpage.model.citation import Citation
from starpage.model.lineage import Claim
from starpage.model.record import Span
from starpage.model.source import Source

_WHOLE_THOUGHT = 5
"""Fewer matched words than this are a fragment, and their sentence is followed in their place."""
_REAL_PART, _SHORT_GAP = 25, 200
"""In characters."""
_LONGEST_WORDING = 1500
_LONGEST_BLOCK_QUOTATION = 3
_OPEN_QUOTATION = re.compile(r"[“\"]")


@dataclass
class Ancestors:
    claim: Claim
    quoted: bool
    """The statement is someone else's words."""
    attached: list[Citation] = field(default_factory=list)
    """Those offered for the statement itself, in order."""
    contrary: list[Citation] = field(default_factory=list)
    nearby: list[Citation] = field(default_factory=list)
    """The paragraph's other cases, the nearest first."""
    unresolved: bool = False
    """The statement's first citation could not be read or tied to a full one."""
    citations: list[Citation] = field(default_factory=list)

    def behind(self, citation: Citation) -> list[Citation]:
        """The cases in its "(quoting ...)" parenthetical, each quoted by the one before."""
        inner = next((c for c in self.citations if c.parent == citation.id and c.relation in DERIVING), None)
        return [inner, *self.behind(inner)] if inner and inner.kind == "case" and inner.authority else []


def ancestors_of(source: Source, highlights: list[Span]) -> Ancestors:
    """A few paragraphs are read, and the whole decision only when they leave a short form or a doubt."""
    found = _ancestors(read_around(source, Span(highlights[0].start, highlights[-1].end)), source, highlights)
    family = [*found.attached, *(c for c in found.citations if c.parent in {each.id for each in found.attached})]
    if found.attached and not found.unresolved and all(citation.authority for citation in family):
        return found
    return _ancestors(read_around(source, None), source, highlights)


def _ancestors(excerpt: Excerpt, source: Source, highlights: list[Span]) -> Ancestors:
    paragraphs = excerpt.paragraphs
    index = _main_block(excerpt, highlights)
    paragraph, base = paragraphs.read(index), excerpt.starts[index]
    span = Span(max(highlights[0].start - base, 0), min(highlights[-1].end - base, len(paragraph.block.text)))
    run = paragraph.sentences[paragraph.sentence_at(span.start) : paragraph.sentence_at(span.end - 1) + 1]
    if len(run) > 1 and any(string.start <= span.start for string in run[0].closing_strings()[-1:]):
        # A restatement is found by a rougher division into sentences, which can begin at the last one's citation.
        return _ancestors(excerpt, source, [Span(base + run[1].start, base + span.end)])
    set_off = _is_set_off(paragraph, paragraphs)
    claim = _claim(source, highlights, paragraph, span, run)
    marked = sum(_shared(span, each) for each in (*paragraph.quotations, *paragraph.parenthetical))
    quoted = set_off or 2 * marked > span.end - span.start
    if set_off and not claim.quotations:
        claim.quotations = [claim.wording]
    members = _in_parenthetical(paragraph, span) or _offered(paragraph, paragraphs, span, run, quoted, set_off)
    named = [] if members or not excerpt.whole else named_cases(paragraph, paragraphs, source.title)
    credited = {each.authority: each for offset, each in named if run[0].start <= offset < run[-1].end}
    members = members or list(credited.values())
    cited = [member for member in members if member and _is_authority(member)]
    return Ancestors(
        claim,
        quoted,
        attached=[each for each in cited if each.signal not in CONTRARY_SIGNALS],
        contrary=[each for each in cited if each.signal in CONTRARY_SIGNALS],
        nearby=_nearby(paragraph, paragraphs, span, set_off, named),
        unresolved=bool(members) and members[0] not in cited,
        citations=[citation for each in paragraphs.citations.values() for citation in each],
    )


def _main_block(excerpt: Excerpt, highlights: list[Span]) -> int:
    longest = max(highlights, key=lambda span: span.end - span.start)
    return excerpt.block_at((longest.start + longest.end) // 2)


def _shared(one: Span, other: Span) -> int:
    return max(min(one.end, other.end) - max(one.start, other.start), 0)


def _is_authority(citation: Citation) -> bool:
    if citation.kind == "case":
        return bool(citation.authority or citation.case_name or citation.pin_cite)
    return citation.kind != "other"


def _claim(source: Source, highlights: list[Span], paragraph: Paragraph, span: Span, run: list[Sentence]) -> Claim:
    text = paragraph.block.text
    wording = _wording(source, highlights)
    strings = [Span(string.start, string.end) for sentence in run for string in sentence.closing_strings()]
    in_citation = any(each.start <= span.start and span.end <= each.end for each in strings)
    if not in_citation and (len(wording.split()) < _WHOLE_THOUGHT or any(_shared(span, each) for each in strings)):
        wording = " ".join(assertion(text, sentence) for sentence in run) or wording
    marked = [each for each in (*paragraph.quotations, *paragraph.parenthetical) if _shared(span, each)]
    floor = span.start - (text[span.start - 1] == "[")
    quotations = [text[max(each.start, floor) : min(each.end, span.end)] for each in marked]
    # What a quotation itself quotes may be all that the earlier court said.
    quotations += [
        each[slice(*inner)] for each in (text[slice(*m)] for m in marked) if (inner := inner_quotation(each))
    ]
    return Claim(wording=wording[:_LONGEST_WORDING], quotations=[each[:_LONGEST_WORDING] for each in quotations[:4]])


def _wording(source: Source, highlights: list[Span]) -> str:
    """The opinion's own words, with the few that a later writer left out from among them: those may be the drift."""
    runs = highlights[:1]
    for span in highlights[1:]:
        runs.append(Span(runs.pop().start if span.start - runs[-1].end <= _SHORT_GAP else span.start, span.end))
    # A match begins after the bracket of "[t]he".
    return source.words_at(Span(start - (source.text[start - 1] == "["), end) for start, end in runs)


def _is_set_off(paragraph: Paragraph, paragraphs: Paragraphs) -> bool:
    """A block quotation has lost its indent. Its signs are a lead-in, a citation under it, and none within it."""
    text = paragraph.block.text
    if paragraph.quotations and paragraph.quotations[0].start <= 2:
        return not has_prose(text, paragraph.quotations[0].end, len(text))
    above, below = (next(paragraphs.onward(paragraph, step), None) for step in (-1, 1))
    if _OPEN_QUOTATION.match(text):
        return True
    introduced = above is not None and LEADS_IN.search(above.block.text[-12:])
    signs = (introduced, opening_string(below), not paragraph.citations)
    return sum(map(bool, signs)) >= 2


def _in_parenthetical(paragraph: Paragraph, span: Span) -> list[Citation]:
    """The innermost citation whose parenthetical holds the statement, if any does."""
    middle = (span.start + span.end) // 2
    return [c for c in paragraph.citations if c.location.span.end <= span.start and middle < c.extent.end][-1:]


def _offered(
    paragraph: Paragraph, paragraphs: Paragraphs, span: Span, run: list[Sentence], quoted: bool, set_off: bool
) -> list[Citation | None]:
    """The string that closes the statement, or else its footnote, or else a citation that introduces it."""
    below = _after_quotation(paragraph, paragraphs) if set_off else None
    if below:
        return below.members
    strings = [string for sentence in run for string in sentence.strings]
    following = next((string for string in strings if string.start > span.start), None)
    if (
        following
        and following.start >= span.end
        and QUOTATION_JOINT.fullmatch(paragraph.block.text, span.end, following.start)
    ):
        return following.members
    closing = [string for string in strings if not string.textual]
    opens = [run[0].start, *(string.end for string in closing)]
    ends = [*(string.start for string in closing), run[-1].end]
    clauses = [Span(*edges) for edges in zip(opens, ends, strict=True)]
    # Words that trail after the last citation take it, if it closes a real part of the statement.
    cited = [at for at in range(len(closing)) if _shared(span, clauses[at]) >= _REAL_PART]
    position = max(cited or range(len(clauses)), key=lambda at: _shared(span, clauses[at]))
    clause = clauses[position]
    if position < len(closing):
        noted = paragraphs.footnote_string(paragraph, min(span.end, clause.end), clause.end)
        # A footnote called in mid-sentence belongs to the words before it.
        early = noted and has_prose(paragraph.block.text, noted[0], clause.end)
        return (noted[1] if noted and early else closing[position]).members
    # Of a rule's footnote and its exception's, the rule's is called first.
    noted = paragraphs.footnote_string(paragraph, min((span.start + span.end) // 2, clause.end), clause.end)
    named = [string for string in strings if _is_credited(string, paragraph, quoted)]
    before = [string for string in named if string.start < span.start]
    string = (noted and noted[1]) or (before[-1] if before else next(iter(named), None))
    if not string and run[-1] is paragraph.sentences[-1]:
        string = opening_string(next(paragraphs.onward(paragraph, 1), None))
    if not string and quoted:
        string = _around_quotation(paragraph, paragraphs, run, set_off)
    return string.members if string else []


def _is_credited(string: StringCite, paragraph: Paragraph, quoted: bool) -> bool:
    """An enactment in the court's sentence is usually its subject, and its source only when it is said to speak."""
    cases = all(member and member.kind == "case" for member in string.members)
    return (string.textual and (quoted or cases)) or bool(ENACTS.match(paragraph.block.text, string.end))


def _after_quotation(paragraph: Paragraph, paragraphs: Paragraphs) -> StringCite | None:
    """The citation under a block quotation, which may run on for a few paragraphs."""
    for current in islice(paragraphs.onward(paragraph, 1), _LONGEST_BLOCK_QUOTATION):
        if string := opening_string(current):
            return string
        if not _OPEN_QUOTATION.match(current.block.text) or paragraph.block.text.endswith(("”", '"')):
            break
        if current.quotations and (closing := current.sentences[0].closing_strings()):
            return closing[0]
    return None


def _around_quotation(
    paragraph: Paragraph, paragraphs: Paragraphs, run: list[Sentence], set_off: bool
) -> StringCite | None:
    """A quotation that no citation closes is from the authority that its lead-in or its own sentence names."""
    above = next(paragraphs.onward(paragraph, -1), None) if set_off else None
    strings = above.sentences[-1].strings if above else run[0].strings
    return strings[-1] if strings else None


def _nearby(
    paragraph: Paragraph, paragraphs: Paragraphs, span: Span, set_off: bool, named: list[tuple[int, Citation]]
) -> list[Citation]:
    """The cases of the paragraph and its footnotes. Of two equally near, the one after the statement comes first."""
    placed = [(citation.extent.start, citation) for citation in paragraph.citations] + named
    for call in paragraph.block.calls:
        note = paragraphs.notes.get((paragraph.index, call.offset))
        placed += [(call.offset, citation) for citation in paragraphs.citations.get(note or -1, [])]
    if set_off and (above := next(paragraphs.onward(paragraph, -1), None)):
        placed += [(citation.extent.start - len(above.block.text), citation) for citation in above.citations]
    placed.sort(key=lambda pair: pair[0] - span.end if pair[0] >= span.start else 2 * (span.start - pair[0]))
    cases: dict[str, Citation] = {}
    for _, citation in placed:
        supports = citation.signal not in CONTRARY_SIGNALS and citation.relation in (None, *DERIVING)
        if citation.kind == "case" and citation.authority and supports:
            cases.setdefault(citation.authority, citation)
    return list(cases.values())
