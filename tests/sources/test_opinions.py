import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.model.citation import Cite
from starpage.sources.cap_case import cap_record, cap_source
from starpage.sources.opinions import OpinionMarkup, case_source
from tests.sources.fiction import CAP_CASE, CAP_HTML, CITE, case, html, record, star

CAPTION = "<center>901 U.S. 100 (2018)</center>"
BYLINE = "JUSTICE ROE delivered the opinion of the Court."


def pages(source, words, cite=CITE):
    return list(source.pagination(cite).pages_at(source.text.index(words)))


def kind(source, words):
    return source.part_at(source.text.index(words)).kind


@pytest.mark.parametrize(
    "markup",
    [
        'The law pro<page-number label="101">*101</page-number>vides tolls.',
        'The law <span class="star-pagination">*101</span> provides tolls.',
        'The law <span class="star-pagination">*Page 101</span>\nprovides tolls.',
        'The law pro<a class="page-label" data-label="101">*101</a>vides tolls.',
        'The law pro\n  <span class="star-pagination">\n *101\n </span>\n  vides\n <em>\n tolls\n </em>\n .',
    ],
)
def test_a_page_mark_leaves_the_words_whole(markup):
    source = case(html(markup))
    assert source.text == "The law provides tolls."
    assert (pages(source, "law"), pages(source, "tolls")) == ([100], [101])


def test_control_characters_are_read_as_the_punctuation_they_stand_for():
    assert case(html("The toll\x97a small one\x97is \x93due.\x94")).text == "The toll—a small one—is “due.”"


def test_paragraph_numbers_are_not_the_courts_words():
    assert case('<div class="num"><span class="num">1</span><p>The toll is due.</p></div>').text == "The toll is due."


def test_interleaved_series_go_to_their_own_reporters():
    parallel = Cite("200", "S. Ct.", "1500")
    text = f"one {star(101)} two {star('*1501')} three {star(102)} four {star('*1502')} five"
    source = case(html(text), cites=[parallel, CITE])
    assert (pages(source, "three"), pages(source, "three", parallel)) == ([101], [1501])
    assert source.case.last_pages == {"U.S.": 102, "S. Ct.": 1502}


@pytest.mark.parametrize(
    ("marks", "last_page"),
    [([101, 1020, 103], 103), ([101, 102, 130, 104], 104), ([101, 102, 133], 102), ([101, 12, 103], 103)],
)
def test_a_mistyped_mark_is_dropped(marks, last_page):
    source = case(html(" ".join(f"{star(page)} word" for page in marks)))
    assert source.case.last_pages == {"U.S.": last_page}


@pytest.mark.parametrize("marks", [[], [2244, 2245], [98, 99], [134, 135]])
def test_without_marks_of_its_own_a_reporter_has_no_pages(marks):
    source = case(html("Words. " + " ".join(f"{star(page)} word" for page in marks)))
    assert (source.paginations, source.case.last_pages) == ([], {})


def test_text_between_marks_that_skip_may_be_on_any_page_between():
    source = case(CAPTION + html(f"{star(103)} alpha {star(106)} beta {star(107)} gamma"))
    assert [pages(source, words) for words in ("901", "alpha", "beta")] == [[100, 101, 102], [103, 104, 105], [106]]


def test_an_opinion_without_its_front_matter_starts_on_the_page_before_its_first_mark():
    assert pages(case(html(f"alpha {star(104)} beta")), "alpha") == [103]


def test_gathered_notes_return_to_their_opinions_and_take_their_calls_pages():
    source = case(
        CAPTION
        + html("Mr. Doe argued that tolls are void.", BYLINE, f"Tolls {star(101)} are due.<sup>[1]</sup> Affirmed.")
        + html("JUSTICE POE, dissenting.", f"They {star(102)} are not.<sup>[1]</sup>")
        + "<h2>NOTES</h2>"
        + html("[1]  In coin.", "[T]he statute says so.", "[1]  Not in kind.")
    )
    expected = {"void": "headmatter", "In coin": "majority", "statute": "majority", "in kind": "dissent"}
    assert {words: kind(source, words) for words in expected} == expected
    assert [pages(source, words) for words in ("In coin", "POE", "in kind")] == [[101], [101], [102]]
    assert source.text[: source.footnotes[0].call].endswith("are due.")
    assert "[1]" not in source.text


def test_a_footnotes_own_marks_do_not_move_the_body():
    lead = (
        f"<opinion><p>Tolls<footnotemark>1</footnotemark> {star(101)} are due.</p>"
        f'<footnote label="1"><p>alpha {star(101)} beta {star(102)} gamma</p></footnote></opinion>'
    )
    opinions = [OpinionMarkup(html("They are not."), "040dissent", 2), OpinionMarkup(lead, "020lead", 1)]
    source = case_source(record(), opinions)
    assert [pages(source, words) for words in ("alpha", "gamma", "They")] == [[100], [102], [101]]
    assert [(part.kind, part.opinion_id) for part in source.parts] == [("majority", 1), ("dissent", 2)]


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        ("JUSTICE POE, with whom JUSTICE LOE joins, dissenting.", "dissent"),
        ("MR. JUSTICE POE, with whom MR. JUSTICE LOE concurs, dissenting:", "dissent"),
        ("Chief Justice Poe, concurring in the judgment.", "concurrence"),
        ("POE, Senior Circuit Judge, concurring in part and dissenting in part:", "mixed"),
        ("POE, J., dissenting.", "dissent"),
        ("Poe, J. (dissenting). The toll is void.", "dissent"),
        ("Mr. Justice Poe dissents.", "dissent"),
        ("MR. JUSTICE POE and MR. JUSTICE LOE concur in the result.", "concurrence"),
        ("MR. JUSTICE POE is of opinion that the toll is void.", "separate"),
        ("The separate opinion of MR. JUSTICE POE.", "separate"),
        ("MR. JUSTICE POE concurs in this opinion.", "majority"),
        ("Poe, C. J., and Loe, J., concur.", "majority"),
        ("Justice Poe, dissenting, argued that the toll was void.", "majority"),
        ("Justice Poe’s Dissenting Opinion", "majority"),
        ("Like Justice Poe, I believe that the toll is due.", "majority"),
        ("Judge Poe filed a dissenting opinion. He thought the toll void.", "majority"),
        ("Poe, J., dissenting).", "majority"),
    ],
)
def test_what_follows_a_disposition(paragraph, expected):
    source = case(html(BYLINE, "Tolls are due.", "Affirmed.", paragraph, "Closing words."))
    assert kind(source, "Closing") == expected


