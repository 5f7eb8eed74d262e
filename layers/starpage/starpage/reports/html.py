"""The report and the review page as one self-contained HTML file."""

import json
from collections.abc import Mapping

from starpage.model.document import Document
from starpage.model.report import Entry, Report
from starpage.model.review import MAX_NOTE, ReviewState
from starpage.model.source import Source
from starpage.reports import wording
from starpage.reports.outline import TONE_LABELS, gap_reason, outline
from starpage.reports.pages import assets, data_block, page, templates

STYLES = ("base.css", "report.css", "review.css")
SCRIPTS = (
    "adapters.js",
    "text.js",
    "verdicts.js",
    "brief-pane.js",
    "source-pane.js",
    "page-map.js",
    "verdict-bar.js",
    "review.js",
    "workspace.js",
)
_SOURCES = "<!--sources-->"


def render_html(report: Report, document: Document, sources: Mapping[str, Source], review: ReviewState) -> bytes:
    body = "\n".join([render_workspace(report, document), data_block("review", review.model_dump_json()), _SOURCES])
    shell = page(f"Cite check: {report.document.filename}", body, assets(STYLES), assets(SCRIPTS))
    # The sources are most of the file. Sent through the template, they would be held in memory ten times over.
    before, _, after = shell.encode().partition(_SOURCES.encode())
    return b"\n".join([before, *(_source_block(name, source) for name, source in sources.items()), after])


def _source_block(name: str, source: Source) -> bytes:
    """A block for each source, so that the page parses one only when it is shown."""
    return data_block(f"source {name}", source.model_dump_json(exclude={"case", "links", "subsections"})).encode()


def render_workspace(report: Report, document: Document) -> str:
    """The part of the page that the file and the web app share; static/adapters.js says how to mount it."""
    template = templates().get_template("workspace.html")
    markup = template.render(
        report=report, plan=outline(report), tone_labels=TONE_LABELS, gap_reason=gap_reason, max_note=MAX_NOTE
    )
    brief = document.model_dump(include={"pages", "blocks"})
    data = {"brief": brief, "citations": [_placed(entry) for entry in report.citations]}
    return markup + data_block("workspace", json.dumps(data))


def _placed(entry: Entry) -> dict[str, object]:
    """What the two panes need to find a citation in the brief and its passage in the source."""
    tone, label = wording.result(entry)
    cites = entry.reference.cites if entry.reference else []
    return {
        "id": entry.id,
        "text": entry.text,
        "tone": tone,
        "label": label,
        "place": wording.place(entry),
        "pdfPage": entry.location.pdf_page,
        "block": entry.location.block,
        "span": entry.location.span,
        "proposition": entry.proposition,
        "quotes": [(quote.block, quote.span) for quote in entry.quotes],
        "source": entry.source.id,
        "url": entry.source.url if wording.is_web_link(entry.source.url) else None,
        "reporter": entry.pin_cite or next(iter(cites), None),
        "pin": entry.pin,
        "passage": entry.passage.span if entry.passage else None,
        "highlights": entry.passage.highlights if entry.passage else [],
        "anchors": [span for anchor in entry.support.anchors + entry.critic.anchors for span in anchor.spans],
    }
