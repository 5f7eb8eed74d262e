"""The report as one self-contained HTML file."""

from collections.abc import Mapping

from starpage.model.document import Document
from starpage.model.report import Report
from starpage.model.source import Source
from starpage.reports.outline import TONE_LABELS, gap_reason, outline
from starpage.reports.pages import assets, page, templates


def render_html(report: Report, document: Document, sources: Mapping[str, Source]) -> str:
    template = templates().get_template("report.html")
    body = template.render(report=report, plan=outline(report), tone_labels=TONE_LABELS, gap_reason=gap_reason)
    return page(f"Cite check: {report.document.filename}", body, assets(["base.css", "report.css"]))
