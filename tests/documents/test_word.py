"""Every brief and authority here is fictional."""

import pytest

from starpage.documents.reader import read_document
from starpage.documents.word import text_pieces
from starpage.documents.word_package import open_parts
from tests.documents.printing import FULL, texts
from tests.documents.word_files import docx, paragraph, run


def read(body, **parts):
    return read_document(docx(body, **parts), "brief.docx")


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


BOX = f"<w:txbxContent>{paragraph(run('In a box.'))}</w:txbxContent>"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            paragraph(run("at "), "<w:del><w:r><w:delText>9</w:delText></w:r></w:del>", f"<w:ins>{run('102')}</w:ins>"),
            ["at 102"],
        ),
        (paragraph(f"<w:moveFrom>{run('old')}</w:moveFrom><w:moveTo>{run('new')}</w:moveTo>"), ["new"]),
        (paragraph(run("901 "), properties="<w:rPr><w:del/></w:rPr>") + paragraph(run("F.3d 100")), ["901 F.3d 100"]),
        (
            paragraph(field("begin"), run("TA Quill"), field("separate"), run("Harlow"), field("end"), run(".")),
            ["Harlow."],
        ),
        (paragraph(run("seen"), run(" unseen", "<w:vanish/>")), ["seen"]),
        (
            paragraph(run("§\xa02000e"), "<w:r><w:noBreakHyphen/></w:r>", f"<w:hyperlink>{run('2')}</w:hyperlink>"),
            ["§ 2000e-2"],
        ),
        (
            f"<w:tbl><w:tr><w:tc>{paragraph(run('one'))}</w:tc><w:tc>{paragraph(run('two'))}</w:tc></w:tr></w:tbl>",
            ["one", "two"],
        ),
        (
            paragraph(
                run("Beside."),
                f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>",
            ),
            ["Beside.", "In a box."],
        ),
        (paragraph('<w:r><w:sym w:font="WP TypographicSymbols" w:char="0027"/></w:r>', run(" 5")), ["§ 5"]),
    ],
    ids=["tracked", "moved", "deleted mark", "field", "hidden", "hyphen", "table", "text box", "wordperfect"],
)
def test_text(body, expected):
    assert texts(read(body)) == expected


def test_notes_are_numbered_as_they_are_called_and_follow_their_paragraph():
    def call(kind, number):
        return f'<w:r><w:{kind}Reference w:id="{number}"/></w:r>'

    def note(kind, number, text):
        return f'<w:{kind} w:id="{number}">{paragraph(run(text))}</w:{kind}>'

    blocks = read(
        paragraph(run("One."), f"<w:del>{call('footnote', 3)}</w:del>", call("footnote", 7))
        + paragraph(run("Two."), call("endnote", 1)),
        footnotes=note("footnote", 3, "Deleted.") + note("footnote", 7, " See Harlow."),
        endnotes=note("endnote", 1, "See Tennant."),
    ).blocks
    assert [(block.footnote, block.text) for block in blocks] == [
        (None, "One."),
        ("1", "See Harlow."),
        (None, "Two."),
        ("i", "See Tennant."),
    ]
    assert blocks[0].calls == [(4, "1")]


def test_styles_are_inherited():
    blocks = read(
        paragraph(run("The ferry pays"), properties='<w:pStyle w:val="Point"/>')
        + paragraph(run("See "), run("Harlow", '<w:rStyle w:val="Case"/>'))
        + paragraph(run("So held."), properties='<w:ind w:left="720" w:right="720"/>'),
        styles='<w:style w:styleId="H"><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>'
        '<w:style w:styleId="Point"><w:basedOn w:val="H"/></w:style>'
        '<w:style w:styleId="Case"><w:rPr><w:i/></w:rPr></w:style>',
    ).blocks
    assert [block.kind for block in blocks] == ["heading", "paragraph", "block_quote"]
    assert blocks[1].italics == [(4, 10)]


def test_pages_follow_words_last_layout_and_each_sections_numbering():
    turn = "<w:r><w:lastRenderedPageBreak/></w:r>"
    document = read(
        paragraph(run("Front."), properties='<w:sectPr><w:pgNumType w:fmt="lowerRoman"/></w:sectPr>')
        + paragraph(turn, run("One "), turn, run("two."))
        + '<w:sectPr><w:pgNumType w:start="1"/></w:sectPr>'
    )
    assert document.pages_approximate
    assert [page.label for page in document.pages] == ["i", "1", "2"]
    assert document.blocks[1].pages == [(0, 2), (4, 3)]


def test_pages_are_estimated_without_a_layout():
    assert len(read(paragraph(run(FULL * 10)) * 20).pages) in (5, 6)


def test_a_blocks_text_maps_back_to_its_runs():
    data = docx(paragraph(run("The ﬁrst  rule.  See "), run("Harlow", "<w:i/>"), run(", 901\xa0F.3d 100.")))
    [block], [pieces] = read_document(data, "brief.docx").blocks, text_pieces(open_parts(data))
    located = {
        span.start + step: element.text[offset + step]
        for span, element, offset in pieces
        for step in range(min(span.end - span.start, len(element.text) - offset))
    }
    start = block.text.index("901")
    assert "".join(located[offset] for offset in range(start, start + 12)) == "901\xa0F.3d 100"


def test_a_pasted_pdf_has_its_lines_rejoined_and_keeps_its_anchors():
    lines = ["ARGUMENT", FULL, f"trip. {FULL[:-10]} pas-", "7", f"sage and {FULL[4:]}", "trip. Harlow, 901", "It paid."]
    data = docx("".join(paragraph(run(line)) for line in lines))
    document = read_document(data, "brief.docx")
    whole = f"{FULL} trip. {FULL[:-10]} passage and {FULL[4:]} trip. Harlow, 901"
    assert texts(document) == ["ARGUMENT", whole, "It paid."]
    for (start, end), element, offset in text_pieces(open_parts(data))[1]:
        assert element.text[offset : offset + end - start] == whole[start:end]


def test_a_pasted_pdf_has_its_footnotes_parted_from_its_sentences():
    page = [FULL, f"trip. {FULL[:-6]}", f"trip. {FULL[:-6]}", f"trip. {FULL[:-6]}"]
    note = ["1 See Quill v. Pier, 902 F.3d 7, 9 (2d Cir. 2019)."]
    lines = [
        "1",
        *page,
        "trip was sold.1 The court held that the ferry owes its riders “the",
        *page[1:],
        "_______",
        *note,
    ]
    lines += [
        "2",
        *page[1:],
        *page[1:],
        *page[1:],
        "3",
        *page[1:],
        "trip. Harlow v. Tull, 901 F.3d 100 (2018). Id. at",
        "105.",
    ]
    data = docx("".join(paragraph(run(line)) for line in lines))
    document = read_document(data, "brief.docx")
    assert texts(document) == texts(read_document("\n".join(lines).encode(), "brief.txt"))
    body, footnote = document.blocks
    assert (footnote.footnote, footnote.text) == ("1", note[0][2:])
    assert "was sold. The court" in body.text
    assert body.text.endswith("Id. at 105.")
    for block, pieces in zip(document.blocks, text_pieces(open_parts(data)), strict=True):
        anchored = "".join(element.text[offset : offset + end - start] for (start, end), element, offset in pieces)
        assert anchored.replace(" ", "") == block.text.replace(" ", "")
