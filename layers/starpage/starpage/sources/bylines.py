"""Whose opinion each paragraph belongs to, told from the bylines."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from starpage.model.source import FRONT_MATTER, PartKind
from starpage.sources import byline_words as words
from starpage.sources.anchors import bare
from starpage.sources.markup import Note, Paragraph

LONGEST_BYLINE = 900
DISPOSITION_LENGTH = 200
LONGEST_VOTE = 500
COURTS_OWN: frozenset[PartKind] = frozenset({"majority", "plurality"})
TOKEN = re.compile(r"[^\W\d_]+")


@dataclass(slots=True)
class Opinion:
    kind: PartKind
    author: str | None = None
    id: int | None = None
    body: list[Paragraph] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


class Byline(NamedTuple):
    kind: PartKind
    author: str | None
    force: Literal["opens", "signs", "votes"] = "opens"
    """A bare signature or a noted vote starts an opinion only in some places."""


def split_opinions(body: list[Paragraph], label: PartKind, author: str | None) -> list[Opinion]:
    """Cut one record into its opinions. `label` is the publisher's word for it, which a byline overrules."""
    if label in FRONT_MATTER:
        return [Opinion(label, body=body)] if body else []
    body = _with_whole_bylines(body)
    texts = [bare(paragraph.marked[:LONGEST_BYLINE]) for paragraph in body]
    bylines = {
        index: byline
        for index, text in enumerate(texts)
        if (body[index].style != "quotation" or index == 0) and (byline := read_byline(text))
    }
    starts = _front_matter(body, texts, bylines, label, author)
    opened = max(starts)
    for index, byline in bylines.items():
        if index > opened and _starts_opinion(index, texts, bylines):
            starts[index] = byline
    edges = [*sorted(starts), len(body)]
    return [
        Opinion(_kind(starts[start], body[start:end]), starts[start].author, body=body[start:end])
        for start, end in pairwise(edges)
        if start < end
    ]


def read_byline(text: str) -> Byline | None:
    if words.HEADING.fullmatch(text):
        return Byline("dissent" if text[0] in "Dd" else "concurrence", None)
    if words.COURTS_APPENDIX.match(text):
        return Byline("majority", None)
    signature = words.SIGNATURE.match(text)
    if not signature:
        return Byline("majority", None, "signs") if words.PER_CURIAM.match(text) else None
    if text.startswith(("Before", "BEFORE", "Present")) or signature[0].endswith(("’s", "'s")):
        return None
    end = words.BYLINE_END.search(text, max(signature.end() - 4, 0))
    rest = text[signature.end() : end.end() if end else None]
    if words.NOTICE.search(text[: signature.end() + len(rest)]):
        return None
    return _signed(signature["preface"] or "", _surname(signature["after"] or signature["before"]), rest)


def _signed(preface: str, author: str | None, rest: str) -> Byline | None:
    """What the words around a judge's name make of it."""
    said = preface + rest
    judgment = words.JUDGMENT_ONLY.search(said[:200])
    if (courts := judgment or words.COURTS_OPINION.search(said[:200])) and _only_byline_words(
        said[: courts.start()], 1
    ):
        kind: PartKind = "plurality" if judgment and not words.OF_THE_COURT.search(said) else "majority"
        # "Justice Roe delivered the opinion of the Court in that case, holding..." is prose.
        is_byline = judgment or _only_byline_words(rest, strays=2)
        return Byline(_separate_kind(said[: courts.end()]) or kind, author, "opens" if is_byline else "signs")
    if (separate := _separate_kind(said)) and _only_byline_words(rest, strays=1):
        return Byline(separate, author)
    if vote := words.VOTE.match(rest):
        return _vote(vote["vote"], rest, author)
    if words.SEPARATE.search(said) and _only_byline_words(rest):
        return Byline("separate", author)
    if not rest.strip(" .,:—-*") or (preface and _only_byline_words(rest)):
        return Byline("separate", author, "signs")
    return None


def _surname(name: str | None) -> str | None:
    if name and name[2:].isupper():
        return re.sub(r"^Mc(.)", lambda prefix: f"Mc{prefix[1].upper()}", name.title())
    return name


def _only_byline_words(text: str, strays: int = 0) -> bool:
    """A scan may garble a word or so, though not the last: "Justice Roe, dissenting, wrote:" is prose."""
    foreign = [token.islower() and len(token) > 1 and token not in words.BYLINE_WORDS for token in TOKEN.findall(text)]
    quotes_or_cites = "“" in text or text.count(")") > text.count("(") or re.search(r"\(\d{4}\)|\bat \d", text)
    return sum(foreign) <= strays and not any(foreign[-1:]) and not quotes_or_cites


def _separate_kind(said: str) -> PartKind | None:
    said = words.JOINDER.sub("", said)
    dissents, concurs = words.DISSENTING.search(said), words.CONCURRING.search(said)
    if dissents:
        return "mixed" if concurs or "dissenting in part" in said else "dissent"
    return "concurrence" if concurs else None


