"""How courts sign their opinions."""

import re

NAME = r"(?:(?:van|de|von|VAN|DE|Van|De) )?[A-Z][\w’'`-]+"

# "MR. JUSTICE STONE", "Chief Justice Roberts", "THE CHIEF JUSTICE"; scanners read "Mr." as "Me." or "Mb."
TITLE_FIRST = (
    r"(?i:(?:m[a-z]{1,2}[.,]? ?|the )?(?:(?:chief|presiding|associate|senior|circuit|district) ){0,2}"
    r"(?:justices?|judge))"
    rf"(?:\.? (?P<after>{NAME})|(?<=(?i:chief justice)))"
)
# "POSNER, Circuit Judge", "PATRICK E. HIGGINBOTHAM, Circuit Judge", "Smith, C. J."
NAME_FIRST = (
    rf"(?:[A-Z][\w’'.-]* ){{0,3}}?(?P<before>{NAME})(?:,? (?:Jr\.|JR\.|Sr\.|SR\.|II|III|IV))?(?:,|(?<=[A-Z])) "
    r"(?:(?i:(?:(?:senior|chief|circuit|district|presiding|associate|acting|magistrate|bankruptcy|vice|special"
    r"|united states|u\. ?s\.) ){0,4}(?:judges?|justices?|chancellor))\b|(?:(?:C|Ch|P|V\. ?C|A)\. ?)?JJ?\.)"
)
# "Separate opinion of", "Opinion for the Court filed by", "Dissenting opinion by"
PREFACE = (
    r"(?P<preface>(?i:(?:the |judgment of the court, and )?(?:(?:separate|concurring|dissenting) ){0,2}"
    r"(?:opinion|memorandum|statement)"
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
_BYLINE_WORDS = """
    a above additional after all also an and announced announces ante as at banc but by case cases certiorari
    conclusion concur concurred concurrence concurring concurs court decision decree delivered delivers denial
    designation dissent dissented dissenting dissents dubitante en except facts filed following footnote for
    foregoing from further he his in is join joined joining joins judge judges judgment judgments justice justices
    making now of on only opinion order otherwise part partially parts post preceding rehearing remainder reported
    respect respectfully result results section separate separately sitting specially statement stating the thereof
    this through to which who whom with
"""
BYLINE_WORDS = frozenset(_BYLINE_WORDS.split())

# The end of a byline that runs into its opinion: "Justice Roe, dissenting. I would..."
BYLINE_END = re.compile(r"[a-z]{4}\)?[.:](?= [A-Z“\"]|$)")
COURTS_OPINION = re.compile(
    r"(?i)(?:delivered|announced) t\w+ (?:\w+ ){0,2}opin\w+|delivered the judgment"
    r"|^(?:the )?opinion (?:of|for) the court|^,? for the court"
)
# Word of an opinion that is printed elsewhere: "Roe, J., filed a dissent", "Opinion by Judge Doe; Dissent by"
NOTICE = re.compile(
    r"(?i) file[sd] an? |^(?:separate |concurring |dissenting ).{0,60}filed by|^opinion .{0,80}\bby .{0,60};"
)
SEPARATE = re.compile(r"(?i)\bseparate|^statement")
FORMAL_SIGNATURE = re.compile(rf"(?i:m[a-z]{{1,2}}\. |the chief )|{PREFACE}")
COURTS_APPENDIX = re.compile(r"(?i)appendix(?: \w{1,3})? to (?:the )?opinion of the court")
JUDGMENT_ONLY = re.compile(r"(?i)announced the (?:judgment|conclusion|decision)|^judgment of the court")
OF_THE_COURT = re.compile(r"(?i)opinion (?:of|for) the court")
DISSENTING = re.compile(r"(?i)\bdissenting\b")
CONCURRING = re.compile(r"(?i)\bconcurring\b")
# Who joins is beside the point: "with whom Justice Doe concurs, dissenting" does not concur.
JOINDER = re.compile(r"(?i)\b(?:with )?whom\b.{0,300}?\b(?:joins?|joined|concurs?|concurred)\b")

# The end of a syllabus: "Roe, J., delivered the opinion of the Court, in which Doe, J., joined."
LINEUP = re.compile(r"\S+, (?:C\. ?)?J\., (?:delivered|announced) .{0,300}(?:in which|unanimous)")
# A scan or a PDF may run a byline on from the last words of the opinion above.
BURIED_BYLINE = re.compile(
    r"(?:(?:(?:Chief )?Justice [A-Z]\w+|\b[A-Z]+, Circuit Judge), with whom [^.]{5,300}"
    r"|(?<=[.”] )[A-Z]{3,}, (?:J\.|Circuit Judge)), (?:dissenting|concurring)[a-z ]*[.:]$"
)
# "Affirmed.", "It is so ordered.", "Mr. Justice Roe took no part in the decision of this case."
DISPOSITION = re.compile(
    r"(?i)\b(?:affirm|revers|order|dismiss|remand|denied|vacat|grant|answer|decree|modifi|discharg|accordingly|certif"
    r"|no part|not (?:participat|sit|hear)|concur|dissent|join|enforc|overruled|no error)"
)

# A vote noted under the opinion: "Mr. Justice Roe dissents.", "... is of opinion that the decree should be reversed."
VOTE = re.compile(
    r"(?:,? (?:and\b|van\b|de\b|the\b|(?!I\b)[A-Z][\w’'.-]*+)){0,40}+,? (?:also )?"
    r"(?P<vote>dissent(?:s|ed)?|concur(?:s|red)?|(?:is|are) of (?:the )?opinion|thinks?|would|believes?)\b"
)
JOINS_THIS = re.compile(r"(?i)\b(?:in|with) (?:this|these|the (?:foregoing|above)|my|me)\b")
OWN_DISSENT = re.compile(
    r"\bI (?:\w+ ){0,3}dissent|\b(?:I|[Ww]e) (?:cannot|am unable to|are unable to) (?:agree|concur)"
)
OWN_CONCURRENCE = re.compile(r"\b(?:I|[Ww]e) (?:\w+ )?(?:concur|join)\b")
