"""What a check has to say about a citation."""

from typing import Literal

from starpage.model.record import Record

Severity = Literal["error", "warning", "note"]
"""An error is proved by the evidence shown. A warning needs a person's look. A note is form."""

Code = Literal[
    "no_such_case",
    "name_mismatch",
    "wrong_cite",
    "no_such_section",
    "quote_not_found",
    "misquote",
    "negative_history",
    "unsupported",
    "separate_opinion",
    "wrong_pin",
    "wrong_court",
    "wrong_year",
    "unverified",
    "citation_form",
]
"""Worst first."""


class DiffPiece(Record):
    """A run of a word diff: words that both have, that only the brief has, or only the source."""

    side: Literal["both", "brief", "source"]
    text: str
    printed: str | None = None
    """Words that both have, as the source gives them, where the brief altered them with brackets."""


class Finding(Record):
    code: Code
    severity: Severity
    message: str
    evidence: str | None = None
    """The source's own words, or its caption and pages."""
    fix: str | None = None
    diff: list[DiffPiece] = []
