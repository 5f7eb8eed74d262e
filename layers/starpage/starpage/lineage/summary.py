"""A trace in a few sentences, and how it was made. Code writes both, so neither claims more than was found."""

from collections.abc import Iterator
from itertools import pairwise

from starpage.lineage.desk import Desk
from starpage.model.lineage import Hop, TerminalReason, Trace

_SAME_WORDS_TIER = 1
_ENDINGS: dict[TerminalReason, str] = {
    "courtlistener_missing": "The line goes on to {cited}, whose text was not available.",
    "no_outbound_for_proposition": "No earlier case was found behind {case}.",
    "proposition_not_found_in_opinion": "It was not found in {cited}, which is cited for it.",
    "cycle_detected": "{case} leads back to {cited}.",
    "user_stopped_at_checkpoint": "The trace was stopped before {cited}.",
    "network_error": "A source service did not answer for {cited}, so the trace is unfinished.",
}


def summarise(trace: Trace) -> str:
    seed = trace.chain[0]
    if "seed_citation_unverifiable" in trace.flags:
        return f"{seed.citation} could not be verified, so nothing was traced."
    if "proposition_not_in_seed" in trace.flags:
        if "negation_differs" in seed.flags:
            return f"{seed.citation} may say the opposite: it differs by a negation. Nothing was traced."
        if "cannot_judge" in trace.flags:
            return f"Starpage cannot judge whether {seed.citation} states the proposition, so nothing was traced."
        return f"The proposition was not found in {seed.citation}, so nothing was traced."
    sentences = [*_reach(trace), *_origin(trace), *_ending(trace.main_end), *_earlier(trace), *_changes(trace)]
    if branches := trace.chain[-1].branch:
        sentences.append(f"Branches traced beside the main line: {branches}.")
    return " ".join(sentences)


def _reach(trace: Trace) -> Iterator[str]:
    stated = [hop for hop in trace.chain if hop.wording]
    if not stated:
        return
    oldest = min(reversed(stated), key=lambda hop: hop.year or 9999)
    count = f"{len(stated)} opinions, the earliest" if len(stated) > 1 else "one opinion,"
    aside = ", in a separate opinion" if "separate_opinion" in oldest.flags else ""
    aside = ", in a plurality opinion" if oldest.opinion_type == "plurality" else aside
    yield f"The proposition was found in {count} {oldest.citation}{aside}."
    for later, earlier in pairwise(hop for hop in stated if not hop.branch):
        if earlier.match_tier != _SAME_WORDS_TIER:
            yield f"The wording goes back to {later.citation}; behind that the rule is put differently."
            break


def _origin(trace: Trace) -> Iterator[str]:
    for hop in trace.chain:
        if hop.original_holding and hop.may_be_borrowed:
            yield (
                f"{hop.citation} says it in its own words, but is not confirmed as the origin:"
                " its paragraph cites cases that were not read or not judged."
            )
        elif hop.original_holding:
            yield f"{hop.citation} is the earliest original holding found."


def _ending(hop: Hop) -> Iterator[str]:
    reason = hop.terminal_reason
    if "cannot_judge" in hop.flags and reason:
        yield f"Starpage cannot judge whether {hop.citation}, which is cited for it, states it in other words."
    elif reason and not (hop.original_holding and reason == "no_outbound_for_proposition"):
        ending = _ENDINGS.get(reason, "{case} rests it on {cited}.")
        yield ending.format(case=hop.citation, cited=(hop.terminal_citation or "").rstrip("."))


def _earlier(trace: Trace) -> Iterator[str]:
    """A use is earlier than the last opinion that was read, and may still be later than the one that was not."""
    found = [(hop.earlier_uses[0], hop) for hop in trace.chain if hop.earlier_uses]
    if found:
        use, hop = min(found, key=lambda pair: pair[0].year or 9999)
        later = f", which is later than {hop.citation}" if use.year and hop.year and use.year > hop.year else ""
        yield f"A search of the library also found the wording in {use.citation}{later}."


def _changes(trace: Trace) -> Iterator[str]:
    if "drift_not_judged" in trace.chain[0].flags:
        yield "The starting case words it differently: read it to see that it means the same."
    for hop in trace.chain:
        if hop.drift_annotation and (drift := hop.drift_annotation.drift) in ("broadens", "narrows"):
            later = [each.citation for each in trace.path_to(hop.parent) if each.wording] or ["The proposition"]
            yield f"{later[-1]} {drift} the rule of {hop.citation}."
        if "negation_differs" in hop.flags:
            yield f"{hop.citation} differs by a negation from what it is cited for."
        if "meaning_doubted" in hop.flags:
            yield f"{hop.citation} has the words, but the model doubts that they state this rule."
        if "recited" in hop.flags:
            yield f"The model reads {hop.citation} as only reciting someone else's view."


def methodology(trace: Trace, desk: Desk) -> list[str]:
    options = trace.options
    limit = f", of a budget of {options.budget}" if options.budget else ""
    lines = [
        "Each hop follows the citation that a court attached to the statement or, failing that, the other cases of"
        " its paragraph. A contrary signal is never followed.",
        "Every case of a string cite was traced." if options.siblings else "Only a string cite's first was followed.",
        f"Opinions read: {len(trace.opinions_read)}{limit}.",
        "No source service was contacted."
        if options.offline
        else "Source services were sent citations and case names, and no word of the proposition.",
    ]
    if options.model == "none":
        by = "shared words and sentence embeddings" if desk.cosines else "shared words alone"
        lines.append(
            f"No model was used. Quotations were compared word by word and close restatements found by {by};"
            " looser paraphrase, drift in meaning, and holding as against dictum were not judged."
        )
    else:
        from starpage.judge.disclosure import SERVICES

        lines.append(
            f"The proposition and the opinions' text were put to Claude through {SERVICES[options.model]}."
            " Its evidence counted only where code found it in the opinion word for word."
        )
    lines.append("A trace says nothing of whether a case is still good law.")
    if not desk.phrases:
        lines.append("This library has no phrase index, so earlier uses of the wording were not searched for.")
    return lines
