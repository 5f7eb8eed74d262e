"""Routes for the citator, which is the whole firm's, and for the notices that the refresh leaves a matter."""

from typing import Annotated

from aws_lambda_powertools.event_handler.api_gateway import Router
from aws_lambda_powertools.event_handler.openapi.params import Query

from starpage.api.backend import API, MATTER, AnyBackend, AsMember, SignedIn, require_person
from starpage.model.citator import CitatorReport, ReviewStatus
from starpage.model.record import Record
from starpage.pipeline.citator import LONGEST_CITATION, find_case, open_citator, report_on
from starpage.pipeline.refresh import matter_notices
from starpage.pipeline.watch import Notice

router = Router()
READING_SECONDS = 15
"""Well within API Gateway's 29. The report's coverage says what is left, and asking again reads on."""


class HoldingReview(Record):
    citation: str
    holding: str
    status: ReviewStatus


class Notices(Record):
    items: list[Notice]


@router.get(f"{API}/citator", summary="A case's holdings and later treatment, from the library")
def read_citator(citation: Annotated[str, Query(max_length=LONGEST_CITATION)], backend: AnyBackend) -> CitatorReport:
    with open_citator(backend.services, seconds=READING_SECONDS) as citator:
        return report_on(citator, *find_case(backend.services, citation, offline=True))


@router.post(f"{API}/citator/reviews", summary="Approve or reject a holding, or return it to pending")
def review_holding(review: HoldingReview, caller: SignedIn, backend: AnyBackend) -> CitatorReport:
    require_person(caller, "rule on a holding")
    authority, case = find_case(backend.services, review.citation, offline=True)
    with open_citator(backend.services, seconds=0) as citator:
        citator.rule(case, review.holding, review.status, caller.name)
        return report_on(citator, authority, case)


@router.get(f"{MATTER}/notices", summary="New negative treatment of cases that the matter's briefs cite, newest first")
def list_notices(matter_id: str, visit: AsMember) -> Notices:
    return Notices(items=matter_notices(visit.work, matter_id))
