"""Where a case name begins and ends."""

import re
from functools import cache
from typing import NamedTuple

from starpage.citations.datasets import letters, load
from starpage.citations.mention import Paragraph
from starpage.citations.name_words import (
    ABBREVIATIONS,
    IN_REM,
    JOINERS,
    OPENERS,
    PARTICLES,
    PROSE,
    SIGNAL_WORDS,
    SUFFIXES,
    WEAK_JOINERS,
    WHOLE_WORDS,
)

VERSUS = re.compile(r" (?:vs?\.? |versus (?=[A-Z])|v\.(?=[A-Z])|V[Ss]?\. (?=[A-Z]{2})|(?<=[a-z]\. )V\. )")
_IN_REM = re.compile(rf"(?:{IN_REM}):? ")
_NAME_WORD = re.compile(
    r"(?:[a-z]{1,3}[-’']?)?[A-ZÀ-ÖØ-Þ\d$#][\w.,’'&/$#+!*–-]*|[a-z]+\.(?:com|org|net),?|(?:[a-z]\.){3},?|[-–]|\([^()]*\),?|\[[A-Z]\w+\],?"
)
_INITIALS = re.compile(r"(?:^|[-.&/])[A-Z]\.$")
_NICKNAME = re.compile(r"(?<! v\.) [(\[](?:hereinafter,? )?[“\"]?([A-Z][^()\[\]“”\"]{1,40})[”\"]?[)\]]$")
_BREAK = re.compile(r"[-•*]+(?=[A-Z])|.*(?:[(\[“\"‘—;:]|--|\.\d{1,3}(?=[A-Z]))")
"""The part of a word that is glued to the front of a name."""
_LONGEST_PARTY = 20
"""Words."""
_CLOSERS = tuple('.;:?!”")]')


class Name(NamedTuple):
    start: int
    text: str
    nickname: str | None = None

    @property
    def is_caption(self) -> bool:
        """It has two sides or begins "In re", so it can only be a case's."""
        return bool(VERSUS.search(self.text) or _IN_REM.match(self.text))


@cache
def _abbreviations() -> frozenset[str]:
    listed = (load("reporters_db", f"{table}_abbreviations.json") for table in ("case_name", "state"))
    return ABBREVIATIONS.union(*listed) - WHOLE_WORDS


def is_abbreviation(word: str) -> bool:
    return word in _abbreviations() or bool(_INITIALS.search(word)) or word[:-2] + "." in _abbreviations()


def _opens(word: str) -> bool:
    return word.rstrip(",") in OPENERS


def _is_doubtful(previous: str, word: str, following: list[str]) -> bool:
    """Could the name equally begin after this word? `following` holds the name's later words, last first."""
    if word in WEAK_JOINERS or (word in JOINERS and word != "&" and following[-1] in WEAK_JOINERS):
        return True
    after = letters(following[-1])
    if word.endswith(","):
        # A suffix may be spaced out: ", N. A."
        suffixed = any(letters("".join(reversed(following[-length:]))) in SUFFIXES for length in (1, 2, 3))
        return not suffixed and ("&" not in following[-3:] or word[:-1] in PROSE)
    if word.endswith(".") and word not in JOINERS:
        continued = after in SUFFIXES or following[-1] in JOINERS
        return not continued and (previous == "the" or letters(word) in SUFFIXES or not is_abbreviation(word))
    if word.isdigit():
        # 14 Penn Plaza LLC
        return not (previous and len(word) < 4 and any(letters(later) in SUFFIXES for later in following))
    return word in PROSE and following[-1] == "of" and word != "Court"


def _party_start(text: str, floor: int, end: int) -> int:
    """Walk back from `end` over the words of one party.

    Words beyond a doubtful join count only if they start where a citation would: after a signal or at the start of
    a sentence. So "See Parents Involved in Community Schools" is whole, but not "the Court in Smith".
    """
    following: list[str] = []
    doubts: list[str] = []
    start = sure = position = end
    words = text[floor:end].rsplit(" ", _LONGEST_PARTY)[-_LONGEST_PARTY:]
    while words:
        word = words.pop()
        glued = None if word.startswith("(") and word.rstrip(",").endswith(")") else _BREAK.match(word)
        if glued:
            word, words = word[glued.end() :], [";"]
        if not _is_name_word(word, following):
            break
        previous = words[-1] if words else ""
        if following and _is_doubtful(previous, word, following):
            doubts.append(word)
        following.append(word)
        position -= len(word)
        if word not in JOINERS and word not in WEAK_JOINERS and not word.startswith(("(", "-", "–")):
            if not doubts:
                start = sure = position
            elif _begins_citation(previous, doubts, text[position:sure], position):
                start = position
        elif word in PARTICLES and start == position + len(word) + 1:
            start = position
        position -= 1
    return start


