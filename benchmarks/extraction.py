"""Extraction speed beside eyecite's get_citations on the same text, and how it grows with length.

python benchmarks/extraction.py [--shared ../shared] [--briefs 'scotus-*']
"""

import argparse
import gc
import json
import logging
import time
from collections.abc import Callable
from pathlib import Path

from eyecite import get_citations

from starpage.citations.extract import extract_text
from starpage.documents.reader import read_document

WARM_UP = "Fable v. Story, 901 F.3d 1, 2 (9th Cir. 2018). Id. at 3; 99 U.S.C. § 1."
"""Fictional. Both tools build their tables on first use, which is not extraction."""


def argument(path: Path) -> str:
    document = read_document(path.read_bytes(), path.name)
    return "\n\n".join(block.text for block in document.blocks if block.zone == "argument")


def seconds(extractor: Callable[[str], object], text: str) -> float:
    extractor(WARM_UP)
    # Otherwise each tool pays for sweeping the other's tables.
    gc.collect()
    gc.freeze()
    start = time.process_time()
    extractor(text)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--briefs", default="scotus-*", help="a pattern of file names")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    texts = [argument(path) for path in sorted((options.shared / "data/briefs").glob(options.briefs))]
    # The tools take turns, brief by brief, so that a busy machine slows both alike.
    turns = [(seconds(extract_text, text), seconds(get_citations, text)) for text in texts]
    ours, peers = map(sum, zip(*turns, strict=True))
    longest = max(texts, key=len)
    figures = {
        "briefs": len(texts),
        "characters": sum(map(len, texts)),
        "starpage_seconds": round(ours, 2),
        "eyecite_seconds": round(peers, 2),
        "times_faster": round(peers / ours, 1),
        # Level figures mean linear time, whether the text grows by paragraphs or is all one paragraph.
        "seconds_per_copy": {
            shape: {copies: round(seconds(extract_text, text * copies) / copies, 3) for copies in (1, 4, 16)}
            for shape, text in (("paragraphs", longest + "\n\n"), ("one_paragraph", longest.replace("\n", " ") + " "))
        },
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
