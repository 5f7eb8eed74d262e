import pytest

from starpage.judge.anchors import locate
from starpage.model.lookup import SourceSummary
from tests.judge.fiction import NOTICE, RULE, SYLLABUS, entry, opinion

SOURCE = opinion()


@pytest.mark.parametrize(
    ("claimed", "words", "flags"),
    [
        (RULE, [RULE[:-1]], []),
        ("“a wharfinger is not <page>102</page> liable for cargo”", ["A wharfinger is not liable for cargo"], []),
        ("is not liable for cargo . . . no one could foresee", ["is not liable for cargo", "no one could foresee"], []),
        ("lost to a storm", ["lost to a storm"], ["short_quote"]),
    ],
)
def test_a_verified_anchor_has_offsets_and_a_page(claimed, words, flags):
    anchor = locate(claimed, entry(), SOURCE)
    assert (anchor.status, anchor.page, anchor.flags) == ("verified", "102", flags)
    assert [SOURCE.text[start:end] for start, end in anchor.spans] == words


@pytest.mark.parametrize(
    "claimed",
    [
        RULE.replace(" not", ""),
        RULE.replace("storm", "flood"),
        "A wharfinger is . . . liable for cargo lost to a storm",
        "A wharfinger is not liable . . . storm",
        "no one could foresee . . . A wharfinger is not liable",
        f"{RULE} . . . {NOTICE}",
        "Equity abhors a forfeiture of any kind.",
        SYLLABUS,
        ". . .",
    ],
)
def test_anything_else_fails_with_a_reason(claimed):
    anchor = locate(claimed, entry(), SOURCE)
    assert (anchor.status, anchor.spans) == ("anchor_failed", [])
    assert anchor.reason


def test_what_weakens_an_anchor_is_flagged():
    elsewhere = entry(source=SourceSummary(status="contradicted", id=SOURCE.id))
    assert locate(SYLLABUS, entry(), SOURCE).flags == ["match_in_header"]
    assert "multiple_matches" in locate("on the morning tide", entry(), SOURCE).flags
    assert locate(RULE, elsewhere, SOURCE).flags == ["cluster_id_mismatch"]
