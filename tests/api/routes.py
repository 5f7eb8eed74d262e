"""Every route, read from the router itself so that a new one is tested without being listed."""

import re

from starpage.api.app import app

ROUTES = sorted(
    (route.method, route.openapi_path)
    for route in [*app._static_routes, *app._dynamic_routes]
    if route.path.startswith("/api/")
)
MATTER_ROUTES = [(method, path) for method, path in ROUTES if "{matter_id}" in path]


def address(path, matter, job):
    return re.sub(r"\{\w+\}", "json", path.replace("{matter_id}", matter).replace("{job_id}", job))
