"""A finished check in each report format."""

from typing import Literal, get_args

from starpage.model.errors import NotFoundError
from starpage.model.report import Report
from starpage.model.review import ReviewState
from starpage.pipeline.check import Check
from starpage.pipeline.review import review_state
from starpage.pipeline.services import Services
from starpage.pipeline.sources import sources_of

ReportFormat = Literal["json", "md", "html", "docx"]
REPORT_FORMATS: tuple[ReportFormat, ...] = get_args(ReportFormat)


class NoSuchFormatError(NotFoundError):
    """A check has no report of that kind, though it has the others."""


def formats_for(report: Report) -> list[ReportFormat]:
    return [form for form in REPORT_FORMATS if form != "docx" or report.document.format == "docx"]


def require_format(report: Report, form: ReportFormat) -> None:
    if form not in formats_for(report):
        raise NoSuchFormatError(
            f"{report.document.filename} is not a Word file, so it has no commented copy."
            " Check the .docx draft for one, or use the HTML report."
        )


def render(
    check: Check,
    services: Services,
    form: ReportFormat,
    report: Report | None = None,
    review: ReviewState | None = None,
) -> bytes:
    report = report or check.report()
    require_format(report, form)
    if form == "docx":
        from starpage.reports.word import render_word

        return render_word(report, check.draft())
    if form == "json":
        return report.model_dump_json(indent=1).encode()
    if form == "md":
        from starpage.reports.markdown import render_markdown

        return render_markdown(report).encode()
    from starpage.reports.html import render_html

    sources = sources_of(check, services, report)
    return render_html(report, check.document(), sources, review or review_state(check, report))
