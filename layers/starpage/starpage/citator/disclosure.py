"""Whether a brief owns up to a case's fate. In the phrases, ★ is that case and ☆ any other."""

import re
from collections.abc import Iterator

from starpage.model.citator import History
from starpage.model.document import Document
from starpage.model.record import Span
from starpage.model.source import Source
from starpage.treatment.opinion import Opinion, Sentence
from starpage.treatment.overruling_words import AT_TRIAL
from starpage.treatment.patterns import pattern, without_parentheticals

_OVERRULE = (
    r"(?:[Oo]verrul|[Aa]brogat|[Dd]isapprov|[Rr]epudiat|[Ss]upersed|[Rr]eced|[Oo]verturn|[Aa]bandon|disavow|retir)"
)
_REVERSE = r"(?:[Rr]evers|[Vv]acat|[Oo]verturn|[Rr]ev['’]?(?=[dg]\b))"
_DONE, _DOING = r"e?d\b(?: from)?", r"(?:ing|g|e?s|ion|al|ur)\b(?: from| of)?"
_FINISHED = r"(?:no longer (?:good law|the law|control|binding|valid|govern)|(?:did|does) not survive)"

_HOW = r"(?:(?:\w+ly|later|since|now|then|itself|long|also|all|both|in part|in turn|however|of course),?[ -])*"
_IS = rf"(?:(?:was|were|is|are|stands|ha(?:s|ve|d) {_HOW}been),? {_HOW})"
_IN_PART = r"(?: in (?:\w+ )?part| on (?:an)?other (?:grounds?|points?))*"
_RULE = r"(?:case|decision|holding|opinion|ruling|rule|test|standard|doctrine|judgment|reasoning|language)s?"
_OURS = rf"★(?:[’']s)?(?: (?:\S+ )?{_RULE})?(?:,? (?:and )?(?:☆|its progeny))*"
_EARLIER_HISTORY = r"(?:, (?:aff['’]d|cert\.|reh['’]g|modified|amended|appeal)[^★☆;]{0,40}☆)*"
_NO_OBJECT = r"(?! (?:☆|the\b|an?\b|its\b|of\b|(?!In\b)[A-Z]))"

PHRASES = (
    # ★, overruled by ☆.   ★, which has since been overruled.
    rf"{_OURS}{_EARLIER_HISTORY},? [(\[]?(?:(?:which|that|a case that|though|although) )?{_HOW}"
    rf"(?:{_IS}VERB{_DONE}|(?:aff['’]d in part(?:,| and) |judgment |opinion )?VERB{_DONE}{_NO_OBJECT}"
    rf"|VERB{_DOING} recogni[sz]ed)",
    # ★, which the Court overruled.
    rf"{_OURS},? (?:which|that|a case that) (?:☆|(?:th(?:e|is) )?(?:[A-Z]\w+ ){{0,2}}[A-Z]\w+) "
    rf"(?:has )?{_HOW}VERB{_DONE}",
    # ☆ (overruling ☆ and ★).   The Court abandoned the rule of ★.
    rf"VERB(?:{_DONE}|{_DOING}){_IN_PART}(?<!grounds) (?:(?:\S+ ){{0,3}}?{_RULE} (?:\w+ )?(?:of|in) |the )?"
    r"(?:☆[,;]? (?:and )?)*★",
    # Although later overruled, ★ ...
    rf"(?:^|(?:[Aa]lthough|[Tt]hough|[Ww]hile) ){_HOW}VERB{_DONE}{_IN_PART}(?: (?:by|in) (?:☆|\d+))?, ★",
)
"""VERB is the stem of what was done."""

_DENIED = re.compile(r"(?i)(?:\b(?:not|never|n?or|without|no \w+|nothing(?: \S+){0,3})|n['’]t) (?:\w+ ){0,2}$")
_THAT_CASE = re.compile(rf"\b[Tt]h(?:at|is) {_RULE}\b|\b[Tt]he (?:case|decision|holding|opinion)\b(?! (?:in|of) )")
_IT = re.compile(r"\b[Ii]t\b")
_ON_APPEAL = re.compile(
    rf"(?:Supreme Court|Circuit|[Cc]ourt of [Aa]ppeals|en banc court|☆),? {_HOW}{_REVERSE}{_DONE}(?: and remanded)?"
    rf"{_IN_PART}[.,]"
)


class Disclosures:
    """The argument, read as an opinion is: with its short names resolved. It is searched once for each verb."""

    def __init__(self, document: Document) -> None:
        text = "\n\n".join(block.text for block in document.blocks if block.zone == "argument")
        self._brief = Opinion(Source(id="", kind="case", title="", text=text, sha256=""))
        self._paragraphs: dict[re.Pattern[str], list[Span]] = {}

    def cover(self, cites: set[str], history: History) -> bool:
        """It must be said of this case, as a thing done. A neighbour's history and a plea to overrule are not that."""
        verb = _OVERRULE if history.treatment == "overruled" else _REVERSE
        cues = re.compile(f"{verb}(?:{_DONE}|{_DOING})|{_FINISHED}")
        wordings = (*PHRASES, rf"{_OURS},? (?:is )?{_FINISHED}")
        phrases = [re.compile(phrase.replace("VERB", verb)) for phrase in wordings]
        for paragraph in self._paragraphs_with(cues):
            for sentence, text, follows in _about(self._brief, paragraph, cites):
                # Whatever the wording, a brief that names the two cases beside such a word has told the court.
                beside = any(history.by.authority in mention.keys for mention in sentence.named_in(sentence.text))
                if follows and verb == _REVERSE and _ON_APPEAL.search(text):
                    return True
                if "★" in text and _is_said(text, [cues] if beside else phrases):
                    return True
        return False

    def _paragraphs_with(self, cues: re.Pattern[str]) -> list[Span]:
        if cues not in self._paragraphs:
            found = cues.finditer(self._brief.source.text)
            self._paragraphs[cues] = sorted({self._brief.paragraph_at(cue.start()) for cue in found})
        return self._paragraphs[cues]


def _about(brief: Opinion, paragraph: Span, cites: set[str]) -> Iterator[tuple[Sentence, str, bool]]:
    """Each sentence with ★ for the case and for words that point back to it, and whether the one before names it."""
    follows = False
    for sentence in brief.sentences(paragraph):
        text = _starred(sentence, cites)
        last = re.findall("[★☆]", without_parentheticals(text))[-1:] == ["★"]
        if follows or "★" in text:
            text = _THAT_CASE.sub("★", text)
            text = text if pattern(AT_TRIAL).search(text) else _IT.sub("★", text)
        yield sentence, text, follows
        follows = last


def _starred(sentence: Sentence, cites: set[str]) -> str:
    text = re.sub("[★☆*_]", "", sentence.text)
    return pattern("◆").sub(lambda mark: "★" if sentence.named_in(mark[0])[0].keys & cites else "☆", text)


def _is_said(text: str, phrases: list[re.Pattern[str]]) -> bool:
    return any(
        not _DENIED.search(reading, max(found.start() - 60, 0), found.start())
        for reading in {text, without_parentheticals(text)}
        for phrase in phrases
        for found in phrase.finditer(reading)
    )
