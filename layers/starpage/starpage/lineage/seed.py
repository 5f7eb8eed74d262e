"""What a trace may start from: one full citation to a US case, and one proposition."""

import re

from starpage.citations.extract import extract_text
from starpage.citations.quotation_marks import quoted_spans
from starpage.model.citation import Citation
from starpage.model.errors import LimitError, StarpageError
from starpage.model.lineage import Claim, Lead, Trace, TraceOptions
from starpage.verify.overlap import stems
from starpage.verify.pins import pin_pages

MOST_WORDS = 150
MOST_CHARACTERS = 2000
LONGEST_CITE = 500
BARE_PHRASE = 5
"""So few words name a doctrine and assert nothing."""
EXAMPLE = "as in “Bell Atlantic Corp. v. Twombly, 550 U.S. 544, 570 (2007)”"
_COURT_AND_YEAR = re.compile(r"\(([^()]*\d{4})\)$")


class SeedError(StarpageError):
    """A citation or proposition that cannot be traced."""


def begin(cite: str, proposition: str, options: TraceOptions, check: str | None = None) -> Trace:
    cite, proposition = _typed(cite), _typed(proposition)
    if len(proposition.split()) > MOST_WORDS or len(proposition) > MOST_CHARACTERS:
        raise LimitError(
            f"The proposition is over {MOST_WORDS} words or {MOST_CHARACTERS:,} characters. Trace one rule at a time."
        )
    if not stems(proposition):
        raise SeedError("The proposition has no words to look for. Give the rule in a sentence.")
    if options.critic and options.model == "none":
        raise SeedError("The critic is a model, so name one with --model.")
    citation = _full_case_citation(cite)
    claim = Claim(wording=proposition, quotations=[proposition[slice(*span)] for span in quoted_spans(proposition)])
    lead = Lead(citation=citation, claim=claim, role="seed")
    trace = Trace(proposition=proposition, seed=cite, options=options, check=check, leads=[lead])
    if len(proposition.split()) <= BARE_PHRASE:
        trace.flag("bare_phrase")
    pins = [f"{pages[0]}-{pages[-1]}" if len(pages) > 1 else str(pages[0]) for pages in pin_pages(citation.pin)]
    if len(pins) > 1:
        trace.flag("several_pins")
        if options.budget is None:
            trace.ask("pin", "Which page states the proposition?", pins)
    return trace


def full_form(citation: Citation) -> str:
    """A citation as it would be given the first time, whatever short form it has."""
    cites = citation.reference.cites if citation.reference else []
    if citation.kind != "case" or not cites:
        return citation.text if citation.form == "full" else citation.authority or citation.text
    cite = citation.pin_cite if citation.pin_cite in cites else cites[0]
    parts = (citation.case_name, str(cite), citation.pin_cite and citation.pin)
    written = _COURT_AND_YEAR.search(citation.text)
    decided = written[1] if written else citation.year
    return ", ".join(filter(None, parts)) + (f" ({decided})" if decided else "")


def _typed(text: str) -> str:
    """On one line, and without the stray bytes that a terminal can pass."""
    return " ".join(text.encode(errors="replace").decode().split())


def _full_case_citation(cite: str) -> Citation:
    if len(cite) > LONGEST_CITE:
        raise LimitError(f"The citation is over {LONGEST_CITE} characters. Give one case, {EXAMPLE}.")
    citations = [citation for citation in extract_text(cite) if not citation.parent]
    if len(citations) > 1:
        raise SeedError(f"That is {len(citations)} citations. A trace starts from one.")
    if not citations:
        raise SeedError(f"That is not a citation to a US case. Give its volume, reporter and page, {EXAMPLE}.")
    (citation,) = citations
    if citation.form != "full":
        raise SeedError(f"A short form cannot be traced by itself. Give the full citation, {EXAMPLE}.")
    if citation.kind != "case":
        raise SeedError("Only a US case can be traced. Start from an opinion that cites this authority.")
    if not (citation.reference and citation.reference.cites):
        raise SeedError(f"A foreign or unreported decision cannot be traced. Give a US reporter's citation, {EXAMPLE}.")
    return citation
