"""Routes for the caller and the firm's matters."""

import secrets
from http import HTTPStatus

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.api_gateway import Router
from pydantic import Field

from starpage.api.backend import API, MATTER, AnyBackend, AsAdministrator, SignedIn
from starpage.api.paging import DEFAULT_LIMIT, After, Limit, Page, page
from starpage.model.judgment import Provider
from starpage.model.matter import Matter, MatterId, MatterName, MatterTerms
from starpage.model.record import Record

router = Router()


class Me(Record):
    name: str
    admin: bool
    model: Provider
    offline: bool


class NewMatter(MatterTerms):
    id: MatterId = Field(default_factory=lambda: secrets.token_hex(6))


class MatterChanges(MatterTerms):
    """A term that is left out stays as it is."""

    name: MatterName = ""


@router.get(f"{API}/me", summary="Who is calling, and what this service allows")
def me(caller: SignedIn, backend: AnyBackend) -> Me:
    return Me(name=caller.name, admin=caller.admin, model=backend.provider, offline=backend.offline)


@router.get(f"{API}/matters", summary="List your matters; for an administrator, all of them")
def list_matters(
    caller: SignedIn, backend: AnyBackend, limit: Limit = DEFAULT_LIMIT, after: After = None
) -> Page[Matter]:
    return page((matter for matter in backend.matters.all(after) if caller.admin or matter.admits(caller)), limit)


@router.post(f"{API}/matters", summary="Create a matter", status_code=HTTPStatus.CREATED)
def create_matter(terms: NewMatter, backend: AsAdministrator) -> Matter:
    matter = Matter(**terms.model_dump())
    backend.matters.create(matter)
    return matter


@router.get(MATTER, summary="Read a matter")
def read_matter(matter_id: str, caller: SignedIn, backend: AnyBackend) -> Matter:
    return backend.matters.get(matter_id) if caller.admin else backend.matters.enter(matter_id, caller)


@router.patch(MATTER, summary="Rename, close or reopen a matter, or set its members or its use of the model")
def change_matter(matter_id: str, changes: MatterChanges, backend: AsAdministrator) -> Matter:
    return backend.matters.change(matter_id, changes.model_dump(exclude_unset=True))


@router.delete(MATTER, summary="Delete a matter and all its work", status_code=HTTPStatus.NO_CONTENT)
def delete_matter(matter_id: str, backend: AsAdministrator) -> Response[str]:
    backend.matters.delete(matter_id, backend.runner.cancel)
    return Response(HTTPStatus.NO_CONTENT, body="")
