"""Examine a citation's quotations and pin against its source."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from starpage.citations.attribution import NAMES_SEPARATE_OPINION
from starpage.citations.paragraphs import INSIDE_QUOTATION
from starpage.citations.quotation_marks import quoted_spans
from starpage.model.citation import GUESSED_ANTECEDENT, Citation, Quote
from starpage.model.dates import spell_date
from starpage.model.finding import Finding, Severity
from starpage.model.passage import Checked, Passage
from starpage.model.record import Span
from starpage.model.source import Part, Source
from starpage.verify.deadlines import different_deadline
from starpage.verify.differences import negation_left_outside, passage_quoted, wording_findings
from starpage.verify.excerpt import passage_around
from starpage.verify.footnote_pins import lacks_footnote, misplaced_footnote
from starpage.verify.pins import is_paged, overlaps, pages_of, pinned_cite
from starpage.verify.placement import Placement, place_pin
from starpage.verify.quotation import Match, find_quotation
from starpage.verify.separate_opinions import (
    discloses,
    distance_from_court,
    holds_separate_opinions,
    miscredited,
    separate_opinion_on,
    undisclosed,
)
from starpage.verify.subsections import absent_subsection
from starpage.verify.words import quoted_words

Outcome = Literal["wrong", "unchecked", "verified"]
_WORST_FIRST = get_args(Outcome)

_PHRASE = 3
"""So few words in quotation marks may be a label or a term of art, and can turn up anywhere by chance."""
_NEARLY_ALL = 0.9
"""With this share of its words in place, a quotation comes from the text we hold, whatever else we lack."""
_CLAUSE = 6
"""So many words are a quotation of someone, and turn up only where they come from."""
_DIRECT = ("see", "e.g.,", "see, e.g.,")


@dataclass
class Examination:
    findings: list[Finding] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    checked: Checked = field(default_factory=Checked)
    passage: Passage | None = None


def examine(
    citation: Citation,
    source: Source,
    others: Callable[[str], Source | None],
    as_of: datetime.date,
    nearby: Sequence[str] = (),
) -> Examination:
    """`others` gives the source of another citation by its id, for words that may be that one's.

    `nearby` are the ids of the citations around this one, where words that were put in the wrong mouth are looked for.
    """
    return _Examiner(citation, source, others, as_of).examine(nearby)


class _Examiner:
    def __init__(
        self, citation: Citation, source: Source, others: Callable[[str], Source | None], as_of: datetime.date
    ) -> None:
        self.citation, self.source, self.others = citation, source, others
        self.pin: Placement = place_pin(citation, source)
        self.amendment = amendment(citation, source, as_of)
        self.result = Examination(flags=list(self.pin.flags), checked=Checked(pin=self.pin.status))
        self.outcomes: set[Outcome] = set()
        self.matches: list[Match] = []
        self.strays: list[tuple[Quote, Finding]] = []

    def examine(self, nearby: Sequence[str]) -> Examination:
        result = self.result
        for quote in sorted(self.citation.quotes, key=lambda quote: quote.attribution != "certain"):
            self._quotation(quote)
        for quote, finding in self.strays:
            finding.fix = _true_source(quote, filter(None, map(self.others, nearby))) or finding.fix
        if self.citation.quotes:
            result.checked.quotation = min(self.outcomes, key=_WORST_FIRST.index, default="unchecked")
        if self.pin.finding and not self._has("wrong_pin", "unverified"):
            result.findings.append(self.pin.finding)
        if result.checked.pin != "verified" and not self._has("wrong_pin", "separate_opinion"):
            self._whose_pages()
        if not is_paged(self.source):
            self._provision()
        elif not self._has("wrong_pin", "separate_opinion"):
            self._rest_of_pin()
        if self.matches:
            self.matches.sort(key=lambda match: (match.verbatim, -match.length))
            highlights = [span for match in self.matches for span in match.highlights]
            result.passage = passage_around(self.source, highlights, 1, pinned_cite(self.citation))
        result.flags = list(dict.fromkeys(result.flags))
        return result

    def _quotation(self, quote: Quote) -> None:
        match = find_quotation(quote.text, self.source, self.pin.spans, quote.scanned)
        length = sum(bool(word.key) for word in quoted_words(quote.text))
        if match and not match.having("changed"):
            self._accept(quote, match)
            return
        rivals = [self.others(each) for each in quote.alternatives]
        if any(rival and rival.id != self.source.id and _has_words(rival, quote) for rival in rivals):
            self.result.flags.append("quotation_in_other_authority")
            if length > _PHRASE:
                self.outcomes.add("unchecked")
        elif match and _is_the_passage(quote, match):
            self._misquoted(quote, match)
        else:
            self._missing(quote, length, all(rivals))

    def _accept(self, quote: Quote, match: Match) -> None:
        self.outcomes.add("unchecked" if match.having("doubtful") else "verified")
        self.result.findings += wording_findings(match, self.citation.parentheticals, "warning")
        if _is_telling(quote, match) and (finding := negation_left_outside(match, self.citation.proposition or "")):
            self.result.findings.append(finding)
        self._locate(quote, match)

    def _misquoted(self, quote: Quote, match: Match) -> None:
        if self._text_is_missing() and match.agreeing < _NEARLY_ALL * match.length:
            self._unverified(quote)
            return
        # The brief answers for the words of the case that it quotes, not for that case's own accuracy.
        second_hand = self.citation.relation == "quoting"
        # Both may be quoting a third text, such as a rule, in different editions.
        borrowed = quote.attribution == "possible" and _is_quoted_there(match)
        proved = not (self.amendment or second_hand or borrowed or quote.scanned)
        findings = list(wording_findings(match, self.citation.parentheticals, "error" if proved else "warning"))
        findings[0].message += self.amendment or (" The brief's page was scanned." if quote.scanned else "")
        self.outcomes.add("wrong" if proved else "unchecked")
        self.result.findings += findings
        self._locate(quote, match)

    def _missing(self, quote: Quote, length: int, rivals_read: bool) -> None:
        certain = quote.attribution == "certain"
        worth_a_look = (
            length >= _PHRASE if certain else quote.attribution == "likely" and length > _PHRASE and rivals_read
        )
        if not worth_a_look:
            self.result.flags.append("quotation_attribution_unclear")
            if length > _PHRASE:
                self.outcomes.add("unchecked")
        elif self._text_is_missing():
            self._unverified(quote)
        else:
            clear = length >= _CLAUSE or (length > _PHRASE and rivals_read and not self.citation.signal)
            proved = certain and clear and not self.amendment and not self._offered_in_passing(quote, rivals_read)
            doubt = "" if proved else self.amendment or " The words may be meant as another source's."
            self.outcomes.add("wrong" if proved else "unchecked")
            self.result.findings.append(
                Finding(
                    code="quote_not_found",
                    severity="error" if proved else "warning",
                    message=f"Nothing like “{_opening(quote)}” is in {self.source.title.rstrip('.')}.{doubt}",
                    fix="Cite the source of these words, or take them out of quotation marks.",
                )
            )
            if length >= _CLAUSE:
                self.strays.append((quote, self.result.findings[-1]))

    def _offered_in_passing(self, quote: Quote, rivals_read: bool) -> bool:
        """ "See also" and "Cf." do not say that the words before them are this source's; "See" may not, either."""
        citation = self.citation
        in_parenthetical = quote.block == citation.location.block and overlaps(quote.span, [citation.extent])
        return not in_parenthetical and bool(citation.signal) and (citation.signal not in _DIRECT or not rivals_read)

    def _text_is_missing(self) -> bool:
        wants_separate = NAMES_SEPARATE_OPINION in self.citation.flags and not self.pin.precedes_last_page()
        return self.pin.missing or (wants_separate and not holds_separate_opinions(self.source))

    def _unverified(self, quote: Quote) -> None:
        self.outcomes.add("unchecked")
        message = f"Our copy lacks the part that is cited, so “{_opening(quote)}” could not be checked."
        fix = "Compare it with the printed source, or supply the full text as a source file."
        self.result.findings.append(Finding(code="unverified", severity="warning", message=message, fix=fix))

    def _locate(self, quote: Quote, match: Match) -> None:
        """Say whether the words are on the pin pages, and whose they are."""
        checked, telling = self.result.checked, _is_telling(quote, match)
        on_pin = overlaps(match.span, self.pin.spans)
        if on_pin or telling or not self.pin.spans:
            self.matches.append(match)
        if on_pin and checked.pin != "wrong" and (telling or quote.attribution == "certain"):
            checked.pin = "verified"
        if not telling and not (on_pin and (quote.attribution == "certain" or match.length >= _CLAUSE - 1)):
            return
        if not on_pin:
            self._off_the_pin(quote, match)
        part = self.source.part_at(match.span.start)
        if part and distance_from_court(self.source, match.span.start) and not self._excused(part, on_pin):
            silent = NAMES_SEPARATE_OPINION not in self.citation.flags
            proved = silent and part.kind == "dissent" and quote.attribution == "certain" and on_pin and telling
            finding = undisclosed(part, "The quoted words are", passage_quoted(match), "error" if proved else "warning")
            self.result.findings.append(finding)

    def _off_the_pin(self, quote: Quote, match: Match) -> None:
        finding = self.pin.elsewhere(match, self._pin_severity(quote, match))
        if finding and not self._has("wrong_pin") and not self._cited_elsewhere(quote):
            finding.message += self.amendment
            self.result.checked.pin = "wrong" if finding.severity == "error" else "unchecked"
            self.result.findings.append(finding)

    def _pin_severity(self, quote: Quote, match: Match) -> Severity:
        # Once one quotation bears the pin out, a second that is tied to it less firmly may be cited elsewhere.
        alone = self.result.checked.pin != "verified"
        sure = quote.attribution == "certain" or (alone and match.length >= _CLAUSE)
        return "error" if sure and not self.amendment and self.citation.relation != "quoting" else "warning"

    def _cited_elsewhere(self, quote: Quote) -> bool:
        """Another citation that the words could belong to has them, or is to this source and may give their page."""
        rivals = filter(None, map(self.others, quote.alternatives))
        loose = quote.attribution != "certain"
        return any(rival.id == self.source.id or (loose and _has_words(rival, quote)) for rival in rivals)

    def _excused(self, part: Part, on_pin: bool) -> bool:
        named = discloses(self.citation, [part])
        return named or self._has("separate_opinion") or (self.pin.missing and not on_pin)

    def _whose_pages(self) -> None:
        on_pin = [part for part in self.source.parts if overlaps(Span(part.start, part.end), self.pin.spans)]
        if INSIDE_QUOTATION in self.citation.flags or discloses(self.citation, on_pin):
            return
        for pages, spans in self.pin.last_pages():
            if part := separate_opinion_on(self.source, spans):
                opening = " ".join(self.source.text[part.start : part.start + 200].split()[:-1])
                self.result.findings.append(undisclosed(part, f"Page {pages} is", opening, "warning"))
                return

    def _rest_of_pin(self) -> None:
        """The page is there. So must be the footnote or the separate opinion that the brief puts on it."""
        pin, pagination = self.pin.pin, self.pin.pagination
        if not (pin and pagination and self.pin.spans) or INSIDE_QUOTATION in self.citation.flags:
            return
        finding = miscredited(self.citation, self.source, pagination)
        # "Id. at n.22" names the footnote alone.
        if not finding and pin.split()[0] in self.citation.text:
            finding = misplaced_footnote(pin, self.source, pagination)
        if finding:
            self.result.findings.append(finding)
        if finding or (self.result.checked.pin == "in_range" and lacks_footnote(pin, self.source)):
            self.result.checked.pin = "unchecked"

    def _provision(self) -> None:
        """What the brief says of a statute, regulation or rule outside quotation marks."""
        citation = self.citation
        # A quoted court, or a citation to another year's edition, may well be right about an earlier text.
        dated = citation.year and self.amendment
        second_hand = citation.relation or INSIDE_QUOTATION in citation.flags
        if dated or second_hand or self.pin.missing or GUESSED_ANTECEDENT in citation.flags:
            return
        finding = None
        if citation.pin and not self.pin.spans:
            quoted_at = next((match.span.start for match in self.matches if match.length >= _CLAUSE), None)
            finding = absent_subsection(citation.pin, self.source, quoted_at)
        elif citation.signal in (None, *_DIRECT) and not self._has("misquote", "quote_not_found", "wrong_pin"):
            finding = different_deadline(citation.proposition or "", self.source, self.pin.spans)
        if finding:
            finding.message += self.amendment
            self.result.findings.append(finding)

    def _has(self, *codes: str) -> bool:
        return any(finding.code in codes for finding in self.result.findings)


