"""From the readings of a case to its citing decisions, and the standing of each holding."""

import re

from starpage.citator.courts import rank
from starpage.citator.settings import CitatorSettings
from starpage.model.citation import Cite
from starpage.model.citator import (
    FATAL,
    NEGATIVE,
    POSITIVE,
    Citing,
    CitingPassage,
    Holding,
    HoldingLink,
    Reading,
    Ruling,
    Statement,
)
from starpage.model.source import Source
from starpage.verify.excerpt import passage_around

# (holding that a toll is a debt)   held that a toll is a debt.
_RESTATED = re.compile(r"\(holding that ([^()]{30,300})\)|\bheld that ([^().;“”\"]{30,300})\.(?: [A-Z]|$)")


def citing_decisions(readings: list[Reading]) -> list[Citing]:
    """The highest court first, and within a court the newest."""
    citing = [_citing(reading) for reading in readings if reading.passages]
    return sorted(citing, key=lambda each: (rank(each.court), -(each.year or 0), each.key))


def _citing(reading: Reading) -> Citing:
    gravest = reading.passages[0]
    return Citing(
        **vars(reading.decision),
        treatment=gravest.treatment,
        passage=gravest.text,
        in_part=gravest.in_part,
        reported_by=reading.reported_by,
        recognized=reading.recognized,
        classified_by="model" if reading.by_model else "rules",
    )


def overrulings(citing: list[Citing]) -> list[str]:
    return sorted(each.key for each in citing if each.treatment in FATAL)


def holding(
    statement: Statement,
    source: Source,
    readings: list[Reading],
    ruling: Ruling | None,
    overruled_by: list[str],
    settings: CitatorSettings,
) -> Holding:
    links = [_link(reading, passage, statement) for reading in readings if (passage := _bearing(reading, statement))]
    links.sort(key=lambda link: (link.treatment not in NEGATIVE, -(link.year or 0), link.authority or ""))
    positive = [link for link in links if link.treatment in POSITIVE]
    has_negative = any(link.treatment in NEGATIVE for link in links)
    corroborated = len(positive) >= settings.corroborating_decisions and not has_negative
    sent_back = bool(ruling and ruling.status == "approved" and set(overruled_by) - set(ruling.despite))
    automatic = settings.auto_approve and corroborated and not overruled_by
    ruling = None if sent_back else ruling
    context = passage_around(source, [statement.span], 1, _paged_cite(source))
    return Holding(
        id=statement.id,
        statement=statement.text,
        passage=context.text,
        page=context.page,
        span=statement.span,
        positive_sources=len(positive),
        has_negative=has_negative,
        corroborated=corroborated,
        review_status=ruling.status if ruling else "approved" if automatic else "pending",
        reviewed_by=ruling and ruling.reviewer,
        sent_back=sent_back,
        suggestion=_sharper(statement, positive),
        links=links,
    )


def _bearing(reading: Reading, statement: Statement) -> CitingPassage | None:
    """A decision's gravest passage on a holding. An overruling is on all of them, unless it is confined to one."""
    for passage in reading.passages:
        confined = passage.in_part and passage.matched_by == "quotation"
        if passage.holding == statement.id or (passage.treatment in FATAL and not confined):
            return passage
    return None


def _link(reading: Reading, passage: CitingPassage, statement: Statement) -> HoldingLink:
    matched = passage.holding == statement.id
    return HoldingLink(
        authority=reading.decision.authority,
        case_name=reading.decision.case_name,
        year=reading.decision.year,
        treatment=passage.treatment,
        in_part=passage.in_part,
        recognized=reading.recognized and passage.treatment in FATAL,
        match_score=passage.match_score if matched else None,
        matched_by=passage.matched_by if matched else None,
        passage=passage.text,
    )


def _sharper(statement: Statement, positive: list[HoldingLink]) -> str | None:
    restated = (found[1] or found[2] for link in positive for found in _RESTATED.finditer(link.passage))
    return min((words for words in restated if len(words) < len(statement.text)), key=len, default=None)


def _paged_cite(source: Source) -> Cite | None:
    return min((each.cite for each in source.paginations), key=lambda cite: cite.reporter != "U.S.", default=None)
