"""Takes the text off a PDF's pages with PDFium, as runs of one font with their positions."""

import ctypes
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
from math import atan2, degrees, hypot
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from starpage.documents import limits, ocr
from starpage.documents.characters import WORDPERFECT_FONT, WORDPERFECT_SYMBOLS
from starpage.documents.pdf_lines import Run, set_lines
from starpage.documents.sheet import Sheet
from starpage.model.errors import UnreadableDocumentError

# PDFium keeps global state, and crashes if two threads are in it at once.
_PDFIUM = threading.Lock()

_ITALIC = re.compile(r"ital|obli|[-,]\w*It\b", re.IGNORECASE)
_BOLD = re.compile(r"bold|black|demi|[-,]Bd", re.IGNORECASE)
_ITALIC_FLAG = 1 << 6
# PDFium reports a hyphen at the end of a line as one of these.
_LINE_END_HYPHEN = re.compile("[\x02\ufffe]")
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f\ue000-\uf6ff\ufffd]")
# A scan with no more text than this has only what the court stamped on it.
_LONGEST_STAMPS = 250
_SEGMENTS_OF_BOX = 5
_VOWEL = re.compile("[aeiouAEIOU\\d…_]")


def _direct(function: Any, returns: Any = ctypes.c_int) -> Callable[..., Any]:
    """A PDFium function without ctypes' checks of its arguments, which cost three times what the call does."""
    return ctypes.PYFUNCTYPE(returns)(ctypes.cast(function, ctypes.c_void_p).value or 0)


_object_at = _direct(pdfium.FPDFText_GetTextObject, ctypes.c_void_p)
_font_of = _direct(pdfium.FPDFTextObj_GetFont, ctypes.c_void_p)
_size_at = _direct(pdfium.FPDFText_GetFontSize, ctypes.c_double)
_matrix_at = _direct(pdfium.FPDFText_GetMatrix)
_origin_at = _direct(pdfium.FPDFText_GetCharOrigin)
_box_at = _direct(pdfium.FPDFText_GetLooseCharBox)
_page_object = _direct(pdfium.FPDFPage_GetObject, ctypes.c_void_p)
_object_type = _direct(pdfium.FPDFPageObj_GetType)


class _Font(NamedTuple):
    italic: bool
    bold: bool
    wordperfect: bool


class _Drawings(NamedTuple):
    rules: list[tuple[float, float]]
    scanned: bool
    """Pictures cover the page, so any text was recognised from them."""
    plain: bool
    """There are only lines and boxes: no picture, note or lettering drawn as outlines."""


def read_sheets(data: bytes) -> list[Sheet]:
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(data)) as pdf:
                limits.enforce(len(pdf), limits.MAX_PAGES, "pages")
                return list(_read_sheets(pdf))
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise UnreadableDocumentError("it is encrypted. Save a copy without the password.") from error
            raise UnreadableDocumentError("the PDF is damaged or truncated. Download or save it again.") from error


def _read_sheets(pdf: pypdfium2.PdfDocument) -> Iterator[Sheet]:
    may_recognise = limits.MAX_OCR_PAGES if ocr.is_available() else 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as page:
            sheet = _read_sheet(page, index + 1)
            if not (sheet.lines or sheet.plain) and may_recognise:
                may_recognise -= 1
                sheet = Sheet(index + 1, set_lines(ocr.recognise(page), index + 1, ocr=True), ocr=True)
            yield sheet


def _read_sheet(page: pypdfium2.PdfPage, pdf_page: int) -> Sheet:
    with closing(page.get_textpage()) as text_page:
        text = _characters(text_page)
        top = page.get_bbox()[3]
        rules, scanned, plain = _drawings(page, top)
        if _is_garbled(text) or (scanned and len(text) < _LONGEST_STAMPS and not _is_hidden(text_page)):
            return Sheet(pdf_page, [])
        by_direction: dict[int, list[Run]] = {}
        for direction, run in _runs(text_page, text, top):
            by_direction.setdefault(direction, []).append(run)
    # What runs across the page's main direction is a watermark, or a stamp or firm's name in the margin.
    runs = max(by_direction.values(), key=lambda runs: sum(len(run.text) for run in runs), default=[])
    return Sheet(pdf_page, set_lines(runs, pdf_page, scanned), ocr=scanned, plain=plain, rules=rules)


def _is_hidden(text_page: pypdfium2.PdfTextPage) -> bool:
    """Scanning software hides the words that it recognised, and a court's stamp is drawn after them."""
    first = pdfium.FPDFText_GetTextObject(text_page.raw, 0)
    return bool(pdfium.FPDFTextObj_GetTextRenderMode(first) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)


