"""Statements that a case is overruled, reversed or vacated: the court's own, and its reports of other courts'."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from starpage.model.citator import Treatment
from starpage.model.record import Span
from starpage.treatment import overruling_words as words
from starpage.treatment.opinion import CaseMention, Opinion, Sentence
from starpage.treatment.patterns import pattern, without_parentheticals

LOOK_BACK = 4
"""Sentences between "that decision" and the case that it means."""
LONGEST_SENTENCE = 1500
"""Characters, with each case as one. Anything longer is a scan that lost its full stops."""
_NEAR = 70
_MAIN_CLAUSE = re.compile(r"(?:,(?: \w+){2,4})?, [^,]*$")


class Statement(NamedTuple):
    treatment: Treatment
    cited: list[CaseMention]
    span: Span
    reported: bool = False
    by: CaseMention | None = None
    wording: str = ""
    """Of a report, the words that are about these cases and not about their neighbours in the sentence."""


class Deed(NamedTuple):
    """A sentence cut at the words by which the court ends a precedent."""

    before: str
    after: str
    voice: str
    """`active`: we overrule ◆. `passive`: ◆ is overruled. `plain`: ◆ cannot survive.
    `yielding`: to the extent that ◆ conflicts, we reject it."""


def paragraphs_to_read(opinion: Opinion) -> dict[Span, bool]:
    """A fast first cut, since few opinions have anything to say. False marks one with only a citation's history."""
    text, found = opinion.source.text, dict[Span, bool]()
    # Bytes are searched several times faster than text with curly quotes in it, and the offsets are the same.
    plain = text.encode("ascii", "replace")
    for stem in (stem.encode() for stem in words.STEMS):
        at = plain.find(stem)
        while at >= 0:
            near = max(at - _NEAR, 0), at + _NEAR
            if pattern(*words.CUES).search(text, *near):
                found[opinion.paragraph_at(at)] = True
            elif pattern(words.APPEAL_CUE).search(text, *near):
                found.setdefault(opinion.paragraph_at(at), False)
            at = plain.find(stem, at + len(stem))
    return dict(sorted(found.items()))


def deeds(sentence: str) -> Iterator[Deed]:
    """Where a sentence ends a precedent in the court's own voice, whichever precedent that is."""
    if sentence.rstrip('”"’').endswith("?") or len(sentence) > LONGEST_SENTENCE:
        return
    if pattern(words.TAKEN_BACK).search(sentence):
        return
    for match in pattern(*words.WE_END).finditer(sentence):
        before, after = sentence[: match.start()], sentence[match.end() :]
        if _we_do(before) and not _is_procedural(pattern(words.OBJECT_ENDS, "◆").split(after)[0][:60]):
            yield Deed(before, after, "active")
    yield from _indirect_deeds(sentence)
    if opening := pattern(words.IN_ENDING).match(sentence):
        yield Deed("", sentence[opening.end() :].partition(" we ")[0], "active")
    for voice, phrases in (("passive", words.IS_ENDED), ("plain", words.CANNOT_LAST)):
        for match in pattern(*phrases).finditer(sentence):
            before, after = sentence[: match.start()], sentence[match.end() :]
            if _is_asserted(before) and not _is_procedural(_subject(before)):
                yield Deed(before, after, voice)
    for match in pattern(words.WRONGLY_DECIDED).finditer(sentence):
        before = sentence[: match.start()]
        if pattern(words.OWN_VOICE).search(before) and _is_asserted(before):
            yield Deed(before, sentence[match.end() :], "plain")


def _indirect_deeds(sentence: str) -> Iterator[Deed]:
    for match in pattern(*words.OUR_DECISION_ENDS).finditer(sentence):
        before, after = sentence[: match.start()], sentence[match.end() :]
        if _is_asserted(before) and not _is_procedural(pattern("◆").split(after)[0][:60]):
            yield Deed("", after, "active")
    if insofar := pattern(words.INSOFAR).search(sentence):
        gives_way = pattern(*words.GIVES_WAY).search(sentence, insofar.end())
        before = sentence[: gives_way.start()] if gives_way else ""
        if pattern(words.CONFLICTS).search(before, insofar.end()) and _is_asserted(before):
            yield Deed(before, "", "yielding")


