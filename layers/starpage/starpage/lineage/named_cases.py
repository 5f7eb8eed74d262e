"""Cases that a paragraph mentions by name alone, as in "the Strickland test"."""

import re

from starpage.citations.paragraphs import Paragraph, Paragraphs, within
from starpage.citations.parties import sides
from starpage.model.citation import Citation

_NAME = re.compile(r"(?<!Justice )(?<!Judge )\b[A-Z][A-Za-z]{2,}")
_MENTION: dict[str, object] = {"form": "informal", "signal": None, "parentheticals": []}
"""A mention keeps the last citation's pin as a place to look, and nothing else that was said with it."""


def named_cases(paragraph: Paragraph, paragraphs: Paragraphs, title: str) -> list[tuple[int, Citation]]:
    """Each mention's offset, with the opinion's last citation of that case. `title` names its own parties."""
    own = {word.text for side in sides(title) for word in side.words}
    latest = {
        name: citation
        for block, citations in sorted(paragraphs.citations.items())
        for citation in citations
        if block <= paragraph.index and citation.kind == "case" and citation.authority
        for name in _short_names(citation)
        if name not in own
    }
    cited = sorted(citation.extent for citation in paragraph.citations if not citation.parent)
    return [
        (found.start(), citation.model_copy(update=_MENTION | {"text": found[0]}))
        for found in _NAME.finditer(paragraph.block.text)
        if (citation := latest.get(found[0].lower())) and not within(found.start(), cited)
    ]


def _short_names(citation: Citation) -> list[str]:
    """A case goes by the first word of a party that is not a government, if that word tells it from others."""
    firsts = (side.words[0] for side in sides(citation.case_name or "") if side.sovereign is None)
    return [word.text for word in firsts if word.distinctive]
