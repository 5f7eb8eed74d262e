"""An opinion's HTML or XML, from any publisher, as paragraphs and footnotes."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from lxml import etree

from starpage.sources.anchors import LEADING_CALL, Role, anchor, bare, without_anchors
from starpage.sources.plain_text import plain_paragraphs

Style = Literal["text", "caption", "author", "quotation"]

_BLOCKS = """
    article aside attorneys author blockquote center court dd decisiondate disposition div docketnumber dt h1 h2 h3
    h4 h5 h6 headnotes history judges li opinion otherdate p parties pre section summary syllabus tr
"""
BLOCKS = frozenset(_BLOCKS.split())
CAPTION_TAGS = frozenset({"center", "h1", "parties", "docketnumber", "court", "decisiondate", "otherdate", "attorneys"})
CAPTION_CLASSES = frozenset({"case_cite", "parties", "docket", "court", "date", "prelims", "head-matter"})
PAGE_CLASSES = frozenset({"star-pagination", "page-label", "ldml-pagenumber", "gsl_pagenum2"})
MARGIN_PAGE_CLASS = "gsl_pagenum"
"""Google Scholar repeats each page mark in the margin."""
NOTES_HEADINGS = frozenset({"notes", "footnotes"})

# "[1]", "[fn. 2]", "3a", "†"
LABEL = re.compile(r"\[?(?:fn\.? ?)?(\d{1,3}[a-z]?|[*†‡§¶]{1,3}|[a-z](?=\]))\]?")
# Lawbox: "[1]  The statute provides..."
NOTE_OPENING = re.compile(r"((?:\x01p[^\x02]*\x02 ?)*)\[(?:fn\.? ?)?(\w{1,4}|[*†‡§¶]{1,3})\] ?")
CLUSTER_LINK = re.compile(r"/opinion/(\d+)/")
# Indented markup puts each tag on a line of its own, which parts "Smith" from its comma.
INDENTATION = re.compile(r"\n(?:(?<=[(\[“‘]\n)[ \n]*+|[ \n]{0,20}+(?=[,;:)\]’”]|\.(?! \.)))")
# ... and one half of a word from the other.
BROKEN_WORD = re.compile(r"\b([A-Za-z]{1,20})-? (\x01p[^\x02]*\x02) ([a-z]+)")
WORD = re.compile(r"[a-z]+")

STRAY = re.compile("[\x00\x03-\x08\x0e-\x1b\x80-\x9f\xad\u200b\ufeffงถ]")
# Some Lawbox files were once read as Thai.
MISREAD = {"ง": "§", "ถ": "¶"}


@dataclass(slots=True)
class Paragraph:
    marked: str
    """Singly spaced, with anchors."""
    style: Style = "text"


@dataclass(slots=True)
class Note:
    label: str
    paragraphs: list[Paragraph] = field(default_factory=list)


@dataclass(slots=True)
class Writing:
    body: list[Paragraph] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    def paragraphs(self) -> list[Paragraph]:
        return [*self.body, *(paragraph for note in self.notes for paragraph in note.paragraphs)]


def parse_html(html: str) -> etree._Element | None:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    return etree.fromstring(without_anchors(html).encode(errors="replace"), parser) if html.strip() else None


def paragraphs(html: str) -> list[str]:
    """The words of a page, paragraph by paragraph, footnotes last."""
    return [text for paragraph in read_markup(html).paragraphs() if (text := bare(paragraph.marked))]


def read_plain(text: str) -> Writing:
    return _unwrapped(without_anchors(text).encode(errors="replace").decode())


def read_markup(html: str) -> Writing:
    root = parse_html(html)
    return Writing() if root is None else read_element(root)


def read_element(root: etree._Element) -> Writing:
    etree.strip_elements(root, "head", "script", "style", with_tail=False)
    etree.strip_tags(root, "i", "b", "em", "strong", "u")
    reader = _Reader()
    reader.read(root)
    if reader.typewritten:
        return _unwrapped("".join(reader.pieces))
    if reader.indented:
        _rejoin_words(reader.writing)
    return _with_gathered_notes(reader.writing)


def clean(text: str) -> str:
    """Singly spaced, with each C1 control read as the Windows-1252 character that it was meant for."""
    return " ".join(STRAY.sub(_restored, text).split())


def _unwrapped(text: str) -> Writing:
    return Writing([Paragraph(clean(marked)) for marked in plain_paragraphs(text)])


def _restored(stray: re.Match[str]) -> str:
    return (
        stray[0].encode("latin-1").decode("cp1252", "ignore")
        if "\x80" <= stray[0] <= "\x9f"
        else MISREAD.get(stray[0], "")
    )


class _Reader:
    def __init__(self) -> None:
        self.writing = Writing()
        self.pieces: list[str] = []
        self.typewritten = False
        """The text came from a PDF, and its lines are still to be joined."""
        self.indented = False
        self._note: Note | None = None
        self._styles: list[Style] = ["text"]

    def read(self, root: etree._Element) -> None:
        walk = etree.iterwalk(root, events=("start", "end"))
        endings: list[str] = []
        for event, element in walk:
            if event == "end":
                self._close(endings.pop())
                self.pieces.append(element.tail or "")
                continue
            tag, kind = str(element.tag), element.get("class", "")
            replacement = self._replacement(element, tag, kind)
            if replacement is None:
                endings.append(self._open(element, tag, kind))
                self.pieces.append(element.text or "")
            else:
                endings.append("")
                self.pieces.append(replacement)
                walk.skip_subtree()
        self._flush()

    def _replacement(self, element: etree._Element, tag: str, kind: str) -> str | None:
        """What stands for an element whose content is not the court's words."""
        if tag == "page-number" or kind in PAGE_CLASSES:
            shown = _text(element)
            self.indented |= "\n" in shown
            return anchor(Role.PAGE, shown.replace("Page", ""))
        if kind == MARGIN_PAGE_CLASS:
            return ""
        if tag == "span":
            return "" if kind == "num" else None
        if tag == "br":
            return " "
        if tag == "footnotemark" or (tag == "a" and (kind.startswith("footnote") or _links_back(element))):
            return anchor(Role.CALL, clean(_text(element)))
        if tag == "sup" and (label := LABEL.fullmatch(clean(_text(element)))):
            return anchor(Role.CALL, label[1])
        return None

    def _open(self, element: etree._Element, tag: str, kind: str) -> str:
        """Start an element, and name what its end must close."""
        if tag == "a" and (case_id := _linked_case(element)):
            self.pieces.append(anchor(Role.LINK, case_id))
            return "link"
        if tag in ("footnote", "footnote_body") or (kind == "footnote" and tag in BLOCKS):
            self._flush()
            self._note = Note(element.get("label") or element.get("data-label") or "")
            self.writing.notes.append(self._note)
            return "note"
        if tag == "pre" and kind == "inline":
            self.typewritten = True
        elif tag in BLOCKS:
            self._flush()
            self._styles.append(_style(tag, kind) or self._styles[-1])
            return "block"
        elif tag in ("td", "th"):
            self.pieces.append(" ")
        return ""

    def _close(self, ending: str) -> None:
        if ending == "link":
            self.pieces.append(anchor(Role.LINK_END))
        elif ending == "block":
            self._flush()
            self._styles.pop()
        elif ending == "note":
            self._flush()
            self._note = None

    def _flush(self) -> None:
        if self.typewritten:
            return
        marked = clean(INDENTATION.sub("", "".join(self.pieces)))
        self.pieces.clear()
        note = self._note
        if note and not note.paragraphs and (own_label := LEADING_CALL.match(marked)):
            note.label = note.label or own_label[2]
            marked = own_label[1] + marked[own_label.end() :].lstrip()
        if marked:
            (note.paragraphs if note else self.writing.body).append(Paragraph(marked, self._styles[-1]))


