"""Resolving short forms in reading order."""

import re
from collections.abc import Callable
from functools import cache

from starpage.citations.authorities import GREATEST_LENGTH, LIKELY_LENGTH, Authorities, is_called, pages_in
from starpage.citations.constitutions import constitution
from starpage.citations.mention import SLIP_OPINION, Mention
from starpage.citations.names import VERSUS
from starpage.citations.pins import first_page
from starpage.citations.provisions import NOTE, Section, first_of_range
from starpage.citations.reporters import find_reporter, volume_of
from starpage.citations.rules import rule
from starpage.citations.statutes import provision
from starpage.model.citation import GUESSED_ANTECEDENT, Cite, Reference
from starpage.model.finding import Finding

UNRESOLVED = "unresolved_short_form"
_RECORD_PIN = re.compile(r"\d+(?:a\b|:\d)")
_SECTION_PIN = re.compile(r"§ ([^(]+)(.*)")
_LETTERED_PAGE = re.compile(r"\da\b")
_LONGEST_STRING = 30
_LOOK_BACK = 4
"""How many citations an Id. that cannot mean the last one may be carried past."""

String = list[Mention]
"""The members of one string cite; most have only one."""


def _adopt(short: Mention, antecedent: Mention) -> None:
    short.kind, short.reference = antecedent.kind, antecedent.reference
    short.antecedent = antecedent.antecedent or antecedent
    if UNRESOLVED in antecedent.flags:
        short.antecedent = None
        short.flags.append(UNRESOLVED)
    if short.form == "id":
        inherited = (flag for flag in (SLIP_OPINION, GUESSED_ANTECEDENT) if flag in antecedent.flags)
        short.flags += [flag for flag in inherited if flag not in short.flags]
        short.rivals = short.rivals or antecedent.rivals
    if short.pin and short.kind == "case" and SLIP_OPINION not in short.flags:
        short.pin_cite = _paged_cite(short, antecedent)


def _cites(mention: Mention) -> list[Cite]:
    """The cites whose pages a later pin may count, the one last used first."""
    cites = (mention.antecedent or mention).cites
    return [mention.pin_cite, *cites] if mention.pin_cite else cites


def _paged_cite(short: Mention, antecedent: Mention) -> Cite | None:
    cites = _cites(antecedent)
    if written := short.pin_cite:
        return next((cite for cite in cites if volume_of(cite) == volume_of(written)), written)
    if str(short.pin).startswith("*"):
        return next((cite for cite in cites if cite.reporter.endswith(("WL", "LEXIS"))), None)
    fitting = (cite for cite in cites if 0 <= (pages_in(cite, short.pin) or 0) <= GREATEST_LENGTH)
    return next(fitting, cites[0] if cites else None)


def _leave_unresolved(short: Mention) -> None:
    short.flags.append(UNRESOLVED)
    if short.kind == "case" and short.name:
        short.reference = Reference(kind="case", case_name=short.name)


def _is_sectioned(mention: Mention) -> bool:
    return bool(mention.reference and mention.reference.section and mention.kind != "case")


def _could_mean(short: Mention, earlier: Mention, reach: int) -> bool:
    """Is the pin of an Id. one that the earlier authority could have?"""
    if short.kind == "constitution":
        return earlier.kind == "constitution"
    if short.section and earlier.reference and earlier.reference.code in ("U.S.C.", "C.F.R."):
        return ("." in short.section) == (earlier.reference.code == "C.F.R.")
    if short.section or short.kind == "statute":
        return earlier.kind != "case"
    if not short.pin or earlier.kind is None or SLIP_OPINION in short.flags + earlier.flags:
        return True
    if short.pin.startswith("§"):
        return earlier.kind != "case"
    if _is_sectioned(earlier) or _RECORD_PIN.match(short.pin):
        return earlier.kind in ("secondary", "other")
    if short.pin.startswith("¶") and earlier.kind == "case":
        return not earlier.pin or earlier.pin.startswith("¶")
    depths = [pages_in(cite, short.pin) for cite in _cites(earlier)]
    return not depths or any(depth is None or 0 <= depth <= reach for depth in depths)


