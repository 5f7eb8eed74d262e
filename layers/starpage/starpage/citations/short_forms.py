"""Id., supra, and a name with only a page."""

import re
from collections.abc import Iterator

from starpage.citations.cases import Run, read_parallels
from starpage.citations.mention import Mention, Paragraph
from starpage.citations.names import name_before
from starpage.citations.pins import read_pin
from starpage.citations.provisions import SIGN, read_sections
from starpage.citations.statutes import bare_sections
from starpage.model.citation import Kind

# "ID" is a card and "id" is Freud's, so without its period the word needs a pin.
_ID = re.compile(
    r"[Ii](?<![\w.’'/-].)(?:(?:bid|d|D(?=\. at))\.|(?:bid|d)(?=,? (?:at [\d*]|[§¶]))|bid\b|(?<=I)d\b(?= ?[.;)]|$))(?![a-z]{3})"
)
_SECTION = re.compile(rf",? ?(?:at )?(?P<sign>{SIGN}) ?(?=\d)")
_SUBSECTION = re.compile(r",? (?:at )?(?P<pin>(?:\(\w{1,4}\)){1,6})(?<!\d{4}\))")
_SUPRA = re.compile(r"supra\b(?:\.(?=,))?(?:,? (?:at )?(?:notes?|n\.) ?(?P<note>\d+))?")
_AT = re.compile(r" at (?:pp?\. ?)?[\d*¶]")
_ENDS_CITATION = re.compile(r" ?[.;)(]|$")
_NO_NAME = re.compile(
    r"(?:Parts?|Sections?|Points?|Argument|Statement|Background|Table|Figure|Note|Appendix)\b|[IVX\d]+\b"
)


def _past_parallels(text: str, position: int) -> int:
    """In "Id. at 655, 81 S. Ct. at 1691" the second cite is the same instance."""
    run = Run([], position)
    read_parallels(text, run)
    return run.end


def read_ids(paragraph: Paragraph) -> Iterator[Mention]:
    text = paragraph.text
    for match in paragraph.unclaimed(_ID):
        start, end = match.span()
        sign = _SECTION.match(text, end)
        if sign and (sections := [*read_sections(text, sign.end(), several=sign["sign"].count("§") > 1)]):
            yield from bare_sections(sections, start, "id")
        elif subsection := _SUBSECTION.match(text, end):
            yield Mention(start, subsection.end(), "statute", "id", pin=subsection["pin"])
        else:
            pin, end = read_pin(text, end)
            yield Mention(start, _past_parallels(text, end) if pin else end, "other", "id", pin=pin)


def read_supras(paragraph: Paragraph) -> Iterator[Mention]:
    """Hendricks, supra, at 361   Roe, supra note 4, § 12. Without a name it points to the brief's own pages."""
    text = paragraph.text
    for match in paragraph.unclaimed(_SUPRA):
        name = name_before(paragraph, match.start() - text.endswith("(", 0, match.start()))
        if (
            not name
            or _NO_NAME.match(name.text)
            or (text.endswith(". ", 0, match.start()) and not name.is_caption and not name.text.endswith("al."))
        ):
            continue
        pin, end = read_pin(text, match.end())
        if (sign := _SECTION.match(text, end)) and (
            section := next(read_sections(text, sign.end(), several=False), None)
        ):
            pin, end = f"§ {section.number}", section.end
        end = _past_parallels(text, end) if pin else end
        kind: Kind = "secondary" if match["note"] and not name.is_caption else "case"
        yield Mention(name.start, end, kind, "supra", name=name.text, note=match["note"], pin=pin)


def read_names_with_pages(paragraph: Paragraph) -> Iterator[Mention]:
    """Twombly at 555. Unless the name turns out to be an authority's, it is a paper in the case."""
    for match in paragraph.unclaimed(_AT):
        pin, end = read_pin(paragraph.text, match.start())
        if pin and _ENDS_CITATION.match(paragraph.text, end) and (name := name_before(paragraph, match.start())):
            yield Mention(name.start, end, "case" if name.is_caption else None, "short", name=name.text, pin=pin)
