"""A fictional opinion and statute, citations to them, and scripted readers."""

import datetime
import hashlib

from starpage.model.citation import Cite, Location, Reference
from starpage.model.lookup import SourceSummary
from starpage.model.report import Entry
from starpage.model.source import CaseRecord, PageMark, Pagination, Part, Source, Subsection

CITE = Cite("412", "F.3d", "100")
SYLLABUS = "Held: wharfingers are answerable for every loss of cargo."
RULE = "A wharfinger is not liable for cargo lost to a storm that no one could foresee."
NOTICE = "A shipper must give written notice of the loss within thirty days."
DISSENT = "I would make the wharfinger an insurer of all goods left in its keeping."


def filler(page):
    return " ".join(f"The clerk logged crate {page}{number} on the morning tide." for number in range(40))


def opinion(rule=RULE, name="Orlo v. Tansy Wharf Co.", cite=CITE):
    """The rule is on the third page, notice on the fifth and the dissent on the seventh."""
    bodies = [f"{SYLLABUS}\n\nOrlo appeals a summary judgment.", "", rule, "", NOTICE, "", DISSENT]
    text, marks = "", []
    for page, body in enumerate(bodies, int(cite.page)):
        marks.append(PageMark(len(text), page))
        text += f"{body} {filler(page)}\n\n" if not marks[1:] else f"{filler(page)} {body} {filler(page + 50)}\n\n"
    court, dissent = len(SYLLABUS) + 2, marks[-1].offset
    record = CaseRecord(
        id=f"cl:{cite.volume}",
        name=name,
        cites=[cite],
        last_pages={cite.reporter: marks[-1].page},
        date=datetime.date(2005, 6, 1),
        court="ca9",
    )
    return Source(
        id=record.id,
        kind="case",
        title=name,
        case=record,
        text=text,
        sha256=hashlib.sha256(text.encode()).hexdigest(),
        parts=[
            Part("syllabus", 0, court),
            Part("majority", court, dissent),
            Part("dissent", dissent, len(text), "Vey"),
        ],
        paginations=[Pagination(cite=cite, marks=marks)],
    )


def statute(as_of):
    text = "(a) Whoever knowingly moors a barge in a fairway shall be fined."
    return Source(
        id="usc:33:9901",
        kind="statute",
        title="33 U.S.C. § 9901",
        as_of=as_of,
        text=text,
        sha256="",
        subsections=[Subsection("(a)", 0, len(text))],
    )


def entry(**changes):
    fields = {
        "id": "c1",
        "text": "Orlo v. Tansy Wharf Co., 412 F.3d 100, 102 (9th Cir. 2005)",
        "kind": "case",
        "form": "full",
        "authority": str(CITE),
        "pin": "102",
        "location": Location(),
        "reference": Reference(kind="case", cites=[CITE]),
        "proposition": "Unforeseeable weather excuses a wharfinger.",
        "source": SourceSummary(status="found", id="cl:412"),
    }
    return Entry(**fields | changes)


def view(label="strong", anchors=(RULE,), **changes):
    reply = {"anchors": list(anchors), "explanation": f"It reads as {label}.", "issues": [], "label": label}
    return reply | {"on_cited_pages": True, "better_authority": None} | changes


class Readers:
    """Answers each kind of request. A list is answered in turn, its last reply repeating."""

    def __init__(self, support=None, critic=None, gaps=None, reach=None):
        self.replies = {
            "sonnet": support or view(),
            "opus": critic or view(),
            "Precis": {"precis": "The court rules on storm losses."},
            "Mentions": gaps or {"references": []},
            "Reach": reach or {"proposition": None},
        }

    def __call__(self, request):
        tier = next((tier for tier in ("sonnet", "opus") if tier in request.model), None)
        reply = self.replies[tier or request.schema["title"]]
        if isinstance(reply, list):
            return reply.pop(0) if reply[1:] else reply[0]
        return reply(request) if callable(reply) else reply


def asked(claude, tier):
    return [request for request in claude.requests if tier in request.model]