def _characters(text_page: pypdfium2.PdfTextPage) -> str:
    """The page's text, with each character at the index that PDFium knows it by."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range(errors="replace")
    if len(text) != count:
        codes = (pdfium.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
        text = "".join(chr(code) if code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "\ufffd" for code in codes)
    return _LINE_END_HYPHEN.sub("-", text)


def _is_garbled(text: str) -> bool:
    """A font without a character map gives codes, not words, and such a page must not pass as read."""
    ink = "".join(text.split()).replace(".", "")
    sample = ink[-600:]
    return len(_UNMAPPED.findall(ink)) > len(ink) / 8 or (len(sample) > 300 and len(_VOWEL.findall(sample)) < 40)


def _runs(text_page: pypdfium2.PdfTextPage, text: str, top: float) -> Iterator[tuple[int, Run]]:
    """Each text object, with the angle that it is written at, and placed as if that were left to right."""
    handle = ctypes.cast(text_page.raw, ctypes.c_void_p)
    matrix, box, x, y = pdfium.FS_MATRIX(), pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    to_matrix, to_box, to_x, to_y = map(ctypes.byref, (matrix, box, x, y))
    fonts: dict[int, _Font] = {}
    end = 0
    for text_object, characters in groupby(map(partial(_object_at, handle), range(len(text)))):
        start, end = end, end + len(list(characters))
        words = text[start:end].strip()
        if not words or not text_object:
            continue
        first = text.index(words[0], start)
        after = first + len(words)
        _matrix_at(handle, first, to_matrix)
        _origin_at(handle, first, to_x, to_y)
        _box_at(handle, after - 1, to_box)
        address = _font_of(ctypes.c_void_p(text_object))
        font = fonts.get(address) or fonts.setdefault(address, _describe(address))
        direction = round(degrees(atan2(matrix.b, matrix.a)) / 15) * 15 % 360 if matrix.b or matrix.a < 0 else 0
        if direction == 90:
            left, right, baseline = y.value, box.top, x.value
        elif direction == 180:
            left, right, baseline = -x.value, -box.left, y.value
        elif direction == 270:
            left, right, baseline = -y.value, -box.bottom, -x.value
        else:
            left, right, baseline = x.value, box.right, top - y.value
        size = abs(_size_at(handle, first)) * hypot(matrix.c, matrix.d)
        italic = font.italic or (not direction and matrix.c > 0.15 * abs(matrix.d))
        words = words.translate(WORDPERFECT_SYMBOLS) if font.wordperfect else words
        spaced = text[after : after + 1] in (" ", "\xa0")
        yield direction, Run(baseline, left, right, size, words, spaced, italic, font.bold)


def _describe(address: int) -> _Font:
    font = ctypes.cast(address, pdfium.FPDF_FONT)
    buffer = ctypes.create_string_buffer(256)
    pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name = buffer.value.decode("latin-1")
    italic = bool(_ITALIC.search(name) or max(pdfium.FPDFFont_GetFlags(font), 0) & _ITALIC_FLAG)
    return _Font(italic, bool(_BOLD.search(name)), bool(WORDPERFECT_FONT.search(name)))


def _drawings(page: pypdfium2.PdfPage, page_top: float) -> _Drawings:
    handle = ctypes.cast(page.raw, ctypes.c_void_p)
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    rules, pictured, plain = [], 0.0, not pdfium.FPDFPage_GetAnnotCount(page.raw)
    for index in range(pdfium.FPDFPage_CountObjects(page.raw)):
        drawn = ctypes.c_void_p(_page_object(handle, index))
        kind = _object_type(drawn)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            continue
        page_object = ctypes.cast(drawn, pdfium.FPDF_PAGEOBJECT)
        plain = plain and 0 <= pdfium.FPDFPath_CountSegments(page_object) <= _SEGMENTS_OF_BOX
        pdfium.FPDFPageObj_GetBounds(page_object, left, bottom, right, top)
        width, height = right.value - left.value, top.value - bottom.value
        if kind == pdfium.FPDF_PAGEOBJ_PATH and height < 3 and width > 50:
            rules.append((left.value, page_top - top.value))
        elif _is_picture(page_object):
            pictured += width * height
    return _Drawings(rules, pictured > 0.7 * page.get_width() * page.get_height(), plain)


def _is_picture(page_object: Any, depth: int = 0) -> bool:
    """Stamping software often wraps a scanned page in a form."""
    kind = pdfium.FPDFPageObj_GetType(page_object)
    if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < 3 and 0 < pdfium.FPDFFormObj_CountObjects(page_object) < 4:
        return _is_picture(pdfium.FPDFFormObj_GetObject(page_object, 0), depth + 1)
    return bool(kind == pdfium.FPDF_PAGEOBJ_IMAGE)
