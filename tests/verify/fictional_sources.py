"""Fictional opinions and provisions, written with their page marks in braces: "on page one {102} on the next"."""

import datetime
import re

from starpage.model.citation import Cite
from starpage.model.source import CaseRecord, PageMark, Pagination, Part, Source, Subsection

CITE = Cite("901", "F.3d", "100")


def opinion(majority, *, ocr=False, cite=CITE, **others):
    """`others` are further parts by kind; a syllabus comes first and the rest after the majority."""
    written = {"syllabus": others.pop("syllabus", None), "majority": majority, **others}
    text, marks, parts = "", [], []
    for kind, body in written.items():
        if body is None:
            continue
        start = len(text)
        for index, piece in enumerate(re.split(r"\{(\d+)\} ?", body + "\n\n")):
            if index % 2:
                marks.append(PageMark(len(text), int(piece)))
            else:
                text += piece
        parts.append(Part(kind, start, len(text), "Okafor" if kind == "dissent" else None))
    record = CaseRecord(id=f"cl:{cite.page}", name="Marlow v. Tull", cites=[cite])
    paginations = [Pagination(cite=cite, marks=marks)] if marks else []
    return Source(
        id=record.id,
        kind="case",
        title=record.name,
        case=record,
        text=text,
        sha256="",
        ocr=ocr,
        parts=parts,
        paginations=paginations,
    )


def provision(paragraphs, as_of=datetime.date(2020, 1, 6)):
    """`paragraphs` maps each subsection's path to its own words, in order."""
    text, starts = "", {}
    for label, words in paragraphs.items():
        starts[label] = len(text)
        text += f"{words}\n\n"
    subsections = [
        Subsection(label, start, next((at for o, at in starts.items() if at > start and label not in o), len(text)))
        for label, start in starts.items()
    ]
    title = "9 U.S.C. § 901"
    return Source(id="usc:901", kind="statute", title=title, text=text, sha256="", as_of=as_of, subsections=subsections)
