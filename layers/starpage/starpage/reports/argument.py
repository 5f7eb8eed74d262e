"""An argument analysis as HTML: the part that the web app shows, and a self-contained file."""

from collections.abc import Iterator

from starpage.model.passage import Passage
from starpage.model.reasoning import Analysis
from starpage.reports import argument_wording
from starpage.reports.pages import assets, page, templates

STYLES = ("base.css", "report.css", "argument.css")


def render_argument_html(analysis: Analysis) -> str:
    return page(f"Argument analysis: {analysis.document.filename}", render_argument(analysis), assets(STYLES))


def render_argument(analysis: Analysis) -> str:
    entries = {entry.id: entry for entry in analysis.citations}
    template = templates().get_template("argument.html")
    return template.render(analysis=analysis, entries=entries, say=argument_wording, runs=_runs)


def _runs(passage: Passage) -> Iterator[tuple[str, bool]]:
    """A passage's text in pieces, each with whether it is highlighted."""
    position, base = 0, passage.span.start
    for start, end in passage.highlights:
        start, end = max(start - base, position), max(end - base, position)
        yield passage.text[position:start], False
        yield passage.text[start:end], True
        position = end
    yield passage.text[position:], False
