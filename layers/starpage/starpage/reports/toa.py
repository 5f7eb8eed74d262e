"""A table of authorities as text and as a Word file, and its differences in words."""

import re
import textwrap
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.shared import Inches, Pt
from docx.text.paragraph import Paragraph
from docx.text.parfmt import ParagraphFormat

from starpage.model.toa import PASSIM, Difference, DifferenceKind, Table, TableEntry
from starpage.reports.word import printable

TITLE = "TABLE OF AUTHORITIES"
DIFFERENCE_TITLES: dict[DifferenceKind, str] = {
    "cite": "Cites that differ",
    "name": "Names that differ",
    "not_listed": "Cited, but not found in the brief's table",
    "not_cited": "In the brief's table, but no citation found in the body",
    "pages": "Pages that differ",
    "not_compared": "Not matched; compare these by eye",
}
_COLUMNS, _TITLE_COLUMNS = 79, 64
_HANG = "    "


def render_table_text(table: Table) -> str:
    lines = [TITLE]
    for heading, entries in table.groups.items():
        lines += ["", heading, *(line for entry in entries for line in _lines(entry))]
    return "\n".join(lines) + "\n"


def _lines(entry: TableEntry) -> list[str]:
    def wrap(text: str) -> list[str]:
        return textwrap.wrap(
            text, _TITLE_COLUMNS, subsequent_indent=_HANG, break_long_words=False, break_on_hyphens=False
        )

    *lines, last = wrap(printable(entry.title))
    first, *more = wrap(entry.pages)
    if len(last) + len(first) + len(" ... ") > _COLUMNS:
        lines, last = [*lines, last], _HANG[1:]
    return [*lines, f"{last} ".ljust(_COLUMNS - len(first) - 1, ".") + f" {first}", *(m.rjust(_COLUMNS) for m in more)]


def render_table_word(table: Table) -> bytes:
    document = _blank_document()
    document.add_paragraph(TITLE, "TOA Title")
    for heading, entries in table.groups.items():
        document.add_paragraph(heading, "TOA Heading")
        for entry in entries:
            _write_entry(document.add_paragraph(style="Table of Authorities"), entry)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _write_entry(paragraph: Paragraph, entry: TableEntry) -> None:
    slanted = "|".join(map(re.escape, sorted(entry.italics, key=len, reverse=True)))
    for index, words in enumerate(re.split(f"({slanted})", entry.title) if slanted else [entry.title]):
        paragraph.add_run(printable(words).replace("§ ", "§\xa0")).italic = bool(index % 2)
    paragraph.add_run("\t")
    paragraph.add_run(entry.pages).italic = entry.pages == PASSIM


def _blank_document() -> Document:
    """Two of the styles have Word's own names, so a table pasted into a brief takes on the brief's look."""
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    document.sections[0].left_margin = document.sections[0].right_margin = Inches(1)

    def style(name: str, *, heading: bool) -> ParagraphFormat:
        added = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name != "TOA Title")
        added.font.name, added.font.size, added.font.bold = "Times New Roman", Pt(12), heading
        layout: ParagraphFormat = added.paragraph_format
        layout.line_spacing, layout.space_before, layout.space_after = 1, Pt(12 * heading), Pt(8)
        layout.keep_with_next, layout.keep_together = heading, True
        return layout

    style("TOA Title", heading=True).alignment = WD_ALIGN_PARAGRAPH.CENTER
    style("TOA Heading", heading=True)
    entry = style("Table of Authorities", heading=False)
    # Titles wrap short of the margin, which leaves the page numbers a column of their own.
    entry.left_indent, entry.first_line_indent, entry.right_indent = Inches(0.3), Inches(-0.3), Inches(0.75)
    entry.tab_stops.add_tab_stop(Inches(6.5), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    return document


def describe_differences(differences: list[Difference]) -> Iterator[str]:
    for kind, group in groupby(differences, lambda difference: difference.kind):
        yield ""
        yield DIFFERENCE_TITLES[kind]
        for difference in group:
            yield f"  {difference.authority}"
            if difference.detail:
                yield f"      {difference.detail}"
