"""A trace's one move: from a stored chain to the next, reading at most one opinion."""

from starpage.lineage import endings
from starpage.lineage.ancestors import Ancestors, ancestors_of
from starpage.lineage.desk import Desk
from starpage.lineage.pauses import checkpoint, offer_reserve
from starpage.lineage.seed import full_form
from starpage.lineage.statement import Statement, find_statement
from starpage.lineage.tables import GO_ONLINE, REWORD, WEAK_SIGNALS, reason_for_citing
from starpage.lookup.finder import Fetched
from starpage.model.citation import Citation, Reference
from starpage.model.lineage import MOST_CANDIDATES, MOST_HOPS, Candidate, Hop, Lead, TerminalReason, Trace
from starpage.model.passage import Passage
from starpage.model.record import Span
from starpage.model.source import Source
from starpage.verify.overlap import stems
from starpage.verify.separate_opinions import SEPARATE

CANDIDATES_UNASKED = 5
_FEWEST_SHARED = 2
_MOST_RECORDED = 12
_NOT_THAT_CASE = frozenset({"no_such_case", "name_mismatch", "wrong_cite"})


def step(trace: Trace, desk: Desk) -> Trace:
    """The trace after one more opinion. One that is paused or has ended is returned as it is."""
    if trace.ended or trace.pause:
        return trace
    trace = trace.model_copy(deep=True, update={"retry_at": None})
    if not trace.leads:
        return endings.conclude(trace, desk)
    if checkpoint(trace, desk):
        return trace
    lead = trace.leads[0]
    opinion = _fetch(lead, desk)
    if opinion.source is None and opinion.lookup.retry_at:
        trace.retry_at = opinion.lookup.retry_at
        return trace
    del trace.leads[0]
    if opinion.source is None:
        _pass_over(trace, lead, opinion, desk)
    elif visited := next((hop for hop in trace.chain if hop.source_id == opinion.source.id), None):
        _meet(trace, lead, visited)
    else:
        _read(trace, lead, opinion, opinion.source, desk)
    return trace


def _fetch(lead: Lead, desk: Desk) -> Fetched:
    reference = lead.citation.reference or Reference(kind="case")
    opinion = desk.finder.fetch(reference)
    if lead.role == "seed" and any(f.code in _NOT_THAT_CASE and f.severity == "error" for f in opinion.lookup.findings):
        return opinion._replace(source=None)
    # A court's citation is rarely false, but its case's name is often misprinted or misread.
    if lead.role != "seed" and opinion.source is None and opinion.lookup.source.status == "contradicted":
        return opinion._replace(source=desk.finder.fetch(reference.model_copy(update={"case_name": None})).source)
    return opinion


def _pass_over(trace: Trace, lead: Lead, opinion: Fetched, desk: Desk) -> None:
    """No source gave the text."""
    if lead.role == "candidate":
        _reject(trace, lead, Candidate(citation=full_form(lead.citation), outcome="not_read"))
        return
    hop = _add_hop(trace, lead, opinion)
    hop.flag("not_read")
    hop.flag("unresolved_citation", not hop.authority)
    hop.search_links = opinion.lookup.source.search_links
    failed = opinion.lookup.source.status == "lookup_failed"
    reason: TerminalReason = "network_error" if failed else "courtlistener_missing"
    if _follow_onward(trace, hop, lead):
        return
    endings.end(hop, reason, hop.citation)
    if trace.options.offline:
        hop.suggested_next_step = GO_ONLINE
    if lead.role == "seed":
        trace.flag("seed_citation_unverifiable")
        if errors := [finding for finding in opinion.lookup.findings if finding.severity == "error"]:
            reasons = (filter(None, (error.message, error.evidence)) for error in errors)
            hop.suggested_next_step = " ".join(["Correct the citation.", *map(" ".join, reasons)])


def _meet(trace: Trace, lead: Lead, visited: Hop) -> None:
    """The opinion is already in the chain: further up this line, or on a branch that got there first."""
    path = trace.path_to(lead.parent)
    if lead.role == "candidate":
        _reject(trace, lead, None)
        return
    path[-1].flag("converges", visited not in path)
    if lead.role != "sibling":
        endings.end(path[-1], "cycle_detected", visited.citation)
        path[-1].cycle_path = [hop.authority or hop.citation for hop in (*path, visited)]


