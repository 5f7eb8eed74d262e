"""What a research service adds to an opinion that is saved from it, none of which is the court's."""

import re
from collections.abc import Iterator

from starpage.sources.anchors import Role, anchor, bare
from starpage.sources.markup import Note, Paragraph, Writing

FURNITURE = re.compile(r"© \d{4} Thomson Reuters.{0,80}|Page \d+ of \d+|End of Document")
EDITORIAL_HEADING = re.compile(r"(?i)synopsis|(?:west |lexisnexis® )?headnotes(?: \(\d+\))?|core terms|case summary")
OPINION_HEADING = re.compile(r"(?i)(?:memorandum )?opinion(?: and order)?")
NOTES_HEADING = re.compile(r"(?i)footnotes")
# "1 We leave open", "[1] We leave open"
NOTE_OPENING = re.compile(r"\[?(\d{1,3})\]? ")
# "Pell v. Underhay, 931 F.3d 200 (2019)", or whatever else the first line is
TITLE = re.compile(r".{1,200}?\(\d{4}\)|.+")


def tidy_printout(writing: Writing) -> None:
    writing.body = list(_without_furniture(writing.body))
    _set_apart_headnotes(writing.body)
    if not writing.notes:
        _gather_endnotes(writing)


def _without_furniture(body: list[Paragraph]) -> Iterator[Paragraph]:
    """The next page opens with the title again, which may have been joined to the words below it."""
    title = TITLE.match(body[0].marked) if body else None
    page_ended = False
    for paragraph in body:
        if title and page_ended:
            paragraph.marked = paragraph.marked.removeprefix(title[0]).lstrip()
        page_ended = bool(FURNITURE.fullmatch(paragraph.marked))
        if paragraph.marked and not page_ended:
            yield paragraph


def _set_apart_headnotes(body: list[Paragraph]) -> None:
    lines = [bare(paragraph.marked) for paragraph in body]
    opinion = next((index for index, line in enumerate(lines) if OPINION_HEADING.fullmatch(line)), 0)
    if any(map(EDITORIAL_HEADING.fullmatch, lines[:opinion])):
        for paragraph in body[:opinion]:
            paragraph.style = "caption"


def _gather_endnotes(writing: Writing) -> None:
    """Left in the body, they would seem to be on the last page and in the last opinion."""
    body = writing.body
    called = False
    for index, paragraph in enumerate(body):
        headed = NOTES_HEADING.fullmatch(paragraph.marked)
        if headed or (called and paragraph.marked.startswith("[1] ")):
            writing.body, writing.notes = body[:index], _notes(body[index + bool(headed) :])
            if not called:
                _mark_calls(writing)
            return
        called = called or anchor(Role.CALL, "1") in paragraph.marked


def _notes(paragraphs: list[Paragraph]) -> list[Note]:
    notes: list[Note] = []
    number = 0
    for paragraph in paragraphs:
        opening = NOTE_OPENING.match(paragraph.marked)
        # Numbers run on, or start again with another opinion; any other opens a sentence: "28 U.S.C. § 1331".
        if opening and int(opening[1]) in (1, number + 1):
            number = int(opening[1])
            notes.append(Note(opening[1]))
            paragraph.marked = paragraph.marked[opening.end() :]
        elif not notes:
            notes.append(Note(""))
        notes[-1].paragraphs.append(paragraph)
    return notes


def _mark_calls(writing: Writing) -> None:
    """In plain text a call is its number, between the end of a clause and the next word."""
    start = 0
    for note in writing.notes:
        call = re.compile(rf"(?:(?<=[a-z]{{3}}[.,;:])|(?<=[.,)][”’\".])) ?{note.label}(?= [A-Za-z“(][a-z ]|$)")
        for index, paragraph in enumerate(writing.body[start:] if note.label else [], start):
            paragraph.marked, found = call.subn(anchor(Role.CALL, note.label), paragraph.marked, count=1)
            if found:
                start = index
                break