def _holds_page(short: Mention, earlier: Mention) -> bool:
    depths = (pages_in(cite, short.pin) for cite in _cites(earlier))
    return any(depth is not None and 0 <= depth <= LIKELY_LENGTH for depth in depths)


def _distinct(string: String, *, by_code: bool) -> String:
    """The last mention of each authority. For "Id. § 2", sections of one code are one authority."""

    def identity(mention: Mention) -> object:
        reference = mention.reference
        if reference and reference.code and by_code:
            return reference.code, reference.title
        return mention.kind, (reference and reference.authority) or (mention.antecedent or mention).name

    return [*{identity(mention): mention for mention in string}.values()]


def _choose(short: Mention, members: String) -> list[Mention]:
    """The members of a string cite that an Id. could mean, narrowed by its pin."""
    fitting = [member for member in members if _could_mean(short, member, GREATEST_LENGTH)]
    if len(fitting) < 2:
        return fitting
    if short.section and _is_sectioned(fitting[-1]):
        return fitting[-1:]
    holding = [member for member in fitting if _holds_page(short, member)]
    return members[-1:] if members[-1].kind is None and not holding else holding or fitting


def _look_back(short: Mention, strings: list[String], nested: list[Mention]) -> Mention | None:
    """The latest citation that the pin of an Id. plainly belongs to."""
    recent = [each for string in strings[-_LOOK_BACK:] for each in string[-_LOOK_BACK:]] + nested[-_LOOK_BACK:]
    in_record = bool(short.pin and (_RECORD_PIN.match(short.pin) or short.pin.startswith("¶")))
    for earlier in reversed(recent):
        has_sections = _is_sectioned(earlier) or (earlier.pin or "").startswith("§")
        same_numbering = short.section and has_sections and _could_mean(short, earlier, LIKELY_LENGTH)
        if same_numbering or (in_record and earlier.kind is None) or _holds_page(short, earlier):
            return earlier
    return None


def _meant_by_id(short: Mention, strings: list[String], nested: list[Mention]) -> Mention | None:
    string = strings[-1][-1:] if short.continues_string else strings[-1][-_LONGEST_STRING:]
    members = _distinct(string, by_code=bool(short.section))
    last, fitting = members[-1], _choose(short, members)
    if len(members) > 1 and any(member.kind for member in members):
        short.improper = "“Id.” follows a citation of several authorities. Name the one that is meant."
        if len(fitting) > 1:
            # Writers nearly always mean the last.
            short.flags.append(GUESSED_ANTECEDENT)
            short.rivals = fitting[:-1]
        return fitting[-1] if fitting else None
    # An appendix numbered 20a has no page 212.
    other_numbering = (
        last.kind is None and _LETTERED_PAGE.search(last.pin or "") and not _LETTERED_PAGE.search(short.pin or "1a")
    )
    if fitting and not other_numbering:
        return fitting[0]
    earlier = _look_back(short, strings, nested)
    # A section that prose names in passing does not spoil an Id.
    if earlier and not _is_sectioned(last):
        short.improper = "“Id.” does not refer to the citation just before it. Name the authority that is meant."
    return earlier or (last if other_numbering else None)


def _with_section(short: Mention, antecedent: Mention) -> None:
    """Make `short` cite its own section of the antecedent's code."""
    reference, section = antecedent.reference, str(short.section)
    _adopt(short, antecedent)
    if reference and reference.kind == "constitution" and not section[0].isdigit():
        short.reference = constitution(reference.code, section)
        return
    if not (reference and reference.code and reference.section) or reference.kind == "constitution":
        short.pin = f"§ {section}{short.pin or ''}"
        return
    first = first_of_range(Section(0, 0, section, short.pin, False, None), reference.code)
    short.pin, short.flags = first.pin, [*dict.fromkeys(short.flags + first.flags)]
    if reference.kind == "rule":
        short.reference = rule(reference.code, section)
    elif reference.authority and (first.number != reference.section or reference.authority.endswith(NOTE)):
        short.reference = provision(reference.code, reference.title, first.number, reference.year)


def _as_note(mention: Mention) -> None:
    """A note is a text of its own, printed after the section or rule. Finding the one does not find the other."""
    reference = mention.reference
    if reference and reference.authority:
        authority = f"{reference.authority.removesuffix(f' {NOTE}')} {NOTE}"
        mention.reference, mention.pin = reference.model_copy(update={"authority": authority}), None


