"""Where a brief's own table and its body disagree, leaving aside what is only a matter of convention."""

import re
from collections.abc import Iterable, Iterator
from typing import get_args

from starpage.model.citation import PRIMARY_LAW, Citation, Reference
from starpage.model.source import CaseRecord
from starpage.model.toa import Difference, DifferenceKind
from starpage.toa.body import Authority, Body, is_history
from starpage.toa.listing import Row
from starpage.verify.names import Likeness, likeness


def differences(body: Body, rows: list[Row]) -> list[Difference]:
    """Worst first."""
    listed: dict[Authority, list[Row]] = {}
    strays = []
    found: list[Difference] = []
    for row in rows:
        matches = [(citation, authority) for citation in row.citations if (authority := body.authority(citation))]
        for citation, authority in matches:
            listed.setdefault(authority, []).append(row)
            found += _particulars(body, row, citation, authority)
        if not matches:
            strays.append(row)
    unlisted = [each for each in body.authorities if each not in listed]
    for row in strays:
        if twin := next((each for each in unlisted if _same_case(row, each.fullest)), None):
            unlisted.remove(twin)
            found.append(Difference("cite", row.text, f"The body has {_where(body, twin)}."))
        elif shown := [each for each in body.authorities if _shows(row, each.fullest)]:
            for authority in shown:
                listed.setdefault(authority, []).append(row)
        else:
            found.append(_stray(body, row))
    for authority in unlisted:
        if not (authority.is_only_history or any(_shows(row, authority.fullest) for row in rows)):
            found.append(_unlisted(body, authority))
    if body.document.pages and not body.document.pages_approximate:
        found += (difference for each, its_rows in listed.items() for difference in _pages(body, each, its_rows))
    return sorted(dict.fromkeys(found), key=lambda difference: get_args(DifferenceKind).index(difference.kind))


def unexplained_pages(body: Body, authority: Authority, listed: set[str]) -> tuple[list[str], list[str]]:
    """The pages that a list lacks, and those that it should not have, by any of the usual conventions.

    Some tables leave out an Id., some count a case's bare name, and some give both pages of a citation that runs over.
    """
    reaches = [(citation, body.pages.reach(citation)) for citation in authority.citations]
    needed = {
        body.pages.start(citation).label
        for citation, reach in reaches
        if citation.form not in ("id", "informal") and reach.isdisjoint(listed)
    }
    allowed = body.pages.naming(authority.fullest.case_name or "").union(
        authority.pages, *(pair[1] for pair in reaches)
    )
    lacking = [page for page in authority.pages if page in needed]
    return lacking, sorted(listed - allowed, key=lambda page: (len(page), page))


def _pages(body: Body, authority: Authority, rows: list[Row]) -> Iterator[Difference]:
    if authority.is_only_history or any(row.pages is None for row in rows):
        return
    lacking, surplus = unexplained_pages(body, authority, {page for row in rows for page in row.pages or ()})
    # Prose calls a statute or a book by names that no citation shows, and a row may hold several of them.
    if authority.fullest.kind != "case":
        surplus = []
    details = {"Cited but not listed at": lacking, "Listed but not cited at": surplus}
    if detail := " ".join(f"{label} {', '.join(pages)}." for label, pages in details.items() if pages):
        yield Difference("pages", body.title(authority).text, detail)


def _particulars(body: Body, row: Row, listed: Citation, authority: Authority) -> Iterator[Difference]:
    full = [each for each in authority.citations if each.form == "full" and not is_history(each)]
    if listed.kind != "case" or is_history(listed) or not full:
        return
    names = [each.case_name for each in full if each.case_name]
    if listed.case_name and names and _likeness(listed.case_name, names) != Likeness.SAME:
        yield Difference("name", row.text, f"The body has {_where(body, authority)}.")
    elif any(_conflict(listed, each) for each in full):
        others = "; ".join(_at(each.text, [body.pages.start(each).label]) for each in full if _conflict(listed, each))
        yield Difference("cite", row.text, f"The body has {others}.")


def _conflict(one: Citation, other: Citation) -> bool:
    return any(a and b and a != b for a, b in ((one.year, other.year), (one.court, other.court)))


def _likeness(name: str, others: Iterable[str]) -> Likeness:
    """Either may be the shorter form."""
    pairs = (pair for other in others for pair in ((name, other), (other, name)))
    return max(likeness(short, CaseRecord(id="", name=long)) for short, long in pairs)


def _same_case(row: Row, cited: Citation) -> bool:
    """The same parties, and the same year or reporter volume, under cites that differ."""
    return any(
        _likeness(listed.case_name, [cited.case_name]) >= Likeness.MISSPELT
        and (listed.year == cited.year or (listed.authority or "").split()[:2] == (cited.authority or "").split()[:2])
        for listed in row.citations
        if listed.case_name and cited.case_name
    )


def _shows(row: Row, cited: Citation) -> bool:
    """Tables nest sections under one name for their code, and word a code or a book in their own way."""
    reference = cited.reference
    if not reference or cited.kind == "case":
        return False
    coded = [each.reference for each in row.citations if each.form == "full" and each.reference]
    if reference.section and any(each.authority for each in coded):
        return any(_provision(each) == _provision(reference) for each in coded)
    return _has(row.text, reference.section or reference.title or reference.authority)


def _provision(reference: Reference) -> tuple[str | None, ...]:
    """The start of a code's name is enough to tell that "Tex. Elec. Code" may be "Texas Election Code"."""
    code = reference.code or ""
    return reference.kind, code if reference.kind == "rule" else code[:3], reference.title, reference.section


def _has(text: str, words: str | None) -> bool:
    return bool(words and re.search(rf"(?<![\w.]){re.escape(words)}(?!\w|\.\d)", text, re.IGNORECASE))


def _stray(body: Body, row: Row) -> Difference:
    cited = next((each for each in row.citations if each.form == "full" and each.authority), None)
    if cited and cited.kind == "case":
        named = body.pages.naming(cited.case_name or "") & (row.pages or set())
        return Difference("not_cited", row.text, f"Only its name is at {', '.join(sorted(named))}." if named else "")
    # Prose may call a provision "the Ferry Act" or "the Equal Protection Clause", and cite it nowhere.
    if (
        cited
        and cited.reference
        and cited.kind in ("statute", "regulation", "rule")
        and row.text.startswith(cited.text)
    ):
        prose = (block.text for block in body.document.blocks if block.zone == "argument")
        if not any(_has(text, cited.reference.section) for text in prose):
            return Difference("not_cited", row.text, "")
    return Difference("not_compared", row.text, "Listed in the brief's table.")


def _unlisted(body: Body, authority: Authority) -> Difference:
    kind: DifferenceKind = "not_listed" if authority.fullest.kind in PRIMARY_LAW else "not_compared"
    return Difference(kind, body.title(authority).text, f"Cited at {', '.join(authority.pages)}.")


def _where(body: Body, authority: Authority) -> str:
    return _at(body.title(authority).text, authority.pages)


def _at(cited: str, pages: list[str]) -> str:
    return f"{cited}, at {', '.join(pages)}"
