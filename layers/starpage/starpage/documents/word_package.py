"""Opens a Word file's XML parts, and reads the formatting that its styles pass down."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from posixpath import dirname, join, normpath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from lxml import etree
from lxml.etree import _Element as Element

from starpage.documents import limits
from starpage.model.errors import LimitError, UnreadableDocumentError

_NOT_WORD = (
    "it is not a Word file. If it is from LibreOffice (.odt) or Pages, open it there and save it as .docx or PDF."
)


class Parts(NamedTuple):
    """The root element of each part that holds or formats the text."""

    document: Element
    footnotes: Element | None = None
    endnotes: Element | None = None
    styles: Element | None = None


def open_parts(data: bytes) -> Parts:
    try:
        with ZipFile(BytesIO(data)) as package:
            unpacked = sum(part.file_size for part in package.infolist() if part.filename.endswith((".xml", ".rels")))
            limits.enforce(unpacked, limits.MAX_UNPACKED_BYTES, "bytes of XML when unpacked")
            main = related_parts(package, "").get("officeDocument")
            if not main or _name(document := parse_part(package, main)) != "document":
                raise UnreadableDocumentError(_NOT_WORD)
            related = related_parts(package, main)
            others = {name: parse_part(package, related[name]) for name in Parts._fields[1:] if name in related}
            return Parts(document, **others)
    except (BadZipFile, KeyError, EOFError, ValueError, RuntimeError, zlib.error, etree.XMLSyntaxError) as error:
        raise UnreadableDocumentError("the Word file is damaged or truncated. Save it again from Word.") from error


def related_parts(package: ZipFile, source: str) -> dict[str, str]:
    """The parts that `source` points to, by the last word of their type."""
    folder, listing = dirname(source), listing_of(source)
    if listing not in package.namelist():
        return {}
    return {
        link.get("Type", "").rpartition("/")[2]: normpath(join(folder, link.get("Target", ""))).lstrip("/")
        for link in parse_part(package, listing)
    }


def listing_of(part: str) -> str:
    """The name of the part that lists what `part` points to."""
    return join(dirname(part), "_rels", part.rpartition("/")[2] + ".rels")


def parse_part(package: ZipFile, name: str) -> Element:
    limits.enforce(package.getinfo(name).file_size, limits.MAX_UNPACKED_BYTES, "bytes of XML when unpacked")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    xml = package.read(name)
    limits.enforce(xml.count(b"<"), limits.MAX_TAGS, "XML tags")
    try:
        root = etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise LimitError("its tables or text boxes are nested too deeply. Save it as a PDF.") from error
        raise
    if root.getroottree().docinfo.doctype:
        raise UnreadableDocumentError(
            "it declares XML entities, as no file saved by Word does. Save it again from Word."
        )
    return root


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def children(element: Element) -> Iterator[tuple[str, Element]]:
    """Each child with its local name, since Word's strict and transitional formats differ in their namespaces."""
    return ((_name(child), child) for child in element)


def attribute(element: Element | None, name: str = "val") -> str | None:
    return None if element is None else element.get(str(element.tag).rpartition("}")[0] + "}" + name)


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off", "none")


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._styles = {} if root is None else {attribute(style, "styleId"): style for style in root}
        self._inherited: dict[tuple[str, str | None], dict[str, Element]] = {}

    def properties(self, element: Element, kind: str) -> dict[str, Element]:
        """A paragraph's ("p") or a run's ("r") settings, by name, with those of its style and the style's name."""
        own = dict(children(element[0])) if len(element) and _name(element[0]) == kind + "Pr" else {}
        style = attribute(own.get(kind + "Style")) or ("Normal" if kind == "p" else None)
        return self._of_style(style, kind) | own if style else own

    def _of_style(self, style_id: str | None, kind: str) -> dict[str, Element]:
        if (kind, style_id) not in self._inherited:
            found: dict[str, Element] = {}
            ancestor = style_id
            for _ in range(limits.MAX_NESTING):
                if not ancestor or ancestor not in self._styles:
                    break
                style = dict(children(self._styles[ancestor]))
                settings = dict(children(style[kind + "Pr"])) if kind + "Pr" in style else {}
                found = settings | {name: style[name] for name in ("name",) if name in style} | found
                ancestor = attribute(style.get("basedOn"))
            self._inherited[kind, style_id] = found
        return self._inherited[kind, style_id]
