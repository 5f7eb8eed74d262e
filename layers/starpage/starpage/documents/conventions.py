"""How filings are laid out: the stamps that courts add, and the titles and marks that tell a brief's parts apart."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.IGNORECASE)


STAMP = _any_of(
    # Case 2:16-cv-01234-AB Document 20 Filed 05/17/19 Page 9 of 32;  USCA Case #25-5000 Document #21 ... Page 3 of 9
    r"(?:USCA\d* |USDC \S+ |Appellate |Supreme Court )?(?:Case|Appeal)(?: No\.?| Number)?[ :#]*\d[\d:]*-\S+"
    r".{0,90}\d\d?/\d\d?/\d\d.{0,70}",
    r"(?:CASE )?\d:\d\d-[a-z]{2}-\d+\S* .{0,30}(?:Doc|Entry|#).{0,60}(?:Page|Pg).{0,40}",
    r"\d\d-\d+\S* Doc \d\S* Filed \d\d/.{0,90}",
    r"(?:Main )?Document Page \d+ of \d+",
    r"Page ?ID ?[#.: ]*\d+",
    r"FILED: .{0,30} (?:COUNTY CLERK|APPELLATE DIVISION).{0,80}",
    r"NYSCEF DOC\. NO\. \d+.{0,50}",
    r"Filing # ?\d+ E-Filed .{0,40}",
    r"[A-Z]{3,10}[/\\]\d{7,10}\.\d{1,2}",  # a firm's document number: LEGAL/17406194.1
    r"Document received by the [A-Z]{2} .{0,50}",
)
# A stamp too long for the page ends "Page ID", and the rest of it falls on the next line.
STAMP_CUT_SHORT = re.compile(r"(?:ID|#:?|Page|Pg|of|Page \d+|of \d+)$")
STAMP_REMAINDER = re.compile(r"(?:(?:Page ?)?ID ?#?|#|of )[:. ]*\d+.{0,20}")

_CONTINUED = r"(?:\W{0,4}(?:continued|cont[’']?d|cont)\W{0,2})?(?: ?:)?(?:\spages?(?:\(s\))?)?:?"
CONTENTS_TITLE = _any_of(rf"(?:table of contents|contents|(?:subject |topical )?index){_CONTINUED}")
AUTHORITIES_TITLE = _any_of(
    rf"(?:table|index|list) of (?:cited |points and )?(?:authorit(?:y|ies)|cases|citations)"
    rf"(?:,? (?:and |& )?(?:other )?(?:cited|authorities|statutes)){{0,3}}{_CONTINUED}",
    rf"(?:cited authorities|authorities cited){_CONTINUED}",
)
_KIND = (
    r"(?:cases?|law|statut\w+|rules?|regulat\w+|constitution\w*|provisions?|authorit\w+|miscellaneous|other|sources?"
    r"|materials?|treat\w+|legislat\w+|history|secondary|federal|state|court|supreme|decisions|orders|and|&|pages?)"
)
# "Cases", "Statutes and rules—Continued: Page", "Page(s)"
TABLE_SUBHEADING = _any_of(rf"(?:[a-z.]+ ){{0,3}}{_KIND}(?:,? {_KIND}){{0,6}}(?:\(s\))?{_CONTINUED}(?:\spage\S*)?")
CERTIFICATE_TITLE = _any_of(
    r"(?:certificat(?:e|ion)s?|proof|declaration|affidavit|affirmation) (?:of|regarding) "
    r"(?:electronic |digital )?(?:service|compliance|filing|mailing|word count|conference|submission).{0,70}",
    r"(?:word.count|rule \S+) certificat(?:e|ion)",
)
PART_TITLE = _any_of(
    r"(?:(?:[IVX]+|[A-H])\.\s)?(?:introduction|preliminary statement|(?:summary of (?:the )?)?argument|conclusion"
    r"|background|discussion|analysis|(?:questions?|issues?) presented|standard of review|jurisdiction|opinions? below"
    r"|statement(?: of (?:the )?(?:case|facts|issues|jurisdiction))?|interests? of (?:the )?amic(?:us|i)(?: curiae)?"
    r"|memorandum of points and authorities|appendix(?: \w)?|addendum|exhibit \w{1,3})"
)
# "II.", "B.", "3.", "(a)"
OUTLINE_NUMBER = re.compile(r"(?:[IVX]{1,5}|[ivx]{2,4}|[A-Za-z]|\d{1,2})\.\s|\((?:[a-z]|[ivx]{1,4}|\d{1,2})\)\s")

COURT = _any_of(r"\bcourt\b", r"\btribunal\b", r"^before the\b")
CAPTION = _any_of(r"\b(?:nos?\.|plaintiffs?|petitioners?|appellants?|respondents?|defendants?|in re)(?!\w)")
# Enough of a citation to show that a line is somebody's argument: "12 F.3d 345", "Id.", "at 12", "§ 5".
CITATION = re.compile(
    r"\d (?:[A-Z][A-Za-z]{0,7}\. ?){1,4}(?:\d(?:d|th) |App[’']x )?(?:at )?\d|\d WL \d|\d [A-Z]{1,3}\d(?:d|th) \d"
    r"|\b(?:[Ii]d\.|[Ii]bid\.|supra\b)"
)

_PAGE = r"(?:\d{1,3}a?|[ivxl]{1,6}|[IVX]{1,5}|(?:A|Add\. ?|App\. ?|[A-Z]-)\d{1,3}|[Pp]assim)(?: ?n\. ?\d+)?"
PAGE_LIST = re.compile(rf"{_PAGE}(?:(?:[,;] ?| ?[-–] ?| ){_PAGE}){{0,40}}[,.]?")
# The dots, or the tab, between a table's entry and its pages. Three or four spaced dots are an ellipsis.
_LEADER = re.compile(rf"(?:\.\.|…|\. \. \. \. \.|\t|__|--)(?: ?\.)?\s?{PAGE_LIST.pattern}$")

LONGEST_WRAP = 150
_SENTENCE_END = re.compile(r"(?:[?!:]|[\d)\]”\"’']\.|\.[)\]”\"’']|[a-z]{2}\.|\b[Ii]d\.|[A-Z]{3}\.)[)\]”\"’' ]{0,4}$")
_ABBREVIATION = re.compile(r"\b(?:(?!Id|Ibid|Act)[A-Z][a-z]{1,4}|vs|al|rel|cf|cert|art|pp|ch|cl|seq|[A-Z]\w*[’']\w)\.$")


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-12:])) and not _ABBREVIATION.search(text[-12:])


def runs_on(above: str, below: str) -> bool:
    """Whether a sentence plainly goes on from one wrapped line to the next."""
    return len(above) < LONGEST_WRAP and not ends_sentence(above) and below[:1].islower()


def ends_with_pages(text: str) -> bool:
    """Whether this is the end of an entry in a table of contents or of authorities."""
    return text[-1:] not in "”)" and bool(_LEADER.search(text[-200:]))


def has_long_leader(text: str) -> bool:
    """Unlike a short leader, this cannot be an ellipsis before a volume number."""
    return any(dots in text for dots in ("......", "………", ". . . . . . .")) and ends_with_pages(text)


def is_table_title(text: str) -> bool:
    return bool(CONTENTS_TITLE.fullmatch(text) or AUTHORITIES_TITLE.fullmatch(text))


def is_title(text: str) -> bool:
    """Whether this is, by its words alone, the title of a part of a brief."""
    return (
        len(text) < 100
        and text[:1].isupper()
        and bool(is_table_title(text) or PART_TITLE.fullmatch(text) or is_certificate_title(text))
    )


def is_certificate_title(text: str) -> bool:
    return bool(CERTIFICATE_TITLE.fullmatch(text)) and not is_prose(text)


def is_prose(text: str) -> bool:
    """Whether this is written in sentences, as a title, a caption or an address is not."""
    words = text[:600].split()
    plain = sum(word.islower() and len(word) > 3 for word in words)
    return plain >= 4 and plain * 4 >= len(words)