def _fits_remnant(short: Mention, full: Mention) -> bool:
    reporter = find_reporter(short.remnant or "", "1")
    return not short.remnant or any((reporter.name if reporter else short.remnant) in cite[:2] for cite in full.cites)


def _index(mentions: list[Mention]) -> Authorities:
    authorities = Authorities()
    for mention in reversed(mentions):
        if mention.form == "full" and mention.reference:
            authorities.add(mention)
    return authorities


class _Resolver:
    def __init__(self, mentions: list[Mention], listed: Callable[[], list[Mention]]) -> None:
        self._cited = Authorities()
        self._anywhere = cache(lambda: _index(mentions))
        self._listed = cache(lambda: _index(listed()))
        self._last_code: Mention | None = None
        self._last_bracketed: Mention | None = None

    def _find(self, look: Callable[[Authorities], Mention | None]) -> Mention | None:
        return look(self._cited) or look(self._anywhere())

    def resolve(self, mention: Mention, strings: list[String], nested: list[Mention]) -> None:
        if mention.form == "id":
            self._id(mention, strings, nested)
        elif mention.reference:
            self._full(mention)
        elif mention.section:
            self._bare(mention, strings)
        elif mention.cites or mention.name:
            self._short(mention)
        if mention.pin == NOTE:
            _as_note(mention)
        if _is_sectioned(mention) and mention.kind in ("statute", "regulation") and mention.form != "informal":
            self._last_code = mention
        if mention.bracketed and not mention.parent:
            self._last_bracketed = mention

    def _full(self, mention: Mention) -> None:
        """A cite repeated without its date is a short form: Smith, 2015 WL 123, at *5."""
        earlier = self._cited.with_cite(mention.cites[0]) if mention.undated else None
        if (
            earlier
            and (not mention.name or is_called(earlier, mention.name))
            and set(mention.cites) <= set(earlier.cites)
        ):
            mention.form = "short"
            _adopt(mention, earlier)
        elif meant := self._without_at(mention):
            mention.form, mention.pin, mention.pin_cite = "short", mention.cites[0].page, mention.cites[0]
            mention.improper = "A short cite needs “at” before its page."
            _adopt(mention, meant)
        else:
            self._cited.add(mention)

    def _without_at(self, mention: Mention) -> Mention | None:
        """Fable, 901 F.3d 105, where Fable was cited at page 100."""
        if not mention.undated or mention.pin or VERSUS.search(mention.name or ""):
            return None
        written = mention.cites[0]
        for full in self._cited.called(mention.name):
            depths = (pages_in(cite, written.page) for cite in full.cites if cite[:2] == written[:2])
            if any(depth and 0 < depth <= LIKELY_LENGTH for depth in depths):
                return full
        return None

    def _short(self, short: Mention) -> None:
        antecedent = self._find(lambda cited: cited.in_volume(short) if short.cites else cited.by_name(short))
        if short.cites and not antecedent:
            antecedent = self._listed().in_volume(short)
        if antecedent and not _fits_remnant(short, antecedent):
            antecedent = None
        if antecedent and (short.kind or _could_mean(short, antecedent, GREATEST_LENGTH)):
            _adopt(short, antecedent)
            if short.remnant:
                short.improper = "A short cite needs both its volume and its reporter."
        elif not short.kind and (section := _SECTION_PIN.match(short.pin or "")):
            # ERISA § 1104(a)
            if coded := self._find(lambda cited: cited.with_section(section[1], rule=False)):
                short.section, short.pin = section[1], section[2] or None
                _with_section(short, coded)
        elif short.kind:
            _leave_unresolved(short)
            short.doubt = self._wrong_volume(short) if short.cites else None

    def _wrong_volume(self, short: Mention) -> Finding | None:
        volume, reporter, _ = short.cites[0]
        cites = [cite for full in self._cited.called(short.name) for cite in full.cites if cite.reporter == reporter]
        if len(cites) != 1:
            return None
        return Finding(
            code="wrong_cite",
            # It may be another decision in the same suit, which the brief never cites in full.
            severity="warning",
            message=f"This short cite is to {volume} {reporter}, but the case of that name was cited as {cites[0]}.",
            fix=f"Change the volume to {cites[0].volume}, or give the other decision's full citation.",
        )

    def _id(self, short: Mention, strings: list[String], nested: list[Mention]) -> None:
        antecedent = _meant_by_id(short, strings, nested) if strings else None
        if self._means_record(short, antecedent):
            short.kind = None
        elif antecedent and short.section:
            _with_section(short, antecedent)
        elif antecedent:
            _adopt(short, antecedent)
            if short.pin and short.pin.startswith("n") and (page := first_page(antecedent.pin)):
                short.pin = f"{page} {short.pin}"
            if not short.pin:
                short.pin, short.pin_cite = antecedent.pin, antecedent.pin_cite
        elif _RECORD_PIN.match(short.pin or ""):
            short.kind = None
        else:
            if not strings and not short.in_quotation:
                short.improper = "“Id.” has no citation before it to refer to."
            if strings and short.kind == "other" and strings[-1][-1].kind == "case":
                short.kind = "case"
            _leave_unresolved(short)

    def _means_record(self, short: Mention, antecedent: Mention | None) -> bool:
        """A writer who brackets record cites alone means the record by "(Id.)", whatever law came between."""
        last = self._last_bracketed
        if not (short.bracketed and last and last.kind is None) or short.section or short.kind != "other":
            return False
        return antecedent is None or _is_sectioned(antecedent)

    def _bare(self, short: Mention, strings: list[String]) -> None:
        """A bare section means the code that was cited with that number, or else the code just cited."""
        section = str(short.section)
        antecedent = self._find(lambda cited: cited.with_section(section, rule=short.kind == "rule"))
        if not antecedent and short.kind == "rule":
            antecedent = self._listed().with_section(section, rule=True)
        code = self._last_code
        if not antecedent and code and strings and (short.form == "short" or short.continues_string):
            adjacent, alike = strings[-1][-1] is code, _numbered_alike(section, code)
            if adjacent and alike:
                antecedent = code
            elif short.form == "short" and (alike or (adjacent and _could_be_in_title(section, code))):
                antecedent = code
                short.flags.append(GUESSED_ANTECEDENT)
        if antecedent:
            _with_section(short, antecedent)
        else:
            _leave_unresolved(short)


