"""Loopback stand-ins for the source services. Every case and provision in them is fictional."""

import json
import re
import sys
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote

from starpage.model.citation import Cite, Reference

FILLER = "<p>" + "The ferry left the landing before the inspector had signed its papers. " * 15 + "</p>"


@dataclass
class Request:
    path: str
    params: dict
    headers: dict


@dataclass
class Answer:
    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Site(ThreadingHTTPServer):
    """Answers a path with its page: text, JSON, an Answer, or a function of the request giving one of those."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.requests = {}, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        # Some tests have the client hang up.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

    def asked(self, prefix):
        return [request for request in self.requests if request.path.startswith(prefix)]


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        path, _, query = self.path.partition("?")
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        request = Request(unquote(path), dict(parse_qsl(query or form)), dict(self.headers))
        self.server.requests.append(request)
        page = self.server.pages.get(request.path, Answer(status=404))
        page = page(request) if callable(page) else page
        page = page if isinstance(page, Answer) else Answer(page)
        body = page.body if isinstance(page.body, str | bytes) else json.dumps(page.body)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(page.status)
        for name, value in {"Content-Length": len(body), **page.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = answer  # noqa: N815

    def log_message(self, *_):
        pass


def in_turn(*pages):
    """Each page once, and then the last for ever."""
    left = list(pages)

    def next_page(request):
        page = left.pop(0) if len(left) > 1 else left[0]
        return page(request) if callable(page) else page

    return next_page


@dataclass
class Case:
    id: int
    name: str
    cite: Cite | None
    last_page: int = 0
    date: str = "2004-06-01"
    court: str = "ca9"
    docket: str = "03-1001"
    filler: str = FILLER

    def reference(self, **changes):
        given = {"case_name": self.name, "cites": [self.cite], "year": int(self.date[:4]), "court": self.court}
        return Reference(kind="case", authority=str(self.cite), **given | changes)

    def html(self, mark):
        pages = range(int(self.cite.page) + 1, self.last_page + 1) if self.cite else []
        return self.filler + "".join(f"<p>{mark.format(page)} The toll was lawful.</p>{self.filler}" for page in pages)


MARLOW = Case(1, "Marlow v. Quist Ferry Co.", Cite("901", "F.3d", "100"), 104)
OSGOOD = Case(2, "Osgood v. Tarrant", Cite("901", "F.3d", "200"), 203)


def serve_cap(site, cases):
    site.pages["/cap/ReportersMetadata.json"] = [{"slug": "f3d", "short_name": "F.3d"}]
    volumes = site.pages["/cap/f3d/VolumesMetadata.json"] = []
    for case in cases:
        # The later pages of a volume are in a second folder.
        folder = case.cite.volume + ("-2" if int(case.cite.page) >= 200 else "")
        volume = {"volume_number": case.cite.volume, "volume_folder": folder}
        volumes += [] if volume in volumes else [volume]
        name = f"{case.cite.page:0>4}-01"
        site.pages.setdefault(f"/cap/f3d/{folder}/CasesMetadata.json", []).append(
            {
                "id": 900 + case.id,
                "name": case.name,
                "name_abbreviation": case.name,
                "decision_date": case.date,
                "docket_number": case.docket,
                "first_page": case.cite.page,
                "last_page": str(case.last_page),
                "file_name": name,
                "citations": [{"type": "official", "cite": str(case.cite)}],
                "court": {"name_abbreviation": "9th Cir.", "name": "United States Court of Appeals, Ninth Circuit"},
            }
        )
        text = case.html('<a class="page-label" data-label="{0}" data-citation-index="1">*{0}</a>')
        site.pages[f"/cap/f3d/{folder}/html/{name}.html"] = (
            f'<section class="casebody"><article class="opinion" data-type="majority">{text}</article></section>'
        )


def serve_courtlistener(site, cases, rates=()):
    def text(case):
        return case.html('<span class="star-pagination">*{0}</span>')

    def cluster(case):
        cites = [case.cite._asdict()]
        return {
            "id": case.id,
            "case_name": case.name,
            "date_filed": case.date,
            "docket_id": 70 + case.id,
            "citations": cites,
        }

    def hit(case):
        return {
            "cluster_id": case.id,
            "caseName": case.name,
            "citation": [str(case.cite)] if case.cite else [],
            "court_id": case.court,
            "dateFiled": case.date,
            "docketNumber": case.docket,
            "absolute_url": f"/opinion/{case.id}/case/",
        }

    def lookup(request):
        items = []
        for match in re.finditer(r"(\d+) (F\.3d) (\d+)", request.params["text"]):
            cite = Cite(*match.groups())
            volume = [case for case in cases if case.cite and case.cite[:2] == cite[:2]]
            exact = [case for case in volume if case.cite == cite]
            # As the real service does, it offers a case whose text has the page's digits after a star, twice.
            offered = exact or [case for case in volume if f"*{cite.page}" in text(case)] * 2
            status = 200 if offered else 404
            items.append({"start_index": match.start(), "status": status, "clusters": list(map(cluster, offered))})
        return items

    def search(request):
        query = request.params["q"]
        terms = re.findall(r"\d+" if query.startswith("cluster_id") else r'"([^"]+)"', query)
        found = [
            case
            for case in cases
            if request.params["type"] == "o"
            and any(term in (str(case.id), str(case.cite), case.docket, *case.name.lower().split()) for term in terms)
        ]
        return {"next": None, "results": list(map(hit, found))}

    def opinions(request):
        (case,) = (case for case in cases if str(case.id) == request.params["cluster"])
        if request.params.get("cluster__docket__court", case.court) != case.court:
            return {"next": None, "results": []}
        return {"next": None, "results": [{"id": 500 + case.id, "type": "020lead", "html_with_citations": text(case)}]}

    usage = [{"scope": "user", "limit": limit, "window_seconds": seconds} for limit, seconds in rates]
    site.pages |= {
        "/cl/api-usage/": {"current_usage": usage},
        "/cl/citation-lookup/": lookup,
        "/cl/search/": search,
        "/cl/opinions/": opinions,
    }


def outcome(lookup):
    """The status, and each finding as "severity code"."""
    return lookup.source.status, *(f"{finding.severity} {finding.code}" for finding in lookup.findings)
