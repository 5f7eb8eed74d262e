"""Why a service gave no answer. Neither error says anything about whether an authority exists."""

import datetime

from starpage.model.errors import StarpageError

NEEDS_TOKEN = "CourtListener gives a case's text only to an account, which is free. Set COURTLISTENER_API_TOKEN."


class ServiceError(StarpageError):
    """A service was unreachable, refused, or answered with something unreadable."""

    def __init__(self, message: str, retry_at: datetime.datetime | None = None) -> None:
        super().__init__(message)
        self.retry_at = retry_at
        """When the quota that caused it clears."""


class NotAskedError(StarpageError):
    """A request was not made: the service needs a token for it, or does not cover it."""
