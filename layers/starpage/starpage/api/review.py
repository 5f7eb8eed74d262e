"""Routes for reviewing a finished check: what the page shows, its verdicts and its audit record."""

import json
from http import HTTPStatus
from typing import Annotated, Literal

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.api_gateway import Router
from aws_lambda_powertools.event_handler.openapi.params import Query

from starpage.api.backend import AsMember, require_person
from starpage.api.checks import CHECK, finished_check, named_after
from starpage.model.citation import PRIMARY_LAW
from starpage.model.errors import NotFoundError
from starpage.model.record import Record
from starpage.model.report import CheckOptions
from starpage.model.review import Ruling, VerdictConflictError
from starpage.model.source import Source
from starpage.model.submission import Download
from starpage.pipeline.audit import issue_audit
from starpage.pipeline.matters import require_open
from starpage.pipeline.render import ReportFormat, formats_for
from starpage.pipeline.review import record_verdict
from starpage.pipeline.sources import source_of
from starpage.reports.html import render_workspace
from starpage.reports.wording import authority_name

router = Router()
# In the query, since an id such as "law:42 U.S.C. § 1983@2021-01-03" does not survive as part of a path.
SourceId = Annotated[str, Query(alias="id", max_length=500)]


class Workspace(Record):
    markup: str
    """The report and the review, as in the standalone file."""
    options: CheckOptions
    formats: list[ReportFormat]
    missing: list[str]
    """Cases, statutes, regulations and rules whose text was not found."""


@router.get(f"{CHECK}/workspace", summary="Read what the review page shows")
def read_workspace(matter_id: str, job_id: str, visit: AsMember) -> Workspace:
    check = finished_check(visit, job_id)
    report = check.report()
    missing: dict[str, str] = {}
    for entry in report.citations:
        if entry.kind in PRIMARY_LAW and entry.authority and not entry.source.id:
            missing.setdefault(entry.authority, authority_name(entry))
    markup = render_workspace(report, check.document())
    return Workspace(markup=markup, options=report.options, formats=formats_for(report), missing=list(missing.values()))


@router.get(f"{CHECK}/source", summary="Read the text that a citation was checked against")
def read_source(matter_id: str, job_id: str, visit: AsMember, source_id: SourceId) -> Source:
    source = source_of(finished_check(visit, job_id), visit.backend.services, source_id)
    if source is None:
        raise NotFoundError("Neither this check nor the library holds that source.")
    return source


@router.post(f"{CHECK}/verdicts", summary="Rule on a citation; 409 with the standing verdict if another came first")
def give_verdict(matter_id: str, job_id: str, ruling: Ruling, visit: AsMember) -> Response[str]:
    require_person(visit.caller, "rule on a citation")
    require_open(visit.matter)
    try:
        verdict = record_verdict(finished_check(visit, job_id), ruling, visit.caller.name)
    except VerdictConflictError as conflict:
        standing = conflict.standing and conflict.standing.model_dump(mode="json")
        refusal = json.dumps({"message": str(conflict), "standing": standing})
        return Response(HTTPStatus.CONFLICT, "application/json", refusal)
    return Response(HTTPStatus.CREATED, "application/json", verdict.model_dump_json())


@router.post(f"{CHECK}/audit/<form>", summary="Issue the audit record as it stands, and get a link to it")
def download_audit(matter_id: str, job_id: str, form: Literal["html", "json"], visit: AsMember) -> Download:
    check = finished_check(visit, job_id)
    issued = issue_audit(check)
    path = f"{check.prefix}audits/{issued.record.seal}.{form}"
    return visit.hand_out(path, issued.html if form == "html" else issued.json, named_after(check, f"audit.{form}"))
