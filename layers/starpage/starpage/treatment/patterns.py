"""The notation of the phrase tables, compiled: ◆ is a case and ◆◆ a list of them."""

import re
from functools import cache

from starpage.treatment.opinion import MARKS

_CASE = f"[{MARKS}]"
_AND = r"(?: cases?)?[,;]? (?:and|or|as well as|and also),? (?:(?:in|of|the|also) )*"
# A bare comma joins only a list that closes with "and": "In light of ◆, ◆ is overruled" has none.
_LIST = rf"{_CASE}(?:(?:[,;]? {_CASE}){{0,20}}{_AND}{_CASE}|[;–-] ?{_CASE}| {_CASE}){{0,20}}"
_PARENTHETICAL = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)")


@cache
def pattern(*phrases: str) -> re.Pattern[str]:
    written = "|".join(f"(?:{phrase})" for phrase in phrases)
    in_classes = re.sub(r"\[\^[^\]]*\]", lambda found: found[0].replace("◆", MARKS), written)
    return re.compile(in_classes.replace("◆◆", _LIST).replace("◆", _CASE))


def without_parentheticals(text: str) -> str:
    return _PARENTHETICAL.sub("", text)
