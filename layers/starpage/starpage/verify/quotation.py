"""Find a quotation in a source and compare it word by word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from starpage.model.finding import DiffPiece
from starpage.model.record import Span
from starpage.model.source import Source
from starpage.verify.alignment import Step, align, cost_of
from starpage.verify.pins import overlaps
from starpage.verify.separate_opinions import distance_from_court
from starpage.verify.shortlist import exact_places, literal_runs, similar_places
from starpage.verify.tolerances import Comparison, Reason
from starpage.verify.wording import NEGATING_PREFIXES
from starpage.verify.words import Word, quoted_words, source_words

_REACHES = (40, 600, 6000)
"""Characters read on each side of a likely place; the wider ones are for what an ellipsis left out."""
_MAX_PLACES = 12
_DISTINCTIVE = 12
_DEPARTURES: tuple[Reason, ...] = ("changed", "doubtful", "citation")


@dataclass(frozen=True)
class Match:
    """The passage that a quotation comes from, and every way in which they differ."""

    quotation: str
    source: Source
    steps: list[Step]

    @property
    def verbatim(self) -> bool:
        """The words are the source's, but for scanning noise and what ellipses and brackets show."""
        return not self.having(*_DEPARTURES)

    @property
    def span(self) -> Span:
        words = [step.theirs for step in self.steps if step.theirs]
        return Span(words[0][0].start, words[-1][-1].end)

    @property
    def highlights(self) -> list[Span]:
        """The quoted words in the source: one span for each piece between omissions."""
        steps = (step for step in self.steps if step.theirs)
        groups = groupby(steps, key=lambda step: any(word.key for word in step.ours))
        pieces = [list(group) for quoted, group in groups if quoted]
        return [Span(piece[0].theirs[0].start, piece[-1].theirs[-1].end) for piece in pieces]

    @property
    def length(self) -> int:
        """How many words the quotation gives as the source's."""
        return sum(bool(word.key) for step in self.steps for word in step.ours)

    @property
    def agreeing(self) -> int:
        return sum(bool(word.key) for step in self.steps if step.reason != "changed" for word in step.ours)

    def having(self, *reasons: Reason) -> list[Step]:
        return [step for step in self.steps if step.reason in reasons]

    def quoted(self, words: list[Word]) -> str:
        return self.quotation[words[0].start : words[-1].end] if words else ""

    def printed(self, words: list[Word]) -> str:
        return " ".join(self.source.text[words[0].start : words[-1].end].split()) if words else ""

    def runs(self, *reasons: Reason) -> Iterator[tuple[bool, list[Word], list[Word]]]:
        """The quotation's words and the source's, in runs that differ for one of these reasons or don't."""
        for differs, group in groupby(self.steps, key=lambda step: step.reason in reasons):
            steps = list(group)
            yield differs, [w for step in steps for w in step.ours], [w for step in steps for w in step.theirs]

    def diff(self, *reasons: Reason) -> list[DiffPiece]:
        pieces = []
        for differs, ours, theirs in self.runs(*reasons):
            text = self.quoted(ours)
            altered = not differs and ("[" in text or "]" in text)
            printed = self.printed(theirs) if altered else None
            pieces.append(DiffPiece(side="brief" if differs else "both", text=text, printed=printed))
            if differs:
                pieces.append(DiffPiece(side="source", text=self.printed(theirs)))
        return [piece for piece in pieces if piece.text]


def find_quotation(text: str, source: Source, prefer: Sequence[Span] = (), scanned: bool = False) -> Match | None:
    """The passage closest to the quotation, or None when nothing is like it. Check `Match.verbatim`.

    Of equally good passages, one in `prefer` wins, then one in the court's own opinion. `scanned` says that the
    quotation itself was recognised from an image.
    """
    words = quoted_words(text)
    runs = literal_runs(text, words)
    if not runs:
        return None
    comparison = Comparison(text, source, scanned or source.ocr)

    def standing(span: Span) -> tuple[bool, int]:
        return bool(prefer) and not overlaps(span, prefer), distance_from_court(source, span.start)

    def rank(match: Match) -> tuple[float, tuple[bool, int], bool, int]:
        # A long quotation one word off on the pin page came from there, though a syllabus or dissent has it exactly.
        astray = all(standing(match.span)) and match.length >= _DISTINCTIVE
        cost = sum(cost_of(step) for step in match.having(*_DEPARTURES)) + astray
        return cost // 1, standing(match.span), not match.verbatim, -match.agreeing

    matches: list[Match] = []
    tried: list[int] = []
    for shortlist in (exact_places, similar_places):
        places = sorted(shortlist(runs, source.text), key=lambda at: standing(Span(max(at, 0), at + len(text))))
        for place in places[:_MAX_PLACES]:
            if place not in tried and (match := _match_at(comparison, words, place)):
                if match.verbatim and standing(match.span) == (False, 0):
                    return match
                matches.append(match)
            tried.append(place)
    return min(matches, key=rank, default=None)


def _match_at(comparison: Comparison, words: list[Word], place: int) -> Match | None:
    text, source = comparison.quotation, comparison.source
    has_marks = not all(word.key for word in words)
    best = None
    for reach in _REACHES:
        margin = reach + len(text) // 5
        steps = align(comparison, words, source_words(source.text, place - margin, place + len(text) + margin))
        match = Match(text, source, _with_edges(steps, comparison))
        if match.agreeing and (best is None or _improves(match, best)):
            best = match
        # Reading further helps only a quotation that has a foothold here and could have a part elsewhere.
        if best and best.verbatim:
            return best
        if not has_marks and (len(words) < 6 or not _longest_agreement(best) >= 4):
            break
    return best if best and best.agreeing >= 2 and best.agreeing >= 0.6 * best.length else None


def _improves(wider: Match, best: Match) -> bool:
    """A wider reading may also reach another place that has the words, which is weighed in its own turn."""
    return overlaps(wider.span, [best.span]) and sum(map(cost_of, wider.steps)) < sum(map(cost_of, best.steps))


def _longest_agreement(match: Match | None) -> int:
    return max((len(step.ours) for step in match.having("same")), default=0) if match else 0


def _with_edges(steps: list[Step], comparison: Comparison) -> list[Step]:
    """What lies just outside the agreeing words can change their reading."""
    text = comparison.source.text
    agreeing = [index for index, step in enumerate(steps) if step.reason == "same"]
    if not agreeing:
        return steps
    first, last = agreeing[0], agreeing[-1]
    start, end = steps[first].theirs[0].start, steps[last].theirs[-1].end
    before, within, after = steps[:first], steps[first : last + 1], steps[last + 1 :]
    if not before and text[start - 1] == "-":
        prefix = source_words(text, start - 2, start - 2)
        before = [Step("changed", [], [w]) for w in prefix if w.end == start - 1 and w.key in NEGATING_PREFIXES]
    # In a scan, footnotes may stand between a page's last words and the next page's first.
    if comparison.source.ocr and before and comparison.at_page_break(start):
        before = list(map(_doubted, before))
    if comparison.source.ocr and after and comparison.at_page_break(end):
        after = list(map(_doubted, after))
    return before + within + after


def _doubted(step: Step) -> Step:
    return step._replace(reason="doubtful") if step.reason == "changed" else step
