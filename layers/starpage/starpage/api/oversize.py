"""Answers that Lambda could not return, which go by way of the file store."""

import hashlib
import json
import re
from http import HTTPStatus
from typing import Any

from starpage.api.backend import API, Backend
from starpage.pipeline.check import Check

MAX_ANSWER_BYTES = 6_000_000
"""Lambda returns up to 6 MiB, counted with the body escaped as a JSON string."""
OF_A_CHECK = re.compile(f"{API}/matters/([^/]+)/(?:checks|arguments)/([^/]+)/")


def divert_if_oversize(response: dict[str, Any], path: str, backend: Backend) -> dict[str, Any]:
    """The copy is kept with its check, and so is deleted with it."""
    owner = OF_A_CHECK.match(path)
    if not owner or response["statusCode"] != HTTPStatus.OK or len(json.dumps(response)) <= MAX_ANSWER_BYTES:
        return response
    check, body = Check(backend.services.work, owner[1], owner[2]), response["body"].encode()
    copy = f"{check.prefix}answers/{hashlib.sha256(body).hexdigest()}"
    check.store.write(copy, body)
    location = {"Location": [backend.runner.download(copy, "answer.json")]}
    return response | {"statusCode": HTTPStatus.SEE_OTHER, "multiValueHeaders": location, "body": ""}
