"""The second round: one issue's chain, with every authority, quotation and fact in it looked up by code."""

from starpage.judge.anchors import locate
from starpage.judge.question import Question, Tagged, tag
from starpage.model.reasoning import Conclusion, Force, Forum, Hop, Issue, Limit, Precedent, Weight
from starpage.model.report import Entry
from starpage.reasoning import rules
from starpage.reasoning.dossier import Dossier
from starpage.reasoning.force import force_of
from starpage.reasoning.replies import CHAIN, Chain, Comparison, Step
from starpage.verify.excerpt import passage_around
from starpage.verify.pins import pinned_cite
from starpage.verify.separate_opinions import distance_from_court

SEPARATE_OPINION = Force(weight="persuasive", reason="The words are in a separate opinion, not the court's.")
PLURALITY = Force(weight="unknown", reason="The words are in a plurality opinion.")


def chain_question(dossier: Dossier, forum: Forum, issue: Issue, others: list[Issue]) -> Question[Chain]:
    rest = Tagged("".join(tag("issue", other.question) for other in others))
    return Question(CHAIN, {**issue_fields(dossier, forum, issue), "other_issues": rest}, dossier.draft)


def issue_fields(dossier: Dossier, forum: Forum, issue: Issue) -> dict[str, str | None]:
    return {
        "authorities": dossier.authorities(issue.citations),
        "forum": forum.name,
        "issue": issue.question,
        "contention": issue.contention,
        "jurisdiction": issue.jurisdiction,
    }


def conclusion_of(chain: Chain, dossier: Dossier, forum: Forum, issue: Issue) -> Conclusion:
    """Preliminary until it has been verified."""
    hops = [_hop(step, dossier, forum) for step in chain.hops]
    weakest = rules.weakest_hop(hops)
    return Conclusion(
        statement=chain.conclusion,
        rule=chain.rule,
        application=chain.application,
        hops=hops,
        weakest_hop=weakest,
        confidence=hops[weakest - 1].confidence,
        standing=rules.standing(hops, verified=False),
        precedent=_precedent(chain.precedent, dossier, forum, issue) if chain.precedent else None,
        flip=chain.flip,
        opposing_argument=chain.opposing_argument,
    )


def _hop(step: Step, dossier: Dossier, forum: Forum) -> Hop:
    entry = dossier.entries.get(step.citation or "")
    source = dossier.source(entry) if entry else None
    force = _force(entry, dossier, forum, step.jurisdiction, step.weight) if entry else None
    passage, quotation = entry.passage if entry else None, None
    limits = [Limit(confidence=step.confidence, reason=step.reason, set_by="analysis")]
    if entry and source and step.verbatim and (anchor := locate(step.verbatim, entry, source)).status == "verified":
        passage, quotation = passage_around(source, anchor.spans, 1, pinned_cite(entry)), anchor.text
        if distance_from_court(source, anchor.spans[0].start):
            force = SEPARATE_OPINION
            limits.append(Limit(confidence="low", reason=force.reason, set_by="rules"))
        elif passage.opinion_type == "plurality" and force and force.weight == "binding":
            force = PLURALITY
    facts = [dossier.fact(claimed) for claimed in step.facts]
    footing, shortfall = rules.footing(entry, anchored=quotation is not None)
    limits = [*rules.limits(entry, shortfall, force, facts), *limits]
    return Hop(
        kind=step.kind,
        statement=step.statement,
        jurisdiction=step.jurisdiction,
        citation=entry.id if entry else None,
        footing=footing,
        force=force,
        quotation=quotation,
        passage=passage,
        facts=facts,
        limits=limits,
        confidence=rules.lowest(limits),
    )


def _precedent(compared: Comparison, dossier: Dossier, forum: Forum, issue: Issue) -> Precedent | None:
    """Only a case that was read can be compared."""
    entry = dossier.entries.get(compared.citation)
    if entry is None or entry.kind != "case" or rules.footing(entry, anchored=True)[0] != "verified":
        return None
    force = _force(entry, dossier, forum, issue.jurisdiction, compared.weight)
    return Precedent(citation=entry.id, force=force, likenesses=compared.likenesses, differences=compared.differences)


def _force(entry: Entry, dossier: Dossier, forum: Forum, law: str, view: Weight) -> Force:
    confirmed = entry.source.status == "found" and not rules.is_contradicted(entry)
    source = dossier.source(entry) if confirmed else None
    force = force_of(entry, source.case if source else None, forum.court, law)
    if not confirmed:
        as_cited = f" As cited, it would be {force.weight}." if force and force.weight != "unknown" else ""
        return Force(weight="unknown", reason=f"The check did not confirm this authority.{as_cited}")
    gap = "the courts' hierarchy does not settle it" if forum.court else "the forum is not a known court"
    return force or Force(weight=view, reason=f"The model's view, since {gap}.", decided_by="model")
