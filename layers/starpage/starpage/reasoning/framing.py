"""The first round: the forum, and the draft split into single issues."""

from collections.abc import Iterator

from starpage.citations.courts import court_id, court_name
from starpage.judge.gateway import Gateway
from starpage.judge.question import Failure, Question
from starpage.model.errors import StarpageError
from starpage.model.judgment import ModelUse
from starpage.model.reasoning import Forum, Issue, LogLine
from starpage.model.record import Record
from starpage.reasoning.dossier import Dossier
from starpage.reasoning.prose import Censor
from starpage.reasoning.replies import FRAME

MOST_ISSUES = 12


class UnansweredError(StarpageError):
    """The model gave no framing, so there is nothing to analyse."""


class Frame(Record):
    forum: Forum
    issues: list[Issue]
    for_a_specialist: list[str]
    not_analysed: list[str]
    log: list[LogLine]
    model_use: ModelUse


def frame(gateway: Gateway, dossier: Dossier, jurisdiction: str | None) -> Frame:
    reply = gateway.ask(Question(FRAME, {"forum": jurisdiction, "task": "Frame the issues."}, dossier.draft))
    if isinstance(reply, Failure):
        raise UnansweredError(f"The argument was not analysed. {reply.reason} Spent: ${gateway.use.cost:.2f}.")
    censor = Censor(dossier.entries)
    framing = censor.reply(reply)
    issues = [
        Issue(
            **issue.model_dump(exclude={"citations"}),
            citations=[citation_id for citation_id in dossier.entries if citation_id in issue.citations],
        )
        for issue in framing.issues[:MOST_ISSUES]
    ]
    surplus = (f"Past the limit of {MOST_ISSUES} issues: {issue.question}" for issue in framing.issues[MOST_ISSUES:])
    not_analysed = [*framing.not_analysed, *surplus]
    log = [LogLine(stage="left_out", text=text) for text in (*not_analysed, *_unreached(issues, dossier))]
    if censor.struck:
        log.append(LogLine(stage="left_out", text=f"Unchecked authorities struck from the framing: {censor.struck}."))
    return Frame(
        forum=_forum(jurisdiction, framing.forum),
        issues=issues,
        for_a_specialist=framing.for_a_specialist,
        not_analysed=not_analysed,
        log=log,
        model_use=gateway.use,
    )


def _forum(given: str | None, read: str | None) -> Forum:
    if given and (court := court_id(given)):
        return Forum(name=court_name(court), court=court, given=True)
    if read and (court := court_id(read)):
        return Forum(name=court_name(court), court=court)
    return Forum(name=given, given=bool(given))


def _unreached(issues: list[Issue], dossier: Dossier) -> Iterator[str]:
    """The model's own list of omissions could itself omit something."""
    reached = {dossier.entries[citation_id].location.section for issue in issues for citation_id in issue.citations}
    for section in dict.fromkeys(entry.location.section for entry in dossier.entries.values()):
        if section and section not in reached:
            yield f"No issue draws on the citations under “{section}”."
