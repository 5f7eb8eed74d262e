"""What every HTML page shares: templates that escape by default, inline assets and a strict content policy."""

import base64
import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from starpage.reports import wording
from starpage.reports.highlights import runs


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("starpage.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(wording=wording, runs=runs)
    return environment


def assets(names: Iterable[str]) -> str:
    """Files of reports/static, end to end."""
    folder = files("starpage.reports") / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def page(title: str, body: str, style: str, script: str = "") -> str:
    """A file that needs nothing outside itself, and whose policy lets nothing load, leave or run but its own."""
    policy = (
        f"default-src 'none'; base-uri 'none'; form-action 'none'; style-src {_allowed(style)};"
        f" script-src {_allowed(script)}"
    )
    template = templates().get_template("page.html")
    return template.render(title=title, policy=policy, body=Markup(body), style=Markup(style), script=Markup(script))


def data_block(name: str, json: str) -> str:
    """JSON for a script to read. With every `<` escaped, no text in it can close the element."""
    inert = json.replace("<", "\\u003c")
    return f'<script type="application/json" data-name="{escape(name)}">{inert}</script>'


def _allowed(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'" if inline else "'none'"
