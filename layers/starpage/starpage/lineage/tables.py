"""What signals and kinds of authority mean for a line of descent, and what to do where one ends."""

import re

from starpage.model.citation import Citation, Kind
from starpage.model.lineage import TerminalReason

CONTRARY_SIGNALS = frozenset({"but see", "but see, e.g.,", "but see also", "but cf.", "but cf., e.g.,", "contra"})
WEAK_SIGNALS = frozenset({"cf.", "cf., e.g.,", "compare", "compare, e.g.,", "see generally"})
DERIVING = ("quoting", "citing", "following", "applying")
"""How a parenthetical says that its case took the words from another."""

# The Court explained:   as follows:”   held that—
LEADS_IN = re.compile(r"(?:[:—]|\bthat,?)[”\"]?$")
# Rule 9(h) provides that   Section 4 expressly requires
ENACTS = re.compile(r",? (?:\w+ly )?(?:provide|state|require|declare|direct|mandate|command|say)[sd]?\b")

_NOT_CASES: dict[Kind, TerminalReason] = {
    "statute": "cites_statute",
    "regulation": "cites_regulation",
    "rule": "cites_rule",
    "constitution": "cites_constitution",
    "legislative": "cites_legislative_material",
}

NEXT_STEPS: dict[TerminalReason, str] = {
    "cites_statute": "Read the statute as it stood when this case was decided, and check for amendments since.",
    "cites_regulation": "Read the regulation as it then stood, and the Federal Register notice that adopted it.",
    "cites_rule": "Read the rule as it then stood, with the advisory committee's notes.",
    "cites_constitution": "Read the clause, and the earliest decisions that construe it.",
    "cites_restatement": "Read the section's comments and the reporter's notes, which collect the earlier cases.",
    "cites_treatise": "Read the cited edition. Its notes usually name the cases behind the rule.",
    "cites_law_review": "Read the article, to see whether it reports the rule or proposes it.",
    "cites_legislative_material": "Read the material on govinfo.gov or congress.gov.",
    "courtlistener_missing": "Get the opinion from a research service, import it into the library, and trace again.",
    "no_outbound_for_proposition": "Read the opinion to confirm that this is a holding, then run the citator on it.",
    "proposition_not_found_in_opinion": "Read the cited pages. If they do not state the rule, it begins with the"
    " citing court.",
    "cycle_detected": "This leads to an opinion already in the chain. Read on from there.",
    "user_stopped_at_checkpoint": "Trace again, with a larger budget if one was set. No opinion is fetched twice.",
    "network_error": "Trace again when the service answers. No opinion is fetched twice.",
}
GO_ONLINE = "The library lacks this opinion. Trace again online, or import it into the library."
REWORD = "Read the cited pages. If they state the rule, trace again in the court's own words, or with a model."
FIND_THE_QUOTED = "The court is quoting someone. Read the pages before this passage to learn whom."
READ_CANDIDATES = "Read the cases of its paragraph that were not read or not judged. The rule may come from one."


def reason_for_citing(citation: Citation) -> TerminalReason:
    """Why a line ends at an authority that is not a case."""
    if citation.kind in _NOT_CASES:
        return _NOT_CASES[citation.kind]
    reference = citation.reference
    if "Restatement" in f"{citation.text} {citation.authority} {reference and reference.title}":
        return "cites_restatement"
    return "cites_law_review" if reference and reference.cites else "cites_treatise"
