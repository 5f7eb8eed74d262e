"""How a trace is put to its reader, alike in Markdown and HTML."""

from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from starpage.model.lineage import Hop, HopFlag, TerminalReason, Trace, TraceFlag
from starpage.verify.words import fold

TRACE_FLAGS: dict[TraceFlag, str] = {
    "seed_citation_unverifiable": "The starting citation could not be verified.",
    "proposition_not_in_seed": "The proposition was not found in the starting case.",
    "bare_phrase": "The proposition is a bare phrase, so the trace follows the words and may lose the rule.",
    "several_pins": "The citation has several pins and none was chosen, so all were searched.",
    "cannot_judge": "A link may be a paraphrase, which takes a model or a reader to judge.",
    "hop_limit": "The trace reached its limit of hops, so some lines were not followed.",
}
HOP_FLAGS: dict[HopFlag, str] = {
    "not_read": "The opinion was not read.",
    "cannot_judge": "No quotation or close restatement was found. It may say this in other words.",
    "drift_not_judged": "The wording differs, and whether the meaning does was not judged.",
    "model_failed": "The model gave no answer that code could verify, so this rests on wording alone.",
    "negation_differs": "The two statements differ by a negation. Read both.",
    "quotation_altered": "The later quotation does not match this opinion word for word.",
    "other_page": "The statement is not on the cited page.",
    "citation_differs": "The citation's name, year or page differs from the record's.",
    "separate_opinion": "The passage is in a separate opinion, not the court's.",
    "in_footnote": "The passage is in a footnote.",
    "dictum": "The model reads the statement as dictum.",
    "recited": "The model reads the statement as someone else's view, which the court only recites.",
    "meaning_doubted": "The words are here, but the model doubts that they state this rule.",
    "other_subject": "The later court took words from here, but they have little in common with the proposition.",
    "weak_signal": "It was cited with a signal that claims only indirect support.",
    "contrary_authority": "The court also cites contrary authority, which was not followed.",
    "unresolved_citation": "The statement's citation could not be tied to an authority.",
    "unattributed_quotation": "The words are a quotation whose source was not identified.",
    "candidates_not_read": "Some cases cited in the same paragraph were not read.",
    "candidates_not_judged": "Some cases cited in the same paragraph may say this in other words.",
    "branch_not_traced": "A branch from here was not traced.",
    "converges": "A line from here joins one that was already traced.",
}
ENDINGS: dict[TerminalReason, str] = {
    "cites_statute": "Rests on a statute",
    "cites_regulation": "Rests on a regulation",
    "cites_rule": "Rests on a rule",
    "cites_constitution": "Rests on a constitution",
    "cites_restatement": "Rests on a Restatement",
    "cites_treatise": "Rests on a treatise",
    "cites_law_review": "Rests on an article",
    "cites_legislative_material": "Rests on legislative material",
    "courtlistener_missing": "The text was not available",
    "no_outbound_for_proposition": "No earlier case found for it",
    "proposition_not_found_in_opinion": "Not found in this opinion",
    "cycle_detected": "Leads to an opinion already traced",
    "user_stopped_at_checkpoint": "Stopped",
    "network_error": "A source service did not answer",
}
OUTCOMES = {
    "followed": "followed",
    "does_not_state_it": "not found there",
    "cannot_judge": "no close wording; paraphrase not judged",
    "not_read": "not read",
}
_RELATIONSHIPS = {
    "seed": "Starting case",
    "quoting": "Quoted",
    "paraphrasing": "Paraphrased",
    "holding": "In its own words",
}
_DOUBTS = frozenset({"negation_differs", "meaning_doubted"})
_COMPARABLE = 0.4
"""With less in common than this, marking the changes would mark nearly everything."""


class Change(NamedTuple):
    kind: Literal["same", "dropped", "added"]
    text: str


def standing(hop: Hop) -> tuple[str, str]:
    """A tone and a label."""
    if not hop.wording:
        if "not_read" in hop.flags:
            return "unverified", "Not read"
        return ("unverified", "Cannot judge") if "cannot_judge" in hop.flags else ("warning", "Not found")
    if hop.original_holding and hop.may_be_borrowed:
        return "unverified", "Earliest holding found, origin unconfirmed"
    label = "Earliest original holding" if hop.original_holding else _RELATIONSHIPS[str(hop.relationship_to_prior_hop)]
    drifted = hop.drift_annotation and hop.drift_annotation.drift in ("broadens", "narrows")
    if drifted or _DOUBTS.intersection(hop.flags):
        return "warning", label
    return "unchecked" if "drift_not_judged" in hop.flags else "found", label


def ending(hop: Hop) -> str:
    cited = hop.terminal_citation if hop.terminal_citation != hop.citation else None
    return ": ".join(filter(None, (hop.terminal_reason and ENDINGS[hop.terminal_reason], cited)))


def flags(trace: Trace) -> list[str]:
    of_hops = [f"{hop.citation}: {HOP_FLAGS[flag]}" for hop in trace.chain for flag in hop.flags]
    return [*(TRACE_FLAGS[flag] for flag in trace.flags), *of_hops]


def method(trace: Trace) -> list[str]:
    use = trace.model_use
    spent = f"Model: {', '.join(use.models)}. Requests: {use.requests}; cost: ${use.cost:.2f}."
    return [*trace.methodology, *([spent] if use.models else [])]


def changes(trace: Trace, hop: Hop) -> list[Change]:
    """This opinion's wording as the next writer changed it. Empty if nothing or nearly everything changed."""
    if not hop.drift_annotation or hop.drift_annotation.drift == "none":
        return []
    later = [trace.proposition, *(each.wording for each in trace.path_to(hop.parent) if each.wording)][-1]
    old, new = (hop.wording or "").split(), later.split()
    matcher = SequenceMatcher(None, [fold(word) for word in old], [fold(word) for word in new], autojunk=False)
    if not _COMPARABLE <= matcher.ratio() < 1:
        return []
    pieces = []
    for operation, i, j, k, m in matcher.get_opcodes():
        before, after = " ".join(old[i:j]), " ".join(new[k:m])
        pieces += (
            [Change("same", before)] if operation == "equal" else [Change("dropped", before), Change("added", after)]
        )
    marked = [piece for piece in pieces if fold(piece.text)]
    return marked if any(piece.kind != "same" for piece in marked) else []
