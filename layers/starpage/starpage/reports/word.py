"""A copy of a Word draft with the report in its comments. Parts that hold no new comment are copied byte for byte."""

import re
import zlib
from io import BytesIO
from posixpath import dirname, join
from shutil import copyfileobj
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from lxml import etree
from lxml.builder import ElementMaker
from lxml.etree import _Element as Element

from starpage.documents import limits
from starpage.documents.word_package import attribute, listing_of, open_parts, parse_part, related_parts
from starpage.model.errors import UnreadableDocumentError
from starpage.model.report import Report
from starpage.reports.word_anchors import KEEP_SPACES, Anchors, Point, insert_marks
from starpage.reports.word_remarks import Line, Phrase, citation_remarks, opening_remark

AUTHOR, INITIALS = "Starpage", "SP"
_MOST_UNPACKED = 10 * limits.MAX_BYTES
_CONTENT_TYPES = "[Content_Types].xml"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_LINKS = "http://schemas.openxmlformats.org/package/2006/relationships"
_SWITCHES = {"plain": (), "bold": ("b",), "struck": ("strike",)}
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def render_word(report: Report, draft: bytes) -> bytes:
    try:
        return _commented(report, draft)
    except (BadZipFile, KeyError, EOFError, zlib.error, etree.XMLSyntaxError) as error:
        # The text could be read, so the damage is in a part that only a copy needs, such as a picture.
        raise UnreadableDocumentError(
            f"{report.document.filename} is damaged, so no commented copy was made. Save it again from Word."
        ) from error


def _commented(report: Report, draft: bytes) -> bytes:
    parts = open_parts(draft)
    anchors = Anchors(parts)
    remarks = [(anchors.opening(), opening_remark(report))]
    remarks += [(anchors.citation(entry.location), lines) for entry, lines in citation_remarks(report)]
    markup = _Markup(parts.document)
    with ZipFile(BytesIO(draft)) as package:
        main = related_parts(package, "")["officeDocument"]
        if name := related_parts(package, main).get("comments"):
            changed = {name: parse_part(package, name)}
        else:
            name = join(dirname(main), "comments.xml")
            changed = {name: markup.element("comments"), **_register_comments(package, main, name)}
        comments = changed[name]
        taken = (attribute(comment, "id") or "" for comment in comments)
        first_id = 1 + max((int(number) for number in taken if number.isdecimal()), default=0)
        marks: list[tuple[Point, list[Element]]] = []
        for number, (anchor, lines) in enumerate(remarks, first_id):
            comments.append(markup.comment(str(number), lines, f"{report.generated_at:%Y-%m-%dT%H:%M:%SZ}"))
            marks += zip(anchor, markup.marks(str(number)), strict=True)
        insert_marks(marks)
        return _repack(package, changed | {main: parts.document})


def printable(text: str) -> str:
    """Scanned briefs and opinions hold control characters, which a Word file cannot."""
    return _NOT_XML.sub(" ", text)


class _Markup:
    """Makes elements in the draft's own namespace, which differs between Word's strict and transitional formats."""

    def __init__(self, document: Element) -> None:
        self._namespace = str(etree.QName(document).namespace)
        self._make = ElementMaker(namespace=self._namespace, nsmap={"w": self._namespace})

    def element(self, name: str, *content: Element | str | dict[str, str], **attributes: str) -> Element:
        return self._make(name, *content, {f"{{{self._namespace}}}{key}": value for key, value in attributes.items()})

    def marks(self, number: str) -> tuple[list[Element], list[Element]]:
        """What goes before the commented words, and what goes after."""
        reference = self.element("r", self.element("commentReference", id=number))
        return [self.element("commentRangeStart", id=number)], [self.element("commentRangeEnd", id=number), reference]

    def comment(self, number: str, lines: list[Line], date: str) -> Element:
        paragraphs = (self.element("p", *map(self._run, line)) for line in lines)
        return self.element("comment", *paragraphs, id=number, author=AUTHOR, initials=INITIALS, date=date)

    def _run(self, phrase: Phrase) -> Element:
        formatting = self.element("rPr", *map(self.element, _SWITCHES[phrase.look]))
        return self.element("r", formatting, self.element("t", printable(phrase.text), KEEP_SPACES))


def _register_comments(package: ZipFile, main: str, name: str) -> dict[str, Element]:
    """The package's two indexes, with an entry for a new comments part."""
    listing = listing_of(main)
    links = (
        parse_part(package, listing) if listing in package.namelist() else etree.Element(f"{{{_LINKS}}}Relationships")
    )
    kinds = (link.get("Type", "") for link in parse_part(package, listing_of("")))
    family = next(kind.removesuffix("officeDocument") for kind in kinds if kind.endswith("/officeDocument"))
    etree.SubElement(links, f"{{{_LINKS}}}Relationship", Id="starpage", Type=f"{family}comments", Target="comments.xml")
    types = parse_part(package, _CONTENT_TYPES)
    if all(entry.get("PartName") != f"/{name}" for entry in types):
        override = etree.QName(etree.QName(types).namespace, "Override")
        etree.SubElement(types, override, PartName=f"/{name}", ContentType=_COMMENTS_TYPE)
    return {listing: links, _CONTENT_TYPES: types}


def _repack(package: ZipFile, changed: dict[str, Element]) -> bytes:
    limits.enforce(sum(part.file_size for part in package.infolist()), _MOST_UNPACKED, "bytes when unpacked")
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as copy:
        for name in dict.fromkeys([*package.namelist(), *changed]):
            with copy.open(name, "w") as part:
                if name in changed:
                    part.write(etree.tostring(changed[name], encoding="UTF-8", xml_declaration=True, standalone=True))
                else:
                    with package.open(name) as original:
                        copyfileobj(original, part)
    return file.getvalue()
