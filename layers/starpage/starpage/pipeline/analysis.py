"""The analysis stage: a model judges whether each source supports its proposition."""

from starpage.judge.support import judge_support, makes_claim
from starpage.model.judgment import Support
from starpage.model.report import Entry
from starpage.pipeline.check import Check
from starpage.pipeline.judging import judge_batch
from starpage.pipeline.services import Services


def analysis(check: Check, index: int, services: Services) -> None:
    batch = check.batch(index, "pincite")
    judge_batch(check, services, batch, filter(makes_claim, batch.entries), judge_support, _fail)
    check.save_batch(index, "analysis", batch)


def _fail(entry: Entry, reason: str) -> None:
    entry.support = Support(failure=f"Support was not assessed. {reason}")
