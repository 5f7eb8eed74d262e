"""Getting an access token from Cognito: a machine with its secret, a person through their browser."""

import base64
import hashlib
import secrets
import time
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx

from starpage.api.client import ServiceError, send
from starpage.model.submission import SignIn

CALLBACK_PORT = 8417
"""template.yaml lists this port among the addresses that a sign-in may return to."""
CALLBACK = f"http://localhost:{CALLBACK_PORT}/"
SIGN_IN_SECONDS = 300


def machine_token(sign_in: SignIn, client_id: str, secret: str) -> str:
    return _token(sign_in, data={"grant_type": "client_credentials"}, auth=(client_id, secret))


def person_token(sign_in: SignIn, visit: Callable[[str], object]) -> str:
    """The authorization code flow with PKCE. `visit` shows the person the address at which to sign in."""
    verifier, state = secrets.token_urlsafe(48), secrets.token_urlsafe()
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"=").decode()
    client = {"client_id": sign_in.client_id, "redirect_uri": CALLBACK}
    asked = {"response_type": "code", "scope": sign_in.scope, "state": state}
    query = urlencode({**client, **asked, "code_challenge_method": "S256", "code_challenge": challenge})
    answer = _await_callback(state, lambda: visit(f"{sign_in.authorize_url}?{query}"))
    if "code" not in answer:
        raise ServiceError(f"Signing in failed: {answer.get('error', 'nobody signed in within five minutes')}.")
    grant = {"grant_type": "authorization_code", "code": answer["code"], "code_verifier": verifier}
    return _token(sign_in, data={**client, **grant})


def _await_callback(state: str, begin: Callable[[], object]) -> dict[str, str]:
    answer: dict[str, str] = {}

    class Callback(BaseHTTPRequestHandler):
        timeout = 2  # Browsers open spare connections and say nothing on them.

        def do_GET(self) -> None:
            query = dict(parse_qsl(urlsplit(self.path).query))
            if query.get("state") != state:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            answer.update(query)
            self.send_response(HTTPStatus.OK)
            self.end_headers()
            self.wfile.write(b"You can close this page and go back to the terminal.")

        def log_message(self, *_: Any) -> None:
            """The address holds the code."""

    try:
        server = HTTPServer(("127.0.0.1", CALLBACK_PORT), Callback)
    except OSError as error:
        raise ServiceError(f"Signing in needs port {CALLBACK_PORT}: {error.strerror}.") from error
    with server:
        server.timeout, deadline = 1, time.monotonic() + SIGN_IN_SECONDS
        begin()
        while not answer and time.monotonic() < deadline:
            server.handle_request()
    return answer


def _token(sign_in: SignIn, **request: Any) -> str:
    with httpx.Client() as http:
        return str(send(http, "POST", sign_in.token_url, **request).json()["access_token"])
