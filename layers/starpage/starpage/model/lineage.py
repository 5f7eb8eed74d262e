"""A trace: one proposition followed back from opinion to opinion, and all that is needed to go on with it."""

import datetime
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, NonNegativeFloat, StringConstraints, model_validator

from starpage.model.citation import Citation
from starpage.model.judgment import ModelUse, Provider
from starpage.model.lookup import SearchLink
from starpage.model.record import Record, Span
from starpage.model.source import PartKind
from starpage.model.submission import JobId

FORMAT_VERSION = 1
MOST_HOPS = 40
"""On all branches together. It keeps a trace within one DynamoDB item."""
MOST_CANDIDATES = 25

TerminalReason = Literal[
    "cites_statute",
    "cites_regulation",
    "cites_rule",
    "cites_constitution",
    "cites_restatement",
    "cites_treatise",
    "cites_law_review",
    "cites_legislative_material",
    "courtlistener_missing",
    "no_outbound_for_proposition",
    "proposition_not_found_in_opinion",
    "cycle_detected",
    "user_stopped_at_checkpoint",
    "network_error",
]
TraceFlag = Literal[
    "seed_citation_unverifiable", "proposition_not_in_seed", "bare_phrase", "several_pins", "cannot_judge", "hop_limit"
]
HopFlag = Literal[
    "not_read",
    "cannot_judge",
    "drift_not_judged",
    "model_failed",
    "negation_differs",
    "quotation_altered",
    "other_page",
    "citation_differs",
    "separate_opinion",
    "in_footnote",
    "dictum",
    "recited",
    "meaning_doubted",
    "other_subject",
    "weak_signal",
    "contrary_authority",
    "unresolved_citation",
    "unattributed_quotation",
    "candidates_not_read",
    "candidates_not_judged",
    "branch_not_traced",
    "converges",
]
PauseKind = Literal["pin", "checkpoint", "candidates"]
DriftKind = Literal["none", "rephrases", "broadens", "narrows"]


class TraceOptions(Record):
    model_config = ConfigDict(extra="forbid")

    siblings: bool = False
    offline: bool = False
    model: Provider = "none"
    max_cost: NonNegativeFloat | None = None
    critic: bool = False
    budget: Annotated[int, Field(ge=1, le=200)] | None = None
    """Opinions to read without asking anything. With None, someone is there to answer at each pause."""


class TraceSubmission(Record):
    """A citation and a proposition, or else one citation of a finished check."""

    model_config = ConfigDict(extra="forbid")

    cite: str | None = None
    proposition: str | None = None
    check: JobId | None = None
    citation: Annotated[str, StringConstraints(max_length=16)] | None = None
    """An id in that check's report, such as "c12"."""
    options: TraceOptions = TraceOptions()

    @model_validator(mode="after")
    def _one_seed(self) -> Self:
        if bool(self.check) != bool(self.citation) or bool(self.check) == bool(self.cite):
            raise ValueError("give cite and proposition, or else check and citation")
        return self


class Drift(Record):
    """What the later writer did to this opinion's statement."""

    drift: DriftKind
    note: str


class Candidate(Record):
    citation: str
    outcome: Literal["followed", "does_not_state_it", "cannot_judge", "not_read"]


class EarlierUse(Record):
    """An older opinion with the same wording. A search found it: no court in the chain cited it for this."""

    citation: str
    year: int | None = None
    url: str | None = None
    words: str


