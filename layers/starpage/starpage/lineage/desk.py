"""All that a trace reads from: opinions, wherever they are, and the aids to reading them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from starpage.lineage.earlier_uses import PhraseSearch
from starpage.lookup.finder import Finder
from starpage.model.citation import Citation, Reference
from starpage.sources.library import Library
from starpage.verify.names import Likeness, likeness
from starpage.verify.pins import pin_pages
from starpage.verify.similarity import Cosines

if TYPE_CHECKING:
    from starpage.judge.gateway import Gateway


@dataclass(frozen=True)
class Desk:
    library: Library
    finder: Finder
    """It is given a citation and a name, and never a word of the proposition."""
    cosines: Cosines | None = None
    phrases: PhraseSearch | None = None
    """None where the library has no phrase index."""
    gateway: "Gateway | None" = None

    def completed(self, citation: Citation) -> Citation:
        """A short form that the opinion leaves open is to the one case, of its volume or name, that holds its page."""
        pages = pin_pages(citation.pin)
        if citation.authority or citation.kind != "case" or not pages:
            return citation
        page, volume, name = pages[0].start, citation.pin_cite, citation.case_name
        if volume:
            cases = list(filter(None, [self.library.case_before(volume._replace(page=str(page + 1)))]))
        else:
            cases = [
                case
                for case in self.library.cases_named(name or "")
                if likeness(name or "", case) >= Likeness.SUBSTITUTED
            ]
        holding = {
            cite: case
            for case in cases
            for cite in case.cites
            if cite.page.isdecimal() and int(cite.page) <= page <= case.last_pages.get(cite.reporter, 0)
        }
        if len(holding) != 1:
            return citation
        ((cite, case),) = holding.items()
        reference = Reference(kind="case", authority=str(cite), case_name=name or case.name, cites=[cite])
        return citation.model_copy(update={"reference": reference, "authority": str(cite), "pin_cite": cite})
