"""Catalogues that can confirm that an article, a book or a European authority exists. A miss proves nothing."""

import re
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from starpage.model.citation import Reference
from starpage.sources.library import Library
from starpage.sources.online.settings import OnlineSettings
from starpage.sources.online.web import Service

SAME_TITLE = 92
LONGEST_TITLE = 200
"""Characters. Anything longer may be a sentence of the brief that was taken for a title, and is not sent."""

EU_ECLI = re.compile(r"\b(?:ECLI:)?(EU:[CTF]:\d{4}:\d+)")
# "Case C-252/21"
EU_CASE = re.compile(r"\b([CT])[-‑–](\d{1,4})/(\d\d)\b")
# "Regulation (EU) 2016/679", "Directive 95/46/EC"; before 2015 a regulation gave "No" and its number first.
EU_ACT = re.compile(r"\b(Regulation|Directive) (?:\(E[UCE]+\) )?(No\.? )?(\d{1,4})/(\d{1,4})")
# "App. No. 14038/88"
APPLICATION = re.compile(r"\bApp(?:lication|l?\.) [Nn]o\. ?(\d{1,5}/\d\d)\b")
FIRST_EU_YEAR = 52


class Crossref:
    name = "Crossref"

    def __init__(self, library: Library, settings: OnlineSettings) -> None:
        self.service = Service(self.name, settings.crossref_url, library, settings, at_once=1)

    def lists(self, reference: Reference) -> bool:
        return (
            reference.kind == "secondary" and bool(reference.author) and 0 < len(reference.title or "") <= LONGEST_TITLE
        )

    def address(self, reference: Reference) -> str | None:
        query = f"{reference.author} {reference.title}"
        params = {"query.bibliographic": query, "rows": "5", "select": "DOI,title,subtitle,author,issued,volume"}

        def fetch() -> list[dict[str, Any]]:
            return list(self.service.json(self.service.get("works", params))["message"]["items"])

        works = self.service.answers.once(query, fetch)
        return next((f"https://doi.org/{quote(work['DOI'])}" for work in works if _same_work(reference, work)), None)


class Cellar:
    name = "the EU Publications Office"

    def __init__(self, library: Library, settings: OnlineSettings) -> None:
        headers = {"Accept": "application/xhtml+xml, text/html", "Accept-Language": "eng"}
        self.service = Service("The EU Publications Office", settings.cellar_url, library, settings, 2, headers)

    def lists(self, reference: Reference) -> bool:
        return _eu_identifier(reference) is not None

    def address(self, reference: Reference) -> str | None:
        identifier = str(_eu_identifier(reference))
        scheme = "ecli" if identifier.startswith("ECLI") else "celex"

        def fetch() -> bool:
            reply = self.service.send(f"{scheme}/{quote(identifier)}", follow=False)
            if reply.status == HTTPStatus.NOT_FOUND:
                return False
            if reply.status != HTTPStatus.MULTIPLE_CHOICES and "/cellar/" not in str(reply.location):
                raise self.service.unreadable()
            return True

        listed = self.service.answers.once(identifier, fetch)
        return f"https://eur-lex.europa.eu/legal-content/EN/TXT/?uri={scheme}:{identifier}" if listed else None


class Hudoc:
    name = "HUDOC"

    def __init__(self, library: Library, settings: OnlineSettings) -> None:
        self.service = Service(self.name, settings.hudoc_url, library, settings, at_once=2)

    def lists(self, reference: Reference) -> bool:
        return APPLICATION.search(_written(reference)) is not None

    def address(self, reference: Reference) -> str | None:
        (number, *_) = APPLICATION.findall(_written(reference))
        query = f'contentsitename:ECHR AND appno:"{number}"'
        params = {"query": query, "select": "itemid,appno", "sort": "", "start": "0", "length": "1"}

        def fetch() -> list[str]:
            results = self.service.json(self.service.get("query/results", params))["results"]
            return [hit["columns"]["itemid"] for hit in results if number in hit["columns"]["appno"].split(";")]

        items = self.service.answers.once(number, fetch)
        return f"https://hudoc.echr.coe.int/eng?i={quote(items[0])}" if items else None


def _same_work(reference: Reference, work: dict[str, Any]) -> bool:
    """Search always returns something, and a book's reviews bear its title, so the author must agree too."""
    title = " ".join(work.get("title", []))
    titles = (title, " ".join([title, *work.get("subtitle", [])]))
    surnames = (author.get("family") for author in work.get("author", []))
    volumes = {cite.volume for cite in reference.cites}
    return (
        any(fuzz.ratio(str(reference.title), each, processor=default_process) >= SAME_TITLE for each in titles)
        and any(surname and surname.casefold() in str(reference.author).casefold() for surname in surnames)
        and (not volumes or work.get("volume") in {*volumes, None})
    )


def _written(reference: Reference) -> str:
    return f"{reference.authority or ''} {reference.docket_number or ''}"


def _eu_identifier(reference: Reference) -> str | None:
    """An ECLI, or else the CELEX number."""
    written = _written(reference)
    if ecli := EU_ECLI.search(written):
        return f"ECLI:{ecli[1]}"
    if case := EU_CASE.search(written):
        return f"6{_full_year(case[3])}{case[1]}J{case[2]:0>4}"
    if act := EU_ACT.search(written):
        year, number = (act[4], act[3]) if act[2] else (act[3], act[4])
        return f"3{_full_year(year)}{'R' if act[1] == 'Regulation' else 'L'}{number:0>4}"
    return None


def _full_year(year: str) -> str:
    return year if len(year) > 2 else f"{19 if int(year) >= FIRST_EU_YEAR else 20}{year}"
