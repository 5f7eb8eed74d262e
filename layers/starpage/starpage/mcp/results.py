"""What the tools' results share: a compact form, pages that fit a context window, and the words for each outcome."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, ConfigDict, Field, SerializerFunctionWrapHandler, model_serializer

from starpage.model.errors import StarpageError
from starpage.model.finding import Code, Finding, Severity
from starpage.model.record import Record
from starpage.reports.wording import Tone

PAGE_CHARACTERS = 14_000
LONGEST_TEXT = 2_500

MEANINGS: dict[Tone, str] = {
    "error": "The source proves a mistake. Fix it.",
    "warning": "Something may be wrong. Read the evidence before relying on it.",
    "unverified": (
        "Neither confirmed nor disproved. Do not call it verified, and do not call it fake: many real authorities are"
        " missing from these sources. Tell the user that a person must pull it."
    ),
    "unchecked": "Nothing was compared with any source, so this is not a pass. Tell the user.",
    "found": (
        "The authority exists as cited. That does not show that it supports your point or that it is still good law."
    ),
}


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 20]} [cut short]"


Text = Annotated[str, AfterValidator(_clipped)]
"""A quotation or passage can be of any length, and one must not fill a page."""
Cursor = Annotated[
    int, Field(ge=0, le=1_000_000, description="0 for the first page; then the last result's next_cursor.")
]


class Result(Record):
    model_config = ConfigDict(use_attribute_docstrings=True)

    @model_serializer(mode="wrap")
    def _without_blanks(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields = type(self).model_fields
        return {
            name: value
            for name, value in serialize(self).items()
            if fields[name].is_required() or value not in (None, [], "")
        }


class Paged(Result):
    next_cursor: int | None = None
    """Present when there is more: pass it as `cursor`."""


class Fault(Result):
    severity: Severity
    """An error is proved. A warning needs a look. A note is form."""
    code: Code
    message: Text
    source_words: Text | None = None
    fix: Text | None = None

    @classmethod
    def of(cls, finding: Finding) -> Self:
        return cls(**finding.model_dump(include={"severity", "code", "message", "fix"}), source_words=finding.evidence)


R = TypeVar("R", bound=Result)


def paged(items: Iterable[R], cursor: int) -> tuple[list[R], int | None]:
    """As many items as fit on a page, and the cursor of the next."""
    page: list[R] = []
    size = 0
    for item in islice(items, cursor, None):
        size += len(item.model_dump_json())
        if page and size > PAGE_CHARACTERS:
            return page, cursor + len(page)
        page.append(item)
    if cursor and not page:
        raise StarpageError("That cursor is past the end. Use the last result's next_cursor, or 0.")
    return page, None
