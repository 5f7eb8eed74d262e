"""Which authorities each checked brief relies on, and what it has been told of them.

Both are items under the check's own prefix, so they are the matter's, and go when the check is forgotten.
"""

import datetime
from collections.abc import Iterator

from starpage.model.citator import Decision, History, Treatment
from starpage.model.record import Record, Span
from starpage.model.report import Entry
from starpage.model.source import CaseRecord
from starpage.pipeline import drafts
from starpage.pipeline.check import LOCAL_MATTER, Check, Request
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.matters import Matters
from starpage.pipeline.review import is_under_review
from starpage.storage.store import Item, Store

WATCH = "watch/1/"
NOTICE = "notice/1/"


class Watched(Record):
    case_id: str
    pages: list[str]
    """Of the brief, as printed."""
    relied_on: list[Span]
    """The passages of the case that the check matched."""
    known: list[str]
    """The overruling decisions that the check already knew of."""
    lacking: CaseRecord | None = None
    """The case as cited, if the library lacks it. Such a cite stays in the matter, and is sent nowhere."""

    @classmethod
    def of(cls, case: CaseRecord, entries: list[Entry], histories: list[History], held: bool = True) -> "Watched":
        return cls(
            case_id=case.id,
            pages=list(dict.fromkeys(entry.location.page for entry in entries if entry.location.page)),
            relied_on=[span for entry in entries if entry.passage for span in entry.passage.highlights[:1]],
            known=[history.by.key for history in histories],
            lacking=None if held else case,
        )


class Watch(Record):
    """One batch of a check."""

    checked_on: datetime.date
    authorities: list[Watched]


class Notice(Record):
    """New negative treatment of an authority in one brief. It names the brief, so it stays behind sign-in."""

    check: str
    filename: str
    pages: list[str]
    authority: str
    case_name: str
    treatment: Treatment
    in_part: bool = False
    recognized: bool = False
    by: Decision
    passage: str
    found_at: datetime.datetime


def save_watch(check: Check, index: int, authorities: list[Watched]) -> None:
    watch = Watch(checked_on=datetime.date.today(), authorities=authorities)
    check.store.put([Item(check.prefix, f"{WATCH}{index}", watch.model_dump_json())])


def watches(check: Check) -> Iterator[Watch]:
    return (Watch.model_validate_json(item.value) for item in check.store.query(check.prefix, WATCH))


def notices(check: Check) -> dict[str, Notice]:
    items = check.store.query(check.prefix, NOTICE)
    return {item.key.removeprefix(NOTICE): Notice.model_validate_json(item.value) for item in items}


def save_notice(check: Check, key: str, notice: Notice) -> None:
    check.store.put([Item(check.prefix, NOTICE + key, notice.model_dump_json())])
    if check.find("request", Request) is None:
        # The check was forgotten while the refresh ran.
        check.store.delete(check.prefix)


def open_matters(store: Store) -> list[str]:
    listed = {matter.id: matter for matter in Matters(store).all()}
    return [name for name in {LOCAL_MATTER: None, **listed} if name not in listed or not listed[name].closed]


def current_checks(store: Store, matter: str) -> list[Check]:
    """The latest finished check of each brief: an earlier draft is no longer relied on."""
    latest: dict[object, str] = {}
    revised = set()
    for job in Jobs(store, matter).newest_first():
        if job.kind == "check" and job.status == "done":
            revised.add(job.follows)
            if job.id not in revised:
                latest[job.id] = job.id
    if matter == LOCAL_MATTER:
        local = [(drafts.Draft.model_validate_json(item.value), item.key) for item in store.query(drafts.PARTITION)]
        for draft, check_id in sorted(local, key=lambda pair: pair[0].checked_at):
            # A check is listed when it starts, so one that failed or is still running is here too.
            if is_under_review(Check(store, matter, check_id)):
                latest[draft.place or draft.sha256] = check_id
    # The web app gives a terminal's check a job, so it may have been met twice.
    return [Check(store, matter, check_id) for check_id in dict.fromkeys(latest.values())]
