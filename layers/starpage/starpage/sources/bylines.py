"""Whose opinion each paragraph belongs to, told from the bylines."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from starpage.model.source import PartKind
from starpage.sources import byline_words as words
from starpage.sources.anchors import bare
from starpage.sources.markup import Note, Paragraph

LONGEST_BYLINE = 900
DISPOSITION_LENGTH = 90
COURTS_OWN: frozenset[PartKind] = frozenset({"majority", "plurality"})
FRONT_MATTER: frozenset[PartKind] = frozenset({"headmatter", "syllabus"})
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
        for start, end in zip(edges, edges[1:], strict=False)
        if start < end
    ]


def read_byline(text: str) -> Byline | None:
    if words.PER_CURIAM.match(text) and not words.SIGNATURE.match(text):
        return Byline("majority", None, "signs")
    if words.HEADING.fullmatch(text):
        return Byline("dissent" if text[0] in "Dd" else "concurrence", None)
    signature = words.SIGNATURE.match(text)
    if not signature or text.startswith(("Before", "BEFORE", "Present")):
        return None
    author = _surname(signature["after"] or signature["before"])
    end = words.BYLINE_END.search(text, max(signature.end() - 4, 0))
    rest = text[signature.end() : end.end() if end else None]
    said = (signature["preface"] or "") + rest
    if judgment := words.JUDGMENT_ONLY.search(said[:160]):
        if _only_byline_words(said[: judgment.start()]):
            return Byline("majority" if words.OF_THE_COURT.search(said) else "plurality", author)
    elif (courts := words.COURTS_OPINION.search(said[:160])) and _only_byline_words(said[: courts.start()], strays=1):
        return Byline(_separate_kind(said[: courts.end()]) or "majority", author)
    if (kind := _separate_kind(said)) and _only_byline_words(rest, strays=1):
        return Byline(kind, author)
    if vote := words.VOTE.match(rest):
        return _vote(vote["vote"], rest, author)
    if not TOKEN.search(rest) or (signature["preface"] and _only_byline_words(rest)):
        return Byline("unknown", author, "signs")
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
        return Byline("mixed" if "dissent" in rest else "concurrence", author, "votes")
    return Byline("dissent" if vote.startswith("dissent") else "unknown", author, "votes")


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
        whole.append(paragraph)
    return whole


def _front_matter(
    body: list[Paragraph], texts: list[str], bylines: dict[int, Byline], label: PartKind, author: str | None
) -> dict[int, Byline]:
    """Where the caption, the syllabus and the first opinion start."""
    if label in FRONT_MATTER:
        return {0: Byline(label, None)}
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
            # A syllabus ends with the line-up, and a caption may name the judge below.
            lineup = "filed" in texts[index] and "joined" in texts[index]
            if signed is not None and signed >= caption_end:
                break
            if not lineup:
                return index
        elif byline.force == "opens":
            return signed if signed is not None or index > caption_end else index
        elif byline.force == "signs" and (signed is None or index <= caption_end):
            is_early = label == "unknown" and (byline.kind == "majority" or index < max(len(texts) * 0.6, 12))
            signed = index if is_early or index <= caption_end else signed
    return signed


def _starts_opinion(index: int, texts: list[str], bylines: dict[int, Byline]) -> bool:
    byline = bylines[index]
    if index - 1 in bylines and words.HEADING.fullmatch(texts[index - 1]):
        return False
    if byline.force == "opens":
        return True
    # Anywhere but under a disposition or at the end, the court is only speaking of a colleague.
    above = texts[index - 1]
    after_disposition = (
        len(above) < DISPOSITION_LENGTH and above.endswith(".") and len(above) > 5
    ) or index - 1 in bylines
    if byline.force == "signs":
        return after_disposition or texts[index].isupper()
    return after_disposition or index + 1 == len(texts) or index + 1 in bylines


def _kind(byline: Byline, body: list[Paragraph]) -> PartKind:
    """An opinion under a bare signature says for itself whether it dissents."""
    if byline.kind != "unknown" or byline.force == "opens":
        return byline.kind
    ends = " ".join(paragraph.marked for paragraph in (*body[:3], body[-1]))
    if words.OWN_DISSENT.search(ends):
        return "dissent"
    return "concurrence" if words.OWN_CONCURRENCE.search(ends) else "unknown"
