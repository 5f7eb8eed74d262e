"""How courts sign their opinions."""

import re

NAME = r"(?:(?:van|de|von|VAN|DE|Van|De) )?[A-Z][\w’'-]+"

# "MR. JUSTICE STONE", "Chief Justice Roberts", "THE CHIEF JUSTICE"; scanners read "Mr." as "Me." or "Mb."
TITLE_FIRST = (
    r"(?i:(?:m[a-z]{1,2}[.,]? ?|the )?(?:(?:chief|presiding|associate|senior|circuit|district) ){0,2}(?:justice|judge))"
    rf"(?:\.? (?P<after>{NAME})|(?<=(?i:chief justice)))"
)
# "POSNER, Circuit Judge", "PATRICK E. HIGGINBOTHAM, Circuit Judge", "Smith, C. J."
NAME_FIRST = (
    rf"(?:[A-Z][\w’'.-]* ){{0,3}}?(?P<before>{NAME}),?(?: (?:Jr\.|JR\.|Sr\.|SR\.|II|III|IV),?)? "
    r"(?:(?i:(?:(?:senior|chief|circuit|district|presiding|associate|acting|magistrate|bankruptcy|vice|special"
    r"|united states|u\. ?s\.) ){0,4}(?:judges?|justices?|chancellor))\b|(?:(?:C|Ch|P|V\. ?C|A)\. ?)?JJ?\.)"
)
# "Separate opinion of", "Opinion for the Court filed by", "Dissenting opinion by"
PREFACE = (
    r"(?P<preface>(?i:(?:the )?(?:(?:separate|concurring|dissenting) ){0,2}(?:opinion|memorandum|statement)"
    r"(?: (?:of|for) the court)?(?: (?:concurring|dissenting|in part|in the judgment|and))*"
    r"(?: was)?(?: filed| delivered)? (?:of|by):? ))"
)
# A stray letter or star may come first in a scan.
SIGNATURE = re.compile(rf"(?:[B*'‘.-] ?)??{PREFACE}?(?:{TITLE_FIRST}|{NAME_FIRST})")
PER_CURIAM = re.compile(r"(?i:per curiam|by the court|opinion of the court|opinion per curiam)(?:[.:,*]|$)")
SYLLABUS = re.compile(r"(?i:syllabus(?: by the court)?|headnotes?|synopsis)[.:*]?")
# "DISSENT", "Concurring Opinion"
HEADING = re.compile(r"(?i:dissent|concurrence|(?:dissenting|concurring) opinion)[.:]?")

# A byline is names and these words alone; a sentence about another judge's opinion has others.
BYLINE_WORDS = frozenset(
    """a above additional all also an and announced announces as at by case concur concurred concurrence concurring
    concurs conclusion court delivered delivers denial designation dissent dissented dissenting dissents dubitante
    en banc except facts filed following foregoing footnote for from further he his in is join joined joining joins
    judge judges judgment judgments justice justices making of on only opinion order otherwise part partially parts
    rehearing remainder reported respect respectfully result results section separate separately sitting specially
    statement stating the thereof through to which who whom with after but cases certiorari decree decision""".split()
)

# The end of a byline that runs into its opinion: "Justice Roe, dissenting. I would..."
BYLINE_END = re.compile(r"[a-z]{4}\)?[.:](?= [A-Z“\"]|$)")
COURTS_OPINION = re.compile(r"(?i)(?:deliver|announc)\w+ the (?:\w+ )?opinion|opinion (?:of|for) the court")
JUDGMENT_ONLY = re.compile(r"(?i)announc\w+ the (?:judgment|conclusion|decision)")
OF_THE_COURT = re.compile(r"(?i)opinion (?:of|for) the court")
DISSENTING = re.compile(r"(?i)\bdissenting\b")
CONCURRING = re.compile(r"(?i)\bconcurring\b")
# Who joins is beside the point: "with whom Justice Doe concurs, dissenting" does not concur.
JOINDER = re.compile(r"(?i)\b(?:with )?whom\b.{0,300}?\b(?:joins?|joined|concurs?|concurred)\b")

# A vote noted under the opinion: "Mr. Justice Roe dissents.", "... is of opinion that the decree should be reversed."
VOTE = re.compile(
    r"(?:,? (?:and\b|van\b|de\b|the\b|[A-Z][\w’'.-]*+)){0,40}+,? (?:also )?"
    r"(?P<vote>dissent(?:s|ed)?|concur(?:s|red)?|(?:is|are) of (?:the )?opinion|thinks?|would|believes?)\b"
)
JOINS_THIS = re.compile(r"(?i)\b(?:in|with) (?:this|these|the (?:foregoing|above)|my|me)\b")
OWN_DISSENT = re.compile(
    r"\bI (?:\w+ ){0,3}dissent|\b(?:I|[Ww]e) (?:cannot|am unable to|are unable to) (?:agree|concur)"
)
OWN_CONCURRENCE = re.compile(r"\b(?:I|[Ww]e) (?:\w+ )?(?:concur|join)\b")
