"""Fictional cases and codes, in their publishers' shapes."""

import bz2
import csv
import datetime
import io

from starpage.model.citation import Cite
from starpage.model.source import CaseRecord
from starpage.sources.opinions import OpinionMarkup, case_source

CITE = Cite("901", "U.S.", "100")

USLM = """<uscDoc xmlns="http://xml.house.gov/schemas/uslm/1.0" xmlns:dc="http://purl.org/dc/elements/1.1/"
  xmlns:dcterms="http://purl.org/dc/terms/">
<meta><dc:type>USCTitle</dc:type><docNumber>53</docNumber><dcterms:created>2019-06-01T05:00:00</dcterms:created></meta>
<main><section identifier="/us/usc/t53/s10a–1"><num value="10a–1">§ 10a–1.</num><heading>Ferry tolls</heading>
<subsection><num value="a">(a)</num><heading>In general</heading><chapeau>A ferryman may charge—</chapeau>
<paragraph><num value="1">(1)</num><content>a toll<ref class="footnoteRef">1</ref><note type="footnote">So in
original.</note> for each passenger; and</content></paragraph>
<paragraph><num value="2">(2)</num><content>a fee if the load (A) is wet, or (B) is alive.</content></paragraph>
</subsection><subsection><num value="b">(b)</num><content><p>No toll is due at night.</p></content></subsection>
<notes><note><p>The first text said <quotedContent><section identifier="/us/usc/t53/s99"><content>Tolls are
forbidden.</content></section></quotedContent></p></note></notes></section>
<section status="repealed" identifier="/us/usc/t53/s11...13"><heading>Repealed.</heading></section>
</main></uscDoc>"""

ECFR_SECTION = """<DIV8 N="§ 7.1" TYPE="SECTION"><HEAD>§ 7.1   Lanterns.</HEAD>
<P>(a) <I>Scope.</I> (1) Each ferry shall show a lantern.</P><P>(2) It shall be green.</P>
<CITA>[99 FR 1]</CITA></DIV8>"""
ECFR_TITLE = f'<ECFR><AMDDATE>May 4, 2022</AMDDATE><DIV1 N="51" TYPE="TITLE">{ECFR_SECTION}</DIV1></ECFR>'

CAP_CASE = {
    "id": 77,
    "name": "Ada QUILL v. HARLOW FERRY COMPANY",
    "name_abbreviation": "Quill v. Harlow Ferry Co.",
    "decision_date": "1901-02",
    "first_page": "5",
    "last_page": "7",
    "citations": [{"type": "parallel", "cite": "990 P. 300"}, {"type": "official", "cite": "90 Alaska 5"}],
    "court": {"name_abbreviation": "Alaska"},
    "casebody": {"head_matter": "QUILL v. HARLOW", "opinions": [{"type": "majority", "text": "The toll is due."}]},
}
CAP_HTML = """<section class="casebody"><section class="head-matter"><h4 class="parties">QUILL v. HARLOW</h4></section>
<article class="opinion" data-type="majority"><p class="author">ROE, J.</p><p>The toll is
due<a class="footnotemark" href="#footnote_1_1">1</a> at the land<a class="page-label" data-label="6">*6</a>ing.</p>
<aside class="footnote" data-label="1"><a href="#ref_footnote_1_1">1</a><p>In coin.</p></aside></article>
<article class="opinion" data-type="dissent"><p>It is due on board.</p></article></section>"""


def record(case_id="cl:1", name="Quill v. Harlow Ferry Co.", cites=(CITE,), year=2018):
    return CaseRecord(id=case_id, name=name, cites=list(cites), date=datetime.date(year, 3, 1))


def case(markup, **particulars):
    return case_source(record(**particulars), [OpinionMarkup(markup)])


def html(*paragraphs):
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)


def star(page):
    return f'<span class="star-pagination">*{page}</span>'


def write_bulk(folder, cases=2):
    """Odd clusters are the Supreme Court's and even ones the Ninth Circuit's; the second cites the first."""
    ids = range(1, cases + 1)
    tables = {
        "citations": [
            {"cluster_id": n, "volume": 901, "reporter": "U.S." if n % 2 else "F.3d", "page": n * 100} for n in ids
        ],
        "dockets": [{"id": n, "court_id": "scotus" if n % 2 else "ca9", "docket_number": f"17-{n}"} for n in ids],
        "opinion-clusters": [
            {"id": n, "case_name": f"Quill v. Ferry No. {n}", "docket_id": n, "date_filed": "2018-03-01"} for n in ids
        ],
        "opinions": [
            {"id": 9000 + n, "cluster_id": n, "html": html("PER CURIAM.", f'The "toll"\nfor crossing {n} is due.')}
            for n in reversed(ids)
        ],
        "citation-map": [{"citing_opinion_id": 9002, "cited_opinion_id": 9001}],
    }
    folder.mkdir(exist_ok=True)
    for table, rows in tables.items():
        text = io.StringIO()
        writer = csv.DictWriter(text, list(rows[0]), escapechar="\\", doublequote=False, quoting=csv.QUOTE_ALL)
        writer.writeheader()
        writer.writerows(rows)
        (folder / f"{table}-2026-09-30.csv.bz2").write_bytes(bz2.compress(text.getvalue().encode()))
    return folder
