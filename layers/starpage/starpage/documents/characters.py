"""Characters that stand for others: ligatures, fixed spaces and the private codes of typesetters' fonts."""

import re
from string import ascii_lowercase, digits

SOFT_HYPHEN = "\u00ad"

_STAND_INS = {
    **dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ["ff", "fi", "fl", "ffi", "ffl", "st", "st"], strict=True)),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys(SOFT_HYPHEN + "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
    **dict.fromkeys(map(chr, [*range(9), *range(14, 28), 127]), ""),
    # Adobe's expert fonts keep old-style figures and small capitals in the private use area.
    **{chr(0xF700 + ord(plain)): plain for plain in digits + ascii_lowercase},
    # Word's Symbol and Wingdings characters.
    "\uf020": " ",
    "\uf02a": "*",
    "\uf02d": "–",
    "\uf0be": "—",
    "\uf0bc": "…",
    "\uf0b7": "•",
    "\uf0a7": "•",
}
_STAND_IN = re.compile(f"[{''.join(_STAND_INS)}]")
_WHITESPACE = re.compile(r"\s{2,}|[^\S ]")

# WordPerfect draws its punctuation from a font of its own, in which “§ 5” is spelled A' 5@.
WORDPERFECT_FONT = re.compile(r"WP.?Typographic", re.IGNORECASE)
WORDPERFECT_SYMBOLS = str.maketrans("A@>='&BC", "“”‘’§¶–—")


def spell_out(text: str) -> str:
    return _STAND_IN.sub(lambda match: _STAND_INS[match[0]], text)


def tidy(text: str) -> str:
    """Plain characters and single spaces. A tab is kept, since it may lead to the pages of a table's entry."""
    if text.isprintable() and "  " not in text and not _STAND_IN.search(text):
        return text
    return _WHITESPACE.sub(lambda match: "\t" if "\t" in match[0] else " ", spell_out(text))
