"""Reading pins, and the passage shown around a match. All texts are fictional."""

import pytest

from starpage.model.record import Span
from starpage.verify.excerpt import passage_around
from starpage.verify.pins import pin_pages, pinned_subsections
from tests.verify.fictional_sources import CITE, opinion, provision


@pytest.mark.parametrize(
    ("pin", "pages"),
    [
        ("555", [555]),
        ("555-56", [555, 556]),
        ("1199–1201", [1199, 1200, 1201]),
        ("99-101", [99, 100, 101]),
        ("555, 560-61", [555, 560, 561]),
        ("555 n.3", [555]),
        ("555, n. 3", [555]),
        ("555-56 & nn.3-4", [555, 556]),
        ("555 n.3, 560", [555, 560]),
        ("559-51", [559]),
        ("12,345-46", [12345, 12346]),
        ("*3", []),
        ("¶ 12", []),
        (None, []),
    ],
)
def test_pages_of_a_pin(pin, pages):
    assert [page for each in pin_pages(pin) for page in each] == pages


@pytest.mark.parametrize(
    ("pin", "words"),
    [
        ("(a)", "Tolls. Carts. Horses."),
        ("(a)(2)", "Horses."),
        ("(a)(1), (2)", "Carts. Horses."),
        ("(a)(2), (c)", "Horses. Fines."),
        ("(b)-(c)", "Hours. Fines."),
        ("(a)(9)", ""),
    ],
)
def test_subsections_of_a_pin(pin, words):
    source = provision({"(a)": "Tolls.", "(a)(1)": "Carts.", "(a)(2)": "Horses.", "(b)": "Hours.", "(c)": "Fines."})
    found = " ".join(source.text[start:end] for _, start, end in pinned_subsections(pin, source))
    assert found.split() == words.split()


def test_a_passage_is_whole_sentences_of_one_opinion():
    sentence = "The river rose in the night and the ferry stayed at its mooring. "
    source = opinion("{100}" + sentence * 30 + "{101} The toll is due.", dissent="{102} I would hold otherwise.")
    start = source.text.index("toll is due")
    passage = passage_around(source, [Span(start, start + 11)], 1, CITE)
    assert passage.text.startswith("The river rose")
    assert passage.text.endswith("The toll is due.")
    assert 100 <= len(passage.text.split()) <= 300
    assert (passage.page, passage.opinion_type) == ("101", "majority")


def test_a_passage_around_a_long_match_stops_at_300_words():
    source = opinion("toll " * 900)
    assert len(passage_around(source, [Span(500, 4000)], 1, None).text.split()) == 300
