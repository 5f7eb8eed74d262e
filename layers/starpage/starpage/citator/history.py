"""Whether a case is overruled, reversed or vacated, from the library's index of what courts have said."""

from collections import Counter

from starpage.citations.parties import index_words
from starpage.citator.appeals import fate_on_appeal
from starpage.citator.courts import court_of, may_overrule
from starpage.model.citation import Reference
from starpage.model.citator import Decision, History, HistoryNote
from starpage.model.source import CaseRecord
from starpage.sources.library import Library
from starpage.treatment.history import notes_on
from starpage.verify.names import likeness

LONGEST_ORDER = 3000
"""Characters. Orders this short share their page, and so their cite, with others."""


def history_of(library: Library, case: CaseRecord) -> list[History]:
    """One entry for each decision that did it, in its own words where we hold them, the earliest first."""
    notes = [note for note in notes_on(library.store, case.cites) if _is_about(library, note.cited, case)]
    credited = [(_credit(library, note, case), note.cited) for note in notes]
    histories = [
        history
        for history, cited in [(fate_on_appeal(library, case), Decision()), *credited]
        if history and _could(history, case, cited)
    ]
    named = [history for history in histories if history.by.authority or history.by.id]
    # Of an opinion's several statements, the last is usually the one that pronounces the result.
    own = [history for history in reversed(named) if not history.reported_by]
    reported = [history for history in named or _first_to_say_so(histories) if history.reported_by]
    found: list[History] = []
    for history in [*own, *sorted(reported, key=lambda each: (not each.by.id, each.separate, not each.by.year))]:
        if not any(_same_decision(history.by, other.by) for other in found):
            found.append(history)
    return sorted(found, key=lambda history: (history.reported_by is not None, history.by.year or 0))


def as_cited(library: Library, case_id: str, reference: Reference) -> CaseRecord:
    """A case that the library lacks, under the name that it was given or else the one that courts give it."""
    name = reference.case_name or _name_in_opinions(library, reference)
    return CaseRecord(id=case_id, name=name, cites=reference.cites, court=reference.court)


def _name_in_opinions(library: Library, reference: Reference) -> str:
    names = Counter(note.cited.case_name for note in notes_on(library.store, reference.cites) if note.cited.case_name)
    return max(names, key=names.__getitem__, default="")


def _same_decision(one: Decision, other: Decision) -> bool:
    """Courts report one decision by its parallel cites, and scans misprint them."""
    if one.key == other.key or (one.id and other.id):
        return one.key == other.key
    ours, theirs = (index_words(each.case_name or "")[:1] for each in (one, other))
    return bool(ours) and ours == theirs and len({one.year, other.year} - {None}) < 2


def _is_about(library: Library, cited: Decision, case: CaseRecord) -> bool:
    """Under another name the cite may be a companion case's, but also a neighbour's on the page, or a misprint."""
    if not _otherwise_named(cited, case):
        return True
    if (case.length or 0) <= LONGEST_ORDER or (cited.year and case.date and abs(cited.year - case.date.year) > 1):
        return False
    return all(_otherwise_named(cited, other) for cite in case.cites for other in library.cases_at(cite))


def _otherwise_named(cited: Decision, case: CaseRecord) -> bool:
    return bool(cited.case_name and case.name and not likeness(cited.case_name, case))


def _first_to_say_so(reports: list[History]) -> list[History]:
    """Where courts say that a case has fallen and none says to whom, the first of them is the decision to cite."""
    recognized = [report.model_copy(update={"by": report.reported_by or report.by}) for report in reports]
    return sorted(recognized, key=lambda history: history.by.year or 0)[:1]


def _credit(library: Library, note: HistoryNote, case: CaseRecord) -> History:
    history = History(
        treatment=note.treatment,
        by=note.by or note.speaker,
        reported_by=note.speaker if note.by else None,
        separate=note.separate,
        in_part=note.in_part or _otherwise_named(note.cited, case),
        passage=note.passage,
        quotations=note.quotations,
    )
    records = [record for cite in note.by_cites for record in library.cases_at(cite)]
    if name := history.by.case_name:
        records = [record for record in records if likeness(name, record)]
    if records:
        history.by = Decision.of(max(records, key=lambda record: (likeness(name or "", record), record.length or 0)))
    return history


def _could(history: History, case: CaseRecord, cited: Decision) -> bool:
    by, speaker, year = history.by, history.reported_by, case.date.year if case.date else cited.year
    if by.id == case.id or (year and by.year and by.year < year):
        return False
    if speaker and not (by.authority or by.id):
        # A report that names no overruling case cannot be traced, so only a court that could do it is believed.
        by = speaker
    # One circuit that declines to follow another's case ends nothing, though we hold no record of that case.
    return may_overrule(by.court, court_of(case) or (None if speaker else cited.court))