def own_statements(opinion: Opinion, paragraph: Span) -> Iterator[Statement]:
    sentences = opinion.sentences(paragraph)
    for place, sentence in enumerate(sentences):
        for deed in deeds(without_parentheticals(sentence.text)):
            if pattern(r",? (?:by|in) (?:the )?◆").match(deed.after) and deed.voice == "passive":
                continue
            if cited := sentence.named_in(_named_by(deed)):
                yield Statement("overruled", cited, sentence.span)
            elif examples := sentence.named_in(_examples(deed)):
                yield Statement("overruled", examples, sentence.span)
            elif _points_back(deed) and (found := _antecedent(_before(opinion, paragraph, place), deed)):
                cited, start = found
                yield Statement("overruled", cited, Span(start, sentence.span.end))
            elif pattern(words.BLANKET).search(sentence.text) and (listed := _listed_in_footnote(opinion, sentence)):
                yield Statement("overruled", listed, sentence.span)


def reports(opinion: Opinion, paragraph: Span, by_majority: bool) -> Iterator[Statement]:
    """A separate opinion is believed only where it names the overruling case, cites, and does not argue the point."""
    tables: dict[Treatment, tuple[str, ...]] = {"overruled": words.REPORTS, **words.APPEALS}
    for place, sentence in enumerate(opinion.sentences(paragraph)):
        fell = pattern(words.THAT_CASE_FELL).match(sentence.text)
        if fell and (earlier := _antecedent(_before(opinion, paragraph, place))):
            span = Span(earlier[1], sentence.span.end)
            yield Statement("overruled", earlier[0][:1], span, True, sentence.named_in(fell["by"])[0])
        for treatment, phrases in tables.items():
            found = (
                match
                for phrase in phrases
                for text in {sentence.text, without_parentheticals(sentence.text)}
                for match in pattern(phrase).finditer(text)
            )
            credited: list[CaseMention] = []
            for match in found:
                by = next(iter(sentence.named_in(match.groupdict().get("by") or "")), None)
                cited = [case for case in sentence.named_in(_reported(match)) if case not in credited]
                formal = by is not None and _is_history(by, cited)
                cites = by is not None and any(case.citation for case in (by, *cited))
                believed = by_majority or (cites and not pattern(words.ARGUABLY).search(match[0]))
                asserted = believed and treatment == "overruled" and _is_asserted(match.string[: match.end()])
                if (
                    cited
                    and (formal or asserted)
                    and not sentence.text.endswith("?")
                    and "respectively" not in match[0]
                ):
                    credited += cited
                    # History that follows a list is its last member's.
                    trailing = formal and match.start("cited") < match.start("by")
                    fallen = cited[-1:] if trailing else cited
                    yield Statement(treatment, fallen, sentence.span, True, by, _wording(match, formal))


def _wording(match: re.Match[str], formal: bool) -> str:
    """A citation's history is whole in itself. Prose may be qualified before or after, as far as the next case."""
    if formal:
        return match[0]
    before, after = match.string[: match.start()], match.string[match.end() :]
    return pattern("◆", ";").split(before)[-1] + match[0] + pattern("◆", ";").split(after)[0]


def _reported(match: re.Match[str]) -> str:
    """Outside brackets a semicolon starts another citation: in "◆; ◆, overruled by ◆" only the second fell."""
    members = match["cited"].split(";")
    if match.groupdict().get("by") and match.start("by") < match.start("cited"):
        return match["cited"] if "(" in match[0] else members[0]
    return members[-1]


def _is_history(by: CaseMention, cited: list[CaseMention]) -> bool:
    return any(
        case.citation and case.citation.parent and pattern(words.HISTORY).search(case.citation.relation or "")
        for case in (by, *cited[:1])
    )


