"""One issue from its framing to its verified conclusion, with a log of what became of it."""

from collections.abc import Iterator

from starpage.judge.gateway import Gateway
from starpage.judge.question import Failure
from starpage.model.judgment import ModelUse
from starpage.model.reasoning import Conclusion, Issue, LogLine
from starpage.model.record import Record
from starpage.reasoning.chaining import chain_question, conclusion_of
from starpage.reasoning.dossier import Dossier
from starpage.reasoning.framing import Frame
from starpage.reasoning.prose import Censor
from starpage.reasoning.replies import Chain
from starpage.reasoning.verifying import verified, verify_question


class Worked(Record):
    issue: Issue
    log: list[LogLine] = []
    """What code refused of the model's replies."""
    model_use: ModelUse = ModelUse()


def work_issue(gateway: Gateway, dossier: Dossier, frame: Frame, index: int) -> Worked:
    issue, censor = frame.issues[index].model_copy(), Censor(dossier.entries)
    others = [*frame.issues[:index], *frame.issues[index + 1 :]]
    chain = gateway.ask(chain_question(dossier, frame.forum, issue, others))
    if isinstance(chain, Failure):
        issue.failure = chain.reason
        return Worked(issue=issue, model_use=gateway.use)
    conclusion = conclusion_of(censor.reply(chain), dossier, frame.forum, issue)
    # The verifier must have the text of whatever the chain cites.
    cited = {*issue.citations, *(hop.citation for hop in conclusion.hops)}
    cited |= {conclusion.precedent.citation} if conclusion.precedent else set()
    issue.citations = [citation_id for citation_id in dossier.entries if citation_id in cited]
    reply = gateway.ask(verify_question(dossier, frame.forum, issue, conclusion))
    issue.conclusion = verified(conclusion, [] if isinstance(reply, Failure) else censor.reply(reply).reviews)
    if not issue.conclusion.verified:
        issue.failure = reply.reason if isinstance(reply, Failure) else "The verification passed over a step."
    refused = _refused(chain, conclusion, censor.struck)
    log = [LogLine(stage="left_out", text=f"Issue {index + 1}: {text}") for text in refused]
    return Worked(issue=issue, log=log, model_use=gateway.use)


def _refused(chain: Chain, conclusion: Conclusion, struck: int) -> Iterator[str]:
    # None of these repeats what the model offered: an invented citation could be copied from a log too.
    for number, (step, hop) in enumerate(zip(chain.hops, conclusion.hops, strict=True), 1):
        if step.citation and not hop.citation:
            yield f"the authority offered for hop {number}, which is not among the checked citations."
        elif step.verbatim and not hop.quotation:
            yield f"the quotation offered for hop {number}, which was not found in the source."
        for claimed, fact in zip(step.facts, hop.facts, strict=True):
            if claimed.status != fact.status:
                yield f"the words offered for a fact in hop {number}, which are not in the draft. It is marked assumed."
    if chain.precedent and not conclusion.precedent:
        yield "the precedent offered as closest, which is not a case whose citation was verified."
    if struck:
        yield f"mentions of unchecked authority, struck from the model's words: {struck}."
