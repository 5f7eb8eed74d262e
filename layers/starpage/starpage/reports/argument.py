"""An argument analysis as HTML: the part that the web app shows, and a self-contained file."""

from starpage.model.reasoning import Analysis
from starpage.reports import argument_wording
from starpage.reports.pages import assets, page, templates

STYLES = ("base.css", "report.css", "argument.css")


def render_argument_html(analysis: Analysis) -> str:
    return page(f"Argument analysis: {analysis.document.filename}", render_argument(analysis), assets(STYLES))


def render_argument(analysis: Analysis) -> str:
    entries = {entry.id: entry for entry in analysis.citations}
    template = templates().get_template("argument.html")
    return template.render(analysis=analysis, entries=entries, say=argument_wording)
