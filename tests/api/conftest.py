import json
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

import pytest

from starpage.api.app import handle
from starpage.api.backend import Backend
from starpage.model.matter import Caller, Matter
from starpage.model.submission import UploadForm

MEMBER = Caller("associate")


@dataclass
class RecordingRunner:
    started: list = field(default_factory=list)
    cancelled: list = field(default_factory=list)

    def start(self, job):
        self.started.append(job.id)

    def cancel(self, job):
        self.cancelled.append(job.id)

    def upload_form(self, path, max_bytes):
        return UploadForm(url="upload", fields={"key": path})

    def download(self, path, filename):
        return path


@pytest.fixture
def backend(services):
    backend = Backend(services, RecordingRunner(), provider="claude", offline=True)
    backend.matters.create(Matter(id="m1", name="Fictional appeal", members=["Associate"]))
    backend.matters.create(Matter(id="m2", name="Fictional merger", members=["outsider"]))
    return backend


@pytest.fixture
def call(backend):
    """Send a request as API Gateway would, and return its status and decoded body."""

    def call(method, url, body=None, caller=MEMBER, headers=None):
        parts = urlsplit(url)
        event = {
            "httpMethod": method,
            "path": parts.path,
            "multiValueQueryStringParameters": parse_qs(parts.query),
            "headers": {"Content-Type": "application/json", **(headers or {})},
            "body": body if body is None or isinstance(body, str) else json.dumps(body),
        }
        response = handle(event, backend, caller)
        return response["statusCode"], json.loads(response["body"] or "null")

    return call
