"""Whether an authority binds the forum, wherever the courts' places in the hierarchy settle it."""

from functools import cache
from typing import NamedTuple

from starpage.citations.courts import court_name
from starpage.citations.datasets import load
from starpage.model.citation import PRIMARY_LAW
from starpage.model.reasoning import Force
from starpage.model.report import Entry
from starpage.model.source import CaseRecord
from starpage.reasoning import hierarchy
from starpage.reasoning.hierarchy import CIRCUIT_OF, CIRCUITS, LAST_RESORT

SUPREME_COURT = "scotus"
FEDERAL = "federal"


class Court(NamedTuple):
    id: str
    federal: bool
    state: str | None
    """Where a state court, or a federal district or bankruptcy court, sits."""

    @property
    def circuit(self) -> str | None:
        return self.id if self.id in CIRCUITS else CIRCUIT_OF.get(self.state or "") if self.federal else None


@cache
def _courts() -> dict[str, Court]:
    courts = {}
    for court in load("courts_db", "courts.json"):
        federal = court["system"] == "federal"
        local = not federal or "District Court" in court["name"] or "Bankruptcy Court" in court["name"]
        if federal or court["system"] == "state":
            state = hierarchy.PLACES.get(court["location"], court["location"]) if local else None
            courts[court["id"]] = Court(court["id"], federal, state)
    return courts


def force_of(entry: Entry, case: CaseRecord | None, forum_id: str | None, law: str) -> Force | None:
    """None where code cannot tell. `law` is "federal", or the state whose law the authority is cited for."""
    forum = _courts().get(forum_id or "")
    if entry.kind not in PRIMARY_LAW:
        return _persuasive("It is not itself law.")
    if entry.kind != "case":
        return _enacted(entry.reference.code or "" if entry.reference else "", forum)
    # The source's record knows the court better than the brief does.
    court = _courts().get((case and case.court) or entry.court or "")
    law = FEDERAL if law.casefold() == FEDERAL else law
    if court and court.id == SUPREME_COURT and law == FEDERAL:
        return _binding("The Supreme Court settles federal law for every court.")
    if court is None or forum is None or (law != FEDERAL and law not in CIRCUIT_OF):
        return None
    force = _federal_decision(court, forum, case) if court.federal else _state_decision(court, forum, law)
    cites = entry.reference.cites if entry.reference else []
    if force and force.weight == "binding" and all(cite.reporter.endswith(hierarchy.UNPUBLISHED) for cite in cites):
        return Force(weight="unknown", reason=f"{force.reason} But it is cited as unpublished, so may be no precedent.")
    return force


def _enacted(code: str, forum: Court | None) -> Force | None:
    if code in hierarchy.FEDERAL_LAW:
        return _binding("Federal law binds every court, where it applies.")
    if code.startswith(hierarchy.FEDERAL_RULES) and forum:
        return _binding("A federal rule, in a federal court.") if forum.federal else _persuasive("A federal rule only.")
    return None


def _federal_decision(court: Court, forum: Court, case: CaseRecord | None) -> Force | None:
    name = court_name(court.id)
    if not forum.federal or court.id == SUPREME_COURT:
        return _persuasive(f"The {name} does not settle this point for {_described(forum)}.")
    if court.state:
        return _persuasive("A trial court's decision binds no other judge.")
    if court.id in (forum.id, forum.circuit):
        return _binding(f"Precedent of the {name}, which the forum must follow.")
    if (court.id, forum.circuit) == ("ca5", "ca11") and case and case.date:
        if case.date < hierarchy.FIFTH_CIRCUIT_DIVIDED:
            return _binding("The Eleventh Circuit adopted the Fifth's decisions from before October 1981.")
    elif court.id not in CIRCUITS or not (forum.circuit or forum.id == SUPREME_COURT):
        return None  # A special court's reach depends on the subject.
    return _persuasive(f"The {name} does not sit above the forum.")


def _state_decision(court: Court, forum: Court, law: str) -> Force | None:
    at_home = not forum.federal and forum.state == court.state
    if court.id in LAST_RESORT and (at_home or law == court.state):
        return _binding(f"The court of last resort of {court.state}" + ("." if at_home else ", on its own law."))
    if at_home:
        # Whether an intermediate court binds other districts and panels differs from state to state.
        return _persuasive("A lower court does not bind the court of last resort.") if forum.id in LAST_RESORT else None
    if law == court.state:
        return _persuasive(f"Evidence of {law} law, but not from its court of last resort.")
    return _persuasive(f"A court of {court.state} does not settle {law} law.")


def _described(forum: Court) -> str:
    return "a federal court: it is one of state law" if forum.federal else "a state court"


def _binding(reason: str) -> Force:
    return Force(weight="binding", reason=reason)


def _persuasive(reason: str) -> Force:
    return Force(weight="persuasive", reason=reason)
