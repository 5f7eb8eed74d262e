"""Whether a case is overruled, reversed or vacated, from the library's index of what courts have said."""

from starpage.citator.appeals import fate_on_appeal
from starpage.citator.courts import court_of, may_overrule
from starpage.model.citator import Decision, History, HistoryNote
from starpage.model.source import CaseRecord
from starpage.sources.library import Library
from starpage.treatment.history import notes_on
from starpage.verify.names import likeness


def history_of(library: Library, case: CaseRecord) -> list[History]:
    """One entry for each decision that did it, in its own words where we hold them, the earliest first."""
    found: dict[str, History] = {}
    credited = (_credit(library, note) for note in notes_on(library.store, case.cites))
    histories = [each for each in (fate_on_appeal(library, case), *credited) if each and _could(each, case)]
    named = [history for history in histories if history.by.authority or history.by.id]
    for history in named or _first_to_say_so(histories):
        # Of an opinion's several statements, the last is usually the one that pronounces the result.
        if history.by.key not in found or history.reported_by is None:
            found[history.by.key] = history
    return sorted(found.values(), key=lambda history: (history.reported_by is not None, history.by.year or 0))


def _first_to_say_so(reports: list[History]) -> list[History]:
    """Where courts say that a case has fallen and none says to whom, the first of them is the decision to cite."""
    recognized = [report.model_copy(update={"by": report.reported_by or report.by}) for report in reports]
    return sorted(recognized, key=lambda history: history.by.year or 0)[:1]


def _credit(library: Library, note: HistoryNote) -> History:
    history = History(
        treatment=note.treatment,
        by=note.by or note.speaker,
        reported_by=note.speaker if note.by else None,
        in_part=note.in_part,
        passage=note.passage,
        quotations=note.quotations,
    )
    records = [record for cite in note.by_cites for record in library.cases_at(cite)]
    if name := history.by.case_name:
        records = [record for record in records if likeness(name, record)]
    if records:
        history.by = Decision.of(max(records, key=lambda record: (likeness(name or "", record), record.length or 0)))
    return history


def _could(history: History, case: CaseRecord) -> bool:
    by, speaker = history.by, history.reported_by
    if by.id == case.id or (case.date and (by.year or case.date.year) < case.date.year):
        return False
    if speaker and not (by.authority or by.id):
        # A report that names no overruling case cannot be traced, so only a court that could do it is believed.
        by = speaker
    return may_overrule(by.court, court_of(case))
