"""The search for one case, which gathers evidence from place to place until there is enough."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from starpage.lookup.inquiry import NOT_REACHED, Inquiry, summarise, unverified
from starpage.lookup.places import CasePlace, SuppliedFiles
from starpage.model.citation import Cite, Reference
from starpage.model.finding import Finding
from starpage.model.lookup import Lookup, SourceSummary
from starpage.model.source import CaseRecord
from starpage.sources.online.errors import NotAskedError
from starpage.verify.identity import Candidates, identify
from starpage.verify.names import Likeness, is_named, likeness

NO_TEXT = "The case exists, but its text could not be had, so quotations and pages were not checked."
NO_FULL_CITE = "The brief gives no full citation for this case, so it was not checked."
ONLY_NAMESAKES = "It has cases of a like name, but none that is shown to be this decision."
BY_NAME_ALONE = Finding(
    code="unverified",
    severity="warning",
    message="Your source file was matched by the case's name alone. Put the citation in its first line.",
)


class CaseSearch(Inquiry):
    def __init__(self, reference: Reference, supplied: SuppliedFiles) -> None:
        super().__init__(reference)
        self._supplied = supplied
        self._candidates = Candidates()
        self._holders: dict[str, CasePlace] = {}
        self._read: set[tuple[str, str]] = set()
        self._text: SourceSummary | None = None
        self._sure: CaseRecord | None = None
        """The case, once a cite and the name agree on it. A name alone never makes it sure."""

    def open_cites(self) -> list[Cite]:
        """The cites worth asking the next place about: with the text in hand, only unconfirmed parallels."""
        if not (self._sure and self._text):
            return self.reference.cites
        listed = {cite[1] for cite in self._sure.cites}
        return [c for c in self.reference.cites if c.reporter not in listed and not self._candidates.at.get(c)]

    @property
    def settled(self) -> bool:
        return self._text is not None and not self.open_cites()

    def try_cites(self, place: CasePlace) -> None:
        here = Candidates()
        for cite in self.open_cites():
            listing = [case for cases in here.at.values() for case in cases if cite in case.cites]
            if cases := listing or self.ask(place.name, str(cite), partial(self._at, place, cite, here)):
                here.at[cite] = cases
        self._gather(place, here)
        if self._text is None and (case := self._certain(here)):
            self._sure = case
            self._read_text(case)

    def try_name(self, place: CasePlace) -> None:
        reference = self.reference
        docket = reference.docket_number and f"No. {reference.docket_number}"
        query = ", ".join(filter(None, (reference.case_name, docket)))
        if self._sure or not query or self._failed_at(place):
            return
        named = self.ask(place.name, query, partial(self._namesakes, place)) or []
        self._gather(place, Candidates(named=named))
        if named and identify(reference, self._candidates).case is None:
            self.tried[-1].outcome, self.tried[-1].detail = "missed", ONLY_NAMESAKES
        # The user vouches for a supplied file, so there is no need to look beyond it.
        identity = identify(reference, Candidates(named=named)) if place is self._supplied else None
        if identity and identity.case and identity.status == "found":
            self._sure = identity.case
            self._read_text(identity.case)

    def result(self) -> Lookup:
        return self.safely(lambda: self._with_supplied_namesake(self._verdict())) or self.missing()

    def _with_supplied_namesake(self, lookup: Lookup) -> Lookup:
        """A file that gives only a case's name is better than no text, though it cannot confirm the cite."""
        name = self.reference.case_name
        source = self._supplied.named(name) if name and not lookup.source.id else None
        if source is None or lookup.source.status == "contradicted":
            return lookup
        findings = [finding for finding in lookup.findings if finding.code != "unverified"]
        return self.conclude(summarise(source), [*findings, BY_NAME_ALONE])

    def _verdict(self) -> Lookup:
        reference = self.reference
        # A foreign or agency decision may have nothing to be identified by but its number.
        if not (self._sure or reference.cites) and (source := self._supplied.headed(reference)):
            return self.conclude(summarise(source), [])
        identity = identify(reference, self._candidates)
        if self.failed and not self._sure:
            # A namesake in a partial library proves little while a place that may hold the cite is unheard.
            by_cite = identify(reference, replace(self._candidates, named=[]))
            if by_cite.status == "not_found":
                return self.missing()
        case = identity.case
        if case is None and identity.status == "contradicted":
            return self.conclude(SourceSummary(status="contradicted"), identity.findings)
        if case is None:
            cited = reference.cites or reference.docket_number or reference.authority
            return self.missing(NOT_REACHED if cited else NO_FULL_CITE, identity.findings)
        if self._text is None:
            self._read_text(case)
        if self._text:
            return self.conclude(self._text.model_copy(update={"status": identity.status}), identity.findings)
        summary = SourceSummary(status=identity.status, case_name=case.name, url=case.url)
        if self.failed and identity.status == "found":
            summary.status = "lookup_failed"
        return self.conclude(summary, [*identity.findings, unverified(NO_TEXT)])

    def _at(self, place: CasePlace, cite: Cite, here: Candidates) -> list[CaseRecord]:
        cases = place.cases_at(cite)
        if self._accounted_for(cite):
            # Only the named case could change the verdict, so no text is fetched to learn about another.
            return list(filter(self._answers_to_name, cases))
        if not cases and (before := place.case_before(cite)):
            here.before[cite] = before
        if cases and cases[0].length is None and not any(map(self._answers_to_name, cases)):
            return self._measured(place, cases)
        return cases

    def _accounted_for(self, cite: Cite) -> bool:
        """Whether an earlier place has shown what is on the cited page."""
        around = self._candidates.before.get(cite)
        inside = around and cite.page.isdecimal() and int(cite.page) < around.last_pages.get(cite.reporter, 0)
        return bool(inside) or any(case.length for case in self._candidates.at.get(cite, []))

    def _measured(self, place: CasePlace, cases: list[CaseRecord]) -> list[CaseRecord]:
        """Another case on the page is proof only if it is no mere order, one of several there."""
        with suppress(NotAskedError):
            if source := place.text(cases[0]):
                return [case.model_copy(update={"length": len(source.text)}) for case in cases]
        return cases

    def _failed_at(self, place: CasePlace) -> bool:
        return any(attempt.place == place.name and attempt.outcome == "failed" for attempt in self.tried)

    def _namesakes(self, place: CasePlace) -> list[CaseRecord]:
        name = self.reference.case_name
        return [case for case in place.cases_like(self.reference) if not name or is_named(name, case)]

    def _answers_to_name(self, case: CaseRecord) -> bool:
        name = self.reference.case_name
        return name is None or likeness(name, case) >= Likeness.SUBSTITUTED

    def _certain(self, here: Candidates) -> CaseRecord | None:
        identity = identify(self.reference, here) if here.at or here.before else None
        case = identity.case if identity else None
        return case if case and self._answers_to_name(case) else None

    def _gather(self, place: CasePlace, here: Candidates) -> None:
        known = self._candidates
        for cite, cases in here.at.items():
            known.at.setdefault(cite, []).extend(cases)
        for cite, case in here.before.items():
            rivals = (known.before.get(cite, case), case)
            known.before[cite] = max(rivals, key=lambda rival: rival.last_pages.get(cite.reporter, 0))
        known.named += here.named
        for case in (*(c for cases in here.at.values() for c in cases), *here.before.values(), *here.named):
            self._holders[case.id] = place

    def _read_text(self, case: CaseRecord) -> None:
        place = self._supplied if self._supplied.text(case) else self._holders[case.id]
        if (place.name, case.id) in self._read:
            return
        self._read.add((place.name, case.id))
        if source := self.ask(place.name, f"the text of {case.name}", partial(place.text, case, self.reference.court)):
            self._text = summarise(source)
            self._text.case_name = case.name
            # Only with its text does a card from CourtListener get its court and its last page.
            if source.case and source.case.id == case.id:
                for cases in self._candidates.at.values():
                    cases[:] = [source.case if held.id == case.id else held for held in cases]
