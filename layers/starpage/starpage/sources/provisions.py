"""A section of a code, a rule or a part of the Constitution as a Source."""

import datetime
import hashlib
import re
from itertools import groupby
from typing import NamedTuple

from starpage.model.citation import Kind, Reference
from starpage.model.source import Source, Subsection
from starpage.sources.markup import clean
from starpage.sources.subdivisions import flat_subsections

# "Section 8", or "Section 1. All persons born..."
SECTION = re.compile(r"(?i:section|sec\.|§) ?(\d+)\.?(?: |$)")
# The House Manual cuts a clause into pieces, to set its notes between them.
CUT = re.compile(r"(?: \* \* \*)?\n\n\* \* \* ([^\n]*?)(?= \* \* \*|\n|$)")
SUPPLIED_SUBJECT = re.compile(r"\[[^\]]{1,45}\] ")
# It also prints the opening of Article I, section 8 as a heading, which copies of it lose.
POWERS = re.compile(r"(?m)^(?=To lay and collect Taxes, Duties)")


class Whole(NamedTuple):
    """A reader's word, after the last section, that it has given every section of a title or rule set."""

    reference: Reference
    as_of: datetime.date
    in_force_only: bool = False
    """It may leave out repealed and transferred sections, which a brief can have good reason to cite."""


def provision_source(
    kind: Kind,
    authority: str,
    heading: str,
    paragraphs: list[str],
    as_of: datetime.date | None,
    url: str | None = None,
) -> Source:
    """A provision from flat paragraphs, its nesting inferred from their labels."""
    text = "\n\n".join(filter(None, map(clean, paragraphs if heading in paragraphs[:1] else [heading, *paragraphs])))
    if kind == "constitution":
        text, subsections = _clauses(text)
    else:
        subsections = flat_subsections(text)
    return edition(kind, authority, heading, text, subsections, as_of, url)


def edition(
    kind: Kind,
    authority: str,
    heading: str,
    text: str,
    subsections: list[Subsection],
    as_of: datetime.date | None,
    url: str | None = None,
) -> Source:
    return Source(
        id=f"law:{authority}@{as_of or 'undated'}",
        kind=kind,
        title=f"{authority}. {heading}" if heading else authority,
        authority=authority,
        url=url,
        as_of=as_of,
        text=text,
        sha256=hashlib.sha256(text.encode()).hexdigest(),
        subsections=subsections,
    )


def _clauses(text: str) -> tuple[str, list[Subsection]]:
    """A constitution's paragraphs are its clauses, counted afresh in each section."""
    text = CUT.sub(lambda piece: " " + SUPPLIED_SUBJECT.sub("", piece[1], count=1), text)
    text = POWERS.sub("The Congress shall have Power ", text)
    placed, section, start = [], "", 0
    for paragraph in text.split("\n\n"):
        heading = SECTION.match(paragraph)
        section = f"§ {heading[1]}" if heading else section
        if not heading or heading.end() < len(paragraph):
            placed.append(Subsection(section, start, start + len(paragraph)))
        start += len(paragraph) + 2
    subsections = []
    for label, group in groupby(placed, key=lambda clause: clause.label):
        clauses = list(group)
        if label:
            subsections.append(Subsection(label, clauses[0].start, clauses[-1].end))
        prefix = f"{label}, " if label else ""
        subsections += [clause._replace(label=f"{prefix}cl. {number}") for number, clause in enumerate(clauses, 1)]
    return text, subsections
