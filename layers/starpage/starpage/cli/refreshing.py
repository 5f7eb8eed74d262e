"""`starpage refresh` in the terminal."""

import sys

from starpage.cli.printing import indented, say
from starpage.model.citator import done_by
from starpage.pipeline.refresh import Announcement, notify, plan, refresh_batch
from starpage.pipeline.services import Services
from starpage.pipeline.watch import Notice


def refresh_all(offline: bool, as_json: bool) -> int:
    services = Services.local()
    read, searched, stopped = 0, 0, None
    for batch in plan(services):
        outcome = refresh_batch(batch, services, offline or stopped is not None)
        read, searched, stopped = read + outcome.read, searched + outcome.searched, stopped or outcome.stopped
    sent = notify(services, _print_json if as_json else _print)
    reach = "Only the library was read." if offline else f"Searched in CourtListener: {searched:,}."
    print(f"Authorities watched: {read:,}. {reach} New negative treatment: {sent:,}.", file=sys.stderr)
    if stopped:
        print(f"The next refresh carries on where this one stopped. {stopped}", file=sys.stderr)
    return 1 if sent else 3 if stopped else 0


def _print_json(_: Announcement, notices: list[Notice]) -> None:
    for notice in notices:
        print(notice.model_dump_json(), flush=True)


def _print(news: Announcement, notices: list[Notice]) -> None:
    done = done_by(news.treatment, news.in_part, news.recognized)
    say(f"{news.case_name}, {news.authority}: {done} {news.by}", *indented(notices[0].passage))
    for notice in notices:
        pages = f", page{'s' * (len(notice.pages) > 1)} {', '.join(notice.pages)}" if notice.pages else ""
        say(f"  Cited in {notice.filename}{pages}")
    say("")
