"""HTTP on loopback: every request is guarded, and then handed to the routes that the stack runs."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import parse_qs

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from starpage.api.app import handle
from starpage.api.backend import API, Backend
from starpage.api.local.access import Access
from starpage.api.local.own_matters import list_terminal_checks
from starpage.api.local.runner import ThreadRunner
from starpage.documents.limits import MEGABYTE
from starpage.model.errors import NotFoundError, StarpageError
from starpage.model.submission import disposition
from starpage.pipeline.check import LOCAL_MATTER

MAX_REQUEST_BYTES = 10 * MEGABYTE
"""As API Gateway allows. Files come through their own links."""
MAX_CODE_BYTES = 1_000
FORM_BYTES = 1_000
"""What a multipart form adds to its file."""
HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
Endpoint = Callable[[Request], Awaitable[Response]]


@dataclass(frozen=True)
class Site:
    origin: str
    backend: Backend
    runner: ThreadRunner
    access: Access

    def app(self) -> Starlette:
        routes: list[tuple[str, list[str], Endpoint]] = [
            ("/token", ["POST"], self._token),
            ("/files/{key}", ["POST"], self._upload),
            ("/files/{key}", ["GET"], self._download),
            ("/{path:path}", ["GET", "POST", "PATCH", "DELETE"], self._route),
        ]
        return Starlette(
            routes=[Route(path, self._guarded(answer), methods=methods) for path, methods, answer in routes]
        )

    def _guarded(self, answer: Endpoint) -> Endpoint:
        async def guarded(request: Request) -> Response:
            try:
                self._require_own_page(request)
                response = await answer(request)
            except HTTPException as error:
                response = JSONResponse({"message": error.detail}, error.status_code)
            except NotFoundError as error:
                response = JSONResponse({"message": str(error)}, HTTPStatus.NOT_FOUND)
            except StarpageError as error:
                response = JSONResponse({"message": str(error)}, HTTPStatus.SERVICE_UNAVAILABLE)
            except ClientDisconnect:
                response = Response(status_code=HTTPStatus.BAD_REQUEST)
            response.headers.update(HEADERS)
            return response

        return guarded

    def _require_own_page(self, request: Request) -> None:
        # A site that points its own name at 127.0.0.1 is its own origin, and is given away only by the Host.
        if f"http://{request.headers.get('host')}" != self.origin:
            raise HTTPException(HTTPStatus.MISDIRECTED_REQUEST, f"Starpage answers only at {self.origin}/.")
        if request.headers.get("origin", self.origin) != self.origin:
            raise HTTPException(HTTPStatus.FORBIDDEN, "Starpage answers no other site.")

    async def _token(self, request: Request) -> Response:
        _limit(request, MAX_CODE_BYTES)
        if token := self.access.redeem(await request.body()):
            return JSONResponse({"access_token": token})
        raise HTTPException(HTTPStatus.UNAUTHORIZED, "That link was used already, or is from an earlier run.")

    async def _upload(self, request: Request) -> Response:
        key = request.path_params["key"]
        _limit(request, self.runner.uploads.follow(key).max_bytes + FORM_BYTES)
        async with request.form(max_files=1) as form:
            if not isinstance(file := form.get("file"), UploadFile):
                raise HTTPException(HTTPStatus.BAD_REQUEST, "Send the file as `file` in multipart/form-data.")
            data = await file.read()
        # Followed again, since the job may have been deleted while the file arrived.
        await run_in_threadpool(self.backend.services.work.write, self.runner.uploads.follow(key).path, data)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _download(self, request: Request) -> Response:
        path, filename = self.runner.downloads.follow(request.path_params["key"])
        data = await run_in_threadpool(self.backend.services.work.read, path)
        if data is None:
            raise NotFoundError("That file was deleted.")
        headers = {"Content-Disposition": disposition(filename)}
        return Response(data, headers=headers, media_type="application/octet-stream")

    async def _route(self, request: Request) -> Response:
        _limit(request, MAX_REQUEST_BYTES)
        caller = self.access.caller(request.headers.get("authorization", ""))
        try:
            body = (await request.body()).decode() if caller else ""
        except UnicodeDecodeError:
            raise HTTPException(HTTPStatus.BAD_REQUEST, "The request's body must be JSON in UTF-8.") from None
        event = {
            "httpMethod": request.method,
            "path": request.scope["raw_path"].decode("latin-1"),
            "multiValueQueryStringParameters": parse_qs(request.url.query),
            "headers": dict(request.headers),
            "body": body or None,
        }
        if caller and event["path"] == f"{API}/matters/{LOCAL_MATTER}/jobs":
            await run_in_threadpool(list_terminal_checks, self.backend.services.work, caller.name)
        answer = await run_in_threadpool(handle, event, self.backend, caller)
        headers = {name: ", ".join(values) for name, values in answer["multiValueHeaders"].items()}
        empty = answer["statusCode"] == HTTPStatus.NO_CONTENT
        return Response(None if empty else answer["body"], answer["statusCode"], headers)


def _limit(request: Request, most: int) -> None:
    """Refuse a body before reading it. The server reads no more than the stated length."""
    if "transfer-encoding" in request.headers:
        raise HTTPException(HTTPStatus.LENGTH_REQUIRED, "Send a Content-Length.")
    if int(request.headers.get("content-length", 0)) > most:
        size = f"{most // MEGABYTE} MB" if most >= MEGABYTE else f"{most:,} bytes"
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"It is over the limit of {size}.")
