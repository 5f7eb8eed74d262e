"""All that a trace reads from: opinions, wherever they are, and the aids to reading them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from starpage.lineage.earlier_uses import PhraseSearch
from starpage.lookup.finder import Finder
from starpage.model.citation import Citation, Reference
from starpage.model.lookup import Lookup
from starpage.model.source import Source
from starpage.sources.library import Library
from starpage.verify.pins import pin_pages
from starpage.verify.similarity import Cosines

if TYPE_CHECKING:
    from starpage.judge.gateway import Gateway


class Opinion(NamedTuple):
    lookup: Lookup
    source: Source | None


@dataclass(frozen=True)
class Desk:
    library: Library
    finder: Finder
    supplied: Sequence[Source] = ()
    cosines: Cosines | None = None
    phrases: PhraseSearch | None = None
    """None where the library has no phrase index."""
    gateway: "Gateway | None" = None

    def fetch(self, reference: Reference) -> Opinion:
        """The finder is given a citation and a name, and never a word of the proposition."""
        (lookup,) = self.finder.find_all([reference])
        source_id = lookup.source.id
        supplied = next((source for source in self.supplied if source.id == source_id), None)
        return Opinion(lookup, supplied or (self.library.source(source_id) if source_id else None))

    def completed(self, citation: Citation) -> Citation:
        """A short form whose full citation the opinion never gives is to the case that holds its page."""
        volume, pages = citation.pin_cite, pin_pages(citation.pin)
        if citation.authority or not volume or not pages:
            return citation
        case = self.library.case_before(volume._replace(page=str(pages[0].start + 1)))
        if not case or case.last_pages.get(volume.reporter, 0) < pages[0].start:
            return citation
        cite = next(cite for cite in case.cites if cite[:2] == volume[:2])
        name, year = citation.case_name or case.name, case.date and case.date.year
        reference = Reference(kind="case", authority=str(cite), case_name=name, cites=[cite])
        known = {"reference": reference, "authority": str(cite), "pin_cite": cite, "case_name": case.name, "year": year}
        return citation.model_copy(update=known)