def _we_do(before: str) -> bool:
    *earlier, since = re.split(r"\b[Ww]e\b", before)
    if not earlier:
        return False
    lead = "we".join(earlier)
    # In "we hold that no warrant is needed, and overrule ◆" the denial belongs to another verb.
    joined = re.search(r"\band,? (?:\w+ly,? |thus |therefore |hereby |now |so |in (?:doing so|so doing) )?$", since)
    own_clause = joined[0] if joined and not re.search(r"\bto \w+ and $", since) else since
    if pattern(words.DOUBT).search(own_clause) or pattern(rf"{words.SUPPOSING},? $", words.UNDECIDED).search(lead):
        return False
    if pattern(words.OUGHT).search(own_clause) and not _is_asserted(lead):
        return False
    if re.search(r"\bto (?:\w+ly )?$", own_clause):
        return bool(pattern(words.RESOLVED_TO).search(own_clause)) and _is_asserted(f"{lead} {own_clause}")
    return len(own_clause.split()) < 9 and (not lead.endswith("that ") or _is_asserted(lead))


def _is_asserted(before: str) -> bool:
    if insofar := pattern(words.INSOFAR_AS_CASE, words.INSOFAR_AS_THEY).search(before):
        # What follows is what the old case held, in which anyone may argue or suppose, up to the main clause.
        before = before[: insofar.start()] + "".join(_MAIN_CLAUSE.findall(before, insofar.end()))
    own = [match.end() for match in pattern(words.OWN_VOICE).finditer(before)]
    clause = before[own[-1] :] if own else before
    supposed = pattern(
        rf"{words.SUPPOSING}(?<!ere)(?<!ould) (?:[^,;]|(?<=◆),)*$", r"\b(?:[Nn]or|[Nn]either|[Nn]one|not) [^,;]*$"
    )
    extent = pattern(words.PARTLY).search(clause)
    unsaid = pattern(words.ANOTHER_VOICE, words.HYPOTHESIS).search(clause)
    return not (unsaid or _is_hearsay(clause) or (supposed.search(clause) and not extent))


def _is_hearsay(clause: str) -> bool:
    """There are more ways to recite a view than to adopt one, so "that ◆ ..." counts only after the latter."""
    embedded = pattern(words.THAT_A_CASE).search(clause)
    if not embedded:
        return False
    governing = " ".join(re.split(r"[,;:]", clause[: embedded.start()])[-1].split()[-6:]).lower()
    doubted = pattern(words.DOUBT, r"\bfar from\b").search(governing) and not pattern(words.NO_DOUBT).search(governing)
    return bool(governing) and (bool(doubted) or not pattern(words.ADOPTS).search(governing))


def _subject(before: str) -> str:
    """The last few words before a verb, unless they name or point to a case."""
    last = pattern("◆(?: [a-z]+)?, (?:and |so )?(?=the |an? |that |this )").split(" ".join(before.split()[-7:]))[-1]
    return (
        "" if pattern("◆", rf"{words.PRECEDENT},? $", r"\b(?:case|decision|holding|opinion)s?\b").search(last) else last
    )


def _is_procedural(phrase: str) -> bool:
    return bool(pattern(words.NOT_A_PRECEDENT).search(phrase))


def _named_by(deed: Deed) -> str:
    """The stretch of the sentence that names the cases ended."""
    insofar = pattern(words.INSOFAR_AS_CASE).search(deed.before)
    if deed.voice == "yielding":
        return insofar["cited"] if insofar else ""
    if deed.voice == "active":
        target = pattern(words.OBJECT_ENDS).split(deed.after)[0]
        if named := _lists(target):
            return "".join(named)
        if target.strip(" .,") and not pattern(words.PRECEDENT).search(target) and not _lists(deed.before):
            return "".join(pattern(r"(?:including|such as|e\. ?g\.,?|See) (◆◆)").findall(deed.after))
    elif subject := pattern(r"(◆◆)(?: cases?| decisions?)?,? $").search(deed.before):
        # "In light of ◆, ◆ and ◆ are overruled": only the first is the yardstick.
        yardstick = pattern(words.FOIL, r"\band in $").search(deed.before[: subject.start()])
        if deed.voice == "plain" and pattern(words.NOT_THE_CASE).search(deed.before[: subject.start()]):
            return ""
        if measured := subject[1].partition(",")[2] if yardstick else subject[1]:
            return str(measured)
    if deed.voice != "active" and (latter := pattern(words.THE_LATTER).search(deed.before)):
        # The last name may be one that was not known for a case.
        return "" if re.search(r"\b(?:in|and|or) (?:The )?[A-Z]", latter[0]) else latter["cited"]
    if deed.voice == "plain":
        if pattern(words.SAME_CASE).search(deed.before):
            return next(iter(_lists(deed.before)), "")
        subject = pattern(words.SUBJECT).search(deed.before)
        other = subject and pattern(words.FOIL, words.NOT_THE_CASE).search(deed.before[: subject.start()])
        return subject[0] if subject and not other else ""
    if insofar:
        return insofar["cited"]
    # "It cannot be reconciled with ◆, and that case is overruled": the yardstick is all that "that case" can mean.
    only = pattern("◆◆").findall(deed.before)[-1:] if pattern(words.SAME_CASE).search(deed.before) else []
    return next(iter(_lists(deed.before) or only), "")


