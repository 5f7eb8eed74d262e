"""Id., supra, and a name with only a page."""

import re
from collections.abc import Iterator

from starpage.citations.cases import Run, read_parallels
from starpage.citations.mention import SLIP_OPINION, Mention, Paragraph
from starpage.citations.names import is_abbreviation, name_before
from starpage.citations.pins import read_pin
from starpage.citations.provisions import read_sections
from starpage.citations.reporters import find_reporter
from starpage.citations.statutes import bare_sections
from starpage.model.citation import Kind

# "ID" is a card and "id" is Freud's, so without its period the word needs a pin.
_ID = re.compile(
    r"[Ii](?<![\w.’'/-].)(?:(?:bid|d|D(?=\. at))\.|(?:bid|d|dem)(?=,? (?:at [\d*p]|[§¶]))|bid(?:em)?\b"
    r"|dem(?=[.;)]|, \d|, p)|(?<=I)d\b(?= ?[.;)]|$))(?![a-z]{3})"
)
_SECTION = re.compile(r",? ?(?:at )?(?P<sign>§ ?§?|sections? |secs?\. ?) ?(?=\d)")
_COMMENT = re.compile(r"(?:,? (?:cmt\.|illus\.|reporters?[’']s? note) \w{1,2}\b)*(?:,? at \d[\d–-]*)?")
_SUBSECTION = re.compile(r",? (?:at )?(?P<pin>(?:\(\w{1,4}\)){1,6})(?<!\d{4}\))")
_SUPRA = re.compile(r"supra\b(?:\.(?=,| at \d))?(?:,? (?:at )?(?:notes?|n\.) ?(?P<note>\d+))?")
_PIN_SIGN = re.compile(r" (?:at (?:pp?\. ?)?[\d*¶]|[§¶])")
_SLIP_OPINION = re.compile(r",? slip op\.,?$")
_ENDS_NAME = re.compile(r"(?:[A-Z][\w’'-]*|[A-Z]\w{1,4}\.)(?<!Id\.),?$")
# What is left of "901 F.3d" in a short cite that lost half of it
_REMNANT = re.compile(r"(?<=[a-z.]), (?P<remnant>\d{1,3}|[A-Z][A-Za-z. ]{1,12}(?:\.|\dd|\dth)),?$")
_SIGNALLED = re.compile(r"\b(?:[Ss]ee|also|quoting|citing) $")
_TITLE_LIKE = re.compile(r"\d|, (?!Inc|L\.?L|Ltd)|et al")
_ENDS_CITATION = re.compile(r" ?[.;)(]|$")
_NO_NAME = re.compile(
    r"(?:Parts?|Sections?|Divisions?|Points?|Argument|Statement|Background|Table|Figure|Note|Appendix)\b|[IVX\d]+\b"
)


def _past_parallels(text: str, position: int) -> int:
    """In "Id. at 655, 81 S. Ct. at 1691" the second cite is the same instance."""
    run = Run([], position)
    read_parallels(text, run)
    return run.end


def _past_comment(text: str, position: int) -> int:
    """A treatise's section may go on: § 217 cmt. a, at 469."""
    comment = _COMMENT.match(text, position)
    return comment.end() if comment else position


def _read_any_pin(text: str, position: int) -> tuple[str | None, int]:
    sign = _SECTION.match(text, position)
    sections = [*read_sections(text, sign.end(), several=sign["sign"].count("§") > 1)] if sign else []
    if not sections:
        return read_pin(text, position)
    return f"§ {sections[0].number}{sections[0].pin or ''}", _past_comment(text, sections[-1].end)


def read_ids(paragraph: Paragraph) -> Iterator[Mention]:
    text = paragraph.text
    for match in paragraph.unclaimed(_ID):
        start, end = match.span()
        sign = _SECTION.match(text, end)
        if sign and (sections := [*read_sections(text, sign.end(), several=sign["sign"].count("§") > 1)]):
            sections[-1] = sections[-1]._replace(end=_past_comment(text, sections[-1].end))
            yield from bare_sections(sections, start, "id")
        elif subsection := _SUBSECTION.match(text, end):
            yield Mention(start, subsection.end(), "statute", "id", pin=subsection["pin"])
        else:
            pin, end = read_pin(text, end, bare=True)
            run = Run([], end)
            read_parallels(text, run)
            if not pin and run.pin and not run.cites[0].page:
                # Id., 901 U.S. at 12
                yield Mention(start, run.end, "case", "short", cites=run.cites, pin=run.pin, pin_cite=run.pin_cite)
            else:
                yield Mention(start, run.end if pin else end, "other", "id", pin=pin)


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
        pin, end = _read_any_pin(text, match.end())
        end = _past_parallels(text, end) if pin else end
        like_party = not match["note"] and name.text.count(" ") < 3 and not _TITLE_LIKE.search(name.text)
        kind: Kind = "case" if name.is_caption or like_party else "secondary"
        yield Mention(name.start, end, kind, "supra", name=name.text, note=match["note"], pin=pin)


def read_names_with_pins(paragraph: Paragraph) -> Iterator[Mention]:
    """Twombly at 555   Guidelines § 4.1. Unless the name turns out to be an authority's, it is a paper in the case."""
    text = paragraph.text
    for match in paragraph.unclaimed(_PIN_SIGN):
        slip = _SLIP_OPINION.search(text, max(0, match.start() - 11), match.start())
        end = slip.start() if slip else match.start()
        remnant = paragraph.before(_REMNANT, end, 20) if match[0].startswith(" at") else None
        if remnant and not (remnant["remnant"].isdigit() or find_reporter(remnant["remnant"], "1")):
            remnant = None
        end = remnant.start() if remnant else end
        word = _ENDS_NAME.search(text, max(0, end - 20), end)
        ends_sentence = word and word[0].endswith(".") and not is_abbreviation(word[0])
        if not word or ends_sentence or not (name := name_before(paragraph, end)):
            continue
        pin, end = _read_any_pin(text, match.start())
        # Prose says "under VRA §2." but a citation stands by itself.
        in_prose = text[max(0, name.start - 2) : name.start - 1].islower() and not _SIGNALLED.search(
            text, max(0, name.start - 9), name.start
        )
        if pin and _ENDS_CITATION.match(text, end) and not (in_prose and pin[0] == "§"):
            flags = [SLIP_OPINION] if slip else []
            kind: Kind | None = "case" if name.is_caption else None
            half = remnant and remnant["remnant"]
            yield Mention(name.start, end, kind, "short", name=name.text, remnant=half, pin=pin, flags=flags)
