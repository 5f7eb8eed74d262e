"""Every brief and authority here is fictional."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starpage.documents.reader import read_document
from tests.documents.printing import FULL, texts

PARAGRAPHS = [
    "A ferry that “keeps the keys” is a bailee for hire, and answers for the loss of whatever the truck held. "
    "Harlow Ferry Co. v. Quill, 901 F.3d 100, 102–03 (9th Cir. 2018). See also 53 U.S.C. § 101(a).",
    "The ticket doesn’t change that, because nobody showed it to the driver before he gave up the keys and went "
    "to the upper deck. Id. at 104. The motion should therefore be granted in full.",
]
CLEAN = "\n\n".join(PARAGRAPHS)


def read(text, name="brief.txt"):
    return read_document(text.encode(), name)


def wrapped(width, between="\n\n", **options):
    return between.join(textwrap.fill(paragraph, width, **options) for paragraph in PARAGRAPHS)


@pytest.mark.parametrize("name", ["brief.txt", "brief.md"])
@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("§ ", "§\xa0").replace(". ", ".  ").encode(),
        CLEAN.replace("ferry", "fer\xadry").encode(),
        wrapped(60, initial_indent="\t").encode(),
    ],
    ids=["bom", "utf-16", "windows", "crlf", "cr", "spaces", "soft hyphen", "wrapped"],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(data, name):
    assert texts(read_document(data, name)) == PARAGRAPHS


@given(st.integers(35, 130))
def test_hard_wraps_fall_anywhere(width):
    assert texts(read(wrapped(width))) == PARAGRAPHS
    assert texts(read(wrapped(width, "\n", initial_indent="     "))) == PARAGRAPHS


def test_one_paragraph_to_a_line():
    assert texts(read("\n".join(PARAGRAPHS * 2))) == PARAGRAPHS * 2


def test_double_spacing():
    assert texts(read(wrapped(50, "\n", initial_indent="     ").replace("\n", "\n\n"))) == PARAGRAPHS


def test_short_paragraphs_without_full_stops_stay_apart():
    paragraphs = [f"Harlow Ferry Co. v. Quill, 90{n} F.3d 100 (9th Cir. 2018)" for n in range(8)]
    assert texts(read("\n\n".join(paragraphs))) == paragraphs


def test_a_list_of_citations_is_one_to_a_block():
    lines = [f"Harlow Ferry Co. v. Quill, 90{n} F.3d 100 (9th Cir. 2018)" for n in range(8)]
    assert texts(read("\n".join(lines))) == lines


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("consti-\ntution", "constitution"),
        ("well-\nsettled", "well-settled"),
        ("§ 2000e-\n2(a)", "§ 2000e-2(a)"),
        ("at 102-\n03", "at 102-03"),
        ("at 102–\n03", "at 102–03"),
        ("Harlow-\nQuill", "Harlow-Quill"),
        ("a dock-side and a dock-\nside", "a dock-side and a dock-side"),
        ("a dockside and a dock-\nside", "a dockside and a dockside"),
        ("pre-\nand post-trial", "pre- and post-trial"),
        ("§ 101(a)\n(2)", "§ 101(a)(2)"),
        ("ferry—\nand", "ferry—and"),
        ("https://example.com/ferry-\nrules", "https://example.com/ferry-rules"),
        ("… 53\nU.S.C. § 101", "… 53 U.S.C. § 101"),
        ("ﬁnal oﬃce", "final office"),
    ],
)
def test_line_ends(broken, whole):
    assert texts(read(f"{FULL} {broken} here.")) == [f"{FULL} {whole} here."]


@pytest.mark.parametrize("name", ["brief.txt", "brief.md"])
def test_page_markers(name):
    document = read(f"## PAGE iv\n\n{FULL} trip. Harlow, 901\n\n## PAGE 5\n\nF.3d at 102.\n\n## PAGE 6\n", name)
    [block] = document.blocks
    assert block.text == f"{FULL} trip. Harlow, 901 F.3d at 102."
    assert block.pages == [(0, 1), (block.text.index("F.3d"), 2)]
    assert [(page.label, page.unread) for page in document.pages] == [("iv", False), ("5", False), ("6", True)]


@pytest.mark.parametrize("page_break", ["\f", ""])
def test_text_copied_from_a_pdf(page_break):
    bodies = [wrapped(45) + f"\nIt held {goods}." for goods in ("wool", "salt", "tea")]
    bodies[1] += "1\n\n1 The salt was wet."
    document = read(page_break.join(f"{body}\n\n{number}\n" for number, body in enumerate(bodies, 4)))
    assert [page.label for page in document.pages] == ["4", "5", "6"]
    [note] = [block for block in document.blocks if block.footnote]
    assert (note.text, note.pages) == ("The salt was wet.", [(0, 2)])
    assert document.blocks[document.blocks.index(note) - 1].text.endswith("It held salt.")


def test_copied_pleading_paper_loses_its_line_numbers():
    rows = textwrap.wrap(" ".join(PARAGRAPHS * 3), 45)
    assert " ".join(texts(read("\n".join(f"{n:2}  {row}" for n, row in enumerate(rows, 1))))) == " ".join(
        PARAGRAPHS * 3
    )


def test_a_volume_number_is_not_a_footnote():
    paragraphs = ["The ferry is liable under Rule 1.", "1 U.S.C. § 5 says so too."]
    assert texts(read("\n\n".join(paragraphs))) == paragraphs


def test_markdown():
    blocks = read(
        "# The **ferry**\n\nSee *Harlow*, 2030 WL 1, at *3-*4;[^a] _id._ at *5 (“keys * * * kept”).\n\n"
        "> A ferry is\n> a bailee.\n\n12. It said <nothing>.\n\n[^a]: See *Tennant*.\n\n    And more.\n",
        "brief.md",
    ).blocks
    assert [(block.kind, block.footnote, block.text) for block in blocks] == [
        ("heading", None, "The ferry"),
        ("paragraph", None, "See Harlow, 2030 WL 1, at *3-*4; id. at *5 (“keys * * * kept”)."),
        ("footnote", "a", "See Tennant."),
        ("footnote", "a", "And more."),
        ("block_quote", None, "A ferry is a bailee."),
        ("paragraph", None, "12. It said <nothing>."),
    ]
    assert [blocks[1].text[start:end] for start, end in blocks[1].italics] == ["Harlow", "id."]


def test_html_keeps_star_pages():
    blocks = read(
        "<html><head><title>x</title><style>p {}</style></head><h1>Harlow</h1><p>A ferry <a>*555</a> is a "
        "<i>bailee</i>.<sup>2</sup><br>It&nbsp;pays.<blockquote><p>So held.</blockquote>",
        "opinion.html",
    ).blocks
    assert [(block.kind, block.text) for block in blocks] == [
        ("heading", "Harlow"),
        ("paragraph", "A ferry *555 is a bailee. It pays."),
        ("block_quote", "So held."),
    ]


PIECES = [
    *(
        "\n",
        "\n\n",
        "\f",
        "\t",
        " ",
        "## PAGE 2\n",
        "1",
        "2 ",
        "²",
        "-",
        "*",
        "[^1]",
        "[^1]: ",
        "> ",
        "....... 3",
        "ii",
    ),
    *("TABLE OF AUTHORITIES", "CERTIFICATE OF SERVICE", "held.", "Id. at 3.", "ferry ", "\xad", "_____", "<p>"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=60), st.sampled_from(["a.txt", "a.md", "a.html"]))
def test_blocks_are_tidy_and_their_offsets_inside_them(pieces, name):
    document = read("The ferry sank. " + "".join(pieces), name)
    assert document.blocks[0].text.startswith("The ferry sank.")
    for block in document.blocks:
        assert block.text == " ".join(block.text.split()) != ""
        assert all(0 <= mark[0] <= len(block.text) for mark in [*block.calls, *block.pages, *block.italics])
        assert not block.pages or block.pages[0].offset == 0


def test_markdown_typed_with_non_breaking_spaces():
    blocks = read("##\xa0The ferry\n\n>\xa0It pays.", "brief.md").blocks
    assert [(block.kind, block.text) for block in blocks] == [("heading", "The ferry"), ("block_quote", "It pays.")]


def test_a_citation_runs_on_past_a_stamp_and_its_blank_lines():
    stamp = "Case: 30-1000  Document: 4  Page: {}  Date Filed: 09/02/2030\n\n\n"
    text = f"{stamp.format(1)}{FULL} trip. Harlow, 901 F.3d 100\n\n1\n\f{stamp.format(2)}(9th Cir. 2018).\n\n2\n"
    assert texts(read(text)) == [f"{FULL} trip. Harlow, 901 F.3d 100 (9th Cir. 2018)."]


def test_a_copied_footnote_runs_over_above_the_next_one():
    first = "The ferry is liable.1\n\n1 See Harlow, 901 F.3d at 102; 53 Pa. Cons. Stat."
    second = "So is the dock.2\n\nAnn. § 301.\n2 See Tennant."
    notes = [block.text for block in read(f"{first}\f{second}").blocks if block.footnote]
    assert notes == ["See Harlow, 901 F.3d at 102; 53 Pa. Cons. Stat. Ann. § 301.", "See Tennant."]


def test_text_copied_from_a_reply():
    assert texts(read("\n".join(f"> {line}" for line in wrapped(60).splitlines()))) == PARAGRAPHS


@pytest.mark.parametrize("mark", ["*", "**", "_"])
def test_markdown_is_known_by_its_emphasised_case_names(mark):
    marked = CLEAN.replace("Harlow Ferry Co. v. Quill", f"{mark}Harlow Ferry Co. v. Quill{mark}")
    assert texts(read(marked.replace("Id.", f"{mark}Id.{mark}"))) == PARAGRAPHS


def test_star_pages_are_not_emphasis():
    assert read("The rule of *Harlow v. Quill is at *3 and *4.").format == "text"


def test_pleading_numbers_go_on_past_single_spaced_lines():
    rows = [f"{number:2}  the ferry carried its load and" for number in range(1, 29)]
    rows[22:22] = ["    the dock kept the rest and"] * 3
    assert not any(map(str.isdigit, " ".join(texts(read("\n".join(rows))))))


def test_spaces_left_where_italics_ended():
    assert texts(read("It is so. Harlow , 901 U.S. , at 102. Id ., at 103.")) == [
        "It is so. Harlow, 901 U.S., at 102. Id., at 103."
    ]


def test_longer_lines_in_small_type_do_not_end_the_others_paragraphs():
    body = [
        "The ferry took the keys and kept them in a box, as it did in",
        "Harlow v. Tull, 901 F. Supp. 2d 100, 102 (C.D.",
    ]
    body += [
        "Cal. 2018), and it kept them there for the whole of the",
        "trip and then gave them back to the driver at the",
        "dock on the far side of the river that night.",
    ]
    small = [f"{' '.join(['The salt was wet and the wool was dry.'] * 3)}"] * 2
    assert texts(read("\n".join([*body, "", *small])))[0] == " ".join(body)


@pytest.mark.parametrize(
    ("lead_in", "kind"),
    [
        ("The Ferry Act provides, in pertinent part:", "block_quote"),
        ("The Ferry Act reads as follows:", "block_quote"),
        ("The ferry makes two arguments:", "paragraph"),
        ("The Ferry Act provides that a carrier must:", "paragraph"),
    ],
)
def test_subsections_after_an_announcement_are_quoted(lead_in, kind):
    text = f"{lead_in}\n\n(1) keep a lamp lit; and\n\n(2) post its tolls.\n\nThat is all.\n\n(3) It did neither."
    blocks = read_document(text.encode(), "brief.md").blocks
    assert [block.kind for block in blocks] == ["paragraph", kind, kind, "paragraph", "paragraph"]
