"""The authorities that a brief's body cites, each with all its citations."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial

from starpage.citations.extract import extract
from starpage.citations.parties import sides
from starpage.citations.signals import HISTORY
from starpage.model.citation import Citation
from starpage.model.document import Document
from starpage.toa.pages import Pages, caption_of, in_appendix
from starpage.toa.titles import Title, title

_IS_HISTORY = re.compile(HISTORY, re.IGNORECASE)


@dataclass(eq=False)
class Authority:
    citations: list[Citation] = field(default_factory=list)
    history: dict["Authority", str] = field(default_factory=dict)
    """Later decisions in the same case, each with what it did: "aff'd", "cert. denied"."""
    pages: list[str] = field(default_factory=list)

    @property
    def fullest(self) -> Citation:
        """The first of the citations that say most."""
        return max(
            self.citations,
            key=lambda each: (each.form == "full", bool(each.case_name), bool(each.year), not is_history(each)),
        )

    @property
    def is_only_history(self) -> bool:
        return all(map(is_history, self.citations))


class Body:
    def __init__(self, document: Document) -> None:
        self.document = document
        extraction = extract(document)
        everywhere = extraction.citations
        self.pages = Pages(document, extraction)
        # A table does not index an appendix that is bound with the brief.
        self.citations = [each for each in everywhere if not in_appendix(each.location.page)] or everywhere
        self.in_appendix = len(everywhere) - len(self.citations)
        self._known: dict[Hashable, list[Authority]] = {}
        self.authorities = self._gather()
        self._paginate()

    def authority(self, citation: Citation) -> Authority | None:
        """The one that a citation anywhere in the document refers to."""
        sharing = (authority for key in self._identities(citation) for authority in self._known.get(key, []))
        return min(sharing, key=partial(_names_another, citation), default=None)

    def title(self, authority: Authority) -> Title:
        text, italics = self._title(authority.fullest)
        for later, relation in authority.history.items():
            cited = self._title(later.fullest)
            text += f", {relation}{'' if relation.endswith(('by', 'nom.')) else ','} "
            text += cited.text.removeprefix(f"{authority.fullest.case_name}, ")
            italics = [*italics, relation, *cited.italics]
        return Title(text, [words for words in italics if words])

    def _title(self, citation: Citation) -> Title:
        return title(citation, self.document.blocks[citation.location.block])

    def _gather(self) -> list[Authority]:
        """In order of first citation. A short form whose authority is unclear belongs to none."""
        by_id: dict[str | None, Citation] = {citation.id: citation for citation in self.citations}
        authority_of: dict[str | None, Authority] = {}
        for citation in self.citations:
            cited = citation if self._identities(citation) else by_id.get(citation.antecedent)
            if cited and (keys := self._identities(cited)):
                known = self.authority(cited)
                authority = known if known and not _names_another(cited, known) else Authority()
                authority_of[citation.id] = authority
                for key in keys:
                    if authority not in self._known.setdefault(key, []):
                        self._known[key].append(authority)
                authority.citations.append(citation)
                earlier = authority_of.get(citation.parent)
                if earlier and earlier is not authority and is_history(citation):
                    earlier.history.setdefault(authority, citation.relation or "")
        return list(dict.fromkeys(authority_of.values()))

    def _identities(self, citation: Citation) -> list[Hashable]:
        """Two citations are of one authority if they share any of these."""
        reference = citation.reference
        if reference and reference.cites:
            return list(reference.cites)
        if reference and reference.authority and not reference.section:
            return [reference.authority]
        if reference and (reference.authority or citation.form == "full"):
            return [self._title(citation).text.casefold()]
        return []

    def _paginate(self) -> None:
        captions = {authority: caption_of(authority.fullest.case_name) for authority in self.authorities}
        sharing = Counter(captions.values())
        for authority, caption in captions.items():
            named = self.pages.with_caption(caption) if sharing[caption] == 1 else set()
            places = {place for place in named if not in_appendix(place.label)}
            # A decision is listed under the case whose history it is, and apart only where it is cited for itself.
            own = [each for each in authority.citations if not is_history(each)] or authority.citations
            authority.pages = [place.label for place in sorted(places.union(map(self.pages.start, own)))]


def _names_another(citation: Citation, authority: Authority) -> bool:
    """Two captions without a party in common stay two entries, though they give one cite: one of them is wrong."""
    ours, theirs = _parties(citation), _parties(authority.citations[0])
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _parties(citation: Citation) -> set[str]:
    reference = citation.reference
    if not reference or reference.name_from_prose or not caption_of(reference.case_name):
        return set()
    return {word.text for side in sides(reference.case_name or "") for word in side.words}


def is_history(citation: Citation) -> bool:
    return bool(citation.parent and _IS_HISTORY.match(citation.relation or ""))
