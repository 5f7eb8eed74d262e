import pytest

from starpage.documents import limits
from starpage.documents.reader import read_document
from starpage.model.errors import LimitError, UnreadableDocumentError
from tests.documents.printing import Printer
from tests.documents.word_files import docx, paragraph, run, zipped

PDF = Printer().line("One.").turn().line("Two.").save()
DOCX = docx(paragraph(run("The ferry sank.")))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", b"", "empty"),
        ("a.txt", b" \r\n\r\n", "empty"),
        ("a.docx", docx(paragraph()), "empty"),
        ("a.pdf", PDF[: len(PDF) // 2], "truncated"),
        ("a.pdf", b"<html>Please sign in</html>", "damaged"),
        ("a.pdf", Printer(encrypt="secret").line("One.").save(), "encrypted"),
        ("a.docx", DOCX[: len(DOCX) // 2], "truncated"),
        ("a.docx", b"plain words", "not a Word file"),
        ("a.docx", docx(paragraph(run("&a;")), prolog='<!DOCTYPE d [<!ENTITY a "b">]>'), "entities"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", r"old Word file.*save it as \.docx"),
        ("a.txt", b"{\\rtf1 words}", r"RTF.*save it as \.docx"),
        ("a.wpd", b"\xffWPC\x10", r"WordPerfect.*save it as \.docx"),
        ("a.odt", zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), r"\.odt.*save it as \.docx"),
        ("a.png", b"\x89PNG\r\n", "image.*Convert"),
        ("a.bin", b"\x7fELF\0\0\1", "not PDF, DOCX"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_with_the_cause(name, data, cause):
    with pytest.raises(UnreadableDocumentError, match=f"{name}: .*{cause}"):
        read_document(data, name)


@pytest.mark.parametrize(
    ("limit", "name", "data"),
    [
        ("MAX_BYTES", "a.pdf", PDF),
        ("MAX_PAGES", "a.pdf", PDF),
        ("MAX_PAGES", "a.txt", b"One.\fTwo."),
        ("MAX_TEXT_BYTES", "a.txt", b"One."),
        ("MAX_LINES", "a.md", b"One.\n\nTwo."),
        ("MAX_TAGS", "a.docx", DOCX),
        ("MAX_UNPACKED_BYTES", "a.docx", DOCX),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(monkeypatch, limit, name, data):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(LimitError, match=f"{name}: it has more than 1 "):
        read_document(data, name)


def test_markdown_nested_too_deep_is_refused_and_not_cut_short():
    with pytest.raises(LimitError, match="nesting"):
        read_document(b">" * 200 + b" The ferry sank.", "a.md")


def test_tables_nested_too_deep_are_not_called_damage():
    with pytest.raises(LimitError, match="nested"):
        read_document(docx("<w:tbl>" * 300 + "</w:tbl>" * 300), "a.docx")


def test_content_outranks_the_name():
    assert read_document(PDF, "stdin").format == "pdf"
    assert read_document(DOCX, "brief.doc").format == "docx"
