"""The routers put together, with every error turned into HTTP in one place."""

import json
import logging
import threading
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, cast

from aws_lambda_powertools.event_handler import APIGatewayRestResolver, Response
from aws_lambda_powertools.event_handler.api_gateway import ResponseBuilder
from aws_lambda_powertools.event_handler.exceptions import ServiceError
from aws_lambda_powertools.event_handler.openapi.exceptions import RequestValidationError
from aws_lambda_powertools.event_handler.openapi.models import HTTPBearer
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEvent
from aws_lambda_powertools.utilities.typing import LambdaContext

from starpage.api import arguments, checks, citator, jobs, matters, review, traces, web
from starpage.api.backend import API, AnyBackend, Backend, admit
from starpage.api.oversize import divert_if_oversize
from starpage.model.errors import ConflictError, LimitError, NotFoundError, StarpageError, StorageError
from starpage.model.matter import Caller
from starpage.model.submission import SignIn
from starpage.pipeline.crash import describe

log = logging.getLogger(__name__)

ROUTERS = (
    matters.router,
    jobs.router,
    checks.router,
    citator.router,
    traces.router,
    arguments.router,
    review.router,
    web.router,
)
STATUSES: dict[type[StarpageError], HTTPStatus] = {
    NotFoundError: HTTPStatus.NOT_FOUND,
    ConflictError: HTTPStatus.CONFLICT,
    LimitError: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    StorageError: HTTPStatus.SERVICE_UNAVAILABLE,
    StarpageError: HTTPStatus.BAD_REQUEST,
}

app = APIGatewayRestResolver(enable_validation=True, debug=False)
for router in ROUTERS:
    app.include_router(router)
# The resolver keeps the current request in a class attribute.
_one_at_a_time = threading.Lock()


def handle(event: Mapping[str, Any], backend: Backend, caller: Caller | None) -> dict[str, Any]:
    """Answer an API Gateway proxy event. `caller` is whoever the host has authenticated."""
    try:
        admitted = admit(event["path"], backend, caller)
    except (ServiceError, StarpageError) as error:
        response = ResponseBuilder[Any](_answer(error)).build(APIGatewayProxyEvent(dict(event)))
    else:
        with _one_at_a_time:
            app.append_context(**admitted)
            response = app.resolve(event, cast(LambdaContext, None))
        response = divert_if_oversize(response, event["path"], backend)
    headers = response["multiValueHeaders"]
    headers.setdefault("Cache-Control", ["no-store"])
    headers["X-Content-Type-Options"] = ["nosniff"]
    return response


@app.get("/sign-in.json", summary="Where to get a token; needs none", security=[{}])
def sign_in(backend: AnyBackend) -> SignIn | None:
    return backend.sign_in


@app.get(f"{API}/openapi.json", include_in_schema=False)
def openapi() -> Response[str]:
    document = app.get_openapi_json_schema(
        title="Starpage", version="1", security_schemes={"token": HTTPBearer()}, security=[{"token": []}]
    )
    return Response(HTTPStatus.OK, "application/json", document)


def _answer(error: Exception) -> Response[str]:
    if isinstance(error, ServiceError):
        status, message = error.status_code, str(error.msg)
    elif isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        status, message = HTTPStatus.UNPROCESSABLE_ENTITY, "; ".join(faults)
    elif isinstance(error, StarpageError):
        status, message = next(code for kind, code in STATUSES.items() if isinstance(error, kind)), str(error)
    else:
        log.error("A request failed: %s", describe(error))
        status, message = HTTPStatus.INTERNAL_SERVER_ERROR, "Starpage failed. Its log says where."
    return Response(status, "application/json", json.dumps({"message": message}))


app.exception_handler([Exception, ServiceError])(_answer)
