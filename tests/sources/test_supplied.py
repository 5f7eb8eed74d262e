import io

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from starpage.model.errors import UnreadableDocumentError
from starpage.sources.supplied import read_source_file
from tests.sources.fiction import CITE, html

OPINION = [
    "Quill v. Harlow Ferry Co., 901 U.S. 100 (2018)",
    "PER CURIAM.",
    "The toll is due at the land*101ing, and the passen*102ger must pay it. See 2017 WL 1, at *3.",
    "POE, J., dissenting.",
    "It is due *103 on board.",
    "Citing Cases",
    "Sorrel v. Wexcombe, 902 U.S. 1 (2019)",
]


def word_file():
    document, data = docx.Document(), io.BytesIO()
    for paragraph in OPINION:
        document.add_paragraph(paragraph)
    document.save(data)
    return data.getvalue()


def pdf_file():
    data = io.BytesIO()
    canvas = Canvas(data)
    for index, paragraph in enumerate(OPINION):
        canvas.drawString(40, 700 - 40 * index, paragraph)
    canvas.save()
    return data.getvalue()


FILES = {
    "quill.md": lambda: ("# " + "\n\n".join(OPINION).replace("Citing", "## Citing")).encode(),
    "quill.txt": lambda: "\r\n\r\n".join(OPINION).encode("utf-16"),
    "quill.html": lambda: html(*OPINION).encode(),
    "quill.docx": word_file,
    "quill.pdf": pdf_file,
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_case(name):
    source = read_source_file(FILES[name](), name)
    assert (source.case.name, source.case.cites, source.case.date.year) == ("Quill v. Harlow Ferry Co.", [CITE], 2018)
    assert "at the landing, and the passenger must pay it. See 2017 WL 1, at *3." in source.text
    assert [part.kind for part in source.parts] == ["headmatter", "majority", "dissent"]
    assert source.pagination(CITE).page_at(source.text.index("on board")) == 103
    assert "Sorrel" not in source.text


def test_a_caption_spread_over_lines():
    lines = "901 U.S. 100", "200 S. Ct. 1500", "QUILL v. HARLOW", "Decided March 1, 2018.", "PER CURIAM.", "Affirmed."
    case = read_source_file(html(*lines).encode(), "saved.html").case
    assert (case.name, str(case.date)) == ("QUILL v. HARLOW", "2018-03-01")
    assert list(map(str, case.cites)) == ["901 U.S. 100", "200 S. Ct. 1500"]


def test_a_file_with_only_a_cluster_id_keeps_its_star_pages():
    source = read_source_file(b"**Cluster ID:** 42\n\nThe toll *101 is *102 due.", "opinion.md")
    assert source.case.cluster_id == 42
    assert source.pagination(CITE).page_at(source.text.index("due")) == 102
    assert source.pagination(CITE._replace(page="1500")) is None


def test_a_file_named_for_its_case():
    source = read_source_file(html("ROE, Justice.", "As in 900 U.S. 1, we affirm.").encode(), "Quill_v_Harlow.html")
    assert (source.case.name, source.case.cites) == ("Quill v. Harlow", [])


def test_a_rule():
    source = read_source_file(b"# Fed. R. Civ. P. 99\n\n## Tolls\n\n**(a) Due.** Pay.\n\n**(1)** In coin.", "rule.md")
    assert (source.kind, source.title) == ("rule", "Fed. R. Civ. P. 99. Tolls")
    assert [subsection.label for subsection in source.subsections] == ["(a)", "(a)(1)"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"# Notes\n\nWe should rely on 901 U.S. 100 when we write the reply.", "which authority")],
)
def test_a_file_that_is_no_authority_is_refused(data, cause):
    with pytest.raises(UnreadableDocumentError, match=cause):
        read_source_file(data, "notes.md")
