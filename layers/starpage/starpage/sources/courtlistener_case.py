"""CourtListener's clusters and opinions, from its API or its bulk files, as our records."""

import datetime
from collections.abc import Iterable, Mapping
from typing import Any

from starpage.model.citation import Cite
from starpage.model.source import CaseRecord, Source
from starpage.sources.catalogue import respelled
from starpage.sources.markup import clean
from starpage.sources.opinions import COMBINED, OpinionMarkup, case_source
from starpage.sources.pagination import is_database

TEXT_FIELDS = (
    "html_with_citations",
    "xml_harvard",
    "html_columbia",
    "html_lawbox",
    "html_anon_2020",
    "html",
    "xml_scan",
    "plain_text",
)
"""Best first."""
TRUE = (True, "t")
"""As JSON and as PostgreSQL write it."""
FIRST_REPORTERS = ("U.S.", "F.", "F.2d", "F.3d", "F.4th", "S. Ct.")
LAWYERS_EDITION_2D = datetime.date(1956, 10, 1)
"""The term with which the second series begins."""


def case_record(
    cluster: Mapping[str, Any], cites: list[Cite], court: str | None = None, docket_number: str | None = None
) -> CaseRecord:
    names = [clean(cluster.get(field) or "") for field in ("case_name", "case_name_full", "case_name_short")]
    filed = cluster.get("date_filed")
    date = datetime.date.fromisoformat(filed) if filed else None
    path = cluster.get("absolute_url") or f"/opinion/{cluster['id']}/{cluster.get('slug') or 'case'}/"
    return CaseRecord(
        id=f"cl:{cluster['id']}",
        name=next(filter(None, names), ""),
        full_name=names[1] or None,
        cites=sorted(dict.fromkeys(_in_its_series(respelled(cite), date) for cite in cites), key=_precedence),
        date=date,
        date_approximate=cluster.get("date_filed_is_approximate") in TRUE,
        court=court or None,
        docket_number=docket_number or None,
        cluster_id=int(cluster["id"]),
        url=f"https://www.courtlistener.com{path}",
    )


def opinion_markup(opinion: Mapping[str, Any]) -> OpinionMarkup | None:
    field = next((field for field in TEXT_FIELDS if (opinion.get(field) or "").strip()), None)
    if field is None:
        return None
    return OpinionMarkup(
        markup=opinion[field],
        type=opinion.get("type") or COMBINED,
        id=int(opinion["id"]),
        author=opinion.get("author_str") or None,
        ocr=opinion.get("extracted_by_ocr") in TRUE,
        plain=field == "plain_text",
    )


def cluster_source(
    record: CaseRecord, cluster: Mapping[str, Any], opinions: Iterable[Mapping[str, Any]]
) -> Source | None:
    """None when no opinion has any text."""
    markups = [markup for opinion in opinions if (markup := opinion_markup(opinion))]
    if not markups:
        return None
    return case_source(record, markups, cluster.get("headmatter") or "", cluster.get("syllabus") or "")


def _in_its_series(cite: Cite, date: datetime.date | None) -> Cite:
    """CourtListener files many cites to the last volumes of Lawyers' Edition under its second series."""
    misfiled = cite.reporter == "L. Ed. 2d" and date is not None and date < LAWYERS_EDITION_2D
    return cite._replace(reporter="L. Ed.") if misfiled else cite


def _precedence(cite: Cite) -> tuple[int, bool]:
    """The cite that a lawyer would give comes first."""
    known = cite.reporter in FIRST_REPORTERS
    return FIRST_REPORTERS.index(cite.reporter) if known else len(FIRST_REPORTERS), is_database(cite)
