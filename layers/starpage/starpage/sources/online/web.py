"""The one way to a service: timeouts, retries, a size cap, politeness, and giving up on a dead one."""

import datetime
import json
import ssl
import threading
import time
import weakref
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from functools import cache, cached_property
from http import HTTPStatus
from typing import Any, NamedTuple

import httpx
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_random_exponential

from starpage.sources.library import Library
from starpage.sources.online.answers import Answers
from starpage.sources.online.errors import ServiceError
from starpage.sources.online.quota import Quota
from starpage.sources.online.settings import OnlineSettings

Params = Mapping[str, str | int | Sequence[str]]

HEADERS = {"User-Agent": "Starpage cite-checker", "Accept-Encoding": "gzip"}
ATTEMPTS = 6
BACKOFF_SECONDS = 0.1
CONNECT_SECONDS = 3
LONGEST_DOWNLOAD_SECONDS = 120
MOST_BYTES = 64 * 2**20
MOST_REDIRECTS = 5
UNTIMED_REFUSAL_SECONDS = 3600
"""How long to stay away after a 429 that names no time, as a blocked account's does."""
# A service is left alone for a while once its failures since its last answer weigh this much.
GIVE_UP_WEIGHT, SILENCE_WEIGHT, REST_SECONDS = 16, 8, 120
ABSENT = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes
    url: httpx.URL

    @property
    def text(self) -> str:
        return httpx.Response(
            200, headers={"Content-Type": self.headers.get("Content-Type", "")}, content=self.body
        ).text

    @property
    def location(self) -> httpx.URL | None:
        redirected = httpx.codes.is_redirect(self.status) and "Location" in self.headers
        return self.url.join(self.headers["Location"]) if redirected else None


class _PassingError(ServiceError):
    """A failure that another try may not meet."""


@cache
def certificates() -> ssl.SSLContext:
    """Loading them is slow, so every client shares one set."""
    return httpx.create_ssl_context()


def download(client: httpx.Client, request: httpx.Request) -> Reply:
    """One exchange, refused once it is too large (after decompression) or too slow."""
    deadline = time.monotonic() + LONGEST_DOWNLOAD_SECONDS
    body = bytearray()
    with closing(client.send(request, stream=True)) as response:
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MOST_BYTES:
                raise ServiceError(f"The answer is larger than {MOST_BYTES // 2**20} MB.")
            if time.monotonic() > deadline:
                raise ServiceError(f"The answer took more than {LONGEST_DOWNLOAD_SECONDS} seconds.")
    return Reply(response.status_code, response.headers, bytes(body), request.url)


