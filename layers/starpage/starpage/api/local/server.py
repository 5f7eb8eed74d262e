"""Starting the local server."""

import socket
import sys
from functools import partial

import uvicorn

from starpage.api.backend import Backend
from starpage.api.local.access import Access
from starpage.api.local.own_matters import admit_owner
from starpage.api.local.runner import ThreadRunner
from starpage.api.local.site import Site
from starpage.judge.connection import require_access
from starpage.model.errors import StarpageError
from starpage.model.judgment import Provider
from starpage.model.matter import MAX_MEMBER
from starpage.pipeline.services import Services

LOOPBACK = "127.0.0.1"


def serve(port: int, reviewer: str, provider: Provider, *, offline: bool) -> None:
    """Runs until interrupted."""
    if not 0 < len(reviewer) <= MAX_MEMBER:
        raise StarpageError(f"--reviewer needs a name of 1 to {MAX_MEMBER} characters.")
    require_access(provider)
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise StarpageError(f"Cannot use port {port}: {error.strerror}. Choose another with --port.") from error
    origin, services = f"http://{LOOPBACK}:{listener.getsockname()[1]}", Services.local()
    services.fetch_embedding_model(offline, partial(print, file=sys.stderr))

    def announce_next(code: str) -> None:
        # A log file may be read by others, so it never keeps a link that works.
        if sys.stdout.isatty():
            print(f"\nSigned in. For another browser:\n\n  {origin}/#code={code}", flush=True)

    runner, access = ThreadRunner(services, origin), Access(reviewer, announce_next)
    site = Site(origin, Backend(services, runner, provider, offline), runner, access)
    admit_owner(services.work, reviewer)
    runner.resume()
    print(f"Open this link to sign in as {reviewer}. It works once. Ctrl-C stops Starpage.\n")
    print(f"  {origin}/#code={access.code}", flush=True)
    # No access log: a file's address is all that is needed to fetch it.
    config = uvicorn.Config(site.app(), access_log=False, log_level="error", ws="none", timeout_graceful_shutdown=2)
    uvicorn.Server(config).run([listener])
