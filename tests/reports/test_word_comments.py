"""Comments on Word drafts. Every case and sentence here is fictional."""

import shutil
import subprocess
from io import BytesIO
from itertools import pairwise
from zipfile import ZipFile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from typer.testing import CliRunner

from starpage.citations.extract import extract
from starpage.cli.main import app
from starpage.documents.reader import read_document
from starpage.model.finding import Finding
from starpage.model.report import Entry
from starpage.reports.word import render_word
from tests.documents.word_files import NAMESPACES, paragraph, run, zipped
from tests.reports import records

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
CITE = "Marlow v. Tern Ferry Co., 901 F.3d 100, 104 (1st Cir. 2018)"
LEAD = "An owner must inspect its ramp. "
WRONG_PIN = Finding(code="wrong_pin", severity="warning", message="The words are at <105> & \x0c on.")


def field(mark):
    return f'<w:r><w:fldChar w:fldCharType="{mark}"/></w:r>'


def draft(body, **parts):
    """A package as Word saves it, with the given body and further parts."""
    blank = BytesIO()
    docx.Document().save(blank)
    with ZipFile(blank) as package:
        files = {name: package.read(name) for name in package.namelist()}
    files["word/document.xml"] = f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>"
    for name, xml in parts.items():
        files[f"word/{name}.xml"] = f"<w:{name} {NAMESPACES}>{xml}</w:{name}>"
        kind = f"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{name}"
        content = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{name}+xml"
        for index, entry in (
            ("word/_rels/document.xml.rels", f'<Relationship Id="{name}" Type="{kind}" Target="{name}.xml"/>'),
            ("[Content_Types].xml", f'<Override PartName="/word/{name}.xml" ContentType="{content}"/>'),
        ):
            head, _, tail = files[index].rpartition(b"</")
            files[index] = head + entry.encode() + b"</" + tail
    return zipped(files)


def commented(data, finding=WRONG_PIN):
    report, _ = records.checked_brief(records.unverified())
    citations = extract(read_document(data, "brief.docx")).citations
    report.citations += [Entry.of(each).model_copy(update={"findings": [finding]}) for each in citations]
    report.citations[0].findings, report.citations[0].id = [], "c0"
    return render_word(report, data)


def part(data, name):
    with ZipFile(BytesIO(data)) as package:
        return etree.fromstring(package.read(f"word/{name}.xml"))


def covered(data):
    """The words under each comment, by its id; a note's call is "^"."""
    words, open_ids = {}, set()
    for element in part(data, "document").iter():
        if element.tag == f"{W}commentRangeStart":
            open_ids.add(element.get(f"{W}id"))
        elif element.tag == f"{W}commentRangeEnd":
            open_ids.remove(element.get(f"{W}id"))
        elif element.tag in (f"{W}t", f"{W}footnoteReference"):
            words |= {each: words.get(each, "") + (element.text or "^") for each in open_ids}
    assert not open_ids
    return words


def letters(data):
    """Each character with its formatting and what holds its run."""
    return [
        (letter, [each.tag for each in text.getparent().iterfind(f"{W}rPr/*")], text.getparent().getparent().tag)
        for text in part(data, "document").iter(f"{W}t", f"{W}delText", f"{W}instrText")
        for letter in text.text
    ]


def remarks(data):
    return [comment.text for comment in docx.Document(BytesIO(data)).comments]


SENTENCE = run(f"{LEAD}{CITE}. So it is.")
DELETED = '<w:del w:id="8" w:author="A"><w:r><w:delText>gone</w:delText></w:r></w:del>'
CALL = '<w:r><w:t>So it is.</w:t><w:footnoteReference w:id="2"/></w:r>'
NOTE = f'<w:footnote w:id="2">{paragraph(SENTENCE)}</w:footnote>'
LINK = '<w:r><w:instrText> HYPERLINK \\l "a" </w:instrText></w:r>'
PLACES = {
    "a run": (paragraph(SENTENCE), CITE),
    "italics": (paragraph(run(LEAD + CITE[:6]), run(CITE[6:24], "<w:i/>"), run(CITE[24:] + ".")), CITE),
    "a table": (f"<w:tbl><w:tr><w:tc>{paragraph(SENTENCE)}</w:tc></w:tr></w:tbl>", CITE),
    "a link": (paragraph(f'<w:hyperlink w:anchor="a">{SENTENCE}</w:hyperlink>'), CITE),
    "tracked changes": (paragraph(DELETED, f'<w:ins w:id="9" w:author="A">{SENTENCE}</w:ins>'), CITE),
    "a field": (
        paragraph(run(LEAD), field("begin"), LINK, field("separate"), run(f"See {CITE}."), field("end")),
        f"See {CITE}.",
    ),
    "a control": (paragraph(run(LEAD), f"<w:sdt><w:sdtContent>{run(CITE + '.')}</w:sdtContent></w:sdt>"), f"{CITE}."),
    "a text box": (
        paragraph(
            run(LEAD), f"<w:r><w:pict><w:txbxContent>{paragraph(run(CITE + '.'))}</w:txbxContent></w:pict></w:r>"
        ),
        f"{CITE}.",
    ),
    "a footnote": (paragraph(CALL), "^"),
}


