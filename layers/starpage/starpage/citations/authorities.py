"""The authorities cited in full so far, and which of them a short form means."""

import re
from collections import defaultdict
from functools import lru_cache

from starpage.citations.cases import is_blank
from starpage.citations.mention import Mention
from starpage.citations.names import VERSUS
from starpage.citations.parties import index_words
from starpage.citations.pins import first_page
from starpage.citations.reporters import volume_of
from starpage.model.citation import Cite

LIKELY_LENGTH = 100
"""Pages. A pin this near a case's first page is evidence that the case is the one meant."""
GREATEST_LENGTH = 400
"""Pages. A pin further on than this is hardly in the case."""

_MOST_NAMESAKES = 30
_WORD = re.compile(r"[^\W_]+")
# "R. A. V." is "RAV"
_UNSPOKEN = re.compile(r"(?<=\b[A-Z])\. (?=[A-Z]\.)|[’'.]")
_EMPTY_WORDS = frozenset(
    {"v", "vs", "of", "the", "in", "re", "ex", "parte", "and", "inc", "co", "corp", "llc", "et", "al", "s"}
)


@lru_cache(maxsize=4096)
def name_words(name: str | None) -> frozenset[str]:
    return frozenset(_WORD.findall(_UNSPOKEN.sub("", name or "").lower())) - _EMPTY_WORDS


def pages_in(cite: Cite, pin: str | None) -> int | None:
    """How far into a case a pin falls; None if either is not a page of a printed reporter."""
    page = first_page(pin)
    dated = len(cite.volume) == 4 and cite.volume > "1700"
    return None if page is None or dated or not cite.page.isdigit() else page - int(cite.page)


def is_called(full: Mention, name: str | None) -> bool:
    """Does every word of a short name belong to this authority's name, or to one that the brief gave it?"""
    words = name_words(name)
    return bool(words) and any(words <= name_words(known) for known in (full.name, *full.aliases))


def _identity(full: Mention) -> object:
    return (full.reference and full.reference.authority) or full.name


class Authorities:
    """Full citations by volume, by name and by section. Each index keeps the latest few, so a look-up is quick."""

    def __init__(self) -> None:
        self._index: defaultdict[object, dict[object, Mention]] = defaultdict(dict)

    def add(self, full: Mention) -> None:
        keys: list[object] = [volume_of(cite) for cite in full.cites]
        keys += name_words(" ".join([full.name or "", *full.aliases]))
        if full.reference and full.reference.authority and full.reference.section:
            keys.append((full.kind == "rule", full.reference.section))
        identity = _identity(full)
        for key in keys:
            entries = self._index[key]
            earlier = entries.pop(identity, None)
            if earlier and earlier is not full:
                full.aliases += [
                    name
                    for name in (earlier.name, *earlier.aliases)
                    if name and name != full.name and name not in full.aliases
                ][:4]
            entries[identity] = earlier if earlier and earlier.name and not full.name else full
            if len(entries) > _MOST_NAMESAKES:
                del entries[next(iter(entries))]

    def _under(self, key: object) -> list[Mention]:
        """Latest first."""
        return [*reversed(self._index[key].values())] if key in self._index else []

    def with_section(self, section: str, *, rule: bool) -> Mention | None:
        return next(iter(self._under((rule, section))), None)

    def with_cite(self, cite: Cite) -> Mention | None:
        return next((full for full in self._under(volume_of(cite)) if cite in full.cites and not is_blank(cite)), None)

    def called(self, name: str | None) -> list[Mention]:
        rarest = min((self._under(word) for word in sorted(name_words(name))), key=len, default=[])
        return [full for full in rarest if is_called(full, name)]

    def _between_same_parties(self, name: str) -> list[Mention]:
        """A caption may be repeated with one side shortened or spelled out: "St. Paul", "City of St. Paul"."""
        sides = VERSUS.split(name)
        if len(sides) != 2:
            return []
        found = (
            full
            for side, other in (sides, sides[::-1])
            for full in self.called(side)
            if set(index_words(other)) & set(index_words(full.name or ""))
        )
        return [*dict.fromkeys(found)]

    def in_volume(self, short: Mention) -> Mention | None:
        """Twombly, 550 U.S. at 555: the name decides among a volume's cases, or else the page does."""
        key = volume_of(short.cites[0])
        candidates = self._under(key)
        words = name_words(short.name)
        named = [full for full in candidates if is_called(full, short.name)]
        named = named or [full for full in candidates if words & name_words(full.name)]
        if len(named) == 1:
            return named[0]
        # A name that matches none may be a nickname, so the page has to agree closely.
        reach = LIKELY_LENGTH if words and not named else GREATEST_LENGTH
        depths = [
            (pages_in(next(cite for cite in full.cites if volume_of(cite) == key), short.pin), full)
            for full in named or candidates
        ]
        fitting = [(depth, full) for depth, full in depths if depth is not None and 0 <= depth <= reach]
        if fitting:
            return min(fitting, key=lambda pair: pair[0])[1]
        return depths[0][1] if len(depths) == 1 and depths[0][0] is None else None

    def by_name(self, short: Mention) -> Mention | None:
        """Hendricks, supra, at 361: the only authority of that name, or the only one with that note or page."""
        candidates = self.called(short.name) or self._between_same_parties(short.name or "")
        for narrowed in (
            [full for full in candidates if short.note and full.footnote == short.note],
            [
                full
                for full in candidates
                if any(0 <= (pages_in(cite, short.pin) or -1) <= LIKELY_LENGTH for cite in full.cites)
            ],
            [full for full in candidates if short.name in full.aliases],
            [full for full in candidates if not full.parent],
            candidates,
        ):
            if len(narrowed) == 1:
                return narrowed[0]
        return None
