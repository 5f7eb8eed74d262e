"""What benchmarks.speed works on: briefs of any length drawn at random from the library, and a larger library."""

import io
import random
import re
from collections.abc import Iterator
from itertools import islice
from textwrap import wrap

from reportlab.pdfgen.canvas import Canvas

from starpage.model.source import CaseRecord
from starpage.sources.library import Library
from starpage.storage.sqlite import SqliteStore

LINES_A_PAGE, LINE_LENGTH = 26, 88
SENTENCE = re.compile(r"(?<=[a-z]\. )[A-Z][a-z ,]{90,220}(?=\. [A-Z])")
FILLER = (
    "The record leaves no room for doubt on this point, and the other side has never offered a reason to depart from"
    " the rule. Nothing in the decision below suggests that the court meant to do so either. Their brief relies"
    " instead on an argument that they did not make at trial, and that the judge therefore had no chance to weigh. Even"
    " if it had been preserved, it would fail for the reasons already given, which apply with equal force to each of"
    " the remaining claims. The authorities are uniform, and none of them admits the exception that is now proposed."
)
OWN_WORDS = "a litigant ordinarily prevails whenever, as happened here,"
"""A paraphrase made only of the court's words would be placed without the embedding model."""


def paragraphs(library: Library, seed: int) -> Iterator[str]:
    """Each quotes a new case, paraphrases it, and quotes it again. One in five cites a volume that is not held."""
    choose = random.Random(seed)
    cases = [case for case in library.cases() if case.length and case.cites and case.date and " v. " in case.name]
    while True:
        case = choose.choice(cases)
        source = library.source(case.id)
        pages = source and source.pagination(case.cites[0])
        sentences = (
            [found for found in SENTENCE.finditer(source.text) if pages.pages_at(found.start())] if pages else []
        )
        if len(sentences) >= 3:
            picked = [(found[0], pages.pages_at(found.start())[0]) for found in choose.sample(sentences, 3)]
            yield _paragraph(case, picked, choose)


def _paragraph(case: CaseRecord, picked: list[tuple[str, int]], choose: random.Random) -> str:
    (first, pin), (second, second_pin), (third, third_pin) = picked
    cite = case.cites[0]
    if choose.random() < 0.2:
        cite = cite._replace(volume=str(choose.randrange(1, 300)))
    paraphrase = " ".join(word for word in second.lower().split() if choose.random() < 0.5)
    return (
        f'{FILLER} "{first}." {case.name}, {cite}, {pin} ({case.date.year}). So {OWN_WORDS} {paraphrase}.'
        f' Id. at {second_pin}. "{third}." Id. at {third_pin}.'
    )


def brief(library: Library, pages: int) -> bytes:
    """A double-spaced PDF."""
    lines = (line for text in paragraphs(library, pages) for line in wrap(text, LINE_LENGTH, initial_indent=" " * 10))
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(612, 792), invariant=True)
    for page in range(1, pages + 1):
        canvas.setFont("Times-Roman", 12)
        for row, line in enumerate(islice(lines, LINES_A_PAGE)):
            canvas.drawString(108 if line.startswith(" ") else 72, 720 - 24 * row, line.strip())
        canvas.drawCentredString(306, 40, str(page))
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def multiply_cases(store: SqliteStore, times: int) -> None:
    """Give every case namesakes in other volumes, which is the worst that growth can do to a search by name."""
    with store.transaction() as db:
        db.execute(
            "CREATE TEMP TABLE IF NOT EXISTS held AS SELECT * FROM items"
            " WHERE partition = 'cases' OR partition GLOB 'party/*' OR partition GLOB 'volume/*'"
        )
        for copy in range(1, times):
            db.execute(
                "INSERT INTO items SELECT iif(partition GLOB 'volume/*', partition || ?1, partition), key || ?1,"
                " value, version FROM held",
                (f"~{copy}",),
            )
