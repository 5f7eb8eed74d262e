"""A citation as it stands in its paragraph, before short forms are resolved."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from starpage.model.citation import Cite, Form, Kind, Reference
from starpage.model.document import Block
from starpage.model.finding import Finding

SLIP_OPINION = "slip_opinion_pin"
"""Flags a pin that counts the pages of a slip opinion, not a reporter's."""

_LOOKALIKES = {
    **dict.fromkeys("\t\n\r\xa0\u2002\u2003\u2007\u2009\u200a\u202f", " "),
    **dict.fromkeys("\u2010\u2011\u2012\u2212", "-"),
}
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")


@dataclass(slots=True, eq=False)
class Mention:
    start: int
    end: int
    kind: Kind | None
    """None for the record, an appendix or another brief."""
    form: Form = "full"
    reference: Reference | None = None
    name: str | None = None
    """The case name, or the name by which a short form calls its antecedent."""
    cites: list[Cite] = field(default_factory=list)
    """As written, so a page may be blank. A short cite's page is empty."""
    parallel: list[str] = field(default_factory=list)
    """A case's cites after the first, in standard form."""
    remnant: str | None = None
    """The volume of a short cite that lacks its reporter, or the reporter of one that lacks its volume."""
    section: str | None = None
    """The section or rule that a short form gives."""
    note: str | None = None
    """The footnote that "supra note 4" points to."""
    aliases: list[str] = field(default_factory=list)
    """Other names by which a short form may call it."""
    pin: str | None = None
    pin_cite: Cite | None = None
    flags: list[str] = field(default_factory=list)
    undated: bool = False
    """A case cite without its date, which may be a short form."""
    printed_at: int | None = None
    """Where its volume number stands, if a name comes first. A page may break between the two."""
    doubt: Finding | None = None
    improper: str | None = None
    """What is wrong with its form."""

    block: int = 0
    footnote: str | None = None
    opening: int = 0
    """Where its signal begins."""
    closing: int = 0
    """Where its last parenthetical ends."""
    signal: str | None = None
    parentheticals: list[str] = field(default_factory=list)
    parent: "Mention | None" = None
    relation: str | None = None
    continues_string: bool = False
    in_quotation: bool = False
    bracketed: bool = False
    """It, or the string cite that it is part of, stands in brackets of its own."""
    rivals: "list[Mention]" = field(default_factory=list)
    """The other authorities that an Id. could mean."""
    antecedent: "Mention | None" = None


class Paragraph:
    """A block's text, and the stretches of it that readers have claimed. No stretch is read twice."""

    def __init__(self, block: Block) -> None:
        self.text = _LOOKALIKE.sub(lambda match: _LOOKALIKES[match[0]], block.text)
        self.is_block_quote = block.kind == "block_quote"
        self.mentions: list[Mention] = []
        self._claimed = bytearray(len(self.text))

    def claim(self, mention: Mention) -> None:
        if self._claimed.find(1, mention.start, mention.end) < 0:
            self._claimed[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
            self.mentions.append(mention)

    def unclaimed(self, anchor: re.Pattern[str], *clues: str) -> Iterator[re.Match[str]]:
        """Each match that begins in unclaimed text, going by the claims made up to that moment.

        Every match of a rare shape holds one of its `clues`, and looking for those is far quicker.
        """
        if clues and not any(map(self.text.__contains__, clues)):
            return
        position = 0
        while match := anchor.search(self.text, position):
            position = match.start() + 1
            if not self._claimed[match.start()]:
                yield match

    def floor(self, position: int, reach: int = 250) -> int:
        """How far back from `position` a reader may look: to the last claim, and `reach` characters at most."""
        limit = max(0, position - reach)
        return max(limit, self._claimed.rfind(1, limit, position) + 1)

    def before(self, pattern: re.Pattern[str], position: int, reach: int) -> re.Match[str] | None:
        """Match a pattern that ends in `$` against the unclaimed text just before `position`."""
        return pattern.search(self.text, self.floor(position, reach), position)
