"""The critic stage: a second, stronger model reads every claim that has a passage."""

from functools import partial

from starpage.judge.critic import criticise
from starpage.judge.support import makes_claim
from starpage.model.judgment import Critic
from starpage.model.report import Entry
from starpage.pipeline.check import Check
from starpage.pipeline.judging import judge_batch
from starpage.pipeline.services import Services


def critic(check: Check, index: int, services: Services) -> None:
    batch = check.batch(index, "analysis")
    entries = [entry for entry in batch.entries if entry.passage and makes_claim(entry)]
    judge_batch(check, services, batch, entries, partial(criticise, as_of=check.request().options.law_date), _fail)
    check.save_batch(index, "critic", batch)


def _fail(entry: Entry, reason: str) -> None:
    entry.critic = Critic(status="unavailable", reasoning=reason)
