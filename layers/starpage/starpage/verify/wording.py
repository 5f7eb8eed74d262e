"""Tables of the words and misprints that decide whether a difference in a quotation matters."""

import re

NEGATIONS = frozenset({"no", "not", "never", "neither", "nor", "none", "cannot", "nothing", "without"})

NEGATING_PREFIXES = ("un", "non", "in", "im", "il", "ir", "dis", "anti")

DENIALS = re.compile(
    r"\b(?:n(?:o|ot|or|one|ever|either|othing|owhere)|\w+n['’]t|cannot|without|hardly|rarely|seldom|rather|instead"
    r"|(?:un|dis|im|in(?=[acefjsv])|reject|refus|declin|den[iy]|fail|lack|forbid|prohibit|preclud|prevent|bar|err|avoid"
    r"|wrong|mistak|beyond|outside|little|absen|only|whether|against|far from)\w*)\b",
    re.IGNORECASE,
)
"""Ways in which a writer's own words may carry a negation that a quotation starts after. It errs on the wide side."""

EXCEPTIONS = frozenset({"unless", "except", "absent"})
"""Words that open a limit on a rule, however long the limit runs."""

QUALIFIERS = EXCEPTIONS | {
    "almost",
    "arguably",
    "generally",
    "hardly",
    "intentionally",
    "knowingly",
    "normally",
    "only",
    "ordinarily",
    "perhaps",
    "rarely",
    "seldom",
    "sometimes",
    "typically",
    "usually",
    "willfully",
}

IDLE_NEGATION = re.compile(r"\b(?:not (?:only|just|merely|simply|limited)|(?:or|if) not|no (?:doubt|less|\d+))\b")
"""Turns of phrase that deny nothing."""

CHANGED_BY_A_SPACE = frozenset(
    {"apolitical", "atypical", "inaction", "indirect", "informal", "injustice", "maybe", "notable", "nowhere"}
)
"""Words that say something else when split in two."""

SCANNER_CONFUSIONS = (
    ("rn", "m"),
    ("cl", "d"),
    ("li", "h"),
    ("ii", "u"),
    ("vv", "w"),
    ("1", "l"),
    ("i", "l"),
    ("0", "o"),
    ("5", "s"),
    ("c", "e"),
    ("b", "h"),
    ("f", "t"),
    ("u", "n"),
    ("y", "v"),
)
"""Shapes that character recognition takes for one another."""

SPELLINGS = (
    ("dgement", "dgment"),
    ("wilful", "willful"),
    ("skilful", "skillful"),
    ("fulfilment", "fulfillment"),
    ("instalment", "installment"),
    ("subpena", "subpoena"),
    ("marihuana", "marijuana"),
    ("employee", "employe"),
    ("kidnapp", "kidnap"),
    ("cancell", "cancel"),
    ("counsell", "counsel"),
    ("travell", "travel"),
    ("labell", "label"),
    ("defence", "defense"),
    ("offence", "offense"),
    ("licence", "license"),
    ("labour", "labor"),
    ("favour", "favor"),
    ("honour", "honor"),
    ("colour", "color"),
    ("neighbour", "neighbor"),
    ("behaviour", "behavior"),
    ("intrust", "entrust"),
    ("indorse", "endorse"),
    ("inclose", "enclose"),
)
"""Two ways of spelling one word, which courts, reporters and databases choose between as they please."""

GARBLED = re.compile(r"[a-z][A-Z]|[a-z][{}|\\^~■•][a-z]")
"""What no word has, but a scanner makes of one: "deciJs", "b}r"."""

INFLECTIONS = ("s", "es", "d", "ed", "ing", "ly", "r", "er", "or", "ee", "al", "n", "y", "ies", "e", "t")
"""Endings that make another word, not a misprint of the same one."""

# Smith v. Jones, 12 F.3d 34, 36; Id., at 5; § 1983; Fed. Rule Evid. 403; 2 Ashe, Ferries (3d ed. 1961)
CITATION_MARK = re.compile(
    r"\d [A-Z][\w. ]{0,20} ?\d|\b(?:[Ii]d\.|[Ii]bid|supra|infra|ante|post,|at \d|v\. |Fed\. R|\d{4}\))|§"
)

CITATION_WORD = re.compile(
    r"see|also|cf|but|[egnpv]|accord|compare|with|generally|citing|quoting|in|re|ex|rel|parte|et|al|seq|of|and|the|for"
    r"|on|id|ibid|supra|infra|ante|post|at|nn|pp|ch|cl|art|ed|vol|cert|denied|affd|revd|other|grounds|sub|nom|slip|op"
)
"""The lower-case words that citations are made of."""

# 312 GRUTTER v. BOLLINGER Opinion of the Court; Cite as: 539 U. S. 306 (2003)
RUNNING_HEAD = re.compile(
    r"Cite as:|Opinion of (?:the Court|[A-Z])|, (?:C\. ?)?J\., (?:dissent|concurr)ing|OCTOBER TERM"
)
