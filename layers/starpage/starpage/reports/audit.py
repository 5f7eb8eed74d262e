"""The audit record as a printable page."""

from starpage.model.review import Audit
from starpage.reports.outline import outline
from starpage.reports.pages import assets, data_block, page, templates


def render_audit(audit: Audit) -> str:
    numbers = {review.key: number for number, review in enumerate(audit.review.citations.values(), 1)}
    template = templates().get_template("audit.html")
    body = template.render(audit=audit, plan=outline(audit.report), numbers=numbers)
    body += data_block("audit", audit.model_dump_json())
    return page(f"Audit record: {audit.report.document.filename}", body, assets(["base.css", "audit.css"]))
