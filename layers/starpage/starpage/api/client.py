"""The API's client, for one matter."""

import time
import uuid
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, urlsplit

import httpx
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_random_exponential

from starpage.model.errors import StarpageError
from starpage.model.job import Job
from starpage.model.review import ReviewState
from starpage.model.submission import Download, Receipt, SignIn, Submission, UploadForm

TIMEOUT_SECONDS = 60
ATTEMPTS = 6
LONGEST_PAUSE_SECONDS = 5


class ServiceError(StarpageError):
    """The firm's service refused a request, or could not be reached."""


class ServiceBusyError(ServiceError):
    """A failure that may pass."""


class UnauthorizedError(ServiceError):
    """The token is missing, wrong or expired."""


def send(http: httpx.Client, method: str, url: str, **request: Any) -> httpx.Response:
    """Every request of ours is safe to repeat, so one that fails in passing is sent again."""
    address = urlsplit(url)
    if address.scheme != "https" and address.hostname not in ("127.0.0.1", "localhost"):
        raise ServiceError("The service's address must begin with https://, so that no draft travels in the clear.")

    def attempt() -> httpx.Response:
        try:
            response = http.request(method, url, timeout=TIMEOUT_SECONDS, **request)
        except httpx.TransportError as error:
            raise ServiceBusyError(f"Cannot reach {address.hostname}: {type(error).__name__}.") from error
        if response.status_code == HTTPStatus.SEE_OTHER:
            # A large answer waits in the file store, which must not see the token.
            return send(http, "GET", response.headers["Location"])
        if response.is_success:
            return response
        said = f"{address.hostname} answered {response.status_code}: {_reason(response)}"
        if response.is_server_error or response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            raise ServiceBusyError(said)
        raise UnauthorizedError(said) if response.status_code == HTTPStatus.UNAUTHORIZED else ServiceError(said)

    return Retrying(
        retry=retry_if_exception_type(ServiceBusyError),
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_random_exponential(0.5, LONGEST_PAUSE_SECONDS),
        reraise=True,
    )(attempt)


def _reason(response: httpx.Response) -> str:
    try:
        body = response.json()
        return str(body.get("message") or body["error"])
    except (ValueError, KeyError, AttributeError):
        return response.reason_phrase


def find_sign_in(url: str) -> SignIn:
    with httpx.Client() as http:
        try:
            return SignIn.model_validate_json(send(http, "GET", f"{url.rstrip('/')}/sign-in.json").content)
        except ValueError as error:
            raise ServiceError(f"{url} is not a Starpage service. Use the stack's Url output.") from error


class Client:
    def __init__(self, url: str, matter: str, get_token: Callable[[], str]) -> None:
        self.url, self.matter_path = f"{url.rstrip('/')}/", f"api/matters/{quote(matter, safe='')}"
        self._get_token, self.token = get_token, get_token()
        self._http = httpx.Client()

    def close(self) -> None:
        self._http.close()

    def call(self, method: str, path: str, body: object = None, headers: Mapping[str, str] | None = None) -> Any:
        def signed() -> httpx.Response:
            all_headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
            return send(self._http, method, self.url + path, json=body, headers=all_headers)

        try:
            response = signed()
        except UnauthorizedError:
            # A wait for a quota can outlast a token.
            self.token = self._get_token()
            response = signed()
        return response.json() if response.content else None

    def submit(
        self, submission: Submission, draft: bytes = b"", source_files: Mapping[str, bytes] | None = None
    ) -> Job:
        """Start a check, uploading whichever of its files the service asks for."""
        body, key = submission.model_dump(mode="json"), {"Idempotency-Key": uuid.uuid4().hex}
        receipt = Receipt.model_validate(self.call("POST", f"{self.matter_path}/checks", body, key))
        if receipt.job.status != "uploading":
            return receipt.job
        if receipt.draft_upload:
            self._upload(receipt.draft_upload, draft)
        for name, data in (source_files or {}).items():
            self._upload(receipt.source_uploads[name], data)
        return Job.model_validate(self.call("POST", f"{self.matter_path}/checks/{receipt.job.id}/start"))

    def job(self, job_id: str) -> Job:
        return Job.model_validate(self.call("GET", f"{self.matter_path}/jobs/{job_id}"))

    def wait(self, job: Job, watch: Callable[[Job], None] = lambda _: None) -> Job:
        """Returns once the job has ended, as every job does."""
        pause = 0.2
        while not job.ended:
            watch(job)
            time.sleep(pause)
            job, pause = self.job(job.id), min(pause * 1.2, LONGEST_PAUSE_SECONDS)
        return job

    def report(self, job_id: str, form: str) -> bytes:
        download = Download.model_validate(self.call("GET", f"{self.matter_path}/checks/{job_id}/reports/{form}"))
        return send(self._http, "GET", download.url).content

    def review(self, job_id: str) -> ReviewState:
        return ReviewState.model_validate(self.call("GET", f"{self.matter_path}/checks/{job_id}/review"))

    def _upload(self, form: UploadForm, data: bytes) -> None:
        send(self._http, "POST", form.url, data=form.fields, files={"file": ("file", data)})
