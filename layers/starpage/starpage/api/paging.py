"""Lists, a page at a time."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Generic, TypeVar

from aws_lambda_powertools.event_handler.openapi.params import Query
from pydantic import BaseModel

from starpage.model.job import Job
from starpage.model.matter import Matter

Listed = TypeVar("Listed", Job, Matter)
Limit = Annotated[int, Query(ge=1, le=200)]
After = Annotated[str | None, Query(max_length=64, description="The `next` of the page before.")]
DEFAULT_LIMIT = 50


class Page(BaseModel, Generic[Listed]):
    items: list[Listed]
    next: str | None


def page(records: Iterable[Listed], limit: int) -> Page[Listed]:
    items = list(islice(records, limit + 1))
    return Page(items=items[:limit], next=items[limit - 1].id if len(items) > limit else None)
