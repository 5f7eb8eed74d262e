"""Where a person can look for an authority that we could not check. Nothing here is fetched."""

from functools import cache
from urllib.parse import quote, urlencode

from starpage.citations.datasets import load
from starpage.model.citation import Reference
from starpage.model.lookup import SearchLink

Search = tuple[str, str, str]
"""A site's name, its address with any fixed parameters, and the parameter that takes the query."""

JUSTIA: Search = ("Justia", "https://www.justia.com/search?", "q")
SCHOLAR_CASES: Search = ("Google Scholar", "https://scholar.google.com/scholar?as_sdt=2006&", "q")
SCHOLAR: Search = ("Google Scholar", "https://scholar.google.com/scholar?", "q")
COURTLISTENER: Search = ("CourtListener", "https://www.courtlistener.com/?", "q")
WORLDCAT: Search = ("WorldCat", "https://search.worldcat.org/search?", "q")
CONGRESS: Search = ("Congress.gov", "https://www.congress.gov/search?", "q")
EUR_LEX: Search = ("EUR-Lex", "https://eur-lex.europa.eu/search.html?scope=EURLEX&type=quick&", "text")
GOOGLE: Search = ("Google", "https://www.google.com/search?", "q")

SEARCHES: dict[str, tuple[Search, ...]] = {
    "case": (JUSTIA, SCHOLAR_CASES, COURTLISTENER),
    "secondary": (SCHOLAR, WORLDCAT),
    "legislative": (CONGRESS, GOOGLE),
    "other": (GOOGLE,),
}
PROVISION_SEARCHES = (JUSTIA, GOOGLE)


def search_links(reference: Reference) -> list[SearchLink]:
    if reference.url:
        return [SearchLink(label="The address cited", url=reference.url)] if reference.url.startswith("http") else []
    terms = (reference.case_name, reference.author, reference.title if reference.kind == "secondary" else None)
    query = " ".join(dict.fromkeys(filter(None, (*terms, reference.authority))))
    if not query:
        return []
    searches = SEARCHES.get(reference.kind, PROVISION_SEARCHES)
    if "ECLI:EU" in query:
        searches = (EUR_LEX, GOOGLE)
    links = [SearchLink(label=name, url=url + urlencode({key: query}, quote_via=quote)) for name, url, key in searches]
    return links + _court_link(reference.court)


def _court_link(court_id: str | None) -> list[SearchLink]:
    link = _court_links().get(court_id) if court_id else None
    return [link] if link else []


@cache
def _court_links() -> dict[str, SearchLink]:
    courts = (court for court in load("courts_db", "courts.json") if str(court.get("court_url")).startswith("http"))
    return {court["id"]: SearchLink(label=court["name"], url=court["court_url"]) for court in courts}
