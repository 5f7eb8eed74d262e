"""Dates as publishers print them."""

import datetime
import re
from contextlib import suppress

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
# "Dec. 1, 2010", "November 7, 2022"
PRINTED_DATE = re.compile(rf"(?i)\b({'|'.join(MONTHS)})[a-z]{{0,6}}\.? (\d\d?), (\d{{4}})")


def printed_dates(text: str) -> list[datetime.date]:
    dates = []
    for month, day, year in PRINTED_DATE.findall(text):
        with suppress(ValueError):
            dates.append(datetime.date(int(year), MONTHS.index(month.lower()) + 1, int(day)))
    return dates
