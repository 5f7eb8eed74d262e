"""The SDK's own client on a real `starpage mcp` process, for tests that are not async."""

import json
import os
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client import advertise
from mcp.client.stdio import stdio_client
from mcp.server.apps import APP_MIME_TYPE, EXTENSION_ID


class Assistant:
    def __init__(self, portal, client, log):
        self.portal, self.client, self.log = portal, client, log

    def ask(self, method, *arguments, **options):
        return self.portal.call(partial(getattr(self.client, method), *arguments, **options))

    def __call__(self, tool, **arguments):
        """The typed result, which the client has held against the tool's schema."""
        result = self.ask("call_tool", tool, arguments)
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def refusal(self, tool, **arguments):
        result = self.ask("call_tool", tool, arguments)
        assert result.is_error
        return result.content[0].text

    def pages(self, tool, **arguments):
        pages = [self(tool, **arguments)]
        while "next_cursor" in pages[-1]:
            pages.append(self(tool, **arguments, cursor=pages[-1]["next_cursor"]))
        return pages


@contextmanager
def connect(home, log, *options, shows_pages=False, environment=None, mode="auto"):
    server = StdioServerParameters(
        command=str(Path(sys.executable).with_name("starpage")),
        args=["mcp", "--offline", *map(str, options)],
        env={**os.environ, "STARPAGE_HOME": str(home), **(environment or {})},
    )
    extensions = [advertise(EXTENSION_ID, {"mimeTypes": [APP_MIME_TYPE]})] if shows_pages else []
    with log.open("w") as stderr, start_blocking_portal() as portal:
        client = Client(stdio_client(server, errlog=stderr), extensions=extensions, mode=mode)
        with portal.wrap_async_context_manager(client):
            yield Assistant(portal, client, log)
