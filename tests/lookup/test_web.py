import datetime
import gzip
import threading
import time
from contextlib import closing, suppress
from ipaddress import ip_address

import pytest

from starpage.lookup.finder import Finder
from starpage.model.citation import Reference
from starpage.model.errors import StarpageError
from starpage.sources.online import web
from starpage.sources.online.errors import NotAskedError, ServiceError
from starpage.sources.online.quota import Quota, Rate
from starpage.sources.online.settings import OnlineSettings
from starpage.sources.online.web_pages import WebPages, is_public
from starpage.storage.sqlite import SqliteStore
from tests.lookup.fakes import MARLOW, OSGOOD, Answer, in_turn, outcome

LOOPBACK = [ip_address("127.0.0.1")]


@pytest.fixture
def service(site, library):
    settings = OnlineSettings(request_timeout=0.2)
    return web.Service("Ferry Reports", site.url, library, settings, 2, {"Authorization": "Token t"})


def test_passing_failures_are_retried(site, service):
    site.pages["/a"] = in_turn(Answer(status=502), Answer("hal", headers={"Content-Length": 40}), "whole")
    assert service.get("a").text == "whole"


def test_retries_are_bounded_and_a_service_that_keeps_failing_is_left_alone(site, service):
    site.pages["/a"] = Answer(status=500)
    for _ in range(20):
        with pytest.raises(ServiceError, match="HTTP 500"):
            service.get("a")
    assert len(site.requests) == web.GIVE_UP_WEIGHT


def test_a_silent_service_is_given_up_after_two_waits(site, service):
    released = threading.Event()
    site.pages["/a"] = lambda _: released.wait(5) and ""
    for _ in range(5):
        with pytest.raises(ServiceError, match="in time"):
            service.get("a")
    released.set()
    assert len(site.requests) == 2


def test_size_is_capped_after_decompression(site, service, monkeypatch):
    monkeypatch.setattr(web, "MOST_BYTES", 2**20)
    site.pages["/a"] = Answer(gzip.compress(bytes(2**21)), headers={"Content-Encoding": "gzip"})
    with pytest.raises(ServiceError, match="larger than 1 MB"):
        service.get("a")


def test_a_redirect_is_followed_only_within_the_origin(site, elsewhere, service):
    site.pages["/merged"] = Answer(status=301, headers={"Location": "/a"})
    site.pages["/a"] = "here"
    site.pages["/away"] = Answer(status=302, headers={"Location": f"{elsewhere.url}/a"})
    site.pages["/loop"] = Answer(status=302, headers={"Location": "/loop"})
    assert service.get("merged").text == "here"
    with pytest.raises(ServiceError, match="another site"):
        service.get("away")
    with pytest.raises(ServiceError, match="too many"):
        service.get("loop")
    assert elsewhere.requests == []


def test_a_quota_holds_across_separate_connections(tmp_path):
    granted = []

    def spend():
        with closing(SqliteStore(tmp_path / "law.sqlite")) as store, suppress(ServiceError):
            while True:
                Quota(store, "account", 0, lambda: [Rate(50, 3600), Rate(7, 60)]).spend()
                granted.append(1)

    SqliteStore(tmp_path / "law.sqlite").close()
    spenders = [threading.Thread(target=spend) for _ in range(4)]
    for spender in spenders:
        spender.start()
    for spender in spenders:
        spender.join()
    assert len(granted) == 7


def test_a_short_wait_is_slept_through(library):
    quota = Quota(library.store, "account", 1, lambda: [Rate(2, 0.1)])
    start = time.time()
    for _ in range(3):
        quota.spend()
    assert time.time() - start >= 0.1


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("STARPAGE_CAP_URL", "not an address")
    with pytest.raises(StarpageError, match="STARPAGE_CAP_URL"):
        OnlineSettings.load()


@pytest.mark.parametrize(
    "address", ["127.0.0.1", "10.1.2.3", "100.64.0.1", "::1", "::ffff:10.1.2.3", "64:ff9b::a01:203", "224.0.0.1"]
)
def test_addresses_that_are_not_public(address):
    assert not is_public(ip_address(address))


def page(site, path):
    return Reference(kind="other", url=f"http://ferry.example:{site.server_port}{path}")


def test_a_name_that_resolves_to_a_private_address_is_not_visited(site):
    with pytest.raises(NotAskedError, match="not a public address"):
        WebPages(lambda _: LOOPBACK).address(page(site, "/a"))
    assert site.requests == []


def test_the_vetted_address_is_the_one_visited(site):
    site.pages["/a"] = "here"
    pages = WebPages(lambda _: LOOPBACK, allowed=lambda _: True)
    assert pages.address(page(site, "/a")) == page(site, "/a").url
    assert pages.address(page(site, "/gone")) is None
    assert site.requests[0].headers["Host"] == f"ferry.example:{site.server_port}"


def test_every_redirect_is_vetted_again(site, elsewhere):
    site.pages["/a"] = Answer(status=302, headers={"Location": f"{elsewhere.url}/inside"})
    verdicts = iter([True, False])
    with pytest.raises(NotAskedError):
        WebPages(lambda _: LOOPBACK, allowed=lambda _: next(verdicts)).address(page(site, "/a"))
    assert elsewhere.requests == []


def test_a_briefs_addresses_are_tried_only_on_request(site, find):
    cited = Reference(kind="other", url=f"{site.url}/a")
    assert [attempt.place for attempt in find(cited).source.tried] == ["the library"]
    assert find(cited, fetch_urls=True).source.tried[-1].detail == "It is not a public address."
    assert site.requests == []


def test_a_dead_link_is_a_warning(site, find, monkeypatch):
    monkeypatch.setattr("starpage.lookup.outside.WebPages", lambda: WebPages(lambda _: LOOPBACK, lambda _: True))
    assert outcome(find(page(site, "/gone"), fetch_urls=True)) == ("not_found", "warning unverified")


def test_a_service_given_up_for_one_brief_is_not_tried_for_the_next(site, library):
    site.pages["/cap/ReportersMetadata.json"] = Answer(status=401)
    for case in (MARLOW, OSGOOD):
        (lookup,) = Finder(library, [], False, datetime.date.today()).find_all([case.reference()])
        assert lookup.source.status == "lookup_failed"
    assert len(site.asked("/cap")) == 1
