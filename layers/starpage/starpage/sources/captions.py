"""Which authority a supplied file holds, told from its heading or caption."""

import datetime
import re
from pathlib import PurePath

from starpage.citations.extract import extract_text
from starpage.model.citation import Citation, Reference
from starpage.model.source import CaseRecord
from starpage.sources.bylines import read_byline
from starpage.sources.dates import printed_dates

CAPTION_PARAGRAPHS = 15
LONGEST_CAPTION_LINE = 400
CLUSTER_ID = re.compile(r"(?i)\bcluster id\**:\** ?(\d{1,12})")
# "Citation: 550 U.S. 544", "Cite as 901 F.3d 100", "Case: Roe v. Doe"
FIELD = re.compile(r"(?i)^\W*(?:citations?:|cite as:?|cite:|case(?: name)?:|title:)\s*")
PARTIES = re.compile(r"(?i)\svs?\.?\s|^(?:in re|ex parte|(?:in the )?(?:matter|interest) of) ")
DECIDED = re.compile(r"(?i)\b(?:decided|filed)\b")


def caption_lines(paragraphs: list[str]) -> list[str]:
    """The short lines above the first byline or the first paragraph of prose."""
    lines = []
    for paragraph in paragraphs[:CAPTION_PARAGRAPHS]:
        if len(paragraph) > LONGEST_CAPTION_LINE or read_byline(paragraph):
            break
        lines.append(FIELD.sub("", paragraph))
    return lines


def caption_citations(lines: list[str]) -> list[tuple[int, Reference]]:
    """The citations that are what their line is about, with its index. One that a sentence mentions is not."""
    return [
        (index, citation.reference)
        for index, line in enumerate(lines)
        for citation in extract_text(line)
        if citation.reference and citation.reference.authority and _heads(citation, line, index == 0)
    ]


def caption_record(source_id: str, lines: list[str], references: list[Reference], filename: str) -> CaseRecord | None:
    cluster = CLUSTER_ID.search(" ".join(lines))
    name = (
        next((reference.case_name for reference in references if reference.case_name), None)
        or next((line for line in lines if PARTIES.search(line) and not extract_text(line)), None)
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
    return CaseRecord(
        id=source_id,
        name=name or "",
        cites=cites,
        date=date or (datetime.date(year, 1, 1) if year else None),
        date_approximate=bool(year and not date),
        court=next((reference.court for reference in own if reference.court), None),
        docket_number=next((reference.docket_number for reference in own if reference.docket_number), None),
        cluster_id=int(cluster[1]) if cluster else None,
    )


def _heads(citation: Citation, line: str, is_first: bool) -> bool:
    start, end = citation.location.span
    return not citation.signal and ((is_first and start <= 1) or end - start > 0.7 * len(line))


def _decided(lines: list[str]) -> list[datetime.date]:
    return [date for line in lines if (said := DECIDED.search(line)) for date in printed_dates(line[said.end() :])]
