"""The report stage: gather the batches into the check JSON."""

from starpage.judge.confidence import rate
from starpage.judge.disclosure import disclosure
from starpage.model.citation import GUESSED_ANTECEDENT
from starpage.model.finding import Finding
from starpage.model.report import Entry, Report
from starpage.pipeline.check import Batch, BatchStage, Check
from starpage.pipeline.pincite import take_lookup
from starpage.pipeline.services import Services
from starpage.pipeline.summary import assemble
from starpage.reasoning.sections import weakest_citations

UNFINISHED = Finding(
    code="unverified",
    severity="warning",
    message="The check of this citation did not finish. Run it again, or check the quotation and pin by hand.",
)


def report(check: Check, services: Services) -> Report:
    options, plan, lookups = check.request().options, check.plan(), check.lookups()
    judged = options.asks_model
    batches = [_furthest(check, index, judged) for index in range(plan.batches)]
    order = {citation_id: place for place, citation_id in enumerate(plan.order)}
    entries = sorted((entry for batch in batches for entry in batch.entries), key=lambda entry: order[entry.id])
    for entry in entries:
        _allow_for_guess(entry)
        rate(entry)
    result = assemble(check.document(), entries, plan.record_cites, options)
    result.id = check.id
    result.weakest = weakest_citations(entries)
    result.model_use = sum((batch.model_use for batch in batches), plan.model_use)
    result.summary.retry_at = max((lookup.retry_at for lookup in lookups.results if lookup.retry_at), default=None)
    notices = [*lookups.notices, *(notice for batch in batches for notice in batch.notices)]
    result.notices = list(dict.fromkeys([*result.notices, *notices, disclosure(result.model_use)]))
    if plan.model_use.unanswered:
        result.summary.complete = False
        result.notices.append("The model's search for informal citations did not finish, so some may be missing.")
    if options.dry_run:
        result.notices.append(_estimate(check, services))
    check.save("report", result)
    return result


def _allow_for_guess(entry: Entry) -> None:
    """An error needs proof, and there is none while an Id. may mean another authority."""
    if GUESSED_ANTECEDENT in entry.flags:
        entry.findings = [
            finding.model_copy(update={"severity": "warning"}) if finding.severity == "error" else finding
            for finding in entry.findings
        ]


def _furthest(check: Check, index: int, judged: bool) -> Batch:
    """The batch as its last finished stage left it, with what never ran marked on each citation."""
    if judged and (batch := check.find_batch(index, "critic")):
        return batch
    stages: tuple[BatchStage, ...] = ("analysis", "pincite") if judged else ("pincite",)
    for stage in stages:
        if batch := check.find_batch(index, stage):
            for entry in batch.entries:
                if judged and entry.passage:
                    entry.critic.status, entry.critic.reasoning = "unavailable", "The critic's stage did not finish."
                    if stage == "pincite":
                        entry.support.failure = "The model's stage did not finish."
            return batch
    batch, lookups = check.batch(index, "parse"), check.lookups_by_citation()
    for entry in batch.entries:
        take_lookup(entry, lookups.get(entry.id))
        entry.findings.append(UNFINISHED)
    return batch


def _estimate(check: Check, services: Services) -> str:
    from starpage.pipeline.estimate import estimate

    use = estimate(check, services)
    limit = check.request().options.max_cost
    is_over = limit is not None and use.cost > limit
    over = " That is over --max-cost, so some citations would go unjudged." if is_over else ""
    return f"Dry run: judging this draft would take about {use.requests} requests and cost about ${use.cost:.2f}.{over}"
