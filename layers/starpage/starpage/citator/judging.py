"""Treatment and holdings by a model. Its word counts only with evidence that code finds in the court's text."""

from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from starpage.citations.courts import court_name
from starpage.citator.courts import court_of, may_overrule
from starpage.citator.reading import gravest_first
from starpage.judge.gateway import Gateway
from starpage.judge.question import Failure, Prompt, Question
from starpage.model.citator import FATAL, CitingPassage, Decision, Reading, Treatment
from starpage.model.record import Span
from starpage.model.source import CaseRecord, Source
from starpage.verify.quotation import find_quotation
from starpage.verify.separate_opinions import distance_from_court
from starpage.verify.words import fold

PROMPTS = Path(__file__).parent / "prompts"
LONGEST_OPINION = 200_000
"""Characters sent to find holdings."""


class TreatmentReply(BaseModel):
    evidence: str
    label: Literal["overruled", "questioned", "criticized", "distinguished", "followed", "explained", "mentioned"]


class HoldingsReply(BaseModel):
    sentences: list[str]


TREATMENT = Prompt((PROMPTS / "treatment.v2.md",), "sonnet", TreatmentReply, typical_tokens=200)
HOLDINGS = Prompt((PROMPTS / "holdings.v2.md",), "sonnet", HoldingsReply, typical_tokens=600)


class Judge:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    def classify(self, case: CaseRecord, readings: list[Reading]) -> None:
        self._gateway.map(partial(self._reclassify, case), readings)

    def holdings(self, source: Source) -> list[Span]:
        own = [
            source.text[part.start : part.end] for part in source.parts if not distance_from_court(source, part.start)
        ]
        reply = self._gateway.ask(Question(HOLDINGS, {"opinion": ("\n\n".join(own) or source.text)[:LONGEST_OPINION]}))
        matches = [] if isinstance(reply, Failure) else [find_quotation(each, source) for each in reply.sentences]
        return [match.span for match in matches if match and match.verbatim]

    def treatment(self, case: CaseRecord, later: Decision, passage: str) -> Treatment:
        court = later.court and f", {court_name(later.court)}"
        fields = {
            "cited_case": Decision.of(case).caption,
            "later_case": later.caption + (court or ""),
            "passage": passage,
        }
        reply = self._gateway.ask(Question(TREATMENT, fields))
        if isinstance(reply, Failure):
            return "unclassified"
        evidence = fold(reply.evidence)
        if reply.label != "mentioned" and not (evidence and evidence in fold(passage)):
            return "unclassified"
        powerless = reply.label == "overruled" and not may_overrule(later.court, court_of(case))
        return "criticized" if powerless else reply.label

    def _reclassify(self, case: CaseRecord, reading: Reading) -> None:
        asked = [passage for passage in reading.passages if _is_open(passage)]
        for passage in asked:
            passage.treatment = self.treatment(case, reading.decision, passage.text)
        reading.passages = gravest_first(reading.passages)
        # A failure is asked about again the next time.
        reading.by_model = bool(asked) and all(passage.treatment != "unclassified" for passage in asked)
        reading.linked_to = ""


def _is_open(passage: CitingPassage) -> bool:
    """An overruling in so many words is a fact, which a model's reading of one passage does not undo."""
    return passage.by_the_court and passage.treatment not in FATAL
