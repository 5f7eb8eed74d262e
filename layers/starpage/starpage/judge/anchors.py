"""A model's evidence counts only where code finds it, word for word, in the body of the source."""

import re

from starpage.model.judgment import Anchor, AnchorFlag
from starpage.model.report import Entry
from starpage.model.source import FRONT_MATTER, Source
from starpage.verify.pins import pages_of, pin_spans, pinned_cite
from starpage.verify.quotation import Match, find_quotation
from starpage.verify.shortlist import literal_runs, similar_places
from starpage.verify.words import quoted_words

SHORTEST_PIECE = 10
LONGEST_SPAN = 2000
SHORT_QUOTE_WORDS = 6
NEAREST_LENGTH = 400
OUR_MARKS = re.compile(r"<(page|part|footnote)>[^<]{0,100}</\1>")


def locate(claimed: str, entry: Entry, source: Source) -> Anchor:
    claimed = " ".join(OUR_MARKS.sub("", claimed).split())[:LONGEST_SPAN]
    match = find_quotation(claimed, source, pin_spans(entry, source) or ())
    if match is None or not match.verbatim:
        nearest = _nearest(claimed, source, match)
        reason = "These words are not in the source." + (f' The nearest text is: "{nearest}"' if nearest else "")
        return Anchor(status="anchor_failed", text=claimed, reason=reason)
    parts = [source.part_at(span.start) for span in match.highlights]
    if any(part and part.kind in FRONT_MATTER for part in parts):
        reason = "These words are in the headmatter or syllabus, not in an opinion."
        return Anchor(status="anchor_failed", text=claimed, reason=reason, flags=["match_in_header"])
    if fault := _unfair_omission(claimed, match):
        return Anchor(status="anchor_failed", text=claimed, reason=fault)
    flags: dict[AnchorFlag, bool] = {
        "multiple_matches": source.text.count(source.text[match.span.start : match.span.end]) > 1,
        "short_quote": match.length < SHORT_QUOTE_WORDS,
        # The named case was found elsewhere, so this is not the record at the cited page.
        "cluster_id_mismatch": entry.kind == "case" and entry.source.status == "contradicted",
    }
    return Anchor(
        status="verified",
        text=source.words_at(match.highlights),
        spans=match.highlights,
        page=pages_of(match.span, source.pagination(pinned_cite(entry))),
        flags=[flag for flag, applies in flags.items() if applies],
    )


def _unfair_omission(claimed: str, match: Match) -> str | None:
    cuts = [word for word in quoted_words(claimed) if word.kind == "ellipsis"]
    starts, ends = [0, *(cut.end for cut in cuts)], [*(cut.start for cut in cuts), len(claimed)]
    pieces = [claimed[start:end].strip(' ."“”') for start, end in zip(starts, ends, strict=True)]
    if any(0 < len(piece) < SHORTEST_PIECE for piece in pieces):
        return f"Each piece of a quotation must have {SHORTEST_PIECE} characters or more."
    if match.span.end - match.span.start > LONGEST_SPAN:
        return f"The pieces are spread over more than {LONGEST_SPAN} characters. Quote them separately."
    if match.having("hidden"):
        return "An ellipsis or bracket hides a negation or a qualifier. Quote the words in full."
    return None


def _nearest(claimed: str, source: Source, match: Match | None) -> str:
    if match:
        return " ".join(source.text[match.span.start : match.span.end][:LONGEST_SPAN].split())
    runs = literal_runs(claimed, quoted_words(claimed))
    places = similar_places(runs, source.text) if runs else []
    return " ".join(source.text[max(places[0], 0) :][:NEAREST_LENGTH].split()) if places else ""
