"""What a verdict is bound to, and whether it still holds."""

import hashlib
import json

from starpage.model.report import Entry
from starpage.model.review import Binding, CitationReview, Verdict


def digest(value: object) -> str:
    """SHA-256 of a JSON value, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def binding_of(entry: Entry) -> Binding:
    """Where the citation stands is left out, so that a verdict survives any move."""
    return Binding(
        # `Id.` reads the same when its antecedent changes, hence the authority and the inherited pin.
        citation=_of_words(entry.text, entry.authority, entry.pin, entry.signal, *entry.parentheticals),
        proposition=_of_words(entry.proposition),
        quotation=_of_words(*(quote.text for quote in entry.quotes)),
        source=_of_words(entry.source.sha256),
        # An overruling that comes to light later changes none of the above, and must not hide behind a verdict.
        later_history=_of_words(*(found.message for found in entry.findings if found.code == "negative_history")),
    )


def review_of(entry: Entry, key: str, verdict: Verdict | None) -> CitationReview:
    binding = binding_of(entry)
    changed = [part for part, value in binding if verdict and getattr(verdict.binding, part) != value]
    decision = verdict and verdict.decision
    return CitationReview(
        key=key,
        binding=binding,
        needs_review=entry.needs_review,
        verdict=verdict,
        changed=changed,
        awaiting=(bool(changed) or decision == "needs_attention") if decision else bool(entry.needs_review),
    )


def _of_words(*texts: str | None) -> str:
    return digest([" ".join((text or "").split()) for text in texts])[:32]
