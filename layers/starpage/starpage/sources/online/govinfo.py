"""govinfo's link service: the annual editions of the U.S. Code and the C.F.R., and the session laws."""

import datetime
import re
from functools import partial
from http import HTTPStatus
from urllib.parse import quote

from lxml import etree

from starpage.model.citation import Reference
from starpage.model.source import Source
from starpage.sources.library import Library
from starpage.sources.markup import paragraphs
from starpage.sources.online.settings import OnlineSettings
from starpage.sources.online.web import Reply, Service
from starpage.sources.provisions import provision_source
from starpage.sources.xml_stream import words

FIRST_EDITIONS = {"U.S.C.": 1994, "C.F.R.": 1997}
NO_MATCH = (HTTPStatus.BAD_REQUEST, HTTPStatus.NOT_FOUND)

# <!-- documentid:42_1983 usckey:4200... currentthrough:20240103 documentPDFPage:4887 -->
DOCUMENT = re.compile(r"<!-- documentid:(\S+) [^>]{0,200}?currentthrough:(\d{8})")
VACATED = re.compile(r"\b(?:Repealed|Transferred|Omitted|Renumbered|Vacant)\b")
SESSION_LAWS = (
    # "124 Stat. 119"
    (re.compile(r"\b(\d{1,3}) Stat\. (\d{1,5})\b"), "statute/{}/{}"),
    # "Pub. L. No. 111-148"
    (re.compile(r"\bPub\. ?L\. (?:No\. )?(\d{2,3})[-–](\d{1,4})\b"), "plaw/{}/public/{}"),
    # "40 Fed. Reg. 1234"
    (re.compile(r"\b(\d{1,3}) Fed\. Reg\. (\d{1,6})\b"), "fr/{}/{}"),
)


def names_section(reference: Reference, code: str) -> bool:
    """Whether the reference is to one section of that code, and not to a part, a note or an appendix."""
    plain = re.fullmatch(r"\d[\w.-]*", reference.section or "") and (reference.title or "").isdecimal()
    return bool(plain) and reference.authority == f"{reference.title} {code} § {reference.section}"


class GovInfo:
    name = "govinfo"

    def __init__(self, library: Library, settings: OnlineSettings) -> None:
        self.service = Service(self.name, settings.govinfo_url, library, settings)

    def covers(self, reference: Reference) -> bool:
        return any(names_section(reference, code) for code in FIRST_EDITIONS)

    def provision(self, reference: Reference, on: datetime.date) -> Source | None:
        """The edition of that year or, since each appears a year or more late, the most recent."""
        code = str(reference.code)
        fetch = self._statute if code == "U.S.C." else self._regulation
        years = [str(max(on.year, FIRST_EDITIONS[code]))] if on.year < datetime.date.today().year else []
        for year in (*years, "mostrecent"):
            if source := self.service.answers.text(f"{reference.authority} {year}", partial(fetch, reference, year)):
                return source
        return None

    def lists(self, reference: Reference) -> bool:
        return _session_law_path(reference) is not None

    def address(self, reference: Reference) -> str | None:
        path = str(_session_law_path(reference))

        def fetch() -> str:
            # The link leads to a PDF, which need not be downloaded to know that it is there.
            reply = self.service.send(path, follow=False)
            if reply.status in NO_MATCH:
                return ""
            if not (reply.location and reply.location.path.startswith("/content/")):
                raise self.service.unreadable()
            return str(reply.location)

        return self.service.answers.once(path, fetch) or None

    def _statute(self, reference: Reference, year: str) -> Source | None:
        path = f"uscode/{reference.title}/{quote(str(reference.section))}"
        reply = self.service.get(path, {"year": year, "link-type": "html"}, NO_MATCH)
        if reply is None:
            return None
        page = reply.text
        document = DOCUMENT.search(page)
        heading, body = " ".join(_field(page, "head")), _field(page, "statute")
        if document and not body and VACATED.search(heading):
            return None
        cited = f"{reference.title}_{reference.section}".lower()
        if not (document and body and document[1].lower().replace("–", "-") == cited):
            raise self.service.unreadable()
        as_of = datetime.date.fromisoformat(document[2])
        heading = heading.partition(". ")[2]
        return provision_source("statute", str(reference.authority), heading, body, as_of, str(reply.url))

    def _regulation(self, reference: Reference, year: str) -> Source | None:
        part, _, number = str(reference.section).partition(".")
        params = {"sectionnum": number, "year": year, "link-type": "xml"}
        reply = self.service.get(f"cfr/{reference.title}/{quote(part)}", params, NO_MATCH) if number else None
        return self._read_regulation(reference, reply) if reply else None

    def _read_regulation(self, reference: Reference, reply: Reply) -> Source:
        root = etree.fromstring(reply.body, etree.XMLParser(resolve_entities=False))
        section, day = root.find("SECTION"), root.findtext("FDSYS/DATE")
        if section is None or not day or not section.findtext("SECTNO", "").strip().endswith(str(reference.section)):
            raise self.service.unreadable()
        body = [words(paragraph) for paragraph in section.iter("P", "FP")]
        heading, as_of = section.findtext("SUBJECT", ""), datetime.date.fromisoformat(day)
        return provision_source("regulation", str(reference.authority), heading, body, as_of, str(reply.url))


def _field(page: str, name: str) -> list[str]:
    """Comments fence each field of a section's page. The notes, which quote repealed text, are fields apart."""
    inside, closed, _ = page.partition(f"<!-- field-start:{name} -->")[2].partition(f"<!-- field-end:{name} -->")
    return paragraphs(inside) if closed else []


def _session_law_path(reference: Reference) -> str | None:
    matches = ((pattern.search(reference.authority or ""), path) for pattern, path in SESSION_LAWS)
    return next((path.format(*match.groups()) for match, path in matches if match), None)
