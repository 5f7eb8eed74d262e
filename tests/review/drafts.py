"""Stored checks of hand-built briefs, and verdicts on them."""

from starpage.model.review import Ruling
from starpage.pipeline.check import LOCAL_MATTER, Check, Request
from starpage.pipeline.review import record_verdict, review_state
from tests.reports.records import checked_brief


def stored_check(store, *entries, matter=LOCAL_MATTER, **fields):
    report, document = checked_brief(*entries, **fields)
    check = Check.create(store, matter, Request(filename=document.filename), b"")
    check.save("document", document)
    check.save("report", report.model_copy(update={"id": check.id}))
    return check


def ruling(check, citation_id, decision="verified", note=""):
    """As made by a reviewer who has just loaded the page."""
    seen = review_state(check).citations[citation_id]
    replaces = seen.verdict and seen.verdict.id
    return Ruling(key=seen.key, binding=seen.binding, decision=decision, note=note, replaces=replaces)


def rule(check, citation_id, decision="verified", note="", reviewer="First Reviewer"):
    return record_verdict(check, ruling(check, citation_id, decision, note), reviewer)


def notes(check):
    return [review.verdict and review.verdict.note for review in review_state(check).citations.values()]
