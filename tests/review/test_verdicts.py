"""Verdicts on a stored check, and how they follow its drafts."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.model.errors import NotFoundError, StarpageError
from starpage.model.finding import Finding
from starpage.model.review import ReviewFile, VerdictConflictError
from starpage.pipeline.check import Check, Request
from starpage.pipeline.review import (
    follow_earlier_draft,
    forget_reviews,
    history_of,
    import_review,
    link_draft,
    record_verdict,
    review_state,
)
from starpage.review.succession import same_citations
from tests.reports.records import OPINION, checked_brief, entry, misquoted, quoting, source, unverified
from tests.review.drafts import notes, rule, ruling, stored_check

OVERRULED = Finding(code="negative_history", severity="warning", message="Overruled by a later case.")
BRIEF = [entry("Owners owe a duty of care to all who board."), quoting("must inspect the ramp"), unverified()]
LEASE = [entry(f"Month {month} went unpaid, as notice {month} records.", text="Id.") for month in range(40)]


def reviewed(store, *entries, **fields):
    check = checked(store, *entries, **fields)
    for citation in check.report().citations:
        rule(check, citation.id, note=citation.id)
    return check


def checked(store, *entries, **fields):
    check = stored_check(store, *entries, **fields)
    follow_earlier_draft(check, check.report())
    return check


def next_draft(earlier, *entries):
    check = stored_check(earlier.store, *entries)
    link_draft(check, earlier)
    return check


def test_a_check_awaits_review_until_every_open_citation_is_ruled_on(store):
    check = stored_check(store, entry(), misquoted(), unverified())
    assert review_state(check).awaiting == 2
    rule(check, "c2", "rejected")
    rule(check, "c3", "needs_attention")
    assert review_state(check).status == "awaiting_review"
    rule(check, "c3", "verified")
    assert review_state(check).status == "nothing_open"
    rule(check, "c3", None)
    assert review_state(check).awaiting == 1


def test_a_reviewer_cannot_overwrite_a_verdict_unseen(store):
    check = stored_check(store, entry())
    late = ruling(check, "c1", "rejected")
    first = rule(check, "c1")
    with pytest.raises(VerdictConflictError) as conflict:
        record_verdict(check, late, "Second Reviewer")
    assert conflict.value.standing == review_state(check).citations["c1"].verdict == first


def test_a_verdict_needs_a_citation_of_this_check(store):
    with pytest.raises(NotFoundError):
        record_verdict(stored_check(store, entry()), ruling(stored_check(store, entry()), "c1"), "First Reviewer")


def test_simultaneous_verdicts_all_land_in_one_chain(store):
    check = stored_check(store, *map(unverified, range(12)))
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda number: rule(check, f"c{number}"), range(1, 13)))
    history = history_of(check)
    assert (len(history.entries), history.breaks, review_state(check).awaiting) == (12, [], 0)


def test_a_writer_who_loses_the_race_sees_the_winner(store):
    check, other = stored_check(store, entry()), stored_check(store, entry())
    slow = history_of(check)
    winner = rule(check, "c1")
    (conflict,) = slow.append([rule(other, "c1").model_copy(update={"key": winner.key})], "web app")
    assert conflict.standing == winner


def test_every_verdict_carries_past_a_paragraph_inserted_at_the_top(store):
    reviewed(store, *BRIEF)
    later = checked(store, entry("A new opening point."), *BRIEF)
    assert notes(later) == [None, "c1", "c2", "c3"]
    assert not any(review.changed for review in review_state(later).citations.values())


@pytest.mark.parametrize(
    ("edited", "changed"),
    [
        (quoting("must inspect the hull"), ["proposition", "quotation"]),
        (quoting("must inspect the ramp", pin="105"), ["citation"]),
        (quoting("must inspect the ramp", signal="cf."), ["citation"]),
        (quoting("must inspect the ramp", held=source(OPINION + " Amended.")), ["source"]),
        (quoting("must inspect the ramp", findings=[OVERRULED]), ["later_history"]),
    ],
)
def test_an_edit_makes_that_verdict_stale_and_no_other(store, edited, changed):
    state = review_state(next_draft(reviewed(store, *BRIEF), BRIEF[0], edited, BRIEF[2]))
    assert [review.changed for review in state.citations.values()] == [[], changed, []]
    assert (state.awaiting, state.citations["c2"].verdict.note) == (1, "c2")


@given(st.permutations(range(6)), st.integers(0, 6))
def test_citations_are_followed_through_any_reordering_and_cut(order, kept):
    points = [entry(f"Point {number}.") for number in range(6)]
    earlier, later = checked_brief(*points)[0], checked_brief(*(points[number] for number in order[:kept]))[0]
    expected = {f"c{place}": f"c{number + 1}" for place, number in enumerate(order[:kept], 1)}
    assert same_citations(earlier.citations, later.citations) == expected


@pytest.mark.parametrize(
    ("entries", "fields"),
    [
        (BRIEF, {"filename": "other.md"}),
        (BRIEF, {"heading": "No. 25-990. Brief for the appellant"}),
        (BRIEF, {"matter": "another"}),
        ([BRIEF[0], *LEASE[:4]], {}),
        ([*BRIEF, *LEASE], {}),
    ],
    ids=[
        "another name",
        "another case number",
        "another matter",
        "one shared paragraph",
        "a long brief around the same boilerplate",
    ],
)
def test_verdicts_never_reach_an_unrelated_brief(store, entries, fields):
    earlier = reviewed(store, *BRIEF)
    later = checked(store, *entries, **fields)
    assert not any(notes(later))
    assert review_state(later).series != review_state(earlier).series


@pytest.mark.parametrize(
    ("before", "after", "carried"),
    [
        ("Motion of OSTRAND", "Motion of Velleman", False),
        ("No. 24-101. Motion of Ostrand", "No. 24-101. Motion of Velleman", True),
        ("Motion of Ostrand", "Motion of Ostrand and Velleman", True),
    ],
    ids=["another client", "a substituted party", "an added party"],
)
def test_briefs_from_one_template_are_told_apart_by_whom_they_name(store, before, after, carried):
    def plea(heading):
        return entry(f"Relief is due to {heading.rpartition(' of ')[2].title()}.", text="Id.")

    reviewed(store, *BRIEF, plea(before), heading=before)
    assert any(notes(checked(store, *BRIEF, plea(after), heading=after))) == carried


def test_drafts_cannot_be_linked_across_matters(store):
    with pytest.raises(StarpageError, match="same matter"):
        link_draft(stored_check(store, entry(), matter="another"), stored_check(store, entry()))


def test_verdicts_pass_over_a_draft_whose_check_failed(store):
    failed = Check.create(store, "local", Request(filename="brief.md"), b"")
    link_draft(failed, reviewed(store, *BRIEF))
    assert notes(next_draft(failed, *BRIEF)) == ["c1", "c2", "c3"]


def test_a_late_verdict_reaches_later_drafts_but_displaces_none_given_there(store):
    first, second, third = (checked(store, *BRIEF) for _ in range(3))
    rule(second, "c2", note="newer")
    rule(first, "c1", note="late")
    rule(first, "c2", note="older")
    assert notes(third) == ["late", "newer", None]


def test_an_imported_review_is_recorded_once_and_holds_back_conflicts(store):
    check = stored_check(store, *BRIEF)
    unseen, fresh = ruling(check, "c1", "rejected", "mine"), ruling(check, "c2", note="mine")
    theirs = rule(check, "c1", note="theirs")
    verdicts = [theirs.model_copy(update={**dict(made), "id": f"v{n}"}) for n, made in enumerate([unseen, fresh])]
    exported = ReviewFile(format_version=1, check=check.id, verdicts=verdicts)
    recorded, conflicts = import_review(check, exported)
    assert (recorded, [conflict.standing for conflict in conflicts]) == (1, [theirs])
    assert notes(check) == ["theirs", "mine", None]
    assert import_review(check, exported, overwrite=True) == (1, [])
    assert import_review(check, exported) == (0, [])
    assert notes(check) == ["mine", "mine", None]


def test_a_verdict_once_held_back_never_displaces_its_authors_later_one(store):
    check = stored_check(store, entry())
    theirs = rule(check, "c1")
    early = theirs.model_copy(update={"id": "early", "note": "early"})
    late = theirs.model_copy(update={"id": "late", "note": "late", "replaces": theirs.id})
    exported = ReviewFile(format_version=1, check=check.id, verdicts=[early, late])
    assert import_review(check, exported) == (1, [])
    assert import_review(check, exported, overwrite=True) == (0, [])
    assert notes(check) == ["late"]


def test_forgetting_a_draft_leaves_the_next_whole_and_forgetting_all_leaves_nothing(store):
    earlier = reviewed(store, *BRIEF)
    later = checked(store, *BRIEF)
    forget_reviews(earlier)
    store.erase(earlier.prefix)
    assert notes(later) == ["c1", "c2", "c3"]
    forget_reviews(later)
    with store.connection() as db:
        assert db.execute("SELECT * FROM items").fetchall() == []
