"""Do generated tables of authorities give the pages that the briefs' own tables give?

python benchmarks/table_pages.py [--shared ../shared]

`same`: the very same pages, or five pages or more where the brief has passim. `by_convention`: they differ only in an
Id., a case's bare name, a citation that runs over a page, or where passim starts. The rest are printed.
"""

import argparse
import csv
import json
import sys
from collections import Counter
from functools import lru_cache
from pathlib import Path

from starpage.citations.reporters import parse_cite
from starpage.documents.reader import read_document
from starpage.toa.body import Authority, Body
from starpage.toa.differences import unexplained_pages
from starpage.toa.listing import listed_pages

USUAL_PASSIM = 5


@lru_cache(maxsize=1)
def body_of(brief: Path) -> Body:
    return Body(read_document(brief.read_bytes(), brief.name))


def cited_as(body: Body, written: str) -> Authority | None:
    cite = parse_cite(written)
    citations = (each for each in body.citations if each.reference and cite in each.reference.cites)
    return next(map(body.authority, citations), None)


def agreement(body: Body, authority: Authority | None, listed: set[str] | None) -> str:
    if authority is None:
        return "different"
    if listed is None:
        return "same" if len(authority.pages) >= USUAL_PASSIM else "by_convention"
    if listed == set(authority.pages):
        return "same"
    return "different" if any(unexplained_pages(body, authority, listed)) else "by_convention"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    data = parser.parse_args().shared / "data"
    tally: Counter[str] = Counter()
    with (data / "labels/tables-of-authorities.csv").open(encoding="utf-8", newline="") as rows:
        for row in csv.DictReader(rows):
            body = body_of(data / "briefs" / row["file"])
            authority = cited_as(body, row["first_cite"])
            outcome = agreement(body, authority, listed_pages(row["listed_pages"]))
            tally[outcome] += 1
            if outcome == "different":
                ours = ", ".join(authority.pages) if authority else "none"
                print(f"{row['file']}: {row['first_cite']}: listed {row['listed_pages']}; ours {ours}", file=sys.stderr)
    print(json.dumps({**tally, "of": tally.total()}))


if __name__ == "__main__":
    main()