def _lists(text: str) -> list[str]:
    """The lists of cases in some words, but for those that are only a yardstick."""
    found = pattern("◆◆").finditer(text)
    return [
        match[0] for match in found if not pattern(words.FOIL).search(text, max(match.start() - 80, 0), match.start())
    ]


def _points_back(deed: Deed) -> bool:
    if deed.voice == "yielding" or pattern(words.THE_LATTER).search(deed.before):
        return False
    if deed.voice == "plain":
        return bool(pattern(words.SAME_CASE, r"conclude that it $").search(deed.before))
    reach = deed.before + pattern(words.OBJECT_ENDS).split(deed.after)[0] if deed.voice == "active" else deed.before
    return bool(pattern(words.PRECEDENT).search(reach)) and not pattern(words.BLANKET).search(reach)


def _examples(deed: Deed) -> str:
    """Cases to the contrary are overruled. See, e. g., ◆; ◆."""
    listed = pattern(words.EXAMPLES).match(deed.after)
    return listed[0] if listed and pattern(words.BLANKET, words.SUCH_CASES).search(deed.before) else ""


def _listed_in_footnote(opinion: Opinion, sentence: Sentence) -> list[CaseMention]:
    """Earlier decisions to the contrary are overruled.¹   ¹ E. g., ◆; ◆."""
    for note in opinion.source.footnotes:
        if note.call is not None and sentence.span.start < note.call <= sentence.span.end:
            first = opinion.sentences(opinion.paragraph_at(note.start))[0]
            if listed := pattern(words.LISTED).match(without_parentheticals(first.text)):
                return first.named_in(listed[0])
    return []


def _before(opinion: Opinion, paragraph: Span, place: int) -> Iterator[Sentence]:
    """The sentences before one, nearest first."""
    yield from reversed(opinion.sentences(paragraph)[:place])
    if paragraph.start > 2 and not opinion.source.footnote_at(paragraph.start):
        yield from reversed(opinion.sentences(opinion.paragraph_at(paragraph.start - 3)))


def _antecedent(earlier: Iterator[Sentence], deed: Deed | None = None) -> tuple[list[CaseMention], int] | None:
    reach = deed.before + deed.after[:_NEAR] if deed else ""
    bare_pronoun = deed and not pattern(words.A_DECISION).search(reach)
    for _, sentence in zip(range(LOOK_BACK), earlier, strict=False):
        prose = without_parentheticals(sentence.text)
        # "The objections are late. They are overruled."
        if bare_pronoun and not pattern("◆").search(prose) and pattern(words.AT_TRIAL).search(prose):
            return None
        # A citation that stands alone supports what came before it, and is not what is being discussed.
        if (named := _lists(prose)) and pattern("[a-z]{3}").search(prose):
            cited = sentence.named_in(named[0])
            plural = bare_pronoun and pattern(r"\b(?:[Tt]hey|them)\b").search(reach)
            one = len(cited) == 1 and len(cited[0].cases) == 1 and len(named) == 1
            return None if plural and one else (cited, sentence.span.start)
    return None
