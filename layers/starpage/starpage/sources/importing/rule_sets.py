"""Rules come one to a file, so only a list of what each set contains can show that we hold it whole."""

import datetime
from collections.abc import Iterator

from starpage.model.citation import Reference
from starpage.model.source import Source
from starpage.sources.dates import printed_dates
from starpage.sources.provisions import Whole
from starpage.sources.subdivisions import SERIES

RULES = {
    "Fed. R. App. P.": "1-48 12.1 15.1 26.1 28.1 32.1",
    "Fed. R. Bankr. P.": "1001-1021 2001-2020 3001-3022 4001-4008 5001-5012 6001-6011 7001-7005 7007-7010 7012-7037"
    " 7040-7042 7052 7054-7056 7058 7062 7064-7065 7067-7071 7087 8001-8028 9001-9038 1004.1 1004.2 2007.1 2007.2"
    " 2015.1 2015.2 2015.3 3002.1 3015.1 3017.1 3017.2 7007.1 7023.1 7023.2 8018.1 8023.1 9005.1",
    "Fed. R. Civ. P.": "1-87 4.1 5.1 5.2 7.1 23.1 23.2 44.1 62.1 65.1 71.1",
    "Fed. R. Crim. P.": "1-62 4.1 5.1 12.1 12.2 12.3 12.4 16.1 17.1 26.1 26.2 26.3 29.1 32.1 32.2 49.1",
    "Fed. R. Evid.": "101-107 201 301-302 401-415 501-502 601-615 701-706 801-807 901-903 1001-1008 1101-1103",
}
"""As of December 2024."""
RULES_LISTED = datetime.date(2024, 12, 1)
CONSTITUTION = [f"art. {n}" for n in SERIES["I"][:7]] + [f"amend. {n}" for n in SERIES["I"][:27]]


def dated_sets(provisions: list[Source], today: datetime.date) -> Iterator[Source | Whole]:
    """The provisions, each rule dated by the last amendment to its set, and then the sets that are complete."""
    held = {source.authority for source in provisions}
    dates = {code: _last_amended(code, provisions, today) for code in RULES}
    for source in provisions:
        code = next((code for code in RULES if (source.authority or "").startswith(code)), None)
        yield source.model_copy(update={"as_of": dates[code]}) if code else source
    for code, numbers in RULES.items():
        if held.issuperset(f"{code} {number}" for number in _expanded(numbers)):
            yield Whole(Reference(kind="rule", code=code), max(dates[code] or RULES_LISTED, RULES_LISTED))
    if held.issuperset(f"U.S. Const. {part}" for part in CONSTITUTION):
        yield Whole(Reference(kind="constitution", code="U.S. Const."), today)


def _last_amended(code: str, provisions: list[Source], today: datetime.date) -> datetime.date | None:
    """Each rule closes with its history: "(As amended Apr. 28, 2010, eff. Dec. 1, 2010.)"."""
    endings = (source.text[-60:] for source in provisions if (source.authority or "").startswith(code))
    return max((date for ending in endings for date in printed_dates(ending) if date <= today), default=None)


def _expanded(numbers: str) -> Iterator[str]:
    for run in numbers.split():
        first, _, last = run.partition("-")
        yield from map(str, range(int(first), int(last) + 1)) if last else [first]
