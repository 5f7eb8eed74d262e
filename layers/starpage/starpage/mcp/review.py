"""Tools that put a check before a person: the review page and the audit record. None records a verdict."""

from dataclasses import dataclass
from importlib.resources import files

from mcp.server.apps import client_supports_apps
from mcp.server.mcpserver import Context
from mcp.types import CallToolResult, TextContent

from starpage.mcp.results import Result
from starpage.mcp.session import CheckName, Session
from starpage.model.errors import NotFoundError
from starpage.pipeline.audit import issue_audit
from starpage.pipeline.render import render
from starpage.pipeline.review import review_state
from starpage.pipeline.sources import source_of
from starpage.reports import wording
from starpage.reports.html import SCRIPTS, STYLES, render_workspace
from starpage.reports.pages import assets, page

PAGE_URI = "ui://starpage/review.html"
HOW_TO_RULE = (
    "Give the user the file's path. To record verdicts, an attorney opens it in a browser, rules on each citation,"
    " exports the review and runs `starpage review review.json`."
)
NO_FILE = "No file was written and no verdict can be given, since the user has named no folder with --root."


class ReviewPage(Result):
    check: str
    file: str | None = None
    shown_in_conversation: bool
    """The page in the conversation is for reading only."""
    review: str
    next_step: str


class AuditRecord(Result):
    files: list[str]
    seal: str
    awaiting_review: bool
    review: str


@dataclass
class ReviewTools:
    session: Session

    def open_review_page(self, context: Context, check: CheckName) -> ReviewPage:
        """Show the user a check's report, with each citation beside its source, and write it as an HTML file.

        Use it when you hand over a draft. Verdicts are an attorney's: you cannot record one, and must not say that a
        draft was reviewed unless `review` does.
        """
        session, shown = self.session, client_supports_apps(context)
        reached, file = session.reach(check), None
        if session.roots.folders or not shown:
            write = session.report_writer(reached)
            file = write("cite-check.html", render(reached.check, session.services, "html"))
        return ReviewPage(
            check=check,
            file=file,
            shown_in_conversation=shown,
            review=wording.review_line(review_state(reached.check)),
            next_step=HOW_TO_RULE if file else NO_FILE,
        )

    def review_page_data(self, context: Context, check: CheckName, source_id: str | None = None) -> CallToolResult:
        """Used by the review page to load itself. It gives an assistant nothing."""
        if not client_supports_apps(context):
            raise NotFoundError("This client shows no pages. Use open_review_page, which writes a file.")
        stored = self.session.reach(check).check
        report = stored.report()
        data: dict[str, object]
        if source_id is None:
            review = review_state(stored, report).model_dump(mode="json")
            data = {"workspace": render_workspace(report, stored.document()), "review": review}
        else:
            source = source_of(stored, self.session.services, source_id)
            data = {"source": source and source.model_dump(mode="json")}
        # A client keeps `_meta` from the model, whose context a whole opinion would fill.
        return CallToolResult(content=[TextContent(text="Sent to the page.")], _meta={"starpage/page": data})

    def build_audit_record(self, check: CheckName) -> AuditRecord:
        """Write a check's sealed audit record, as HTML and JSON: what was checked, and each attorney's verdict.

        It records the review as it stands, and is no approval. If awaiting_review is true, tell the user.
        """
        reached = self.session.reach(check)
        write = self.session.report_writer(reached)
        issued = issue_audit(reached.check)
        return AuditRecord(
            files=[write("audit.html", issued.html), write("audit.json", issued.json)],
            seal=issued.record.seal,
            awaiting_review=issued.record.review.status == "awaiting_review",
            review=wording.review_line(issued.record.review),
        )


def conversation_page() -> str:
    """The same for every check, and empty until it asks for one."""
    style, script = (
        (files("starpage.mcp") / "static" / f"conversation.{kind}").read_text(encoding="utf-8")
        for kind in ("css", "js")
    )
    body = '<p class="banner"><span role="status">Loading the check…</span></p><main></main>'
    return page("Cite check", body, assets(STYLES) + style, assets(SCRIPTS) + script)
