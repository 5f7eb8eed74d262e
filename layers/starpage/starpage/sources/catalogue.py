"""Where the library files things: every partition and key, in one place.

cases                        <id>                     the case's record
volume/<volume reporter>     <page>/<id>              the case's record
party/<word>                 <word or "">/<year>/<id> all its party words
citing/<cite or case id>     <citing id>
history/<cite>               <citing id>              what it says became of that case (treatment.history)
provision/<authority>        <date>                   the Source's id
whole                        <code>/<title>           the date of the text
"""

import json
import re
import zlib
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from starpage.citations.parties import index_words
from starpage.citations.reporters import find_reporter
from starpage.model.citation import Cite
from starpage.model.source import CaseRecord, Source
from starpage.storage.store import Item
from starpage.treatment.history import history_items

CASES = "cases"
PAIRED_WORDS = 6

# "550 U. S. 544", "901 F.3d 100", "12 F. Supp. 2d 34"; the reporter is vetted afterwards.
MENTION = re.compile(
    r"([0-9][0-9]{0,3}+) ((?:[A-Z][A-Za-z'’]{0,9}[. ]{0,2}){1,5}+(?:[2-6](?:d|th) )?)(?=([0-9]{1,5})\b)"
)


class Filing(NamedTuple):
    """A source ready to store. Making one is the costly step, and needs no store."""

    source_id: str
    blob: bytes | None
    """None for a case whose text we lack."""
    items: list[Item]


def file_source(source: Source) -> Filing:
    items = []
    if source.case:
        items = list(_case_items(source, source.case))
    elif source.authority:
        items = [Item(provision_partition(source.authority), str(source.as_of or "undated"), json.dumps(source.id))]
    blob = zlib.compress(source.model_dump_json(exclude_defaults=True).encode(), 3) if source.text else None
    return Filing(source.id, blob, items)


def unpack(blob: bytes) -> Source:
    return Source.model_validate_json(zlib.decompress(blob))


def text_path(source_id: str) -> str:
    return f"library/{source_id}"


def volume_partition(cite: Cite) -> str:
    return f"volume/{cite.volume} {cite.reporter}"


def page_key(page: str) -> str:
    """Padded so that pages sort as numbers; roman and lettered pages sort after them all."""
    return f"{page.zfill(10)}/" if page.isdecimal() else f"p{page}/"


def provision_partition(authority: str) -> str:
    return f"provision/{authority.lower()}"


def citing_partition(cited: Cite | str) -> str:
    return f"citing/{cited}"


def party_keys(words: list[str]) -> list[tuple[str, str]]:
    """The partitions and key prefixes of a name: each pair of its words, then each word alone.

    Thousands of cases share "Smith", but few share a pair, so a search stays short in a library of any size.
    """
    pairs = [*combinations(sorted(words[:PAIRED_WORDS]), 2), *((word, "") for word in words)]
    return [(f"party/{first}", f"{second}/") for first, second in pairs]


def party_words(case_name: str) -> list[str]:
    return list(dict.fromkeys(index_words(case_name)))


def mentioned_cites(text: str) -> set[Cite]:
    """The full case cites in a text, found far more cheaply than by extraction."""
    return {
        Cite(volume, reporter.name, page)
        for volume, spelling, page in set(MENTION.findall(text))
        if (reporter := find_reporter(spelling, volume))
    }


def respelled(cite: Cite) -> Cite:
    reporter = find_reporter(cite.reporter, cite.volume)
    return cite._replace(reporter=reporter.name) if reporter else cite


def _case_items(source: Source, case: CaseRecord) -> Iterator[Item]:
    card = case.model_dump_json(exclude_defaults=True)
    yield Item(CASES, case.id, card)
    for cite in case.cites:
        yield Item(volume_partition(cite), page_key(cite.page) + case.id, card)
    words = party_words(case.name)
    listed = json.dumps(words)
    for partition, prefix in party_keys(words):
        yield Item(partition, f"{prefix}{case.date.year if case.date else ''}/{case.id}", listed)
    cited: set[Cite | str] = {*mentioned_cites(source.text), *(link.case_id for link in source.links)}
    for target in cited - {case.id, *case.cites}:
        yield Item(citing_partition(target), case.id, "1")
    yield from history_items(source, case)