def _vote(vote: str, rest: str, author: str | None) -> Byline | None:
    if words.JOINS_THIS.search(rest[:200]):
        return None
    if vote.startswith("concur"):
        # "Roe and Doe, JJ., concur." names those who join.
        if rest.rstrip(" .").endswith(vote):
            return None
        return Byline("mixed" if "dissent" in rest else "concurrence", author, "votes")
    return Byline("dissent" if vote.startswith("dissent") else "separate", author, "votes")


def _with_whole_bylines(body: list[Paragraph]) -> list[Paragraph]:
    """Harvard sets "Justice Roe," apart from "with whom ... joins," and "dissenting."."""
    whole: list[Paragraph] = []
    for paragraph in body:
        above = whole[-1] if whole else None
        if above and above.style == "author" and len(above.marked) < LONGEST_BYLINE:
            opening, ending = bare(paragraph.marked[:80]).lstrip("("), bare(above.marked)
            if opening[:1].islower() or ending.endswith((" and", " whom")):
                whole[-1] = Paragraph(f"{above.marked} {paragraph.marked}", "author")
                continue
        buried = words.BURIED_BYLINE.search(paragraph.marked, max(len(paragraph.marked) - 400, 0))
        if buried and not read_byline(bare(paragraph.marked[:LONGEST_BYLINE])):
            whole += [Paragraph(paragraph.marked[: buried.start()], paragraph.style), Paragraph(buried[0])]
        else:
            whole.append(paragraph)
    return whole


def _front_matter(
    body: list[Paragraph], texts: list[str], bylines: dict[int, Byline], label: PartKind, author: str | None
) -> dict[int, Byline]:
    """Where the caption, the syllabus and the first opinion start."""
    caption_end = next((index for index, paragraph in enumerate(body) if paragraph.style != "caption"), len(body))
    start = _first_byline(texts, bylines, label, caption_end)
    if start is None:
        start = caption_end if caption_end < len(body) else 0
        first = Byline("majority" if label == "unknown" and not start else label, author)
    else:
        first = bylines[start]
        if first.force != "opens" or (first.kind, label) == ("majority", "plurality"):
            first = Byline("majority" if label == "unknown" else label, first.author or author)
    starts = {0: Byline("headmatter", None)}
    syllabus = next((index for index in range(start) if words.SYLLABUS.fullmatch(texts[index])), None)
    if syllabus is not None:
        starts[syllabus] = Byline("syllabus", None)
    return starts | {start: first}


def _first_byline(texts: list[str], bylines: dict[int, Byline], label: PartKind, caption_end: int) -> int | None:
    """The byline above which nothing is the court's. In doubt there is none, and the text stays the court's."""
    if label not in (*COURTS_OWN, "unknown"):
        return 0 if 0 in bylines else None
    signed = None
    for index, byline in bylines.items():
        if byline.force == "opens" and byline.kind in COURTS_OWN:
            # A signature in the caption is the judge's below.
            if signed is not None and signed >= caption_end:
                break
            if not words.LINEUP.match(texts[index]):
                return index
        elif byline.force == "opens":
            return signed if signed is not None or index > caption_end else index
        elif byline.force == "signs" and (signed is None or index <= caption_end):
            is_early = label == "unknown" and (byline.kind == "majority" or index < max(len(texts) * 0.6, 12))
            signed = index if is_early or index <= caption_end + 1 else signed
    return signed


def _starts_opinion(index: int, texts: list[str], bylines: dict[int, Byline]) -> bool:
    byline = bylines[index]
    if index - 1 in bylines and words.HEADING.fullmatch(texts[index - 1]):
        return False
    if byline.force == "opens":
        return True
    # Anywhere but under a disposition or among the closing votes, the court is only speaking of a colleague.
    above, text = texts[index - 1], texts[index]
    if byline.force == "signs" and byline.kind == "separate" and index - 1 not in bylines:
        # A trial judge's signature may be quoted, or printed in an appendix.
        below = " ".join(texts[index + 1 : index + 2])
        is_titled = words.FORMAL_SIGNATURE.match(text)
        speaks = words.OWN_DISSENT.search(below) or words.OWN_CONCURRENCE.search(below)
        return bool(speaks or (is_titled and not above.endswith(":")))
    under_vote = index - 1 in bylines and bylines[index - 1].force == "votes"
    if under_vote or (index - 1 not in bylines and len(above) < DISPOSITION_LENGTH and words.DISPOSITION.search(above)):
        return not above.endswith(":")
    is_last = index + 1 == len(texts) or index + 1 in bylines
    return byline.force == "votes" and len(text) < LONGEST_VOTE and (is_last or text[:7].isupper())


def _kind(byline: Byline, body: list[Paragraph]) -> PartKind:
    """An opinion under a bare signature may say for itself whether it dissents."""
    if byline.kind != "separate":
        return byline.kind
    ends = " ".join(paragraph.marked for paragraph in (*body[:3], body[-1]))
    if words.OWN_DISSENT.search(ends):
        return "dissent"
    return "concurrence" if words.OWN_CONCURRENCE.search(ends) else "separate"
