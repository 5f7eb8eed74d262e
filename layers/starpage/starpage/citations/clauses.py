"""How the citations of a paragraph stand to one another: signals, parentheticals, history and string cites."""

import re
from bisect import bisect

from starpage.citations.mention import Mention, Paragraph
from starpage.citations.record_cites import FILING
from starpage.citations.signals import HISTORY, HISTORY_TAIL, NESTING, SAME_CASE, SIGNAL

_SIGNAL = re.compile(rf"(?<![\w.])(?P<signal>{SIGNAL})[,:]? ?$", re.IGNORECASE)
_SIGNAL_ENDINGS = ("ee", "so", "ly", "f.", "cf", "Cf", "g.", ".g", "rd", "ra", "re", "EE")
_HISTORY = re.compile(rf"[,;]? ?(?:and )?[(\[]?(?P<relation>{HISTORY}{HISTORY_TAIL}),? ?", re.IGNORECASE)
_NESTING = re.compile(rf"\b(?:{NESTING})\b")
_QUOTED_IN = re.compile(r", (?P<relation>quoting|citing|quoted in|cited in|reprinted in|available at|as quoted in),? ")
_STRING = re.compile(r"\)?(?:; ?(?:and )?|,? (?:and|with) |, ?)")
_BRACKET = re.compile(r"[()\[\]]")
_OPENS = re.compile(r",? ?[(\[]")
_QUOTATION_MARK = re.compile(r"[“”]|\"")
_ALIAS = re.compile(
    r"(?:hereinafter,? (?:referred to as )?)?(?:the )?[“\"]?([A-Z][\w’'.&-]*(?: (?:[A-Z&][\w’'.-]*|v\.)){0,4})[”\"]?"
)
_LONGEST_PARENTHETICAL = 3000
_MOST_PARENTHETICALS = 12


def _closers(text: str) -> dict[int, int]:
    """Where each bracket that is closed closes."""
    closers, opened = {}, []
    for match in _BRACKET.finditer(text):
        if match[0] in "([":
            opened.append(match.start())
        elif opened:
            closers[opened.pop()] = match.end()
    return closers


def _read_parentheticals(text: str, mention: Mention, closers: dict[int, int]) -> None:
    mention.closing = mention.end
    while len(mention.parentheticals) < _MOST_PARENTHETICALS and (opening := _OPENS.match(text, mention.closing)):
        end = closers.get(opening.end() - 1)
        if not end or end - opening.end() > _LONGEST_PARENTHETICAL:
            return
        words = text[opening.end() : end - 1].strip()
        mention.parentheticals.append(words)
        mention.closing = end
        if alias := _ALIAS.fullmatch(words):
            mention.aliases.append(alias[1])


def _read_signal(text: str, mention: Mention, floor: int) -> None:
    mention.opening = mention.start
    floor = max(floor, mention.start - 26)
    if text[floor : mention.start].rstrip(",: ").endswith(_SIGNAL_ENDINGS) and (
        match := _SIGNAL.search(text, floor, mention.start)
    ):
        words = re.sub(r"e\. ?g\.?", "e.g.,", match["signal"].lower().replace(",", ""))
        mention.signal = re.sub(r"cf\b\.?", "cf.", words).replace(" e.g.", ", e.g.")
        mention.opening = match.start()


def _alike(one: Mention, other: Mention) -> bool:
    """A comma between a statute and a case is the sentence's: "Under § 1983, Smith v. Jones controls."."""
    return (one.kind == "case") == (other.kind == "case") or one.form == "id" or None in (one.kind, other.kind)


def _follow(text: str, mention: Mention, previous: Mention) -> None:
    """Tie a citation to the one before it at the same depth: as its history, or as the next of a string."""
    gap = (previous.closing, mention.opening)
    if history := _HISTORY.fullmatch(text, *gap) or _QUOTED_IN.fullmatch(text, *gap):
        in_history = previous.parent and previous.parent.closing <= previous.start
        mention.parent = previous.parent if in_history else previous
        mention.relation = history["relation"].replace("’", "'")
        if mention.reference and mention.kind == "case" and not mention.name and mention.relation.startswith(SAME_CASE):
            earlier = previous.reference or mention.reference
            mention.reference.case_name, mention.reference.name_from_prose = earlier.case_name, earlier.name_from_prose
    elif FILING in previous.flags:
        mention.parent, mention.relation = previous, "filed in"
    elif (joint := _STRING.fullmatch(text, *gap)) and (";" in joint[0] or mention.signal or _alike(mention, previous)):
        mention.continues_string, mention.bracketed = True, previous.bracketed
        first = previous.parent if previous.parent and previous.parent.closing <= previous.start else previous
        mention.signal = mention.signal or first.signal
        mention.relation = first.relation if mention.parent else None


def _nest(text: str, mention: Mention, parent: Mention, floor: int) -> None:
    mention.parent = parent
    floor = max(floor, parent.end, mention.start - 200)
    bracket = max(floor, text.rfind("(", floor, mention.start))
    history = _HISTORY.fullmatch(text, bracket, mention.opening)
    verbs = _NESTING.findall(text, bracket, mention.start)
    mention.relation = history["relation"].replace("’", "'") if history else verbs[-1] if verbs else "mentioning"


def _quotation_edges(text: str) -> list[int]:
    """Offsets at which quotations open and close, by turns."""
    edges: list[int] = []
    for mark in _QUOTATION_MARK.finditer(text):
        opens = mark[0] == "“" or (mark[0] == '"' and text[mark.start() - 1 : mark.start()] in " ([—")
        if opens != len(edges) % 2:
            edges.append(mark.start())
    return edges[: len(edges) // 2 * 2]


def arrange(paragraph: Paragraph) -> list[Mention]:
    """The paragraph's mentions in order, each with its signal, its parentheticals and its place among the others."""
    text, mentions = paragraph.text, sorted(paragraph.mentions, key=lambda mention: mention.start)
    closers, edges = _closers(text), _quotation_edges(text)
    # The citations whose parentheticals may still be open, outermost first.
    stack: list[Mention] = []
    floor = 0
    for mention in mentions:
        _read_signal(text, mention, floor)
        _read_parentheticals(text, mention, closers)
        mention.bracketed = text.endswith("(", 0, mention.opening)
        # A block quotation has no marks. Only a citation that ends it can be the writer's own.
        quoted_block = paragraph.is_block_quote and mention.closing < len(text) - 2
        mention.in_quotation = quoted_block or bisect(edges, mention.start) % 2 == 1
        previous = None
        while stack and stack[-1].closing <= mention.start:
            previous = stack.pop()
        if stack and stack[-1].form != "informal":
            _nest(text, mention, stack[-1], floor)
        if previous:
            _follow(text, mention, previous)
        stack.append(mention)
        floor = mention.end
    return mentions
