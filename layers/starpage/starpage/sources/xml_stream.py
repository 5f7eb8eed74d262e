"""Reading a large XML file one element at a time."""

from collections.abc import Iterator
from typing import IO

from lxml import etree

from starpage.model.errors import UnreadableDocumentError
from starpage.sources.markup import clean


def elements(stream: IO[bytes], tags: tuple[str, ...]) -> Iterator[etree._Element]:
    """Each element with one of the tags, complete. It is dropped once used, unless another encloses it."""
    try:
        for _, element in etree.iterparse(stream, tag=tags, resolve_entities=False, remove_comments=True):
            if next(element.iterancestors(tags), None) is None:
                yield element
                element.clear()
    except etree.XMLSyntaxError as error:
        raise UnreadableDocumentError(f"The XML is damaged or cut short at line {error.lineno}.") from error


def name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def words(element: etree._Element | None) -> str:
    return "" if element is None else clean("".join(element.itertext()))
