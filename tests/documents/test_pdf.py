"""Every brief and authority here is fictional."""

from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from starpage.documents import ocr
from starpage.documents.reader import read_document
from starpage.model.errors import UnreadableDocumentError
from tests.documents.printing import FULL, Printer, texts

GOODS = ["stoneware", "lumber", "grain", "wool"]


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "is_available", lambda: False)


def scan(printer, image=None):
    printer.canvas.drawImage(ImageReader(image or Image.new("L", (20, 20), 255)), 0, 0, 612, 792)
    return printer


def test_a_citation_is_rejoined_over_a_page_break_and_around_a_footnote():
    printer = (
        Printer()
        .line(FULL)
        .line("of a long crossing.^1^ A bailee must answer for the loss of the goods. _Harlow v. Quill_, 901")
    )
    printer.rule(680).line("^1^ The dock is private.", size=10).turn(7)
    document = printer.line("F.3d 100, 102 (9th Cir. 2018).").turn(8).read()
    body, note = document.blocks
    assert body.text.endswith(
        "crossing. A bailee must answer for the loss of the goods. Harlow v. Quill, 901 F.3d 100, 102 (9th Cir. 2018)."
    )
    assert [body.text[start:end] for start, end in body.italics] == ["Harlow v. Quill"]
    assert body.calls == [(body.text.index(" A bailee"), "1")]
    assert body.pages == [(0, 1), (body.text.index("F.3d"), 2)]
    assert (note.kind, note.footnote, note.text) == ("footnote", "1", "The dock is private.")
    assert [page.label for page in document.pages] == ["7", "8"]


@pytest.mark.parametrize(("size", "ruled"), [(10, True), (10, False), (12, True)])
def test_a_footnote_runs_over_to_the_next_page(size, ruled):
    printer = Printer().line("The ferry is liable.^1^").line(FULL).line(FULL).line(FULL)
    printer.rule(680).line(
        "^1^ The rule is old, as the court explained at some length in Tennant v. Brackwater, 12", size=size
    )
    printer.turn(1).line("of the crossing.")
    if ruled:
        printer.rule(680)
    document = printer.line("F.2d 34, 35 (2d Cir. 1926).", y=696, size=size).turn(2).read()
    [note] = [block for block in document.blocks if block.footnote]
    assert note.text.endswith("Brackwater, 12 F.2d 34, 35 (2d Cir. 1926).")
    assert note.pdf_page_at(len(note.text) - 1) == 2
    assert texts(document)[-1].endswith("for the whole of the crossing.")


def test_pleading_paper_loses_its_numbers_stamp_and_footer():
    printer = Printer()
    for page, goods in enumerate(GOODS, 1):
        printer.line(f"Case 2:30-cv-00001-XY Document 9 Filed 05/17/30 Page {page + 2} of 9 Page ID", y=24)
        printer.line(f"#:{600 + page}", x=290, y=36)
        for number in range(1, 29):
            printer.line(str(number), x=45, y=66 + 24 * number)
        printer.line(f"The truck held {goods}. See", y=90).line(f"{page} U.S.C. § 5.")
        printer.line(f"OPPOSITION TO MOTION      - {page} -      CASE NO. 30-1", y=765, size=9).turn()
    document = printer.read()
    assert " ".join(texts(document)) == " ".join(
        f"The truck held {goods}. See {n} U.S.C. § 5." for n, goods in enumerate(GOODS, 1)
    )
    assert [page.label for page in document.pages] == ["1", "2", "3", "4"]


def test_footnotes_that_read_alike_on_every_page_are_not_a_footer():
    printer = Printer()
    for page, goods in enumerate(GOODS, 1):
        printer.line(f"The truck held {goods}.^{page}^").rule(680).line(f"^{page}^ Id. at {page}.", size=10).turn(page)
    assert [block.text for block in printer.read().blocks if block.footnote] == [f"Id. at {n}." for n in range(1, 5)]


def test_unnumbered_pages_are_counted_back_but_a_cover_is_not():
    printer = Printer()
    for goods, number in zip([*GOODS, "salt", "tea"], [None, "i", "ii", None, "2", "3"], strict=True):
        printer.line(f"The truck held {goods}.").turn(number)
    assert [page.label for page in printer.read().pages] == [None, "i", "ii", "1", "2", "3"]


