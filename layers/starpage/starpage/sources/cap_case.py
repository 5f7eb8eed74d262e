"""The Caselaw Access Project's cases as our records."""

import datetime
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from starpage.citations.courts import court_id
from starpage.citations.reporters import parse_cite
from starpage.model.citation import Cite
from starpage.model.source import CaseRecord, PartKind, Source
from starpage.sources.markup import clean, parse_html, read_element, read_plain
from starpage.sources.opinions import assemble, divide

KINDS: dict[str, PartKind] = {
    "majority": "majority",
    "unanimous": "majority",
    "on-the-merits": "majority",
    "plurality": "plurality",
    "concurrence": "concurrence",
    "dissent": "dissent",
    "concurring-in-part-and-dissenting-in-part": "mixed",
}


def cap_record(case: Mapping[str, Any]) -> CaseRecord:
    listed = sorted(case.get("citations", []), key=lambda citation: citation.get("type") != "official")
    cites = list(dict.fromkeys(cite for citation in listed if (cite := parse_cite(citation["cite"]))))
    decided = case.get("decision_date") or ""
    return CaseRecord(
        id=f"cap:{case['id']}",
        name=clean(case.get("name_abbreviation") or case["name"]),
        full_name=clean(case.get("name") or "") or None,
        cites=cites,
        last_pages=_last_pages(case, cites),
        date=_date(decided),
        date_approximate=str(_date(decided)) != decided,
        court=court_id((case.get("court") or {}).get("name_abbreviation") or ""),
        docket_number=(case.get("docket_number") or "").removeprefix("No. ") or None,
    )


def cap_source(record: CaseRecord, html: str) -> Source:
    root = parse_html(html)
    opinions = []
    for section in [] if root is None else root.iter("section", "article"):
        if section.get("class") == "head-matter":
            opinions += divide(read_element(section), "headmatter")
        elif section.get("class") == "opinion":
            opinions += divide(read_element(section), KINDS.get(section.get("data-type", ""), "unknown"))
    return assemble(record, opinions, ocr=True)


def cap_text_source(record: CaseRecord, casebody: Mapping[str, Any]) -> Source:
    """From the JSON alone, which has no page marks."""

    def lines(text: str | None) -> str:
        return (text or "").replace("\n", "\n\n")

    opinions = divide(read_plain(lines(casebody.get("head_matter"))), "headmatter")
    for opinion in casebody.get("opinions", []):
        opinions += divide(read_plain(lines(opinion.get("text"))), KINDS.get(opinion.get("type"), "unknown"))
    return assemble(record, opinions, ocr=True)


def _last_pages(case: Mapping[str, Any], cites: list[Cite]) -> dict[str, int]:
    """The page range is the scanned book's, so it counts only for a cite that starts where it does."""
    last = str(case.get("last_page"))
    own = [cite for cite in cites if cite.page == case.get("first_page")]
    return {own[0].reporter: int(last)} if own and last.isdecimal() else {}


def _date(decided: str) -> datetime.date | None:
    """A date may lack its day or month, or name a day that the month lacks."""
    for completed in (decided, f"{decided[:7]}-01", f"{decided[:4]}-01-01"):
        with suppress(ValueError):
            return datetime.date.fromisoformat(completed)
    return None
