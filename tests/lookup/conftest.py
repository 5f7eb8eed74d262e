import datetime
import socket

import pytest

from starpage.lookup.finder import Finder
from starpage.lookup.outside import Outside
from starpage.sources.online import web
from starpage.sources.online.settings import OnlineSettings
from tests.lookup.fakes import Site, serve_cap, serve_courtlistener

SERVICES = [name.removesuffix("_url") for name in OnlineSettings.model_fields if name.endswith("_url")]


@pytest.fixture(autouse=True)
def site(monkeypatch):
    """Every service, each under its own path and with nothing in it."""
    site = Site()
    for name in SERVICES:
        monkeypatch.setenv(f"STARPAGE_{name.upper()}_URL", f"{site.url}/{name.replace('courtlistener', 'cl')}")
    monkeypatch.setenv("COURTLISTENER_API_TOKEN", "fictional-token")
    monkeypatch.setattr(web, "BACKOFF_SECONDS", 0)
    serve_cap(site, [])
    serve_courtlistener(site, [])
    yield site
    site.stop()


@pytest.fixture
def elsewhere():
    site = Site()
    yield site
    site.stop()


@pytest.fixture
def dead_url():
    """A loopback port that is ours and that nothing listens on."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{unused.getsockname()[1]}/"


@pytest.fixture
def find(library, monkeypatch):
    """Look references up as a fresh run of the command would."""

    def find(*references, supplied=(), offline=False, as_of=None, fetch_urls=False):
        finder = Finder(library, supplied, offline, as_of or datetime.date.today(), fetch_urls)
        lookups = finder.find_all(references)
        find.notices = finder.notices
        return lookups if len(references) > 1 else lookups[0]

    monkeypatch.setattr("starpage.lookup.outside.outside", lambda library: Outside(library, OnlineSettings.load()))
    return find
