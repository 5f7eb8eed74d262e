"""A trace in a few sentences, and how it was made. Code writes both, so neither claims more than was found."""

from collections.abc import Iterator

from starpage.lineage.desk import Desk
from starpage.model.lineage import Hop, TerminalReason, Trace

_ENDINGS: dict[TerminalReason, str] = {
    "courtlistener_missing": "The line goes on to {cited}, which no source reached has.",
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
        if "cannot_judge" in trace.flags:
            return f"Starpage cannot judge whether {seed.citation} states the proposition, so nothing was traced."
        return f"The proposition was not found in {seed.citation}, so nothing was traced."
    sentences = list(_findings(trace))
    last = [hop for hop in trace.chain if not hop.branch][-1]
    if last.terminal_reason and not (last.original_holding and last.terminal_reason == "no_outbound_for_proposition"):
        sentences.append(_ending(last, last.terminal_reason))
    if branches := trace.chain[-1].branch:
        sentences.append(f"Branches traced beside the main line: {branches}.")
    if any(hop.earlier_uses for hop in trace.chain):
        sentences.append("A search of the library found earlier uses of the wording.")
    return " ".join(sentences)


def _findings(trace: Trace) -> Iterator[str]:
    stated = [hop for hop in trace.chain if hop.wording]
    if stated:
        oldest = min(reversed(stated), key=lambda hop: hop.year or 9999)
        count = f"{len(stated)} opinions, the earliest" if len(stated) > 1 else "one opinion,"
        aside = ", in a separate opinion" if "separate_opinion" in oldest.flags else ""
        yield f"The proposition was found in {count} {oldest.citation}{aside}."
        if "drift_not_judged" in trace.chain[0].flags:
            yield "The starting case words it differently: read it to see that it means the same."
    for hop in trace.chain:
        if hop.original_holding:
            which = "That" if hop is oldest else hop.citation
            yield f"{which} is the earliest original holding found."
        if hop.drift_annotation and (drift := hop.drift_annotation.drift) in ("broadens", "narrows"):
            later = [each.citation for each in trace.path_to(hop.parent) if each.wording] or ["The proposition"]
            yield f"{later[-1]} {drift} the rule of {hop.citation}."
        if "negation_differs" in hop.flags:
            yield f"{hop.citation} differs by a negation from what it is cited for."


def _ending(hop: Hop, reason: TerminalReason) -> str:
    if "cannot_judge" in hop.flags:
        return f"Starpage cannot judge whether {hop.citation}, which is cited for it, states it in other words."
    ending = _ENDINGS.get(reason, "{case} rests it on {cited}.")
    return ending.format(case=hop.citation, cited=(hop.terminal_citation or "").rstrip("."))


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
    if not desk.phrases:
        lines.append("This library has no phrase index, so earlier uses of the wording were not searched for.")
    return lines