def _read(trace: Trace, lead: Lead, opinion: Fetched, source: Source, desk: Desk) -> None:
    if source.id not in trace.opinions_read:
        trace.opinions_read.append(source.id)
    statement = find_statement(lead.claim, lead.citation, source, desk.cosines)
    if desk.gateway:
        from starpage.lineage.judging import judge_statement

        statement = judge_statement(desk.gateway, trace, lead, source, statement)
    if lead.role == "seed" and {"negation_differs", "drift_not_judged"} <= set(statement.flags):
        # To go on would give the opposite of the user's rule a pedigree.
        statement = Statement("cannot_judge", statement.passage, flags=["negation_differs"])
    unsure = statement.verdict == "cannot_judge"
    if lead.role == "candidate":
        candidate = Candidate(citation=full_form(lead.citation), outcome="followed")
        if not statement.found:
            candidate.outcome = "cannot_judge" if unsure else "does_not_state_it"
            _reject(trace, lead, candidate)
            return
        trace.path_to(lead.parent)[-1].fanout_candidates_evaluated.append(candidate)
    hop = _add_hop(trace, lead, opinion)
    hop.flags += statement.flags
    hop.note = statement.note
    if statement.passage:
        _place(hop, source, statement.passage)
    if statement.found and statement.passage:
        cited = ancestors_of(source, statement.passage.highlights)
        if not _has_wandered(trace, statement, cited):
            _continue_from(trace, hop, lead, statement, cited, desk)
            return
        hop.flags = ["other_subject"]
    hop.flag("cannot_judge", unsure)
    if unsure:
        trace.flag("cannot_judge")
    if not _follow_onward(trace, hop, lead):
        endings.end(hop, "proposition_not_found_in_opinion", hop.citation)
    if lead.role == "seed":
        trace.flag("proposition_not_in_seed")
        hop.suggested_next_step = REWORD


def _has_wandered(trace: Trace, statement: Statement, cited: Ancestors) -> bool:
    """Each link may be sound while the line follows a turn of phrase away from the rule. A model is asked itself."""
    wanted = set(stems(trace.proposition))
    shared = wanted.intersection(stems(cited.claim.wording))
    return "drift_not_judged" in statement.flags and len(shared) < min(_FEWEST_SHARED, len(wanted))


def _add_hop(trace: Trace, lead: Lead, opinion: Fetched) -> Hop:
    citation, source = lead.citation, opinion.source
    case = source.case if source else None
    year = citation.year or (case.date.year if case and case.date else None)
    name = case.name if case else citation.case_name
    path = trace.path_to(lead.parent)
    branch = trace.chain[-1].branch + 1 if lead.role == "sibling" else path[-1].branch if path else 0
    hop = Hop(
        hop_index=len(trace.chain),
        parent=lead.parent,
        branch=branch,
        citation=full_form(citation.model_copy(update={"case_name": name, "year": year, "pin": None})),
        cited_as=" ".join(filter(None, (citation.signal, citation.text))),
        authority=citation.authority,
        source_id=source and source.id,
        url=source and source.url,
        year=year,
        pincite_page=citation.pin,
        relationship_to_prior_hop="seed" if lead.role == "seed" else None,
    )
    hop.flag("citation_differs", opinion.lookup.source.status == "contradicted")
    hop.flag("weak_signal", citation.signal in WEAK_SIGNALS)
    trace.chain.append(hop)
    return hop


def _place(hop: Hop, source: Source, passage: Passage) -> None:
    start, end = passage.span
    part = source.part_at(passage.highlights[0].start)
    hop.quoted_passage, hop.match_tier, hop.pincite_page = (
        passage.text,
        passage.match_tier,
        passage.page or hop.pincite_page,
    )
    hop.highlights = [Span(max(a, start) - start, min(b, end) - start) for a, b in passage.highlights if a < end]
    hop.opinion_type, hop.opinion_id = passage.opinion_type, part and part.opinion_id
    hop.flag("separate_opinion", passage.opinion_type in SEPARATE)
    hop.flag("in_footnote", source.footnote_at(passage.highlights[0].start))


