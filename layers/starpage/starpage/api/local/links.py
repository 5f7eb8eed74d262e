"""Unguessable, short-lived addresses for one file each, as S3's presigned requests are."""

import secrets
import time
from typing import Generic, NamedTuple, TypeVar

from starpage.model.errors import NotFoundError
from starpage.model.submission import LINK_SECONDS


class Upload(NamedTuple):
    path: str
    max_bytes: int


class Attachment(NamedTuple):
    path: str
    filename: str


Target = TypeVar("Target", Upload, Attachment)


class Links(Generic[Target]):
    def __init__(self) -> None:
        self._issued: dict[str, tuple[float, Target]] = {}

    def issue(self, target: Target) -> str:
        key, now = secrets.token_urlsafe(), time.monotonic()
        self._issued = {known: link for known, link in self._issued.items() if link[0] > now}
        self._issued[key] = (now + LINK_SECONDS, target)
        return key

    def follow(self, key: str) -> Target:
        link = self._issued.get(key)
        if link is None or link[0] < time.monotonic():
            raise NotFoundError("This link has expired. Go back to Starpage and try again.")
        return link[1]

    def revoke(self, job_id: str) -> None:
        self._issued = {key: link for key, link in self._issued.items() if f"/{job_id}/" not in link[1].path}
