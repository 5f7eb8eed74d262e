"""A model's reading of one hop, and of the whole chain. Its evidence counts only where code finds it."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from starpage.judge import anchors
from starpage.judge.gateway import Gateway
from starpage.judge.question import Failure, Prompt, Question, Tagged, tag
from starpage.judge.reading import Reading, excerpt, whole
from starpage.lineage.seed import full_form
from starpage.lineage.statement import Statement, is_off_pin
from starpage.model.lineage import Drift, DriftKind, Hop, HopFlag, Lead, Trace
from starpage.model.record import Span
from starpage.model.report import Entry
from starpage.model.source import Source
from starpage.verify.excerpt import passage_around
from starpage.verify.overlap import stems
from starpage.verify.pins import overlaps, pin_spans, pinned_cite

_PROMPTS = Path(__file__).parent / "prompts"
_LONGEST_NOTE, _LONGEST_VIEW = 500, 2000


class HopReading(BaseModel):
    evidence: str
    states: Literal["yes", "no", "unable"]
    voice: Literal["holding", "dictum", "recited"]
    note: str
    drift: DriftKind


class ChainView(BaseModel):
    view: str


STATEMENT = Prompt((_PROMPTS / "statement.v3.md",), "sonnet", HopReading, typical_tokens=400, effort="medium")
CHAIN = Prompt((_PROMPTS / "chain.v3.md",), "opus", ChainView, typical_tokens=600, effort="medium")


def judge_statement(gateway: Gateway, trace: Trace, lead: Lead, source: Source, by_code: Statement) -> Statement:
    """Words that code found in both opinions stand whatever the model says. Anything less yields to it."""
    entry = Entry(**dict(lead.citation) | {"proposition": lead.claim.wording}, passage=by_code.passage)
    same_words = by_code.passage.highlights if by_code.passage and by_code.verdict == "quoted" else []
    later = next((hop for hop in reversed(trace.path_to(lead.parent)) if hop.wording), None)

    def ask(reading: Reading) -> HopReading | Failure:
        fields = {
            "extent": "the whole opinion" if reading.whole else "an excerpt",
            "rule_being_traced": trace.proposition,
            "later_statement": lead.claim.wording,
            "later_context": later.quoted_passage or "" if later else "",
            "citation": " ".join([full_form(lead.citation), *(f"({each})" for each in lead.citation.parentheticals)]),
            "connection": "only cited nearby" if lead.role == "candidate" else "offered for this statement",
            "same_words": " . . . ".join(source.text[start:end] for start, end in same_words),
        }
        return gateway.ask(Question(STATEMENT, fields, reading.text()))

    reading = excerpt(entry, source)
    reply = ask(reading)
    if isinstance(reply, HopReading) and reply.states != "yes" and not (reading.whole or same_words):
        reply = ask(whole(entry, source))
    if isinstance(reply, Failure) or reply.states == "unable":
        return _unjudged(by_code)
    if reply.states == "no":
        if same_words:
            return replace(by_code, flags=[*by_code.flags, "meaning_doubted"], note=reply.note[:_LONGEST_NOTE])
        return Statement("absent", by_code.passage, note=reply.note[:_LONGEST_NOTE])
    anchor = anchors.locate(reply.evidence, entry, source)
    if anchor.status != "verified":
        return _unjudged(by_code)
    # A later sentence may quote two rules of one opinion, and the longer match need not be the rule being traced.
    rule = set(stems(trace.proposition))
    ours, theirs = (len(rule.intersection(stems(source.words_at(spans)))) for spans in (same_words, anchor.spans))
    stands = same_words and (ours >= theirs or any(overlaps(span, same_words) for span in anchor.spans))
    statement = by_code if stands else _paraphrase(entry, source, anchor.spans)
    voice: list[HopFlag] = [] if reply.voice == "holding" else ["dictum" if reply.voice == "dictum" else "recited"]
    flags = [flag for flag in statement.flags if flag != "drift_not_judged"] + voice
    return replace(statement, drift=Drift(drift=reply.drift, note=reply.note[:_LONGEST_NOTE]), flags=flags)


def _unjudged(by_code: Statement) -> Statement:
    verdict = by_code.verdict if by_code.found else "cannot_judge"
    return replace(by_code, verdict=verdict, flags=[*by_code.flags, "model_failed"])


def _paraphrase(entry: Entry, source: Source, spans: list[Span]) -> Statement:
    pins = pin_spans(entry, source) or []
    on_pin = any(overlaps(span, pins) for span in spans)
    passage = passage_around(source, spans, 3 if on_pin else 4, pinned_cite(entry))
    return Statement("restated", passage, flags=["other_page"] if is_off_pin(entry, spans, pins) else [])


def criticise(gateway: Gateway, trace: Trace) -> str:
    chain = Tagged("\n".join(_described(trace, hop) for hop in trace.chain))
    reply = gateway.ask(Question(CHAIN, {"proposition": trace.proposition, "chain": chain}))
    return f"The critic gave no view. {reply.reason}" if isinstance(reply, Failure) else reply.view[:_LONGEST_VIEW]


def _described(trace: Trace, hop: Hop) -> Tagged:
    noted = [hop.opinion_type, *hop.flags, hop.terminal_reason, hop.terminal_citation]
    drift = hop.drift_annotation
    fields = {
        "citation": hop.citation,
        "cited_by": None if hop.parent is None else trace.chain[hop.parent].citation,
        "statement": hop.wording or ("Not read." if "not_read" in hop.flags else "Not found."),
        "context": hop.wording and hop.quoted_passage,
        "later_change": drift and f"{drift.drift}: {drift.note}",
        "noted": "; ".join(filter(None, noted)),
    }
    return tag("opinion", Tagged("\n".join(tag(name, text) for name, text in fields.items() if text)))
