"""The local runner: the stages in order, in this process."""

from collections.abc import Callable
from itertools import count

from starpage.model.report import Report
from starpage.pipeline.check import Check
from starpage.pipeline.lookup import lookup
from starpage.pipeline.parse import parse
from starpage.pipeline.pincite import pincite
from starpage.pipeline.report import report
from starpage.pipeline.services import Services

Progress = Callable[[str, int, int], None]
"""Told what is being done, and how many steps of how many are done."""


def run_check(check: Check, services: Services, progress: Progress = lambda *_: None) -> Report:
    options = check.request().options
    progress("Reading", 0, 1)
    batches = parse(check, services)
    references, found = len(check.plan().references), count(1)
    progress("Finding sources", 0, references)
    lookup(check, services, lambda: progress("Finding sources", next(found), references))
    stages = [("Checking quotations and pins", pincite)]
    if options.asks_model:
        from starpage.pipeline.analysis import analysis
        from starpage.pipeline.critic import critic

        stages += [("Judging support", analysis), ("Asking the critic", critic)]
    for title, stage in stages:
        for index in range(batches):
            progress(title, index, batches)
            stage(check, index, services)
    return report(check, services)
