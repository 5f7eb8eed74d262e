"""The audit record, and every way of altering it."""

import json

import lxml.html
import pytest

from starpage.model.review import AlteredHistoryError
from starpage.pipeline.audit import issue_audit, verify_audit
from starpage.pipeline.review import history_of, link_draft, partition_of, review_state
from starpage.review.seal import seal_record
from tests.reports.records import entry, misquoted, unverified
from tests.review.drafts import notes, rule, stored_check

NOTE = "</script><b>pulled</b> it"


@pytest.fixture
def check(store):
    made = stored_check(store, entry(), misquoted(), unverified())
    rule(made, "c1")
    rule(made, "c2", "rejected")
    rule(made, "c3", note=NOTE)
    return made


def rewrite(check, key, old, new):
    item = check.store.get(partition_of(check), key)
    check.store.put([item._replace(value=item.value.replace(old, new))])


def remove(check, *keys):
    for key in keys:
        check.store.delete(partition_of(check), key)


def test_the_record_shows_source_result_verdict_and_hashes(check):
    page = lxml.html.fromstring(issue_audit(check).html)
    rows = [" ".join(row.text_content().split()) for row in page.xpath("//table[@class='citations']/tbody/tr")]
    for said in ("after each crossing", "Quotation differs", "Rejected", "First Reviewer", entry().source.sha256):
        assert said in rows[1]
    assert NOTE in rows[2]
    assert check.report().document.sha256 in page.find(".//main").text_content()
    assert not page.xpath("//b")


def test_a_record_can_be_made_before_any_review(store):
    issued = issue_audit(stored_check(store, misquoted()))
    assert b"Awaiting review: 1 citation" in issued.html
    assert verify_audit(issued.json, store, "local").breaks == []


def test_a_record_stays_valid_after_more_verdicts_and_away_from_its_store(check):
    issued = issue_audit(check)
    rule(check, "c1", "rejected")
    for copy in (issued.html, issued.json, json.dumps(json.loads(issued.json), sort_keys=True).encode()):
        assert verify_audit(copy, check.store, "local") == ([], issued.record.seal, True)
        assert verify_audit(copy, check.store, "elsewhere") == ([], issued.record.seal, False)


@pytest.mark.parametrize(
    "alter",
    [
        lambda check: rewrite(check, "history/00000002", "rejected", "verified"),
        lambda check: rewrite(check, "history/00000003", "pulled", "skipped"),
        lambda check: rewrite(check, "history/00000001", "{", "["),
        lambda check: remove(check, "history/00000001"),
        lambda check: remove(check, "history/00000003"),
        lambda check: remove(check, "history/00000003", "head"),
        lambda check: remove(check, None),
    ],
    ids=["edited", "last edited", "garbled", "removed", "truncated", "truncated with its head", "all removed"],
)
def test_an_altered_history_is_detected_and_then_counts_for_nothing(check, alter):
    issued = issue_audit(check)
    alter(check)
    assert history_of(check).breaks
    assert verify_audit(issued.json, check.store, "local").breaks
    assert review_state(check).status == "awaiting_review"
    for refused in (lambda: rule(check, "c1"), lambda: issue_audit(check)):
        with pytest.raises(AlteredHistoryError):
            refused()
    later = stored_check(check.store, entry())
    link_draft(later, check)
    assert notes(later) == [None]


def test_an_issued_record_exposes_a_history_cut_back_with_its_head(check):
    issued = issue_audit(check)
    remove(check, "history/00000003")
    rewrite(check, "head", "3", "2")
    assert "no longer begins" in verify_audit(issued.json, check.store, "local").breaks[0]


@pytest.mark.parametrize(
    "alter",
    [
        lambda fields: fields["history"][1]["verdict"].update(decision="verified"),
        lambda fields: fields["history"].pop(0),
        lambda fields: fields["history"].pop(),
        lambda fields: fields["report"]["citations"].pop(1),
        lambda fields: fields["report"]["citations"][1].pop("findings"),
        lambda fields: fields["review"]["citations"]["c2"]["verdict"].update(reviewer="Someone Else"),
        lambda fields: fields.update(approved=True),
    ],
)
def test_an_edited_json_record_fails_by_itself(check, alter):
    fields = json.loads(issue_audit(check).json)
    alter(fields)
    assert verify_audit(json.dumps(fields).encode(), check.store, "elsewhere").breaks


@pytest.mark.parametrize(
    "alter",
    [lambda page: page.replace(b">Rejected<", b">Verified<"), lambda page: page[:-30], lambda page: page[:4000]],
)
def test_an_edited_page_fails_by_itself(check, alter):
    assert verify_audit(alter(issue_audit(check).html), check.store, "elsewhere").breaks


def test_a_record_sealed_afresh_is_not_one_that_was_issued(check):
    record = issue_audit(check).record
    forged = seal_record(record.model_copy(update={"history": record.history[:1]}))
    assert verify_audit(forged.model_dump_json().encode(), check.store, "local").breaks == [
        "No record with this seal was issued for its check."
    ]
