"""`starpage citator` in the terminal."""

import getpass
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from starpage.citator.build import Citator
from starpage.cli.printing import indented, say
from starpage.judge.connection import require_access
from starpage.model.citator import FATAL, NEGATIVE, TREATMENTS, CitatorReport, Citing, Holding, HoldingLink, done_by
from starpage.model.errors import StarpageError
from starpage.model.judgment import Provider
from starpage.pipeline.citator import CaseNotFoundError, find_case, open_citator, report_on
from starpage.pipeline.services import Services

HOLDINGS_SHOWN = 10
NEGATIVES_SHOWN = 10


@dataclass
class Session:
    services: Services
    citator: Citator

    def show(self, citations: list[str], as_json: bool, fetch: int | None) -> int:
        """Returns the exit status: 1 if a case is overruled, reversed or vacated, else 3 if one was not found."""
        ended = missing = False
        for citation in citations:
            try:
                report = report_on(self.citator, *find_case(self.services, citation, fetch is None), fetch)
            except CaseNotFoundError as error:
                report, missing = error.report, True
            ended = ended or any(each.treatment in FATAL for each in report.citing)
            if as_json:
                print(report.model_dump_json(), flush=True)
            else:
                say(*_lines(report))
        return 1 if ended else 3 if missing else 0

    def rule(self, citation: str, approved: list[str], rejected: list[str]) -> None:
        if set(approved) & set(rejected):
            raise StarpageError("A holding cannot be both approved and rejected. Give it to one option only.")
        _, case = find_case(self.services, citation, offline=True)
        for holding_id in approved:
            self.citator.rule(case, holding_id, "approved", getpass.getuser())
        for holding_id in rejected:
            self.citator.rule(case, holding_id, "rejected", getpass.getuser())

    def backfill(self) -> None:
        cases = holdings = corroborated = 0
        for cases, case in enumerate(self.services.library.cases(), start=1):
            report = self.citator.report(case)
            holdings += len(report.holdings)
            corroborated += sum(holding.corroborated for holding in report.holdings)
            if cases % 500 == 0:
                print(f"{cases:,} cases built", file=sys.stderr)
        print(f"Cases: {cases:,}. Holdings: {holdings:,}, of which corroborated: {corroborated:,}.")


@contextmanager
def session(model: Provider, max_cost: float | None) -> Iterator[Session]:
    require_access(model)
    services = Services.local()
    with open_citator(services, model, max_cost) as citator:
        yield Session(services, citator)


def _lines(report: CitatorReport) -> Iterator[str]:
    yield ", ".join(filter(None, (report.case_name, report.authority))) + (f" ({report.year})" if report.year else "")
    if report.id:
        counts = Counter(each.treatment for each in report.citing)
        tally = ", ".join(f"{counts[treatment]} {treatment}" for treatment in TREATMENTS if counts[treatment])
        coverage = f"Read {report.coverage.citing_read} of {report.coverage.citing_known} citing decisions known"
        yield f"{coverage}: {tally}." if tally else f"{coverage}."
    yield from report.notices
    negative = [each for each in report.citing if each.treatment in NEGATIVE]
    for citing in sorted(negative, key=lambda each: TREATMENTS.index(each.treatment))[:NEGATIVES_SHOWN]:
        yield from ("", _heading(citing), *indented(citing.passage))
    for holding in report.holdings[:HOLDINGS_SHOWN]:
        yield from ("", f"Holding {holding.id}: {_standing(holding)}", *indented(holding.statement))
    if len(negative) > NEGATIVES_SHOWN or len(report.holdings) > HOLDINGS_SHOWN:
        yield ""
        yield f"--json gives all {len(report.holdings)} holdings and {len(report.citing)} citing decisions."
    yield ""


def _heading(citing: Citing) -> str:
    source = f", as reported in {citing.reported_by}" if citing.reported_by else ""
    return f"{done_by(citing.treatment, citing.in_part, citing.recognized).capitalize()} {citing.caption}{source}"


def _against(link: HoldingLink) -> str:
    """A partial overruling that was not tied to this holding may have been on another point."""
    return f"case {link.treatment}{' in part' * link.in_part}" if link.matched_by is None else link.treatment


def _standing(holding: Holding) -> str:
    against = Counter(_against(link) for link in holding.links if link.treatment in NEGATIVE)
    facts = [
        holding.page and f"page {holding.page}",
        f"{holding.positive_sources} positive",
        *(words if words.startswith("case") else f"{count} {words}" for words, count in against.items()),
        "corroborated" if holding.corroborated else None,
        "sent back for review" if holding.sent_back else holding.review_status,
    ]
    return ", ".join(filter(None, facts))
