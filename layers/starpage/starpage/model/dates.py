"""The clock, and a date as a lawyer writes it."""

import datetime


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def spell_date(date: datetime.date) -> str:
    """As in "May 21, 2007"."""
    return f"{date:%B} {date.day}, {date.year}"
