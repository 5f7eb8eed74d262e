"""Who may use the local server: whoever can read its terminal."""

import secrets
from collections.abc import Callable

from starpage.model.matter import Caller


class Access:
    """A one-time code buys the bearer token. A cookie would also be sent to every other port of this machine."""

    def __init__(self, reviewer: str, announce: Callable[[str], None]) -> None:
        self._caller = Caller(reviewer, admin=True)
        self._announce = announce
        self._code = secrets.token_urlsafe()
        self._token = secrets.token_urlsafe()

    @property
    def code(self) -> str:
        return self._code

    def redeem(self, code: bytes) -> str | None:
        """The token, if this is the code. The next code is then announced."""
        if not secrets.compare_digest(code, self._code.encode()):
            return None
        self._code = secrets.token_urlsafe()
        self._announce(self._code)
        return self._token

    def caller(self, authorization: str) -> Caller | None:
        return (
            self._caller if secrets.compare_digest(authorization.encode(), f"Bearer {self._token}".encode()) else None
        )