def test_a_dissent_in_the_court_below_does_not_split_the_opinion():
    source = case(html(BYLINE, "The court below upheld the toll.", "Judge Poe dissented. He is right.", "We agree."))
    assert [part.kind for part in source.parts] == ["majority"]


def test_a_notice_of_a_dissent_does_not_start_it():
    notices = "Opinion for the Court filed by Circuit Judge ROE.", "Dissenting opinion filed by Circuit Judge POE."
    source = case(html(*notices, "ROE, Circuit Judge:", "Tolls are due.", "POE, Circuit Judge, dissenting:", "Not so."))
    assert (kind(source, "Tolls"), kind(source, "Not so")) == ("majority", "dissent")


def test_a_plurality_and_its_syllabus():
    opinion = html("Justice Roe announced the judgment of the Court and delivered an opinion.", "Tolls are due.")
    syllabus = html("Held: tolls are due.", "Roe, J., delivered the opinion of the Court.")
    source = case_source(record(), [OpinionMarkup(opinion, "020lead")], syllabus=syllabus)
    assert [(part.kind, part.author) for part in source.parts] == [("syllabus", None), ("plurality", "Roe")]


def test_a_byline_in_pieces_overrules_the_publishers_label():
    markup = "<author>Justice Poe,</author><judges>with whom Justice Loe joins,</judges>" + html("dissenting.", "No.")
    assert [part.kind for part in case_source(record(), [OpinionMarkup(markup, "030concurrence")]).parts] == ["dissent"]


def test_a_case_stored_both_whole_and_in_parts_is_held_once():
    lead, dissent = html(BYLINE, "Tolls are due."), html("Justice Poe, dissenting.", "They are not.")
    opinions = [OpinionMarkup(lead + dissent), OpinionMarkup(lead, "020lead"), OpinionMarkup(dissent, "040dissent")]
    text = case_source(record(), opinions).text
    assert (text.count("Tolls are due."), text.count("They are not.")) == (1, 1)


def test_text_from_a_pdf_is_unwrapped_and_keeps_its_links():
    source = case(
        '<pre class="inline">     The ferryman asked for his toll at the land-\n\ning, as the court allowed in </pre>'
        '<a href="/opinion/42/roe-v-doe/">900 U.S. 1</a><pre class="inline">, and the\n\n 2\n\n'
        "passenger refused to pay it on any terms at all.\n\n     We affirm.</pre>"
    )
    assert source.text.split("\n\n") == [
        "The ferryman asked for his toll at the landing, as the court allowed in 900 U.S. 1, and the"
        " passenger refused to pay it on any terms at all.",
        "We affirm.",
    ]
    assert [(source.text[start:end], cited) for start, end, cited in source.links] == [("900 U.S. 1", "cl:42")]


def test_a_caselaw_access_project_case():
    source = cap_source(cap_record(CAP_CASE), CAP_HTML)
    official = Cite("90", "Alaska", "5")
    assert (source.case.cites[0], source.case.last_pages, source.case.date_approximate) == (
        official,
        {"Alaska": 7},
        True,
    )
    assert [part.kind for part in source.parts] == ["headmatter", "majority", "dissent"]
    assert "The toll is due at the landing.\n\nIn coin." in source.text
    assert (pages(source, "In coin", official), pages(source, "on board", official)) == ([5], [6])


FRAGMENTS = [
    *("<p>", "</p>", " ", "\n", "toll", "Affirmed.", BYLINE, "POE, J., dissenting.", CAPTION, "<h2>NOTES</h2>", "[1] "),
    *(star(101), star(102), star(9), "<sup>[1]</sup>", '<footnote label="1">', "</footnote>", "<author>"),
    *('<a href="/opinion/1/x/">', "</a>", '<pre class="inline">', "\x01", "\x02"),
]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join))
def test_any_markup_gives_clean_text_and_offsets_within_it(markup):
    source = case(markup)
    assert not any(dirt in source.text for dirt in ("\x01", "\x02", "  ", "\n\n\n"))
    assert "\n\n".join(source.text[part.start : part.end] for part in source.parts) == source.text
    assert all(source.part_at(note.start) for note in source.footnotes)
    for pagination in source.paginations:
        offsets = [mark.offset for mark in pagination.marks]
        assert offsets == sorted(set(offsets))
        assert offsets[0] == 0


def test_marks_from_another_printing_are_not_given_to_a_parallel_reporter():
    source = case(html(f"alpha {star(116)} beta {star(117)} gamma"), cites=[CITE, Cite("300", "L. Ed. 2d", "90")])
    assert source.paginations == []


def test_half_a_character_from_a_service_does_not_lose_the_opinion():
    assert case_source(record(), [OpinionMarkup("Tolls \ud800 are due.", plain=True)]).text == "Tolls ? are due."
