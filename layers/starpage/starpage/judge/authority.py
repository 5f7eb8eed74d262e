"""Better authority: a model's suggestion is only a lead until it has been found and anchored."""

from collections.abc import Callable

from starpage.citations.extract import extract_text
from starpage.judge.assessment import SUPPORTIVE, View
from starpage.judge.gateway import Gateway
from starpage.judge.support import study
from starpage.model.citation import Reference
from starpage.model.judgment import BetterAuthority
from starpage.model.report import Entry
from starpage.model.source import Source
from starpage.verify.separate_opinions import distance_from_court

FindCase = Callable[[Reference], Source | None]
"""Gives a source only when the name, cite, court and year all agree with it."""

LONGEST_CITATION = 250


def follow_lead(gateway: Gateway, entry: Entry, suggestion: str, find: FindCase) -> None:
    # A note never names the suggestion: an invented citation in a report could be copied into a brief.
    outcome = _verify(gateway, entry, suggestion, find)
    support = entry.support
    if isinstance(outcome, str):
        support.notes.append(f"A model suggested another case, left out because {outcome}.")
    elif all(known.authority != outcome.authority for known in support.better_authority):
        support.better_authority.append(outcome)


def _verify(gateway: Gateway, entry: Entry, suggestion: str, find: FindCase) -> BetterAuthority | str:
    cited = next((c for c in extract_text(suggestion[:LONGEST_CITATION]) if c.kind == "case" and c.case_name), None)
    if not (cited and cited.reference and cited.authority):
        return "it gave no full citation"
    if cited.authority == entry.authority:
        return "it is the case already cited"
    source = find(cited.reference)
    if source is None:
        return "it could not be verified"
    candidate = Entry.of(cited)
    candidate.proposition, candidate.signal = entry.proposition, entry.signal
    view = study(gateway, candidate, source).view
    if not isinstance(view, View) or view.flaw or view.reply.label not in SUPPORTIVE:
        return "no supporting passage was confirmed in it"
    anchor = view.anchors[0]
    if distance_from_court(source, anchor.spans[0].start):
        return "its supporting passage is in a separate opinion"
    return BetterAuthority(case_name=source.title, authority=cited.authority, url=source.url, anchor=anchor)
