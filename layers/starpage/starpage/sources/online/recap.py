"""RECAP, CourtListener's copies of federal filings: where a trial court's unreported ruling may be."""

import re
from itertools import islice

from starpage.model.citation import Reference
from starpage.model.source import CaseRecord, Source
from starpage.sources.online.courtlistener import PAGE_SIZE, CourtListener, Json
from starpage.sources.opinions import OpinionMarkup, case_source

PREFIX = "recap:"
FEDERAL_TRIAL_COURT = re.compile(r"[a-z]{2}[nsewmc]?[db]")
# "MEMORANDUM OPINION AND ORDER granting ...", but not "MEMORANDUM in support" or "MOTION for an order".
RULING = re.compile(
    r"\W*(?:amended |corrected |memorandum (?:and |& |of )?)*(?:opinion|order|decision|ruling|report and rec|findings)",
    re.IGNORECASE,
)


def rulings(client: CourtListener, query: str, reference: Reference) -> list[CaseRecord]:
    """The ruling of the cited day in each matching suit. With two that day, nothing says which is meant."""
    if not (reference.date and reference.court and FEDERAL_TRIAL_COURT.fullmatch(reference.court)):
        return []
    day = str(reference.date)
    params = {
        "type": "r",
        "q": query,
        "court": reference.court,
        "entry_date_filed_after": day,
        "entry_date_filed_before": day,
    }

    def fetch() -> list[Json]:
        cards = []
        for docket in islice(client.results("search/", params), PAGE_SIZE):
            filings = [filing for filing in docket["recap_documents"] if _rules_on(filing, day)]
            if len(filings) == 1:
                cards.append(_card(docket, filings[0]) | {"date": day})
        return cards

    return list(map(CaseRecord.model_validate, client.service.answers.once(str(params), fetch)))


def text(client: CourtListener, case: CaseRecord) -> Source | None:
    def fetch() -> Source | None:
        filing = client.record(f"recap-documents/{case.id.removeprefix(PREFIX)}/", "plain_text,ocr_status") or {}
        words = filing.get("plain_text") or ""
        # OCR status 1 is "complete": the text came from a scan.
        ruling = OpinionMarkup(words, "100trialcourt", ocr=filing.get("ocr_status") == 1, plain=True)
        return case_source(case, [ruling]) if words.strip() else None

    return client.service.answers.text(case.id, fetch)


def _rules_on(filing: Json, day: str) -> bool:
    described = filing.get("description") or filing.get("short_description") or ""
    return (
        filing.get("entry_date_filed") == day and not filing.get("attachment_number") and bool(RULING.match(described))
    )


def _card(docket: Json, filing: Json) -> Json:
    return {
        "id": f"{PREFIX}{int(filing['id'])}",
        "name": docket["caseName"],
        "court": docket["court_id"],
        "docket_number": docket["docketNumber"],
        "url": f"https://www.courtlistener.com{filing.get('absolute_url') or '/'}",
    }
