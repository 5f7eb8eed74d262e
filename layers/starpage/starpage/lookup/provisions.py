"""The search for anything but a case: statutes, regulations, rules, constitutions and other documents."""

import datetime
import re
from collections.abc import Sequence
from functools import partial

from starpage.lookup.inquiry import Inquiry, summarise, unverified
from starpage.lookup.places import Catalogue, Publisher, Shelves, SuppliedFiles
from starpage.model.citation import PRIMARY_LAW, Reference
from starpage.model.dates import spell_date
from starpage.model.finding import Finding
from starpage.model.lookup import WEB, Lookup, SourceSummary
from starpage.model.source import Source
from starpage.sources.library import Library

CURRENT_FOR = datetime.timedelta(days=30)
LISTED_ONLY = "Something is published under this number, but its text was not read, so nothing else was checked."
DEAD_LINK = "The site says that there is no page at this address."

# "1983", "2000e-2", "240.10b-5", "amend. XIV"; not the range "101-105", a note or an appendix.
ONE_SECTION = re.compile(r"\d+[A-Za-z]*|\d+(?:\.\d+[A-Za-z]*|[A-Za-z]+)(?:-\d+[A-Za-z]*)?|(?:art|amend)\. [IVXL]+")


class ProvisionSearch(Inquiry):
    def __init__(self, reference: Reference, as_of: datetime.date) -> None:
        super().__init__(reference)
        self._query = reference.authority or reference.url or reference.title or ""
        # Midyear is nearest to whichever day that year's edition bears.
        self._on = min(datetime.date(reference.year, 7, 1), datetime.date.today()) if reference.year else as_of

    def run(
        self,
        supplied: SuppliedFiles,
        library: Library,
        publishers: Sequence[Publisher],
        catalogues: Sequence[Catalogue],
    ) -> Lookup:
        reference = self.reference
        if supplied.sources and (source := self.ask(supplied.name, self._query, partial(supplied.headed, reference))):
            return self.conclude(summarise(source), [])
        held = self.ask(Shelves.name, self._query, partial(library.provision, reference, self._on))
        fetched = None if held and self._in_force(held) else self._fetch(publishers)
        if editions := [source for source in (fetched, held) if source]:
            nearest = min(editions, key=lambda source: abs((source.as_of or self._on) - self._on))
            return self.conclude(summarise(nearest), [])
        for catalogue in (catalogue for catalogue in catalogues if catalogue.lists(reference)):
            if url := self.ask(catalogue.name, self._query, partial(catalogue.address, reference)):
                findings = [unverified(LISTED_ONLY)] if reference.kind in PRIMARY_LAW else []
                return self.conclude(SourceSummary(status="found", url=url), findings)
        if (self.tried[-1].place, self.tried[-1].outcome) == (WEB, "missed"):
            return self.conclude(SourceSummary(status="not_found"), [unverified(DEAD_LINK)])
        whole = library.holds_whole(reference) if self._names_one_section() else None
        return self._absent(whole, library.holds_in_force_only(reference)) if whole else self.missing()

    def _fetch(self, publishers: Sequence[Publisher]) -> Source | None:
        for publisher in publishers:
            question = partial(publisher.provision, self.reference, self._on)
            if publisher.covers(self.reference) and (source := self.ask(publisher.name, self._query, question)):
                return source
        return None

    def _in_force(self, source: Source) -> bool:
        """Whether the text held is near enough in time that no service need be asked for another."""
        if source.as_of is None or source.kind == "constitution":
            return True
        if self.reference.year:
            return source.as_of.year == self.reference.year
        return abs(source.as_of - self._on) <= CURRENT_FOR

    def _names_one_section(self) -> bool:
        section = self.reference.section or ""
        return bool(ONE_SECTION.fullmatch(section)) and self._query.endswith(section)

    def _absent(self, whole: datetime.date, in_force_only: bool) -> Lookup:
        """Our complete text of the code lacks the section."""
        code = " ".join(filter(None, (self.reference.title, self.reference.code)))
        evidence = f"The complete text of {code} as of {spell_date(whole)} has no {self._query}."
        if not in_force_only and (whole.year == self._on.year or self.reference.kind == "constitution"):
            message = (
                f"{self._query} is not in the text of {spell_date(whole)}. It is miscited, or was repealed or moved."
            )
            finding = Finding(code="no_such_section", severity="error", message=message, evidence=evidence)
            return self.conclude(SourceSummary(status="contradicted", as_of=whole), [finding])
        cited = f"the {self.reference.year} edition" if self.reference.year else f"the law of {spell_date(self._on)}"
        change = "added since, or repealed or moved" if whole < self._on else "repealed or moved in between"
        message = (
            f"{self._query} is not in our text of {spell_date(whole)}. The brief cites {cited}, "
            f"and the section may have been {change}."
        )
        if in_force_only:
            message += " Our text leaves out repealed and transferred sections."
        finding = Finding(code="no_such_section", severity="warning", message=message, evidence=evidence)
        return self.conclude(SourceSummary(status="lookup_failed" if self.failed else "not_found"), [finding])
