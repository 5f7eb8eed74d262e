"""The web app's own files. They hold nobody's work, so they need no sign-in."""

from functools import cache
from http import HTTPStatus
from importlib.resources import files
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.api_gateway import Router

from starpage.api.backend import AnyBackend, Backend
from starpage.model.errors import NotFoundError
from starpage.reports.html import SCRIPTS, STYLES
from starpage.reports.pages import assets

router = Router()
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@router.get("/", include_in_schema=False)
def home(backend: AnyBackend) -> Response[str]:
    # The page's addresses are relative, so `/v1` must become `/v1/`.
    requested = router.current_event.raw_event.get("requestContext", {}).get("path", "/")
    if not requested.endswith("/"):
        return Response(HTTPStatus.FOUND, headers={"Location": f"{PurePosixPath(requested).name}/"})
    headers = {"Content-Security-Policy": _policy(backend), "Referrer-Policy": "no-referrer"}
    return Response(HTTPStatus.OK, "text/html; charset=utf-8", _files()["index.html"], headers)


@router.get("/app/<name>", include_in_schema=False)
def asset(name: str) -> Response[str]:
    media_type = MEDIA_TYPES.get(PurePosixPath(name).suffix)
    if media_type is None or name not in _files():
        raise NotFoundError("The app has no such file.")
    return Response(HTTPStatus.OK, f"{media_type}; charset=utf-8", _files()[name])


@cache
def _files() -> dict[str, str]:
    own = {file.name: file.read_text(encoding="utf-8") for file in (files("starpage.api") / "static").iterdir()}
    styles = assets([*STYLES, "trace.css", "argument.css"])
    return own | {"review-page.js": assets(SCRIPTS), "review-page.css": styles}


def _policy(backend: Backend) -> str:
    """Nothing loads from elsewhere, and a request can go only here, to the file store and to the sign-in service."""
    urls = [backend.runner.upload_form("nothing", 0).url, *([backend.sign_in.token_url] if backend.sign_in else [])]
    origins = " ".join(f"{address.scheme}://{address.netloc}" for address in map(urlsplit, urls))
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' {origins};"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
