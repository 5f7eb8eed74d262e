"""CourtListener's API, within the account's quota. It knows nothing of briefs or of finding a citation."""

import datetime
import hashlib
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from itertools import accumulate
from typing import Any

import httpx

from starpage.citations.reporters import parse_cite
from starpage.model.citation import Cite
from starpage.model.source import CaseRecord, Source
from starpage.sources.courtlistener_case import TEXT_FIELDS, case_record, cluster_source
from starpage.sources.library import Library
from starpage.sources.online.errors import NEEDS_TOKEN, NotAskedError, ServiceError
from starpage.sources.online.quota import Quota, Rate
from starpage.sources.online.settings import OnlineSettings
from starpage.sources.online.web import Params, Service

Json = dict[str, Any]

FREE_TIER = [Rate(5, 60), Rate(50, 3600), Rate(125, 86400)]
TIER_LIFE = datetime.timedelta(hours=6)
LOOKUP_SIZE = 250
PAGE_SIZE = 20
MOST_PAGES = 50
EVERY_STATUS = {f"stat_{status}": "on" for status in ("Published", "Unpublished", "In-chambers", "Unknown")}
OPINION_FIELDS = ",".join(("id", "type", "author_str", "extracted_by_ocr", *TEXT_FIELDS))


class CourtListener:
    name = "CourtListener"

    def __init__(self, library: Library, settings: OnlineSettings) -> None:
        token = settings.courtlistener_token.get_secret_value().strip() if settings.courtlistener_token else ""
        self.signed_in = bool(token)
        headers = {"Authorization": f"Token {token}"} if token else None
        self.service = Service(self.name, settings.courtlistener_url, library, settings, 4, headers)
        self._library = library
        self._account = hashlib.sha256(f"{self.service.base} {token}".encode()).hexdigest()
        self._requests = Quota(library.store, f"{self._account}/requests", settings.longest_wait, self.rates)
        self._citations = Quota(library.store, f"{self._account}/citations", settings.longest_wait)

    def rates(self) -> list[Rate]:
        """The account's limits. The anonymous limit is enforced erratically, so it is left to the service."""
        if not self.signed_in:
            return []
        return [Rate(*rate) for rate in self.service.answers.once(self._account, self._fetch_rates, TIER_LIFE)]

    def requests_left(self) -> int | None:
        return self._requests.left()

    def look_up(self, cites: Sequence[Cite]) -> dict[Cite, list[Json]]:
        """The clusters offered for each of up to 250 cites. One may merely contain the page; none has its court.

        A cite beyond what the service would take is left out of the answer.
        """
        self._require_token()
        written = [f"{cite};\n" for cite in cites]
        form = {"text": "".join(written)}
        reply = self.service.send("citation-lookup/", form=form, quotas=[self._citations, self._requests])
        by_offset = dict(zip(accumulate(map(len, written), initial=0), cites, strict=False))
        found: dict[Cite, list[Json]] = {cite: [] for cite in cites}
        items = self.service.json(reply)
        if not isinstance(items, list):
            raise self.service.unreadable()
        for item in items:
            cite = by_offset.get(item["start_index"])
            if cite and item["status"] == HTTPStatus.TOO_MANY_REQUESTS:
                del found[cite]
            elif cite:
                found[cite] = list({cluster["id"]: cluster for cluster in item["clusters"]}.values())
        return found

    def search(self, query: str, **filters: str) -> Iterator[Json]:
        """Search results, unpublished opinions included. Each twenty that are read cost a request.

        The cases that cite one are `cites:(1 OR 2)`, with the `opinion_id` of every part of its Source.
        """
        return self.results("search/", {"type": "o", "q": query, **EVERY_STATUS, **filters})

    def text(self, case: CaseRecord, cluster: Json | None = None, in_court: str | None = None) -> Source | None:
        """All of a case's opinions, from the library or into it. The cluster adds the head matter.

        With `in_court`, the service gives them only if that is the case's court.
        """
        if source := self._library.source(case.id):
            return source
        self._require_token()
        # A blank filter is dropped, and the answer would be every opinion there is.
        if case.cluster_id is None:
            return None
        court = {"cluster__docket__court": in_court} if in_court else {}
        opinions = self.results("opinions/", {"cluster": case.cluster_id, **court, "fields": OPINION_FIELDS})
        record = case.model_copy(update={"court": in_court or case.court})
        question = f"{case.id} in {in_court}" if in_court else case.id
        return self.service.answers.text(question, lambda: cluster_source(record, cluster or {}, opinions))

    def record(self, path: str, fields: str) -> Json | None:
        """None for one that is sealed or gone."""
        self._require_token()
        reply = self.service.send(path, {"fields": fields}, quotas=[self._requests])
        return None if reply.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE) else dict(self.service.json(reply))

    def results(self, endpoint: str, params: Params) -> Iterator[Json]:
        path = str(httpx.URL(endpoint, params=params))
        for _ in range(MOST_PAGES):
            page = self.service.json(self.service.send(path, quotas=[self._requests]))
            yield from page["results"]
            if not page["next"]:
                return
            # Only the link's query is used, so that whatever host it names, the token stays with ours.
            path = f"{endpoint}?{httpx.URL(page['next']).query.decode()}"
        raise ServiceError(f"CourtListener's answer runs to more than {MOST_PAGES} pages.")

    def _require_token(self) -> None:
        if not self.signed_in:
            raise NotAskedError(NEEDS_TOKEN)

    def _fetch_rates(self) -> list[Rate]:
        reply = self.service.send("api-usage/")
        if reply.status != HTTPStatus.OK:
            return FREE_TIER
        usage = self.service.json(reply)["current_usage"]
        return [Rate(row["limit"], row["window_seconds"]) for row in usage if row["scope"] == "user" and row["limit"]]


def cluster_card(cluster: Json) -> CaseRecord:
    cites = [Cite(str(cite["volume"]), cite["reporter"], cite["page"]) for cite in cluster["citations"]]
    return case_record(cluster, cites)


def result_card(result: Json) -> CaseRecord:
    """The card of a search result, which unlike a cluster has the court and docket number."""
    cluster = {
        "id": result["cluster_id"],
        "case_name": result["caseName"],
        "case_name_full": result.get("caseNameFull"),
        "date_filed": (result["dateFiled"] or "")[:10],
        "absolute_url": result["absolute_url"],
    }
    cites = [cite for written in result["citation"] or [] if (cite := parse_cite(written))]
    return case_record(cluster, cites, result["court_id"], result["docketNumber"])
