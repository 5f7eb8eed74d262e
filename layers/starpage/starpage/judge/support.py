"""The first analysis: does the source bear out what the brief cites it for?"""

from dataclasses import dataclass

from starpage.citations.paragraphs import INSIDE_QUOTATION
from starpage.judge.assessment import ADVERSE, SUPPORTIVE, View, assess
from starpage.judge.findings import on_pin, report_excerpt, report_view
from starpage.judge.gateway import Gateway
from starpage.judge.question import PROMPTS, Failure, Prompt, Question
from starpage.judge.reading import Reading, excerpt, whole
from starpage.model.citation import Citation
from starpage.model.judgment import Anchor, Support
from starpage.model.passage import Passage
from starpage.model.record import Record
from starpage.model.report import Entry
from starpage.model.source import Source
from starpage.verify.excerpt import passage_around
from starpage.verify.pins import overlaps, pinned_cite

UNTRUSTED = {
    "anchor_failed": "the words that it quoted are not in the source",
    "no_quote_claimed": "it quoted nothing from the source",
}


class Precis(Record):
    precis: str


PRECIS = Prompt((PROMPTS / "precis.v1.md",), "haiku", Precis, typical_tokens=300)


@dataclass(frozen=True)
class Study:
    view: View | Failure
    reading: Reading
    unconfirmed: View | None = None
    """The view of the excerpt, when the whole source was needed and could not be read."""


def makes_claim(citation: Citation) -> bool:
    """Subsequent history vouches for no proposition, nor does a rule that a quoted court names in passing."""
    history = citation.parent is not None and citation.relation not in ("quoting", "citing")
    passing = citation.form == "informal" and INSIDE_QUOTATION in citation.flags
    return bool(citation.proposition) and not history and not passing


def precis_question(passage: Passage, source: Source) -> Question[Precis]:
    return Question(PRECIS, {"title": source.title, "part": passage.opinion_type, "passage": passage.text})


def study(gateway: Gateway, entry: Entry, source: Source) -> Study:
    """An excerpt can show support, but only the whole source can show that there is none."""
    reading = excerpt(entry, source)
    view = assess(gateway, "support", entry, reading)
    if reading.whole or isinstance(view, Failure) or view.reply.label in SUPPORTIVE:
        return Study(view, reading)
    reading = whole(entry, source)
    full = assess(gateway, "support", entry, reading)
    if isinstance(full, Failure):
        reason = f"The cited passage did not show support, and the rest could not be read. {full.reason}"
        return Study(Failure(reason), reading, view)
    return Study(full, reading)


def judge_support(gateway: Gateway, entry: Entry, source: Source) -> str | None:
    """Fill in the entry's support, and return any better authority that the model suggested."""
    result = study(gateway, entry, source)
    view = result.view
    if isinstance(view, Failure):
        entry.support = Support(failure=f"Support was not assessed. {view.reason}")
        if result.unconfirmed:
            report_excerpt(entry, result.unconfirmed)
        return None
    reply = view.reply
    entry.support = Support(
        label=reply.label,
        explanation=reply.explanation,
        issues=list(dict.fromkeys(reply.issues)),
        anchors=view.anchors,
        read="whole" if result.reading.whole else "excerpt",
    )
    if view.flaw:
        entry.flags.append(view.flaw)
        if reply.label in SUPPORTIVE:
            entry.support.label = "unable"
            entry.support.failure = f"The model said {reply.label}, but {UNTRUSTED[view.flaw]}."
    elif reply.label == "unable":
        entry.support.failure = "The model could not assess support from this source."
    else:
        _choose_passage(entry, source, view.anchors)
    report_view(entry, source, view)
    if entry.passage:
        precis = gateway.ask(precis_question(entry.passage, source))
        entry.support.precis = None if isinstance(precis, Failure) else precis.precis
    return reply.better_authority if reply.label in ADVERSE else None


def _choose_passage(entry: Entry, source: Source, anchors: list[Anchor]) -> None:
    """The model's evidence replaces a shortlisted passage, never the place of the brief's own quotation."""
    if entry.passage and entry.passage.match_tier == 1:
        return
    pinned = next((anchor for anchor in anchors if on_pin(anchor, entry, source)), None)
    spans = (pinned or anchors[0]).spans
    if entry.passage and entry.passage.match_tier == 2 and overlaps(entry.passage.span, spans):
        return
    entry.passage = passage_around(source, spans, 3 if pinned else 4, pinned_cite(entry))
