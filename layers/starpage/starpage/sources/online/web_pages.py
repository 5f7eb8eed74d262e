"""Whether an address written in a brief still answers. A brief can name any host, so only public ones are asked."""

import socket
from collections.abc import Callable
from contextlib import closing
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from starpage.model.citation import Reference
from starpage.model.lookup import WEB
from starpage.sources.online.errors import NotAskedError, ServiceError
from starpage.sources.online.web import ABSENT, CONNECT_SECONDS, HEADERS, MOST_REDIRECTS, certificates

Address = IPv4Address | IPv6Address

TIMEOUT = httpx.Timeout(10, connect=CONNECT_SECONDS)
ORDINARY_IPV6 = ip_network("2000::/3")
"""Outside it lie the forms that wrap an IPv4 address, which could be a private one."""


def resolve(host: str) -> list[Address]:
    return [ip_address(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address) and (address not in ORDINARY_IPV6 or address.sixtofour):
        return False
    return address.is_global and not address.is_multicast


class WebPages:
    """Nothing is kept: an address can itself be confidential, and the library is shared."""

    name = WEB

    def __init__(
        self, resolver: Callable[[str], list[Address]] = resolve, allowed: Callable[[Address], bool] = is_public
    ) -> None:
        self._resolver = resolver
        self._allowed = allowed

    def lists(self, reference: Reference) -> bool:
        return reference.url is not None

    def address(self, reference: Reference) -> str | None:
        written = str(reference.url)
        try:
            return self._follow(httpx.URL(written if "://" in written else f"https://{written}"))
        except (httpx.HTTPError, httpx.InvalidURL, OSError):
            raise ServiceError("The site could not be reached.") from None

    def _follow(self, url: httpx.URL) -> str | None:
        for _ in range(MOST_REDIRECTS):
            response = self._ask(url)
            if response.has_redirect_location:
                url = url.join(response.headers["Location"])
            elif response.is_success:
                return str(url)
            elif response.status_code in ABSENT:
                return None
            else:
                raise ServiceError(f"The site answered HTTP {response.status_code}.")
        raise ServiceError("The site redirected too many times.")

    def _ask(self, url: httpx.URL) -> httpx.Response:
        """The status and headers only."""
        if url.scheme not in ("http", "https") or url.userinfo:
            raise NotAskedError("Only plain web addresses are fetched.")
        host = url.raw_host.decode()
        addresses = self._resolver(host)
        if not (addresses and all(map(self._allowed, addresses))):
            raise NotAskedError("It is not a public address.")
        # Connect to the address that was vetted: asked again, the name could resolve to another.
        pinned = url.copy_with(host=str(addresses[0]))
        headers = {**HEADERS, "Host": url.netloc.decode()}
        with httpx.Client(timeout=TIMEOUT, verify=certificates(), trust_env=False) as client:
            request = client.build_request("GET", pinned, headers=headers, extensions={"sni_hostname": host})
            with closing(client.send(request, stream=True)) as response:
                return response