@pytest.mark.parametrize(("body", "words"), PLACES.values(), ids=PLACES)
def test_a_comment_covers_its_citation_and_changes_nothing(body, words):
    original = draft(body, footnotes=NOTE)
    copy = commented(original)
    assert covered(copy)["2"] == words
    assert letters(copy) == letters(original)
    assert CITE in remarks(copy)[1]
    assert "The words are at <105> &" in remarks(copy)[1]


@given(st.sets(st.integers(1, 150), max_size=8))
def test_it_does_not_matter_where_runs_break(cuts):
    text = f"{LEAD}{CITE}. The pier is no ramp. Id. at 105. That ends the matter for good and all."
    edges = [0, *sorted(cuts), len(text)]
    original = draft(paragraph(*(run(text[a:b], "<w:smallCaps/>" * (a % 2)) for a, b in pairwise(edges))))
    copy = commented(original)
    assert [covered(copy)[number] for number in "23"] == [CITE, "Id. at 105"]
    assert letters(copy) == letters(original)


def test_existing_comments_stay():
    marked = f'<w:commentRangeStart w:id="7"/>{SENTENCE}<w:commentRangeEnd w:id="7"/>'
    theirs = f'<w:comment w:id="7" w:author="A">{paragraph(run("Cut this?"))}</w:comment>'
    copy = commented(draft(paragraph(marked), comments=theirs))
    assert remarks(copy)[0] == "Cut this?"
    assert (covered(copy)["7"], covered(copy)["9"]) == (f"{LEAD}{CITE}. So it is.", CITE)


def test_the_first_comment_says_what_was_not_checked():
    (opening,) = remarks(commented(draft(paragraph(run(LEAD)))))
    assert opening.startswith("The check is incomplete")
    assert "Unverified authorities (1): Oake v. Pier Trust, 2021 WL 1" in opening


def test_a_misquotation_shows_both_wordings():
    copy = commented(draft(paragraph(SENTENCE)), records.misquoted().findings[0])
    runs = list(docx.Document(BytesIO(copy)).comments)[1].paragraphs[3].runs
    assert [(each.text, each.font.strike, each.bold) for each in runs[2:5:2]] == [
        ("after", True, None),
        ("before", None, True),
    ]


@pytest.mark.parametrize(("formats", "status"), [("json,docx", 3), ("docx", 2)])
def test_a_draft_that_is_not_word_loses_no_other_report(tmp_path, formats, status):
    files = {"a.txt": f"{LEAD}{CITE}.".encode(), "b.docx": draft(paragraph(SENTENCE))}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    result = CliRunner().invoke(app, ["check", str(tmp_path), "--offline", "--format", formats])
    assert result.exit_code == status
    assert "a.txt is not a Word file" in result.output
    assert (tmp_path / "a-cite-check.json").exists() == ("json" in formats)
    assert covered((tmp_path / "b-cite-check.docx").read_bytes())["2"] == CITE


def test_libreoffice_shows_each_comment_on_its_citation(tmp_path):
    soffice = shutil.which("soffice") or pytest.skip("LibreOffice is not on PATH.")
    places = [PLACES[name] for name in ("a run", "italics", "a table", "a link", "tracked changes", "a field")]
    original = draft("".join(body for body, _ in places) + paragraph(CALL), footnotes=NOTE)
    files = {tmp_path / "original.docx": original, tmp_path / "copy.docx": commented(original)}
    for path, data in files.items():
        path.write_bytes(data)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [soffice, profile, "--headless", "--convert-to", "docx", "--outdir", tmp_path / "saved", *files]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    before, after = ((tmp_path / "saved" / path.name).read_bytes() for path in files)
    assert list(covered(after).values())[1:] == [*(words for _, words in places), "^"]
    assert len(remarks(after)) == len(places) + 2
    assert [each[0] for each in letters(after)] == [each[0] for each in letters(before)]
