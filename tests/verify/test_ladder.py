"""The opinion is the fictional Harlow Ferry. Cosines here are scripted: they test the rules, not the model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.citations.extract import extract_text
from starpage.model.record import Span
from starpage.sources.supplied import read_source_file
from starpage.sources.vectors import Vectors
from starpage.storage.home import law_store
from starpage.verify.ladder import lead_in, locate
from starpage.verify.overlap import overlap
from tests.example import LIBRARY

OPINION = read_source_file((LIBRARY / "harlow-ferry-v-quill.md").read_bytes(), "harlow.md")
INTEREST = "A trial judge has discretion to award prejudgment interest from the date of loss."
UNRELATED = "Zoning ordinances restricting billboards survive intermediate constitutional scrutiny."


def cosines(text, source, spans):
    return [0.8 if "interest" in text and "nterest" in source.text[slice(*span)] else 0.1 for span in spans]


def located(proposition, pin, signal="", parenthetical="", cosines=cosines):
    text = f"{proposition} {signal} Harlow Ferry Co. v. Quill, 901 F.3d 100{pin} (9th Cir. 2018){parenthetical}."
    return locate(extract_text(text)[0], OPINION, cosines)


def test_the_parenthetical_is_tier_two():
    passage, doubt = located(UNRELATED, ", 104", parenthetical=" (upholding an award of prejudgment interest)")
    assert (passage.match_tier, passage.page, doubt) == (2, "104", None)


@pytest.mark.parametrize(("pin", "tier"), [(", 104", 3), ("", 4)])
def test_a_paraphrase_is_found(pin, tier):
    passage, doubt = located(INTEREST, pin)
    assert (passage.match_tier, passage.page, doubt) == (tier, "104", None)


def test_a_paraphrase_of_another_page_is_a_warning_that_names_it():
    passage, doubt = located(INTEREST, ", 101")
    assert (doubt.code, doubt.severity, passage.match_tier) == ("wrong_pin", "warning", 4)
    assert "104" in doubt.message


@pytest.mark.parametrize("model", [cosines, None])
def test_an_unrelated_case_is_a_warning_and_still_shows_the_pin_page(model):
    passage, doubt = located(UNRELATED, ", 102", cosines=model)
    assert (doubt.code, doubt.severity, passage.page) == ("unsupported", "warning", "102")


@pytest.mark.parametrize("signal", ["Cf.", "But see", "See generally"])
def test_an_analogy_or_a_contrary_case_need_not_match(signal):
    assert located(UNRELATED, ", 102", signal).doubt is None


def test_a_dissent_is_not_offered_as_the_right_page():
    passage, _ = located("A commercial shipper is charged with knowledge of the carrier's ordinary terms.", "")
    assert passage.opinion_type == "majority"


def test_only_public_sources_have_their_vectors_stored():
    import numpy as np

    asked = []

    def model(texts):
        asked.extend(texts)
        return [np.full(384, 384**-0.5, dtype=np.float16) for _ in texts]

    public = OPINION.model_copy(update={"id": "cl:1"})
    for source, sentences_embedded in [(OPINION, 1), (OPINION, 1), (public, 1), (public, 0)]:
        asked.clear()
        vectors = Vectors(model, law_store())
        assert vectors.cosines("a secret", source, [Span(0, 50)]) == [pytest.approx(1, abs=0.01)]
        vectors.save()
        assert len(asked) == 1 + sentences_embedded


@given(st.text(), st.text(alphabet="abc. \nA", max_size=2000))
def test_overlap_scores_are_shares_of_real_sentences(proposition, text):
    found = overlap(f"{proposition} abc", text)
    assert all(
        0 <= score <= 1.0001 and found.sentences[index].end <= len(text) for index, score in found.scores.items()
    )


def test_the_words_before_a_proposition_say_what_it_is_about():
    paragraph = f"Admiralty awards interest. {UNRELATED} Harlow Ferry Co. v. Quill, 901 F.3d 100, 104 (9th Cir. 2018)."
    (citation,) = extract_text(paragraph)
    context = lead_in(citation, paragraph)
    assert context == "Admiralty awards interest. "

    def by_subject(text, source, spans):
        return [0.9 if "interest" in text else 0.1 for _ in spans]

    assert locate(citation, OPINION, by_subject).doubt.code == "unsupported"
    assert locate(citation, OPINION, by_subject, context).doubt is None