def _text(element: etree._Element) -> str:
    return "".join(element.itertext())


def _links_back(link: etree._Element) -> bool:
    return link.get("href", "").startswith("#ref")


def _linked_case(link: etree._Element) -> str | None:
    if cluster := CLUSTER_LINK.search(link.get("href", "")):
        return f"cl:{cluster[1]}"
    cap_id = link.get("data-case-ids", "")
    return f"cap:{cap_id}" if cap_id.isdecimal() else None


def _style(tag: str, kind: str) -> Style | None:
    if tag in CAPTION_TAGS or kind in CAPTION_CLASSES:
        return "caption"
    if "author" in (tag, kind):
        return "author"
    return "quotation" if tag == "blockquote" else None


def _with_gathered_notes(writing: Writing) -> Writing:
    """Lawbox sets every opinion's notes as plain paragraphs under one last heading."""
    body = writing.body
    for index in reversed(range(len(body) - 1)):
        heading = body[index].marked
        if len(heading) < 10 and heading.lower() in NOTES_HEADINGS and NOTE_OPENING.match(body[index + 1].marked):
            break
    else:
        return writing
    for paragraph in body[index + 1 :]:
        opening = NOTE_OPENING.match(paragraph.marked)
        # "[T]he" and "[1936] A.C. 1" open a quoted paragraph, not a note.
        if not writing.notes or (opening and LABEL.fullmatch(f"[{opening[2]}]") and opening[0].endswith(" ")):
            assert opening
            writing.notes.append(Note(opening[2]))
            paragraph.marked = opening[1] + paragraph.marked[opening.end() :]
        writing.notes[-1].paragraphs.append(paragraph)
    return Writing(body[:index], writing.notes)


def _rejoin_words(writing: Writing) -> None:
    """Close up "pro *12 vides" where the whole is a word of this opinion and one half is not."""
    every = writing.paragraphs()
    uses = Counter(WORD.findall(" ".join(paragraph.marked for paragraph in every).lower()))

    def rejoined(broken: re.Match[str]) -> str:
        left, mark, right = broken.groups()
        rarer, commoner = sorted((uses[left.lower()], uses[right]))
        is_one_word = rarer == 1 if uses[left.lower() + right] else commoner == 1 and min(len(left), len(right)) < 5
        return left + mark + right if is_one_word else broken[0]

    for paragraph in every:
        if "\x01p" in paragraph.marked:
            paragraph.marked = BROKEN_WORD.sub(rejoined, paragraph.marked)
