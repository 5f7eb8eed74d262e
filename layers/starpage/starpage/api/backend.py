"""All that the routes know of where they run, and what each request brings them."""

import re
from dataclasses import dataclass
from typing import Annotated, Protocol

from aws_lambda_powertools.event_handler import Depends, Request
from aws_lambda_powertools.event_handler.exceptions import ForbiddenError, UnauthorizedError

from starpage.model.errors import ConflictError, NotFoundError
from starpage.model.job import Job, JobKind
from starpage.model.judgment import Provider
from starpage.model.matter import Caller, Matter
from starpage.model.submission import Download, SignIn, UploadForm
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.matters import Matters
from starpage.pipeline.services import Services
from starpage.storage.store import Store

API = "/api"
MATTER = f"{API}/matters/<matter_id>"
INSIDE_MATTER = re.compile(f"{API}/matters/([^/]+)/")


class Runner(Protocol):
    def start(self, job: Job) -> None:
        """Run a queued job in the background, from where it paused if it did. Starting it again does nothing."""

    def cancel(self, job: Job) -> None:
        """Stop working on a job, if any work is going on."""

    def upload_form(self, path: str, max_bytes: int) -> UploadForm:
        """A form, good for LINK_SECONDS, that stores one file at a path of the work store."""

    def download(self, path: str, filename: str) -> str:
        """A URL, good for LINK_SECONDS without a token, that saves a blob of the work store as a file."""


@dataclass(frozen=True)
class Backend:
    services: Services
    runner: Runner
    provider: Provider = "none"
    """The one model provider that a job may ask for."""
    offline: bool = False
    """No job may contact a source service."""
    sign_in: SignIn | None = None
    """None where the host itself knows the caller."""

    @property
    def matters(self) -> Matters:
        return Matters(self.services.work)


@dataclass(frozen=True)
class Visit:
    """A member's request to a matter."""

    backend: Backend
    caller: Caller
    matter: Matter

    @property
    def jobs(self) -> Jobs:
        return Jobs(self.work, self.matter.id)

    @property
    def work(self) -> Store:
        return self.backend.services.work

    def job(self, job_id: str, kind: JobKind) -> Job:
        job = self.jobs.get(job_id)
        if job.kind != kind:
            raise NotFoundError(f"That job's kind is {job.kind}, not {kind}.")
        return job

    def require_model(self, provider: Provider) -> None:
        """Refuse a model that the firm or the matter has not agreed to."""
        if provider not in ("none", self.backend.provider):
            raise ConflictError(f"This service's model is {self.backend.provider}, so it cannot use {provider}.")
        if provider != "none" and not self.matter.allow_model:
            raise ConflictError(f"Matter {self.matter.id} forbids the model. Submit without one.")

    def start(self, job: Job) -> Job:
        """Hand a job that has all its input to the runner. Safe to repeat."""
        job = self.jobs.queue(job.id)
        if job.status == "queued":
            self.backend.runner.start(job)
        return job

    def link(self, path: str, filename: str) -> Download:
        return Download(url=self.backend.runner.download(path, filename), filename=filename)

    def hand_out(self, path: str, data: bytes, filename: str) -> Download:
        self.work.write(path, data)
        return self.link(path, filename)


def admit(path: str, backend: Backend, caller: Caller | None) -> dict[str, object]:
    """Guard a request by its path alone, so that no route can forget to. Returns what its route may ask for."""
    admitted: dict[str, object] = {"backend": backend}
    if path.startswith(f"{API}/"):
        if caller is None:
            raise UnauthorizedError("Sign in, and send the access token in the Authorization header.")
        admitted["caller"] = caller
        if inside := INSIDE_MATTER.match(path):
            admitted["visit"] = Visit(backend, caller, backend.matters.enter(inside[1], caller))
    return admitted


def _admitted(name: str) -> Depends:
    def fetch(request: Request) -> object:
        return request.context[name]

    return Depends(fetch)


def require_person(caller: Caller, deed: str) -> None:
    if not caller.person:
        raise ForbiddenError(f"Only a person can {deed}. Sign in under your own name.")


def _administered(request: Request) -> object:
    if not request.context["caller"].admin:
        raise ForbiddenError("Only an administrator can do this.")
    return request.context["backend"]


AnyBackend = Annotated[Backend, _admitted("backend")]
SignedIn = Annotated[Caller, _admitted("caller")]
AsMember = Annotated[Visit, _admitted("visit")]
AsAdministrator = Annotated[Backend, Depends(_administered)]