def _is_name_word(word: str, following: list[str]) -> bool:
    if word.rstrip(",") in JOINERS or word in WEAK_JOINERS:
        return bool(following) or word.startswith(("al", "ux"))
    if not _NAME_WORD.fullmatch(word) or (following and _opens(word)):
        return False
    if word[0] == "(":
        return word[1].isupper() and not any(character.isdigit() for character in word)
    # A number that ends a sentence or a clause belongs to what came before.
    return not (following and word[0].isdigit() and word[-1] in ".," and letters(following[-1]) not in SUFFIXES)


def _begins_citation(previous: str, doubts: list[str], doubtful: str, start: int) -> bool:
    words = doubtful.replace(",", "").replace(".", "").split()
    if not PROSE.isdisjoint(words):
        return False
    if previous.rstrip(",").lower() in SIGNAL_WORDS:
        return True
    if all(doubt.isdigit() for doubt in doubts):
        # A number that opens a paragraph or follows a full stop is as likely a footnote's.
        return len(doubts[0]) == 3 or previous in ("In", "in") or (start > 0 and previous in ("", ";"))
    opens_sentence = not previous or (previous.endswith(_CLOSERS) and not is_abbreviation(previous))
    if any(doubt.endswith(".") for doubt in doubts):
        # A whole sentence may be capitalised, but not one that is this short and reads like a name.
        return all(len(doubt) < 9 for doubt in doubts) and (opens_sentence or previous == "In")
    if previous in ("In", "in"):
        return all(doubt in WEAK_JOINERS and doubt != "and" for doubt in doubts)
    return opens_sentence and not (len(words) == 1 and doubts[0].endswith(","))


def _is_party(text: str) -> bool:
    """Is this all one party's name, with no prose in it?"""
    words = re.sub(r" \([^()]*\)", "", text).split(" ")
    strange = 0
    for index, word in enumerate(words):
        previous = words[index - 1] if index else ""
        ends_sentence = previous.endswith(".") and not is_abbreviation(previous)
        if previous.endswith((".", ",")) and (_opens(word) or word == "the"):
            return False
        if ends_sentence and word in (earlier.rstrip(".,") for earlier in words[:index]):
            return False
        if not (_NAME_WORD.fullmatch(word.strip('“”"')) or word.rstrip(",") in JOINERS or word in WEAK_JOINERS):
            # A lone letter is a word that scanning has split.
            strange += (
                0
                if len(word) == 1
                else 1
                if word.strip(".,-").isalpha() and 0 < index < len(words) - 1 and previous[-1] != ","
                else 2
            )
    return strange < 2 and words[-1] not in WEAK_JOINERS and words[-1] not in ("of", "the", "for")


def name_before(paragraph: Paragraph, end: int, *, short: bool = True) -> Name | None:
    """The name that ends at `end`, give or take a comma: both sides if it has them, else a `short` name."""
    text, floor = paragraph.text, paragraph.floor(end)
    end = floor + len(text[floor:end].rstrip(", "))
    nickname = _NICKNAME.search(text, max(floor, end - 60), end) if text.endswith((")", "]"), floor, end) else None
    if nickname:
        end = floor + len(text[floor : nickname.start()].rstrip(", "))
    start = _caption_start(text, floor, end)
    if start is None:
        start = _party_start(text, floor, end) if short else end
        if start == end or _opens(text[start:end]) or not any(character.isupper() for character in text[start:end]):
            return None
    return Name(start, text[start:end], nickname[1] if nickname else None)


def _caption_start(text: str, floor: int, end: int) -> int | None:
    versus = [*VERSUS.finditer(text, floor, end)]
    if versus and _is_party(text[versus[-1].end() : end]):
        start = _party_start(text, floor, versus[-1].start())
        return start if start < versus[-1].start() else None
    in_rem = [*_IN_REM.finditer(text, floor, end)]
    return in_rem[-1].start() if in_rem and _is_party(text[in_rem[-1].end() : end]) else None


def name_in_prose(paragraph: Paragraph, end: int) -> str | None:
    """The one case named since the last citation, as in "In Smith v. Jones, the Court held ... 1 U.S. 2 (1990)"."""
    text, floor = paragraph.text, paragraph.floor(end, reach=500)
    found = [*VERSUS.finditer(text, floor, end)]
    if len(found) != 1:
        return None
    start = _party_start(text, floor, found[0].start())
    words: list[str] = []
    for word in text[found[0].end() : end].split(" "):
        last = words[-1] if words else ""
        ended = last.endswith(",") or (last.endswith(".") and (letters(last) in SUFFIXES or not is_abbreviation(last)))
        if (ended and letters(word) not in SUFFIXES) or word.startswith("(") or not _is_name_word(word, [""]):
            break
        words.append(word)
    while words and words[-1].islower():
        words.pop()
    if not words or start == found[0].start():
        return None
    last = words.pop().rstrip(",")
    return text[start : found[0].end()] + " ".join([*words, last if is_abbreviation(last) else last.rstrip(".")])