def _numbered_alike(section: str, earlier: Mention) -> bool:
    """Sections of one chapter share their leading digits: § 1292 may follow § 1291, but § 2 is some act's."""
    number = str(earlier.reference and earlier.reference.section)
    digits, known = (re.split(r"\D", each)[0] for each in (section, number))
    return len(digits) == len(known) and (digits == known or (len(digits) > 2 and digits[:-2] == known[:-2]))


def _could_be_in_title(section: str, earlier: Mention) -> bool:
    """A low number is more often an act's or a contract's own section than the Code's."""
    code = earlier.reference and earlier.reference.code
    return bool(re.match(r"\d{3,5}(?![\d.])", section)) if code == "U.S.C." else code == "C.F.R." and "." in section


def resolve(mentions: list[Mention], listed: Callable[[], list[Mention]]) -> None:
    """Give each short form its antecedent. `mentions` are in reading order, a footnote's where it is called.

    A full citation that comes later, or only among those `listed` in the table of authorities, serves when there
    is no earlier one.
    """

    resolver = _Resolver(mentions, listed)
    body: list[String] = []
    notes: list[String] = []
    nested: list[Mention] = []
    footnote = None
    for mention in mentions:
        if mention.footnote and not footnote:
            # An Id. that opens a footnote looks to the text that calls it.
            notes = body[-_LOOK_BACK:]
        footnote = mention.footnote
        strings = notes if footnote else body
        # An Id. inside a quotation is the quoted writer's, and cannot reach the brief's citations.
        quoted = [[each] for each in nested[-_LOOK_BACK:] if each.in_quotation]
        resolver.resolve(mention, quoted if mention.in_quotation else strings, nested)
        if mention.parent or mention.in_quotation or mention.form == "informal":
            nested.append(mention)
        elif mention.continues_string and strings:
            strings[-1].append(mention)
        else:
            strings.append([mention])
            nested = []