class Service:
    """No request leaves the origin of the base URL, so a token can reach no one else."""

    def __init__(
        self,
        name: str,
        base_url: object,
        library: Library,
        settings: OnlineSettings,
        at_once: int = 4,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self.name = name
        self.base = httpx.URL(str(base_url).rstrip("/") + "/")
        self.answers = Answers(library, str(self.base))
        self.requests = 0
        """How many have been delivered."""
        self._quota = Quota(library.store, str(self.base), settings.longest_wait)
        self._timeout = httpx.Timeout(settings.request_timeout, connect=min(CONNECT_SECONDS, settings.request_timeout))
        self._headers = {**HEADERS, **(headers or {})}
        self._turns = threading.Semaphore(at_once)
        self._lock = threading.Lock()
        self._failures = 0
        self._resting: tuple[float, str] = (0, "")

    @cached_property
    def _client(self) -> httpx.Client:
        client = httpx.Client(headers=self._headers, timeout=self._timeout, verify=certificates())
        weakref.finalize(self, client.close)
        return client

    def get(self, path: str, params: Params | None = None, absent: Sequence[int] = ABSENT) -> Reply | None:
        """The page, or None if the service says that it has no such thing."""
        reply = self.send(path, params)
        return None if reply.status in absent else self.successful(reply)

    def json(self, reply: Reply | None) -> Any:
        if reply is None:
            raise ServiceError(f"{self.name} is not at {self.base}.")
        try:
            return json.loads(self.successful(reply).body)
        except ValueError:
            raise self.unreadable() from None

    def successful(self, reply: Reply) -> Reply:
        if reply.status != HTTPStatus.OK:
            raise ServiceError(f"{self.name} answered HTTP {reply.status}.")
        return reply

    def unreadable(self) -> ServiceError:
        return ServiceError(f"{self.name} sent a page that could not be read.")

    def send(
        self,
        path: str,
        params: Params | None = None,
        *,
        form: Mapping[str, str] | None = None,
        quotas: Sequence[Quota] = (),
        follow: bool = True,
    ) -> Reply:
        """`quotas` are all spent. A 429 holds the last, or the first if it names its time in the body."""
        url = self.base.join(path).copy_merge_params(params) if params else self.base.join(path)
        retrying = Retrying(
            retry=retry_if_exception_type(_PassingError),
            stop=stop_after_attempt(ATTEMPTS),
            wait=wait_random_exponential(BACKOFF_SECONDS),
            reraise=True,
        )
        for _ in range(MOST_REDIRECTS):
            if (url.scheme, url.netloc) != (self.base.scheme, self.base.netloc):
                raise ServiceError(f"{self.name} pointed to another site ({url.host}), which was not followed.")
            reply: Reply = retrying(self._attempt, url, form, quotas or [self._quota])
            if not (follow and reply.location):
                return reply
            url = reply.location
        raise ServiceError(f"{self.name} redirected too many times.")

    def _attempt(self, url: httpx.URL, form: Mapping[str, str] | None, quotas: Sequence[Quota]) -> Reply:
        with self._turns:
            self._refuse_if_resting()
            for quota in quotas:
                quota.spend()
            reply = self._exchange(url, form)
        if reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise self._failure(f"{self.name} answered HTTP {reply.status}.", 1)
        if reply.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            refused = "the token" if "Authorization" in self._headers else "the request"
            # A 403 may concern one page alone; a 401 concerns them all.
            weight = GIVE_UP_WEIGHT if reply.status == HTTPStatus.UNAUTHORIZED else 1
            raise ServiceError(str(self._failure(f"{self.name} refused {refused} (HTTP {reply.status}).", weight)))
        self._failures = 0
        if reply.status == HTTPStatus.TOO_MANY_REQUESTS:
            _hold(reply, quotas)
            raise _PassingError(f"{self.name} keeps answering that its quota is used up.")
        return reply

    def _exchange(self, url: httpx.URL, form: Mapping[str, str] | None) -> Reply:
        with self._lock:
            client = self._client
        try:
            reply = download(client, client.build_request("POST" if form else "GET", url, data=form))
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
            raise self._failure(f"{self.name} could not be reached.", SILENCE_WEIGHT) from None
        except httpx.HTTPError as error:
            self.requests += 1
            if isinstance(error, httpx.TimeoutException):
                raise self._failure(f"{self.name} did not answer in time.", SILENCE_WEIGHT) from None
            raise self._failure(f"{self.name} broke off its answer.", 1) from None
        self.requests += 1
        return reply

    def _failure(self, message: str, weight: int) -> ServiceError:
        with self._lock:
            self._failures += weight
            if self._failures < GIVE_UP_WEIGHT:
                return _PassingError(message)
            self._resting = time.monotonic() + REST_SECONDS, message
            return ServiceError(message)

    def _refuse_if_resting(self) -> None:
        until, message = self._resting
        if time.monotonic() < until:
            raise ServiceError(message)


def _hold(reply: Reply, quotas: Sequence[Quota]) -> None:
    """CourtListener times its citation quota in the body, and its request quota, like everyone, in a header."""
    with suppress(ValueError, KeyError, TypeError):
        quotas[0].hold(datetime.datetime.fromisoformat(json.loads(reply.body)["wait_until"]).timestamp())
        return
    seconds = reply.headers.get("Retry-After", "")
    quotas[-1].hold(time.time() + (int(seconds) if seconds.isdecimal() else UNTIMED_REFUSAL_SECONDS))