def _continue_from(trace: Trace, hop: Hop, lead: Lead, statement: Statement, cited: Ancestors, desk: Desk) -> None:
    """Record how the opinion puts it, and what is to be read next."""
    hop.wording, hop.own_words, hop.drift_annotation = cited.claim.wording, not cited.quoted, statement.drift
    if lead.role != "seed":
        hop.relationship_to_prior_hop = "quoting" if statement.verdict == "quoted" else "paraphrasing"
    hop.flag("contrary_authority", cited.contrary)
    hop.flag("unresolved_citation", cited.unresolved)
    attached = [desk.completed(each) for each in cited.attached]
    # "Ante, at 12" and "supra, at 3" point into the same decision.
    attached = [each for each in attached if not each.authority or each.authority != hop.authority]
    hop.also_cited_for_same_proposition = [full_form(each) for each in attached[1 : _MOST_RECORDED + 1]]

    def lead_to(citation: Citation) -> Lead:
        onward = [_lean(each) for each in cited.behind(citation)]
        return Lead(parent=hop.hop_index, citation=_lean(citation), claim=cited.claim, onward=onward)

    if not attached:
        candidates = [each for each in (*lead.onward[:1], *cited.nearby) if each.authority != hop.authority]
        _fan_out(trace, hop, cited, list({each.authority: _lean(each) for each in candidates}.values()))
        return
    first, *others = attached
    siblings = [lead_to(each) for each in others if each.kind == "case" and trace.options.siblings]
    if first.kind == "case":
        _queue(trace, hop, lead_to(first))
    else:
        endings.end(hop, reason_for_citing(first), full_form(first))
    for sibling in siblings:
        _queue(trace, hop, sibling.model_copy(update={"role": "sibling"}))


def _lean(citation: Citation) -> Citation:
    """Without what a stored lead has no use for."""
    return citation.model_copy(update={"quotes": [], "proposition": None, "findings": []})


def _queue(trace: Trace, hop: Hop, lead: Lead) -> None:
    """A line is followed to its end before any branch is begun."""
    if len(trace.chain) + len(trace.leads) >= MOST_HOPS:
        trace.flag("hop_limit")
        endings.drop(hop, lead, "user_stopped_at_checkpoint")
    else:
        trace.leads.insert(len(trace.leads) if lead.role == "sibling" else 0, lead)


def _follow_onward(trace: Trace, hop: Hop, lead: Lead) -> bool:
    """Step over an opinion that gave nothing, where the citing court said whom that opinion was quoting."""
    if lead.onward:
        _queue(
            trace, hop, Lead(parent=hop.hop_index, citation=lead.onward[0], claim=lead.claim, onward=lead.onward[1:])
        )
    return bool(lead.onward)


def _fan_out(trace: Trace, hop: Hop, cited: Ancestors, candidates: list[Citation]) -> None:
    if not candidates:
        endings.end(hop, "no_outbound_for_proposition")
        return
    hop.next_hop_strategy = "fanout_fallback"
    lead = Lead(
        parent=hop.hop_index,
        citation=candidates[0],
        claim=cited.claim,
        role="candidate",
        rivals=candidates[1:CANDIDATES_UNASKED],
        reserve=candidates[CANDIDATES_UNASKED:MOST_CANDIDATES],
    )
    _queue(trace, hop, lead)


def _reject(trace: Trace, lead: Lead, candidate: Candidate | None) -> None:
    """On to the paragraph's next citation."""
    hop = trace.path_to(lead.parent)[-1]
    if candidate:
        hop.fanout_candidates_evaluated.append(candidate)
    if lead.rivals:
        trace.leads.insert(0, lead.model_copy(update={"citation": lead.rivals[0], "rivals": lead.rivals[1:]}))
    elif lead.reserve and trace.options.budget is None:
        offer_reserve(trace, lead)
    else:
        endings.end_candidates(hop, lead)
