"""One argument analysis's stored records."""

import uuid
from typing import Literal, Self, get_args

from starpage.model.dates import now
from starpage.model.errors import ConflictError, StarpageError
from starpage.model.judgment import Provider
from starpage.model.reasoning import Analysis, Release
from starpage.model.record import Record
from starpage.model.report import CheckOptions
from starpage.pipeline.check import Check, Request
from starpage.reasoning.rules import status
from starpage.storage.store import Item

ArgumentFormat = Literal["json", "md", "html"]
ARGUMENT_FORMATS: tuple[ArgumentFormat, ...] = get_args(ArgumentFormat)
DEFAULT_MAX_COST = 10.0
RELEASE = "release"


class Commission(Record):
    check: str
    jurisdiction: str | None


class Argument(Check):
    """Kept in a folder of the same shape as a check's, so that it is budgeted and forgotten in the same way."""

    @classmethod
    def begin(
        cls,
        check: Check,
        model: Provider,
        jurisdiction: str | None = None,
        max_cost: float | None = None,
        argument_id: str | None = None,
    ) -> Self:
        require_model(model)
        argument = cls(check.store, check.matter, argument_id or uuid.uuid4().hex)
        options = CheckOptions(model=model, max_cost=DEFAULT_MAX_COST if max_cost is None else max_cost)
        request = Request(filename=check.request().filename, options=options)
        # The mark comes first, so that nothing is stored where forgetting the check would miss it.
        check.store.write(check.arguments_prefix + argument.id, b"")
        argument.save("request", request)
        argument.save("commission", Commission(check=check.id, jurisdiction=jurisdiction))
        return argument

    @property
    def token_path(self) -> str:
        """Where a state machine that awaits the release leaves its task token."""
        return f"{self.prefix}token"

    def commission(self) -> Commission:
        return self.load("commission", Commission)

    def subject(self) -> Check:
        return Check(self.store, self.matter, self.commission().check)

    def analysis(self) -> Analysis:
        """The result as it now stands: a release is kept apart from it, where no stage writes."""
        analysis = self.load("analysis", Analysis)
        analysis.release = self.released()
        analysis.status = status(analysis.summary, analysis.release)
        return analysis

    def released(self) -> Release | None:
        item = self.store.get(self.prefix, RELEASE)
        return Release.model_validate_json(item.value) if item else None

    def release(self, by: str, note: str = "") -> Analysis:
        """For entry points at which a person acts. The first release stands."""
        if self.analysis().status == "ready":
            raise ConflictError("This analysis is not held, so there is nothing to release.")
        try:
            release = Release(by=by, note=note, at=now())
        except ValueError:
            raise StarpageError("A release needs the name of the person who read it, and a short note.") from None
        self.store.swap(Item(self.prefix, RELEASE, release.model_dump_json()))
        return self.analysis()


def render_analysis(analysis: Analysis, form: ArgumentFormat) -> bytes:
    if form == "json":
        return analysis.model_dump_json(indent=1).encode()
    from starpage.reports.argument import render_argument_html
    from starpage.reports.argument_markdown import render_argument_markdown

    return (render_argument_markdown if form == "md" else render_argument_html)(analysis).encode()


def require_model(model: Provider) -> None:
    if model == "none":
        raise StarpageError(
            "Argument analysis needs a model: name claude or bedrock (--model). Without one, a check's report"
            " still shows each section's weakest citation."
        )
