"""The stages of an argument analysis, each idempotent, and their local runner."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

from starpage import __version__
from starpage.judge.settings import ModelSettings
from starpage.model.dates import now
from starpage.model.reasoning import Analysis, LegalQuestion
from starpage.model.report import Report
from starpage.pipeline.check import Check
from starpage.pipeline.judging import gateway_for
from starpage.pipeline.reason_records import Argument
from starpage.pipeline.review import review_state
from starpage.pipeline.run import Progress
from starpage.pipeline.services import Services
from starpage.pipeline.sources import source_of
from starpage.reasoning import framing, rules
from starpage.reasoning.dossier import Dossier
from starpage.reasoning.framing import Frame
from starpage.reasoning.issues import Worked, work_issue
from starpage.reasoning.log import account

QUESTION_FILE = "question.txt"
FRAMING = "Framing the issues"
CHAINING = "Chaining and verifying"


def question_draft(asked: LegalQuestion) -> bytes:
    """A question written out as a draft, so that its authorities go through the checker as a brief's do."""
    paragraphs = [
        f"Question: {asked.question}",
        f"Jurisdiction: {asked.jurisdiction}",
        *(f"Fact: {fact}" for fact in asked.facts),
        *asked.authorities,
    ]
    # The full stop keeps one paragraph from being read as running on into the next.
    lines = (" ".join(text.split()) for text in paragraphs)
    return "\n\n".join(line if line.endswith((".", "?")) else f"{line}." for line in lines).encode()


def frame(argument: Argument, services: Services) -> int:
    """Returns the number of issues."""
    framed = argument.find("frame", Frame)
    if framed is None:
        argument.save("checked", as_reviewed(argument.subject()))
        with gateway_for(argument) as gateway:
            framed = framing.frame(gateway, _dossier(argument, services), argument.commission().jurisdiction)
        argument.save("frame", framed)
    return len(framed.issues)


def analyse_issue(argument: Argument, index: int, services: Services) -> None:
    if argument.find(f"issues/{index}", Worked) is None:
        with gateway_for(argument) as gateway:
            worked = work_issue(gateway, _dossier(argument, services), argument.load("frame", Frame), index)
        argument.save(f"issues/{index}", worked)


def conclude(argument: Argument) -> Analysis:
    # Once written it is never rewritten, so that a release is of exactly what its reader saw.
    if argument.find("analysis", Analysis) is None:
        argument.save("analysis", _assemble(argument))
    return argument.analysis()


def run_argument(argument: Argument, services: Services, progress: Progress = lambda *_: None) -> Analysis:
    """Analyse a finished check, in this process."""
    progress(FRAMING, 0, 1)
    issues = frame(argument, services)
    progress(CHAINING, 0, issues)
    with ThreadPoolExecutor(ModelSettings.load().model_concurrency) as pool:
        for done, _ in enumerate(pool.map(partial(analyse_issue, argument, services=services), range(issues)), 1):
            progress(CHAINING, done, issues)
    return conclude(argument)


def as_reviewed(check: Check) -> Report:
    """The check as it stands now, which every later stage reads. A verdict can lower a citation but not raise it."""
    report = check.report()
    reviews = review_state(check, report).citations
    for entry in report.citations:
        review = reviews[entry.id]
        if review.verdict and review.verdict.decision == "rejected" and not review.changed:
            rules.reject(entry, review.verdict.reviewer)
    return report


def _dossier(argument: Argument, services: Services) -> Dossier:
    check = argument.subject()
    entries = {entry.id: entry for entry in argument.load("checked", Report).citations}
    return Dossier(check.document(), entries, cache(partial(source_of, check, services)))


def _assemble(argument: Argument) -> Analysis:
    report, framed = argument.load("checked", Report), argument.load("frame", Frame)
    worked = [
        argument.find(f"issues/{index}", Worked)
        or Worked(issue=issue.model_copy(update={"failure": "Its stage did not finish."}))
        for index, issue in enumerate(framed.issues)
    ]
    issues = [each.issue for each in worked]
    named = {citation_id for issue in issues for citation_id in issue.citations}
    summary = rules.tally(issues)
    return Analysis(
        id=argument.id,
        check=argument.commission().check,
        generated_at=now().replace(microsecond=0),
        tool_version=__version__,
        document=report.document,
        status=rules.status(summary, None),
        summary=summary,
        forum=framed.forum,
        issues=issues,
        for_a_specialist=framed.for_a_specialist,
        not_analysed=framed.not_analysed,
        citations=[entry for entry in report.citations if entry.id in named],
        model_use=sum((each.model_use for each in worked), framed.model_use),
        log=account(report, framed.forum, issues, [*framed.log, *(line for each in worked for line in each.log)]),
    )
