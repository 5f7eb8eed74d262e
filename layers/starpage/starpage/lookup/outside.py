"""The outside services, in the order in which they are tried. An offline check never imports this."""

from functools import lru_cache

from starpage.lookup.places import CasePlace, Catalogue, Publisher
from starpage.sources.library import Library
from starpage.sources.online.cap import CaselawAccessProject
from starpage.sources.online.catalogues import Cellar, Crossref, Hudoc
from starpage.sources.online.courtlistener import CourtListener
from starpage.sources.online.courtlistener_cases import CourtListenerCases
from starpage.sources.online.ecfr import Ecfr
from starpage.sources.online.federal_register import FederalRegister
from starpage.sources.online.govinfo import GovInfo
from starpage.sources.online.lii import Lii
from starpage.sources.online.settings import OnlineSettings
from starpage.sources.online.web_pages import WebPages


class Outside:
    def __init__(self, library: Library, settings: OnlineSettings) -> None:
        self.settings = settings
        self.cap = CaselawAccessProject(library, settings)
        self.courtlistener = CourtListener(library, settings)
        ecfr, govinfo, lii = Ecfr(library, settings), GovInfo(library, settings), Lii(library, settings)
        register = FederalRegister(library, settings)
        crossref, cellar, hudoc = Crossref(library, settings), Cellar(library, settings), Hudoc(library, settings)
        self.publishers: list[Publisher] = [ecfr, govinfo, lii, register]
        self._catalogues: list[Catalogue] = [govinfo, crossref, cellar, hudoc]
        clients = (self.cap, self.courtlistener, ecfr, govinfo, lii, register, crossref, cellar, hudoc)
        self.services = {client.name: client.service for client in clients}

    def case_places(self) -> list[CasePlace]:
        """For one brief. The one with no quota comes first."""
        return [self.cap, CourtListenerCases(self.courtlistener)]

    def catalogues(self, fetch_urls: bool) -> list[Catalogue]:
        return [*self._catalogues, WebPages()] if fetch_urls else self._catalogues


def outside(library: Library) -> Outside:
    """One for the whole process, so that a service found dead for one brief is not waited on for the next."""
    return _shared(library, OnlineSettings.load())


_shared = lru_cache(maxsize=1)(Outside)
