"""The points at which a trace asks its user, and what each answer does."""

from starpage.lineage import endings
from starpage.lineage.desk import Desk
from starpage.lineage.seed import full_form
from starpage.model.errors import StarpageError
from starpage.model.lineage import Decision, Lead, Pause, Trace

CHECKPOINT = 8
"""Opinions read between pauses."""


class DecisionError(StarpageError):
    """An answer that does not fit the question."""


def checkpoint(trace: Trace, desk: Desk) -> bool:
    """Pause, or with nobody to ask stop at the budget. False when the trace may read on."""
    read, budget = len(trace.opinions_read), trace.options.budget
    if budget is not None:
        if read >= budget:
            endings.drop_leads(trace, "user_stopped_at_checkpoint")
        return read >= budget
    if read - trace.last_checkpoint < CHECKPOINT:
        return False
    trace.last_checkpoint = read
    left = desk.finder.quota_left()
    quota = "No quota is being spent." if left is None else f"CourtListener allows {left} more requests today."
    reached = f"{read} opinions have been read, and the trace has reached {trace.chain[-1].citation}."
    trace.ask("checkpoint", f"{reached} {quota} Go on to {full_form(trace.leads[0].citation)}?", [])
    return True


def offer_reserve(trace: Trace, lead: Lead) -> None:
    trace.leads.insert(0, lead)
    citing = trace.path_to(lead.parent)[-1].citation
    question = f"{citing} cites nothing for the statement, and the nearest cases gave nothing. Which others to read?"
    trace.ask("candidates", question, [full_form(each) for each in lead.reserve])


def decide(trace: Trace, decision: Decision) -> Trace:
    """`continue` goes on without choosing: with every pin, or with none of the candidates."""
    pause = trace.pause
    if pause is None:
        raise DecisionError("This trace is not waiting for a decision.")
    if decision.pause not in (None, pause.number):
        raise DecisionError("That question has been answered, and the trace has paused on another. Read it again.")
    chosen = _chosen(pause, decision)
    trace = trace.model_copy(deep=True, update={"pause": None, "decisions": pause.number})
    lead = trace.leads[0]
    if decision.action == "stop":
        endings.drop_leads(trace, "user_stopped_at_checkpoint")
    elif pause.kind == "pin" and chosen:
        lead.citation.pin = pause.choices[chosen[0]]
        trace.flags.remove("several_pins")
    elif pause.kind == "candidates" and chosen:
        lead.citation, *lead.rivals = (lead.reserve[index] for index in chosen)
        lead.reserve = [each for index, each in enumerate(lead.reserve) if index not in chosen]
    elif pause.kind == "candidates":
        endings.end_candidates(trace.path_to(lead.parent)[-1], trace.leads.pop(0))
    return trace


def _chosen(pause: Pause, decision: Decision) -> list[int]:
    if decision.action != "choose":
        return []
    if not pause.choices:
        raise DecisionError("There is nothing to choose from here. Continue or stop.")
    numbers = list(dict.fromkeys(decision.choices))
    in_range = all(1 <= number <= len(pause.choices) for number in numbers)
    if not numbers or not in_range or (pause.kind == "pin" and len(numbers) > 1):
        wanted = "one number" if pause.kind == "pin" else "numbers"
        raise DecisionError(f"Choose {wanted} from 1 to {len(pause.choices)}.")
    return [number - 1 for number in numbers]
