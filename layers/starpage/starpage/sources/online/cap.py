"""The Caselaw Access Project: static files that need no key. A case costs its volume's index and its page."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from starpage.citations.reporters import find_reporter
from starpage.model.citation import Cite, Reference
from starpage.model.source import CaseRecord, Source
from starpage.sources.cap_case import cap_record, cap_source
from starpage.sources.library import Library
from starpage.sources.online.settings import OnlineSettings
from starpage.sources.online.web import Service

CACHED_VOLUMES = 128


class CaselawAccessProject:
    name = "the Caselaw Access Project"

    def __init__(self, library: Library, settings: OnlineSettings) -> None:
        self.service = Service("The Caselaw Access Project", settings.cap_url, library, settings, at_once=16)
        self._volume = lru_cache(CACHED_VOLUMES)(self._read_volume)

    def prepare(self, cites: Sequence[Cite]) -> None:
        pass

    def cases_at(self, cite: Cite) -> list[CaseRecord]:
        # A case can be filed under another page than the one that it is cited by.
        return [case for case in self._cases_in(cite) if cite in case.cites]

    def case_before(self, cite: Cite) -> CaseRecord | None:
        earlier = [(page, case) for case in self._cases_in(cite) if (page := page_before(case, cite))]
        nearest = max(earlier, key=lambda pair: (pair[0], pair[1].last_pages.get(cite.reporter, 0)), default=None)
        return nearest[1] if nearest else None

    def cases_like(self, reference: Reference) -> list[CaseRecord]:
        """There is no search, but a case with a wrong page is most often in the volume cited."""
        return [case for cite in reference.cites for case in self._cases_in(cite)]

    def text(self, case: CaseRecord, court: str | None = None) -> Source | None:
        def fetch() -> Source | None:
            page = self.service.get(str(case.url))
            if page is None:
                return None
            if b"casebody" not in page.body:
                raise self.service.unreadable()
            return cap_source(case, page.body.decode())

        return self.service.answers.text(case.id, fetch)

    def _cases_in(self, cite: Cite) -> list[CaseRecord]:
        slugs = self.service.answers.once("reporters", self._fetch_slugs).get(cite.reporter, [])
        return [
            case
            for slug in slugs
            for folder in self._folders(slug).get(cite.volume, [])
            for case in self._volume(f"{slug}/{folder}")
        ]

    def _fetch_slugs(self) -> dict[str, list[str]]:
        slugs: dict[str, list[str]] = {}
        for reporter in self._list("ReportersMetadata.json"):
            known = find_reporter(reporter["short_name"], "1")
            slugs.setdefault(known.name if known else reporter["short_name"], []).append(reporter["slug"])
        return slugs

    def _folders(self, slug: str) -> dict[str, list[str]]:
        """By volume number. A long volume fills several."""

        def fetch() -> dict[str, list[str]]:
            folders: dict[str, list[str]] = {}
            for volume in self._list(f"{slug}/VolumesMetadata.json"):
                folders.setdefault(str(volume["volume_number"]), []).append(volume["volume_folder"])
            return folders

        return self.service.answers.once(slug, fetch)

    def _read_volume(self, folder: str) -> list[CaseRecord]:
        def card(case: dict[str, Any]) -> dict[str, Any]:
            url = self.service.base.join(f"{folder}/html/{case['file_name']}.html")
            return cap_record(case).model_dump(mode="json", exclude_defaults=True) | {"url": str(url)}

        cards = self.service.answers.once(folder, lambda: list(map(card, self._list(f"{folder}/CasesMetadata.json"))))
        return list(map(CaseRecord.model_validate, cards))

    def _list(self, path: str) -> list[dict[str, Any]]:
        listed = self.service.json(self.service.get(path))
        if not isinstance(listed, list):
            raise self.service.unreadable()
        return listed


def page_before(case: CaseRecord, cite: Cite) -> int | None:
    """The page on which the case starts, if that is earlier in the cite's own volume."""
    pages = (int(own.page) for own in case.cites if own[:2] == cite[:2] and own.page.isdecimal())
    return next((page for page in pages if cite.page.isdecimal() and page < int(cite.page)), None)
