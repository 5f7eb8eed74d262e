"""Which authority a supplied file holds, told from its heading or caption."""

import datetime
import re
from pathlib import PurePath

from starpage.citations.extract import extract_text
from starpage.model.citation import Citation, Reference
from starpage.model.source import CaseRecord
from starpage.sources.bylines import read_byline
from starpage.sources.dates import printed_dates

CAPTION_PARAGRAPHS = 24
LONGEST_CAPTION_LINE = 400
CLUSTER_ID = re.compile(r"(?i)\bcluster id\**:\** ?(\d{1,12})")
# "Citation: 550 U.S. 544", "Cite as 901 F.3d 100", "Case: Roe v. Doe"
FIELD = re.compile(r"(?i)^\W*(?:citations?:|cite as:?|cite:|case(?: name)?:|title:|reporter\b:?)\s*")
# Lines about other decisions, and the Supreme Court's notice above a slip opinion.
ASIDE = re.compile(
    r"(?i)(?:prior|subsequent) history|keycite|not(?:e|ice):|on remand|appeal after"
    r"|cert\w*\.? (?:denied|granted)"
    r"|(?:abrogat|affirm|criticiz|declin|disagree|distinguish|overrul|revers|supersed|vacat)\w* .{0,40}?\bby\b"
)
ROLE = re.compile(
    r"(?i),? ?\b(?:(?:plaintiff|defendant|appellant|appellee|petitioner|respondent|cross)s?[-–/,. ]*)+(?= v\.|$)"
)
DOCKET = re.compile(r"(?:Case )?No\. (\d[\w:–-]{3,30})")
PARTIES = re.compile(r"(?i)\svs?\.?\s|^(?:in re|ex parte|(?:in the )?(?:matter|interest) of) ")
DECIDED = re.compile(r"(?i)\b(?:decided|filed)\b")
DATE_FIRST = re.compile(r"^\w+ \d+, \d{4}, (?:Decided|Filed)")


def caption_lines(paragraphs: list[str]) -> list[str]:
    """The short lines above the first byline or the first paragraph of prose."""
    lines = []
    for paragraph in paragraphs[:CAPTION_PARAGRAPHS]:
        if ASIDE.match(paragraph):
            lines.append("")
            continue
        if len(paragraph) > LONGEST_CAPTION_LINE or read_byline(paragraph):
            break
        lines.append(FIELD.sub("", paragraph))
    return lines


def caption_citations(lines: list[str]) -> list[tuple[int, Reference]]:
    """The citations that are what their line is about, with its index. One that a sentence mentions is not."""
    return [
        (index, citation.reference)
        for index, line in enumerate(lines)
        for citation in _headings(line, index == 0)
        if citation.reference and citation.reference.authority
    ]


def caption_record(source_id: str, lines: list[str], references: list[Reference], filename: str) -> CaseRecord | None:
    cluster = CLUSTER_ID.search(" ".join(lines))
    name = (
        next((reference.case_name for reference in references if reference.case_name), None)
        or _parties(lines)
        or next(filter(PARTIES.search, [PurePath(filename).stem.replace("_", " ").replace(" v ", " v. ")]), None)
    )
    if not (references or cluster or name):
        return None
    # Later cites in a caption may be the decision below; a parallel cite is in another reporter, and nameless.
    own = references[:1] + [reference for reference in references[1:] if not reference.case_name]
    cites = list({cite.reporter: cite for each in reversed(own) for cite in reversed(each.cites)}.values())[::-1]
    year = next((reference.year for reference in own if reference.year), None)
    dates = [*(reference.date for reference in own), *_decided(lines)]
    date = next((date for date in dates if date and year in (None, date.year)), None)
    dockets = [*(each.docket_number for each in own), *(found[1] for found in map(DOCKET.match, lines) if found)]
    return CaseRecord(
        id=source_id,
        name=name or "",
        cites=cites,
        date=date or (datetime.date(year, 1, 1) if year else None),
        date_approximate=bool(year and not date),
        court=next((reference.court for reference in own if reference.court), None),
        docket_number=next(filter(None, dockets), None),
        cluster_id=int(cluster[1]) if cluster else None,
    )


def _headings(line: str, is_first: bool) -> list[Citation]:
    citations = [citation for citation in extract_text(line) if not citation.signal]
    if sum(citation.location.span.end - citation.location.span.start for citation in citations) > 0.7 * len(line):
        return citations
    return [citation for citation in citations if is_first and citation.location.span.start <= 1]


def _parties(lines: list[str]) -> str | None:
    """A court's own caption may give each party, its role and the "v." a line of its own."""
    named = [name for line in lines if (name := ROLE.sub("", line).strip(", "))]
    for index, line in enumerate(named):
        if line.lower() in ("v.", "vs.", "-against-") and 0 < index < len(named) - 1:
            return f"{named[index - 1]} v. {named[index + 1]}"
        if PARTIES.search(line) and not extract_text(line):
            return line
    return None


def _decided(lines: list[str]) -> list[datetime.date]:
    return [date for line in lines if DECIDED.search(line) for date in printed_dates(_from_decision(line))]


def _from_decision(line: str) -> str:
    """ "Argued May 4, 2015. Decided June 2, 2016" from its second date; "June 2, 2016, Decided" whole."""
    return line if DATE_FIRST.search(line) else DECIDED.split(line, maxsplit=1)[1]
