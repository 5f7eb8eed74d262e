"""Is every case found that a brief's own table lists and its body cites? Is every invented citation listed?

python benchmarks/tables_of_authorities.py [--shared ../shared]
"""

import argparse
import csv
import json
import sys
from collections import defaultdict
from pathlib import Path

from starpage.citations.extract import extract, extract_text
from starpage.citations.reporters import parse_cite
from starpage.documents.reader import read_document
from starpage.model.citation import Cite


def cites_found(brief: Path) -> set[Cite]:
    citations = extract(read_document(brief.read_bytes(), brief.name)).citations
    return {cite for citation in citations if citation.reference for cite in citation.reference.cites}


def tables(data: Path) -> tuple[int, list[str]]:
    listed: defaultdict[str, list[str]] = defaultdict(list)
    with (data / "labels/tables-of-authorities.csv").open(encoding="utf-8", newline="") as rows:
        for row in csv.DictReader(rows):
            if row["cite_string_in_body"] == "yes":
                listed[row["file"]].append(row["first_cite"])
    missed = []
    for name, cites in listed.items():
        found = cites_found(data / "briefs" / name)
        missed += [f"{name}: {cite}" for cite in cites if parse_cite(cite) not in found]
    return sum(map(len, listed.values())), missed


def invented(data: Path) -> tuple[int, list[str]]:
    lines = (data / "labels/fake-citations.txt").read_text(encoding="utf-8").splitlines()
    dropped = [line for line in lines if not any(each.kind == "case" and each.authority for each in extract_text(line))]
    return len(lines), dropped


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    data = parser.parse_args().shared / "data"
    figures = {}
    for measure in (tables, invented):
        total, missed = measure(data)
        for miss in missed:
            print("missed", miss, file=sys.stderr)
        figures[measure.__name__] = {"found": total - len(missed), "of": total}
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