class Hop(Record):
    hop_index: int
    parent: int | None = None
    """The hop whose opinion cites this one."""
    branch: int = 0
    citation: str
    cited_as: str
    authority: str | None = None
    source_id: str | None = None
    opinion_id: int | None = None
    opinion_type: PartKind | None = None
    url: str | None = None
    year: int | None = None
    pincite_page: str | None = None
    quoted_passage: str | None = None
    """The statement in its context; where none was found, the closest passage."""
    highlights: list[Span] = []
    """Offsets in `quoted_passage`."""
    match_tier: int | None = None
    wording: str | None = None
    """The proposition in this opinion's words. None unless it was found there."""
    own_words: bool = False
    """The court says it, outside quotation marks."""
    relationship_to_prior_hop: Literal["seed", "quoting", "paraphrasing", "holding"] | None = None
    drift_annotation: Drift | None = None
    original_holding: bool = False
    note: str | None = None
    """A model's account of what the opinion says instead."""
    also_cited_for_same_proposition: list[str] = []
    flags: list[HopFlag] = []
    next_hop_strategy: Literal["pincite_anchor", "fanout_fallback", "terminal"] = "pincite_anchor"
    fanout_candidates_evaluated: list[Candidate] = []
    terminal_reason: TerminalReason | None = None
    terminal_citation: str | None = None
    suggested_next_step: str | None = None
    cycle_path: list[str] = []
    earlier_uses: list[EarlierUse] = []
    search_links: list[SearchLink] = []

    def flag(self, flag: HopFlag, applies: object = True) -> None:
        if applies and flag not in self.flags:
            self.flags.append(flag)

    @property
    def may_be_borrowed(self) -> bool:
        """Its paragraph cites a case that could not be ruled out as the source."""
        return "candidates_not_read" in self.flags or "candidates_not_judged" in self.flags


class Claim(Record):
    """What a later writer says that an opinion stands for."""

    wording: str
    quotations: list[str] = []
    """The parts of it that stand in quotation marks."""


class Lead(Record):
    """An opinion still to be read."""

    parent: int | None = None
    citation: Citation
    claim: Claim
    role: Literal["seed", "attached", "sibling", "candidate"] = "attached"
    onward: list[Citation] = []
    """What the citing court says that this opinion was itself quoting or citing, in order."""
    rivals: list[Citation] = []
    """For a candidate, those to try after it."""
    reserve: list[Citation] = []
    """For a candidate, those to try only if the user chooses them."""


class Pause(Record):
    number: int
    kind: PauseKind
    question: str
    choices: list[str] = []


class Decision(Record):
    model_config = ConfigDict(extra="forbid")

    action: Literal["continue", "choose", "stop"]
    choices: Annotated[list[int], Field(max_length=MOST_CANDIDATES)] = []
    """Numbers of the pause's choices, from 1."""
    pause: int | None = None
    """The number of the pause that is being answered, so that a late answer cannot settle the next one."""


class Trace(Record):
    format_version: int = FORMAT_VERSION
    proposition: str
    seed: str
    options: TraceOptions = TraceOptions()
    check: str | None = None
    """The check that it came from, and is forgotten with."""
    summary: str = ""
    critic: str | None = None
    flags: list[TraceFlag] = []
    methodology: list[str] = []
    chain: list[Hop] = []
    """The main line first, newest to oldest, and then each branch."""
    ended: bool = False
    pause: Pause | None = None
    decisions: int = 0
    retry_at: datetime.datetime | None = None
    """When the quota that holds up the next hop clears."""
    leads: list[Lead] = []
    opinions_read: list[str] = []
    last_checkpoint: int = 0
    """How many opinions had been read then."""
    model_use: ModelUse = ModelUse()

    def flag(self, flag: TraceFlag) -> None:
        if flag not in self.flags:
            self.flags.append(flag)

    def ask(self, kind: PauseKind, question: str, choices: list[str]) -> None:
        self.pause = Pause(number=self.decisions + 1, kind=kind, question=question, choices=choices)

    def path_to(self, index: int | None) -> list[Hop]:
        """From the seed down to a hop."""
        return [] if index is None else [*self.path_to(self.chain[index].parent), self.chain[index]]

    @property
    def main_end(self) -> Hop:
        return [hop for hop in self.chain if not hop.branch][-1]

    @property
    def exit_status(self) -> int:
        """1: the seed does not say it. 3: some line could not be followed to its end."""
        if "proposition_not_in_seed" in self.flags and "cannot_judge" not in self.flags:
            return 1
        reasons = [hop.terminal_reason for hop in self.chain if hop.terminal_reason]
        reached = (r.startswith("cites_") or r in ("no_outbound_for_proposition", "cycle_detected") for r in reasons)
        return 0 if reasons and all(reached) else 3
