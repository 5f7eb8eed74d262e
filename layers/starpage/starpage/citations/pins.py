"""Pin cites: pages, star pages, paragraphs and footnotes."""

import re

DASH = r"(?: ?(?:--|[-–—]) ?)"
SERIES = r"\d{1,2}(?:st|[nr]?d|th|D|TH)(?![a-z])"
"""A reporter's series, as in F.3d, which is no page number."""

SPLIT_NUMBER = r"(?:\d \d\d?|\d\d \d|[12](?: \d{3}|\d \d\d|\d\d \d))(?=[,;)–-]| \()"
"""A page with a stray space in it, as text copied from a PDF has: "43 0"."""

_NUMBER = rf"(?:{SPLIT_NUMBER}|(?!{SERIES})\d{{1,6}}+(?::\d{{1,3}}|a\b)?|[ivxl]{{1,6}}\b(?!\.[a-z]))"
_PAGES = rf"(?:\*{{1,4}} ?|¶¶? ?|para(?:s?\. ?|graphs? )|PP? ?(?=\d))?{_NUMBER}(?:{DASH}[*¶]{{0,4}}{_NUMBER})?(?!\w)"
_NOTES = rf"(?:nn?|f\.?n|N)(?:\. ?| )\d{{1,3}}(?:{DASH}\d{{1,3}})?"
_ITEM = rf"(?:{_PAGES}(?: paras?\. \d+(?:{DASH}\d+)?)?(?:,? ?(?:& |and )?{_NOTES})?|{_NOTES})"
# What follows the volume of a parallel cite, or the title of a code, never follows a pin.
_NO_VOLUME = r"(?![-–]?\d|[- ]?[A-Z§])"
_MORE = (
    rf"(?:(?:, ?|,? (?:and|&) )(?:at )?(?>{_ITEM})(?= ?[.,;:()\[\]”\"—]| and | &|$)"
    r"(?!\.\d{3}|,\d{3}\b(?! [A-Z]))){0,20}"
)

_PIN = re.compile(
    r"(?:,? ?(?:[Aa]t|@) ?(?:(?:pp?|pgs?)(?:\. ?| )|pages? )?(?=[\d*¶ivxlPpn])|,? (?:pp?|pgs?)\. ?(?=\d)"
    r"|,? ?(?=[¶*]|nn?\. ?\d)"
    rf"| ?, ?(?:pp?\. ?)?(?=(?>{_ITEM}){_NO_VOLUME}))"
    rf"(?P<pin>(?>{_ITEM}){_MORE})"
)
_BARE_PIN = re.compile(rf" (?P<pin>(?=\d)(?>{_ITEM}){_MORE})(?=[.,;)]| \(|$)")
_STRAY_SPACE = re.compile(r"(?<=\d) (?=\d)")
_BLANK_PIN = re.compile(rf",? (?:at )?(?:_+|[-–—]{{2,}}|—)(?:{DASH}_+)?(?! ?[A-Z_])(?:,? (?:and )?n\. ?\d+)?")
_FIRST_PAGE = re.compile(r"\d\d?,\d{3}\b|\d+")


def read_pin(text: str, position: int, *, bare: bool = False) -> tuple[str | None, int]:
    """The pin at `position`, as written and without "at", and where it ends. A blank pin is passed over.

    A `bare` pin has nothing to introduce it: "Id. 24".
    """
    if match := _PIN.match(text, position) or (bare and _BARE_PIN.match(text, position)):
        return _STRAY_SPACE.sub("", match["pin"]), match.end()
    blank = _BLANK_PIN.match(text, position)
    return None, blank.end() if blank else position


def first_page(pin: str | None) -> int | None:
    """The page on which a pin begins, unless it counts something other than a reporter's pages."""
    match = _FIRST_PAGE.match(pin or "")
    return int(match[0].replace(",", "")) if match else None