def _has_words(source: Source, quote: Quote) -> bool:
    match = find_quotation(quote.text, source, scanned=quote.scanned)
    return bool(match and not match.having("changed"))


def _true_source(quote: Quote, sources: Iterable[Source]) -> str | None:
    for source in {each.id: each for each in sources}.values():
        match = find_quotation(quote.text, source, scanned=quote.scanned)
        if match and not match.having("changed"):
            paged = next((each for each in source.paginations if each.cite.reporter), None)
            pages = pages_of(match.span, paged)
            where = f"{source.title}, {paged.cite}, {pages}" if paged and pages else source.title.rstrip(".")
            return f"The words are in {where}, which is cited nearby. Check whether that is the source meant."
    return None


def _is_quoted_there(match: Match) -> bool:
    text, start = match.source.text, match.span.start
    before, after = text[:start].rpartition("\n\n")[2], text[start:].partition("\n\n")[0]
    return overlaps(Span(len(before), len(before) + 1), quoted_spans(before + after))


def _is_the_passage(quote: Quote, match: Match) -> bool:
    """So close a likeness shows where the words come from, however loosely the brief ties them to the citation."""
    if quote.attribution == "certain":
        return match.agreeing >= _PHRASE
    return match.agreeing >= (_CLAUSE - 1 if quote.attribution == "likely" else 2 * _CLAUSE)


def _is_telling(quote: Quote, match: Match) -> bool:
    """Where these words stand says something about the pin."""
    if quote.attribution == "possible":
        return False
    return match.length >= (_PHRASE if quote.attribution == "certain" else _CLAUSE - 1)


def _opening(quote: Quote) -> str:
    words = quote.text.split()
    return " ".join(words[:12]).rstrip(".,;:") + (" …" if len(words) > 12 else "")


def amendment(citation: Citation, source: Source, as_of: datetime.date) -> str:
    """A sentence for the finding when our text of a provision is not of the date that the brief speaks of."""
    if is_paged(source) or source.kind not in ("statute", "regulation", "rule"):
        return ""
    if source.as_of and source.as_of.year == (citation.year or as_of.year):
        return ""
    ours = f"as of {spell_date(source.as_of)}" if source.as_of else "undated"
    theirs = citation.year or spell_date(as_of)
    return f" Our text is {ours} and the citation is read as of {theirs}, so an amendment could explain it."