def test_headings_and_block_quotations():
    printer = Printer().line("I. The Ferry Is Liable", font="Times-Bold").line(FULL).line("crossing. The court said:")
    printer.lines(
        "A ferry that keeps the keys of a passenger has taken", "exclusive control of the vehicle.", x=130, leading=14
    )
    blocks = printer.line("Id. at 102.", y=printer.y + 10).read().blocks
    assert [block.kind for block in blocks] == ["heading", "paragraph", "block_quote", "paragraph"]
    assert {block.section for block in blocks} == {"I. The Ferry Is Liable"}


def test_a_table_of_authorities_has_one_entry_to_a_block_and_ends_at_the_argument():
    printer = Printer().line("TABLE OF AUTHORITIES", x=230).line("Cases")
    for number in range(11, 23):
        printer.line(f"Harlow v. Quill{'e' * (number - 10)},", leading=14)
        printer.line(f"9{number} F.3d 100 (9th Cir. 2018) " + "." * 80, x=90, leading=0).line(str(number), x=520)
    document = printer.turn("ii").line(FULL).line("trip. Harlow, 901 F.3d at 102.").turn(1).read()
    entries = texts(document, "authorities")
    assert entries[:3] == ["TABLE OF AUTHORITIES", "Cases", "Harlow v. Quille, 911 F.3d 100 (9th Cir. 2018) ..... 11"]
    assert len(entries) == 14
    assert texts(document) == [f"{FULL} trip. Harlow, 901 F.3d at 102."]


def test_a_watermark_is_left_out():
    printer = Printer().line(FULL).line("crossing.")
    printer.canvas.rotate(45)
    assert texts(printer.line("DRAFT", x=400, y=700, size=60).read()) == [f"{FULL} crossing."]


def test_a_page_in_two_columns_is_read_down_each():
    printer = Printer()
    rows = [f"the ferry carried load number {number} of many and" for number in range(50)]
    for index, row in enumerate(rows):
        printer.line(row, x=72 + 250 * (index // 25), y=90 + 14 * (index % 25))
    assert " ".join(texts(printer.read())) == " ".join(rows)


@pytest.mark.usefixtures("without_ocr")
def test_a_scan_is_unread_unless_it_has_recognised_text():
    printer = scan(Printer()).line("RECEIVED BY THE CLERK").turn()
    document = scan(printer).line("The ferry is liable.", invisible=True).turn().line("So is the dock.").read()
    assert [(page.unread, page.ocr) for page in document.pages] == [(True, False), (False, True), (False, False)]


@pytest.mark.usefixtures("without_ocr")
def test_a_page_in_a_font_without_a_character_map_is_unread():
    document = (
        Printer()
        .lines(
            *["7KH IHUU\\ WRRN WKH NH\\V IURP WKH GULYHU".replace("I", "#").replace("U", "%").replace("7", "$")] * 12
        )
        .read()
    )
    assert document.pages[0].unread
    assert not document.blocks


@pytest.mark.skipif(not ocr.is_available(), reason="needs the ocr extra")
def test_a_scan_is_recognised_with_the_ocr_extra():
    with pypdfium2.PdfDocument(Printer().line("See Harlow v. Quill, 901 F.3d 100, 102 (9th Cir. 2018).").save()) as pdf:
        image = pdf[0].render(scale=2).to_pil()
    document = scan(Printer(), image).read()
    assert texts(document) == ["See Harlow v. Quill, 901 F.3d 100, 102 (9th Cir. 2018)."]
    assert document.pages[0].ocr


@pytest.mark.usefixtures("without_ocr")
def test_an_empty_page_has_nothing_to_read_but_a_drawing_may_be_words():
    printer = Printer().line("The ferry is liable.").turn(1).turn().rule(400).turn(3)
    printer.canvas.circle(300, 300, 20)
    assert [page.unread for page in printer.turn().read().pages] == [False, False, False, True]


def test_a_file_of_empty_pages_is_refused():
    with pytest.raises(UnreadableDocumentError, match="empty"):
        Printer().turn().turn().read()


def test_threads_can_read_at_once():
    data = Printer().lines(*[FULL] * 20).save()
    with ThreadPoolExecutor(4) as pool:
        documents = list(pool.map(lambda _: read_document(data, "brief.pdf"), range(16)))
    assert all(texts(document) == [" ".join([FULL] * 20)] for document in documents)


def test_lines_that_repeat_in_the_middle_of_a_sentence_are_not_a_running_head():
    printer = Printer()
    for page in range(1, 6):
        printer.line(f"and tracts {page}1, {page}2 and").turn(page)
    assert " ".join(texts(printer.read())).count("tracts") == 5
