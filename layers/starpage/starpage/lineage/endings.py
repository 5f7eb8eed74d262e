"""How a line ends, and what is said of the whole trace once every line has."""

from starpage.lineage.desk import Desk
from starpage.lineage.earlier_uses import earlier_uses
from starpage.lineage.seed import full_form
from starpage.lineage.summary import methodology, summarise
from starpage.lineage.tables import FIND_THE_QUOTED, NEXT_STEPS, READ_CANDIDATES
from starpage.model.lineage import Hop, HopFlag, Lead, TerminalReason, Trace

_NO_HOLDING: frozenset[HopFlag] = frozenset(
    {"separate_opinion", "dictum", "recited", "meaning_doubted", "unresolved_citation"}
)
_GIVEN_OUT = ("courtlistener_missing", "no_outbound_for_proposition", "proposition_not_found_in_opinion")


def end(hop: Hop, reason: TerminalReason, citation: str | None = None) -> None:
    hop.next_hop_strategy, hop.terminal_reason, hop.terminal_citation = "terminal", reason, citation
    hop.suggested_next_step = NEXT_STEPS[reason]
    if reason == "no_outbound_for_proposition" and not hop.own_words:
        hop.flag("unattributed_quotation")
        hop.suggested_next_step = FIND_THE_QUOTED


def end_candidates(hop: Hop, lead: Lead) -> None:
    outcomes = {candidate.outcome for candidate in hop.fanout_candidates_evaluated}
    hop.flag("candidates_not_read", "not_read" in outcomes or lead.reserve)
    hop.flag("candidates_not_judged", "cannot_judge" in outcomes)
    end(hop, "no_outbound_for_proposition")
    if hop.own_words and hop.may_be_borrowed:
        hop.suggested_next_step = READ_CANDIDATES


def drop(hop: Hop, lead: Lead, reason: TerminalReason) -> None:
    """Leave one of a hop's leads unread."""
    if lead.role == "sibling":
        hop.flag("branch_not_traced")
    else:
        end(hop, reason, full_form(lead.citation))


def drop_leads(trace: Trace, reason: TerminalReason) -> None:
    for lead in trace.leads:
        if lead.parent is None:
            unread = Hop(hop_index=0, citation=trace.seed, cited_as=trace.seed, authority=lead.citation.authority)
            unread.flag("not_read")
            trace.chain.append(unread)
            trace.flags = [flag for flag in trace.flags if flag != "several_pins"]
        drop(trace.chain[lead.parent or 0], lead, reason)
    trace.leads, trace.pause, trace.retry_at = [], None, None


def abandon(trace: Trace, reason: TerminalReason) -> Trace:
    """The trace with its open lines ended. One more step concludes it."""
    trace = trace.model_copy(deep=True)
    drop_leads(trace, reason)
    return trace


def conclude(trace: Trace, desk: Desk) -> Trace:
    for hop in trace.chain:
        stated = [each for each in trace.path_to(hop.hop_index) if each.wording]
        if desk.phrases and hop.terminal_reason in _GIVEN_OUT and stated and (year := stated[-1].year):
            uses = earlier_uses(stated[-1].wording or "", year, desk.library, desk.phrases)
            hop.earlier_uses = [use for use in uses if not any(str(h.authority) in use.citation for h in trace.chain)]
    holdings = [hop for hop in trace.chain if _originates(trace, hop)]
    for hop in holdings:
        hop.relationship_to_prior_hop = "holding" if hop.hop_index else "seed"
    if holdings:
        min(holdings, key=lambda hop: hop.year or 9999).original_holding = True
    trace.summary = summarise(trace)
    if desk.gateway and trace.options.critic and sum(bool(hop.wording) for hop in trace.chain) > 1:
        from starpage.lineage.judging import criticise

        trace.critic = criticise(desk.gateway, trace)
    trace.methodology, trace.ended = methodology(trace, desk), True
    return trace


def _originates(trace: Trace, hop: Hop) -> bool:
    """The court says it in its own voice, and takes it from nowhere: it cites nothing, or a case that lacks it."""
    if not hop.own_words or _NO_HOLDING.intersection(hop.flags):
        return False
    below = [each for each in trace.chain if each.parent == hop.hop_index]
    if any(each.earlier_uses for each in (hop, *below)):
        return False
    # A string cite whose first case does not say it may still have it from the second.
    if below and len(below) <= len(hop.also_cited_for_same_proposition):
        return False
    # Only a reading can show that the cited case does not say it. A search that finds nothing cannot.
    if not all(each.note and each.terminal_reason == "proposition_not_found_in_opinion" for each in below):
        return False
    return bool(below) if hop.terminal_reason is None else hop.terminal_reason == "no_outbound_for_proposition"
