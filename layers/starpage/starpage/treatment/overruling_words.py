"""How courts say that a precedent is finished, and what shows that they are not saying so. ◆ stands for a case."""

from starpage.model.citator import Treatment

STEMS = (
    "verrul", "ver-rul", "isapprov", "abrogat", "epudiat",
    "no longer", "be followed", "surviv", "ly decided", "ecede", "isavow",
    "obsolete", "verturn", " lost ", "reject", "abandon", "discard", "renounce", "retired", "not state",
    "not correctly", "not accurately", "he extent", "o far as", "ofar as", "annot stand",
    "ev?d", "ev?g", "ev'd", "ev'g", "vacat", ", reversed",
)  # fmt: skip
"""Every statement below has one of these, so a paragraph without any need not be read. ? is a curly apostrophe."""

_HOW = (
    r"(?:(?:\w+ly|hereby|now|today|therefore|thus|also|since|later|then|itself|both|all|long|in (?:large )?part"
    r"|in effect|to (?:that|this) extent|and (?:it |they )?(?:hereby )?(?:is|are)|of course|at last),? )*"
)
_ENDED = r"(?:over-?ruled|disapproved|abrogated|repudiated|disavowed|receded from)"
_RULE = (
    r"(?:rule|doctrine|holding|test|reasoning|rationale|approach|analysis|principle|standard|theory|decision|view"
    r"|philosophy|framework)s?"
)
_WORDS = r"(?:language|statement|dict(?:um|a)|expression|suggestion|implication|intimation)s?"
_LAID_DOWN = r"(?:(?:that |which )?(?:\w+ed|laid down|set forth) (?:by this Court )?)"
_RULE_IN = rf"(?:[Tt]he|[Oo]ur|its|that) (?:[\w“”\"-]+ ){{0,3}}?{_RULE} {_LAID_DOWN}?(?:of|in|by) (?:the )?"
_RULE_OF = rf"(?:{_RULE_IN}◆|the ◆(?:[-– ]◆)* (?:\w+ )?(?:{_RULE}|{_WORDS}))"
_DASHED = r"(?: ?[—–] ?[^—–◆]{1,220}[—–] ?| )"
_NO_READING = r"(?! for | as applied| here| in this| that | which | (?:urged|offered|advanced|proposed|suggested))"
_TAKEN_BACK = rf"(?:{_RULE}|{_WORDS}|reading|case|opinion)"

WE_END = (
    r"\b(?:overrule|disapprove|abrogate|repudiate|recede(?:, in part,)? (?:there)?from|disavow|overturn(?= ◆))\b",
    r"\b(?:can |will |shall )?no longer (?:adhere to|follow|subscribe to)\b",
    rf"\b(?:can |will |shall )?no longer (?:accept|endorse|view|regard)(?= {_RULE_OF}| ◆| that (?:case|decision))",
    r"\b(?:consider|deem|regard)(?= (?:the )?◆◆(?: cases?)? (?:as |to be )?overruled)",
    rf"\b(?:reject|abandon|discard|renounce)(?={_DASHED}the (?:{_RULE}|deviation|construction|interpretation)"
    r"(?: [a-z]+){0,5} (?:adopted|announced) by this Court in ◆◆\.)",
    rf"\breject(?= (?:that|those) (?:portion|part|aspect)s? of (?:{_RULE_OF}|◆))",
    rf"\b(?:reject|abandon|discard|renounce)(?= {_RULE_OF}{_NO_READING})",
)
"""Verbs whose subject is the court and whose object is the case: we overrule ◆."""

IS_ENDED = (
    rf"\b(?:is|are|stands?|(?:must|should|shall|ought to|is to|are to|due to),? {_HOW}be),? {_HOW}"
    rf"(?:(?:regarded|considered|deemed|treated|taken)(?: as| to be| as having been)? {_HOW})?{_ENDED}",
    rf"\b(?:can|may|should|must|is|are|will|shall) {_HOW}no longer,? (?:to )?(?:be )?(?:(?:regarded|considered|deemed)"
    r"(?: as)? )?"
    r"(?:followed|good law|(?:a |an )?(?:controlling|authoritative|viable|binding precedent|valid precedent))",
    rf"\b(?:must|should|shall) {_HOW}be (?:regarded|considered|deemed) {_HOW}(?:as )?no longer (?:controlling"
    r"|authoritative|good law)",
    r"\b(?:(?:is|are|should|will|must|can) ?not (?:to |\w+ )?|no longer (?:should|will|can) )be followed"
    r"(?! (?:in cases |in a case )?(?:where|when|if|unless)\b)",
    # Scanning garbles the small words, but a sentence that ends so leaves little doubt.
    r"\b\w{1,12}\) overruled(?=\.$)|(?<=◆ )(?!was|were|been|not)\S{1,12} overruled(?=\.$)",
)
"""Predicates of a case, which may be named anywhere before them or in the sentence before: ◆ is overruled."""

CANNOT_LAST = (
    r"\b(?:can|may|must|should) no longer (?:stand|survive|prevail|control)\b|\bmay stand no longer",
    rf"\b(?:cannot|does not|do not|did not|has {_HOW}not) survived?\b(?! (?:scrutiny|review|unscathed|intact))",
    r"\b(?:is|are) (?:now )?obsolete|\b(?:is|are) no longer (?:valid|sound|tenable|the law)|\bno longer (?:has|have) "
    r"(?:any )?(?:vitality|force)",
    rf"\b(?:has|have) {_HOW}lost (?:its|their|all|any) (?:\w+ )?(?:authority|vitality|force)",
    rf"\b(?:(?:must|should) {_HOW}be|is|are) {_HOW}(?:rejected|abandoned|discarded)(?! by| in (?!favor))",
    r"\b(?:can|may) no longer be (?:accepted|sustained|maintained|relied (?:up)?on|(?:regarded|considered) as the law)",
    r"\b(?:(?:do|does) not|no longer) (?:correctly |accurately )?states? (?:the correct rule"
    r"|the law\b(?! of| in| for))",
    r"\bcannot stand\b(?! for| as| alone| in the way)",
)
"""Predicates that are said of many things, and so count only where the case is plainly their subject."""

INSOFAR = r"\b(?:[Tt]o the extent|[Ii]n ?so ?far as|[Ss]o far as|If(?= anything said))"
INSOFAR_AS_CASE = (
    rf"{INSOFAR},? (?:that )?(?:(?:(?:the|our|any|this Court['’]s) )?(?:[a-z]+ ){{0,2}}?(?:{_RULE}|{_WORDS}|opinions?"
    r"|cases?|said) (?:\w+ed )?(?:in|of) (?:the )?|the |a (?:different|contrary) [\w ]{1,30}, see )?(?P<cited>◆◆)"
)
"""To the extent that ◆ ...: whatever else the sentence names, this is the case that gives way."""

INSOFAR_AS_THEY = rf"{INSOFAR},? (?:that )?(?:either|any|these|those|they|it|our|prior|earlier|other)\b"

CONFLICTS = (
    r"\b(?:inconsistent|conflicts?|contrary|otherwise|different|holds?|held|suggests?|impl(?:y|ies)|indicates?"
    r"|(?:be|is) read)\b"
)
GIVES_WAY = (
    rf", (?:it|they|(?:that|those|the) {_TAKEN_BACK}s?) (?:(?:is|are|must be) {_HOW}(?:rejected|incorrect|modified"
    r"|withdrawn|superseded|abandoned|no longer (?:valid|sound|tenable|the law))|cannot (?:stand|survive))",
    rf", we {_HOW}(?:reject|disagree with|(?:decline|refuse) to follow|cannot follow|depart from|abandon|withdraw"
    rf"|modify) (?:it|them|(?:that|this|those|the|its|their) {_TAKEN_BACK}s?)(?=[.,;]| and| now| today|$)",
    r", we (?:think|consider|find) (?:it|them) no longer (?:valid|sound|tenable|controlling)",
)
"""Milder words, which end a case only after "to the extent that ◆ conflicts"."""

OUR_DECISION_ENDS = (
    rf"(?:^|, |that )(?:(?:[Oo]ur|[Tt]oday['’]s) (?:holding|decision|opinion|reasons)|[Tt]his opinion)"
    rf"(?: [a-z]+){{0,3}}? {_HOW}"
    r"(?<!not )(?<!to )(?<!never )(?<!nor )(?:overrule|disapprove|disavow|abrogate|repudiate)s?\b",
    r"\b[Ww]e (?:\w+ )?(?:hold|conclude|adopt)\b[^;]*, (?:thereby|thus) overruling\b",
    r"(?:^|, )(?:[Aa]lso|[Ss]imilarly|[Ll]ikewise|[Tt]hus) (?:overruled|disapproved) (?:is|are)\b",
)
"""The court acts without "we" before the verb: our holding overrules ◆."""

WRONGLY_DECIDED = rf"\b(?:was|were) {_HOW}(?:wrongly|incorrectly|erroneously) decided"
"""This ends a case only as the court's own conclusion."""

SUBJECT = (
    rf"(?:{_RULE_OF}|◆◆)(?: cases?| decisions?| {_RULE})?(?:, [^,◆]{{1,60}},)?,? (?:accordingly |therefore |thus )?$"
    rf"|\b(?:[Aa]ny|[Tt]he|[Oo]ur) (?:contrary )?{_WORDS} (?:made |to the contrary )?in ◆◆ (?:contrary to"
    r"|to the contrary|inconsistent with|and (?:similar|like|other) cases)[^◆;,]{0,120} $"
)

NOT_THE_CASE = (
    r"\b(?:judgment|conviction|sentence|order|statute|argument|contention|claim|reading|interpretation|reliance"
    r"|application|extension|view|challenge|attack|distinction|analogy|distinguish|overrule)s? (?:\w+ ){0,2}$"
)
"""Before a case, these make something else the subject: the State's reading of ◆ cannot stand."""

_IN_PART = (
    r"(?:,? (?:in (?:relevant |pertinent )?part|on (?:other|another|this|that|different) (?:grounds?|points?)"
    r"|sub silentio))*"
)
_DECISION_IN = (
    r"(?:(?:this Court|us) in (?:the )?|(?:our|the|a|its|this Court['’]s) (?:\w+ ){0,2}(?:decision|opinion|holding)s?"
    r" (?:of this Court )?in |the (?:\w+ )?cases? of |both |the )?"
)
_ENDING = r"(?:(?:overrul|disapprov|abrogat|repudiat|overturn|abandon|disavow)(?:ed|ing)|retired)"
_WHEN = r"(?:,? (?:however|last Term|in \d{4}|in th(?:at|is) respect|(?:\w+ ){1,3}(?:years?|Terms?) later))*"
_GIVEN_UP = r"(?:abandoned|discarded|repudiated)"
_GONE = rf"(?:{_ENDED}|abandoned|discarded|overturned)"

REPORTS = (
    # ◆, overruled in part by ◆.   ◆ was later overruled in ◆.
    rf"(?<![”\"] )(?P<cited>◆◆)(?: cases?| decisions?| {_RULE}(?: that [^◆;,]{{1,120}}(?= was))?)?,? "
    r"(?:(?:must|should) be (?:considered"
    r"|regarded) as )?[(\[]?(?:(?:which|that|a case that|a decision that) )?"
    rf"(?:(?:was|were|has|have|had|is|are) {_HOW}(?:been )?)?{_HOW}{_GONE}{_IN_PART}{_WHEN}"
    # Without one of these, the first case is the verb's subject: ◆, overruled ◆.
    r"(?:,? (?:by|in|sub nom\.) |, |(?<=ground) |(?<=grounds) )"
    rf"{_DECISION_IN}(?P<by>◆)",
    # ◆ (overruling ◆).   ◆, which overruled ◆.
    rf"(?<! and )(?P<by>◆)(?: case| decision)?,? \(?(?:which |where we |in which we |the Court |we )?{_HOW}"
    # A comma after the participle makes it the first case's history: ◆, overruled on other grounds, ◆.
    rf"(?!\w+ed{_IN_PART}(?:, |(?<=ground) |(?<=grounds) ))"
    rf"{_ENDING}{_IN_PART},? (?:{_DECISION_IN}|{_RULE_IN})(?P<cited>◆◆)",
    # In ◆, we reconsidered the question and overruled ◆.
    rf"\b[Ii]n (?P<by>◆),? (?:[^◆;]{{0,40}} )?(?:we|[Tt]h(?:e|is) Court) (?:[^◆;]{{0,160}}?(?:and|,) )?{_HOW}"
    rf"{_ENDING}{_IN_PART} (?:{_DECISION_IN}|{_RULE_IN})(?P<cited>◆◆)",
    # In ◆, ◆ was overruled.
    rf"^In (?P<by>◆), (?:the )?(?P<cited>◆)(?: case)? was {_HOW}overruled(?! by| in)",
    # In overruling ◆, the Court in ◆ ...   The overruling of ◆ by ◆.
    r"^In overruling (?P<cited>◆◆),? (?:the Court in )?(?P<by>◆)(?=,? [a-z])(?!,? (?:we|and|th))",
    r"\b(?:[Tt]he|[Oo]ur) overruling of (?:the )?(?P<cited>◆◆)(?: cases?)?,? (?:by|in) (?:the )?(?P<by>◆)",
    # We overruled ◆ in ◆.
    rf"\b(?:[Ww]e|[Tt]h(?:e|is) Court) (?:have |has )?{_HOW}overruled {_DECISION_IN}(?P<cited>◆◆)(?: cases?)?"
    rf"{_IN_PART}{_WHEN},? (?:holding )?in (?P<by>◆)",
    # Later cases have overruled the holding in ◆.
    rf"\b(?:[Ww]e|[Tt]his Court|cases|case law|decisions) (?:has|have) {_HOW}overruled (?:{_DECISION_IN})(?P<cited>◆◆)",
    # In that case we overruled ◆.
    rf"\b(?:[Ww]e|[Tt]his Court) {_HOW}overruled {_DECISION_IN}(?P<cited>◆◆)",
    # This Court has steadily rejected the philosophy of ◆.   The doctrine of ◆ has long since been discarded.
    rf"\b(?:[Ww]e|[Tt]his Court(?: [^;]{{1,80}},)?) ha(?:s|ve) {_HOW}(?:{_GIVEN_UP}|rejected) {_RULE_IN}(?P<cited>◆◆)"
    rf"{_NO_READING}",
    rf"{_RULE_IN}(?P<cited>◆(?:, ◆)+,? and (?:like|similar) cases|◆◆){_DASHED}"
    rf"has {_HOW}been {_HOW}{_GIVEN_UP}(?! by| in)",
    rf"\bNot only has {_RULE_IN}(?P<cited>◆◆) been {_GIVEN_UP}",
    # ◆, which has since been overruled.
    rf"(?P<cited>◆◆)(?: cases?| decisions?)?,? \(?(?:which )?(?:(?:was|were|has|have) {_HOW}(?:been )?|since |later "
    rf"|now ){_HOW}overruled",
)
"""A court's report of what another decision did. ◆◆ is a list of cases."""

THAT_CASE_FELL = (
    rf"^(?:But |However, )?[Tt]h(?:at|e|is) (?:case|decision|holding) (?:was|has) {_HOW}(?:been )?{_HOW}overruled"
    rf"{_IN_PART}{_WHEN},? (?:by|in) {_DECISION_IN}(?P<by>◆)"
)
"""A report on the case of the sentence before."""

_ON_APPEAL = rf"{_IN_PART}(?:,? (?:and remanded|as moot|per curiam|en banc|mem\.|sub nom\.?))*{_IN_PART}"
_BELOW = r"(?P<cited>◆)(?:, (?:cert\.|review|reh['’]g|rehearing)(?: en banc)? (?:granted|denied),? ◆)?"
APPEALS: dict[Treatment, tuple[str, ...]] = {
    "reversed": (
        rf"{_BELOW},? \(?(?:aff['’]d in part(?:,| and) )?(?:summarily )?(?:rev['’]d|reversed)"
        rf"{_ON_APPEAL},? (?P<by>◆)",
        rf"(?P<by>◆),? \(?rev['’]g{_ON_APPEAL},? (?P<cited>◆)",
    ),
    "vacated": (
        rf"{_BELOW},? \(?(?:aff['’]d in part(?:,| and) |cert\. granted,? (?:and )?)?(?:judgment )?vacated"
        rf"{_ON_APPEAL},? (?P<by>◆)",
    ),
}
"""Subsequent history as citations give it."""

IN_PART = r"\bin (?:relevant |pertinent )?part\b"
"""A judgment that is reversed on other grounds is still wholly reversed."""

PARTLY = (
    rf"{IN_PART}|\b(?:[Tt]o (?:the|that|this) extent|[Ii]n ?so ?far|[Ss]o far as"
    r"|grounds?\b"
    r"|reject|on this issue|in large part|statements?|[Tt]h(?:at|is|e|ose) (?:portion|part|aspect)s?"
    r"|[Ii]n (?:this|that) respect|partially|dict(?:um|a)|language)"
)
ONE_HOLDING = (
    r"\b(?:reasoning|rationale|implication|(?:position|views?) there(?:in)?|contrary view|that holding)\b"
    r"|(?:◆|[’']s) (?:\w+ )?holding\b|no longer good law under|In respect"
)
"""What falls is something that the case said, and the rest of it may stand."""

UNDECIDED = r"\b(?:[Ee]ither|[Ww]ould|[Cc]ould|[Nn]eed|(?:[Nn]or|[Nn]either) \w+) $"
"""Just before "we": either we must overrule ◆; nor do we overrule ◆."""

OUGHT = r"\b(?:should|ought|must)\b"
"""After "we", these may be what someone else says of the court."""

HYPOTHESIS = r"\b[Ii]f\b[^;]*, then\b|\b(?:question|issue) (?:of |is )?whether\b"
"""Unlike a passing "if", these govern the rest of the sentence."""

DOUBT = (
    r"\b(?:not|never|no(?! longer)|nor|neither|cannot|nothing|without|declin\w+|refus\w+|hesita\w+|reluctan\w+"
    r"|unwilling|loath"
    r"|asked|urged|invit\w+|whether|would|might|may|could|need|rarely|seldom|lightly|sometimes|often|only|free to"
    r"|either)\b|n['’]t\b"
)
"""Between "we" and its verb, these leave the deed undone."""

IN_ENDING = (
    r"^In (?:\w+ )?(?:overruling|disapproving)\b(?=[^,;]{0,60},? we (?:do|need|are|recognize|note|intimate|leave)\b)"
)
"""In overruling ◆, we do not hold ...: the deed is taken as done."""

RESOLVED_TO = (
    r"\b(?:compelled|constrained|obliged|decided?|determined|choose|time|necessary|appropriate|opportunity|occasion"
    r"|duty|must|have|forced|proper|best|en banc)\b[^,;]{0,30},? to (?:\w+ly )?$"
)
"""An infinitive is a deed only after one of these: we are constrained to overrule."""

SUPPOSING = (
    r"\b(?:[Ii]f|[Uu]nless|[Uu]ntil|[Ww]hether|[Ww]ere|[Ss]hould|[Bb]efore|[Ww]hen|[Ww]hy|[Ww]henever|[Aa]ssuming)"
)

ANOTHER_VOICE = (
    r"\b(?:[Tt]he(?:y| court)|[Hh]e|[Ss]he) (?:\w+ )?(?:held|said|says?|rel(?:y|ies)|concluded)\b"
    r"|[’']s (?:conclusion|view|position|theory|belief) (?:is |was )?that|\b[Cc]laim (?:\w+ ){0,4}(?:is|was) that"
    r"|\b(?:[Aa]ccording to|[Pp]erhaps|[Aa]rguably|[Nn]othing in|believes|maintains|alleges|(?<!Court )(?<!now )says)\b"
    r"|\bCourt of (?:[A-Z]\w+ )+(?:held|said|concluded)\b|\bsuggest(?:s|ed)? (?:that )?(?:it|they) $|"
    r"\b(?:argu(?:e[sd]?|ing|ments?)|conten(?:ds?|ded|ding|tions?)|urg(?:e[sd]?|ing)|ask(?:s|ed|ing)?|either|insist\w*"
    r"|submits?"
    r"|request\w*|assert(?:s|ed|ion)|suggest(?:s|ed|ion) that (?:we|◆|the ◆|our)"
    r"|(?<!contrary )suggestion|to the effect that|supposed|Congress|would (?:hold|have|mean|require)"
    r"|(?:dissent\w*|concurrence|J(?:ustice|USTICE) \w+|amic(?:us|i)|[Pp]etitioners?|[Rr]espondents?|[Aa]ppell(?:ant"
    r"|ee)s?|State"
    r"|Government|Court of Appeals|District Court|court below)(?:['’]s? (?:view|position|claim)|,? (?:\w+ )?(?:says?"
    r"|said|claims?"
    r"|believe[sd]?|thinks?|thought|held|conclude[sd]?|reasoned|maintains?|suggests?|suggested|would))"
    r"|not (?:\w+ )?(?:think|believe|hold|say|mean|suggest|agree|conclude|persuaded|convinced|follow that|imply|decide"
    r"|consider))\b"
)
"""Before a statement, these make it a party's, another judge's or the legislature's, or deny it."""

THAT_A_CASE = (
    rf"\bthat (?!(?:case|extent|respect|reason|point|portion|part|aspect|line|{_RULE}|{_WORDS})\b)(?:[a-z]+ ){{0,4}}◆"
    r"(?!.*(?:;|, (?:and |but )?(?:we|it|they|that|those)\b))"
)
"""A clause about a case that runs on to the verb."""

ADOPTS = (
    r"\b(?:h[oe]ld(?:ing)?|conclud(?:e|ed|ing)|decided?|determined|follows|means?|shows?|requires?|agree|clear|plain"
    r"|obvious|evident|apparent|true|settled|inescapable|recogni[sz]\w+|acknowledg\w+|conced\w+|not(?:e|ed|ing)"
    r"|persuaded|convinced|satisfied|conclusion(?: is)?|opinion|fact|doubt|such|so|now|given|extent|and)"
    r"(?: (?:\w+ly|now|today|therefore|here))?$(?<!we doubt)(?<!in concluding)(?<!in holding)"
)
"""Before "that", these give what follows as true."""

NO_DOUBT = r"\b(?:no|cannot|not) doubt$"

TAKEN_BACK = (
    r"(?:overruled|law), (?:according to|(?:[\w’']+ ){1,3}(?:argues?|says?|contends?|insists?|urges?|maintains?))\b"
    r"|\boverrule \S+ only (?:if|when)\b"
)
"""What follows the verb can still make it a party's, or conditional."""

OWN_VOICE = (
    r"\b[Ww]e (?:\w+ ){0,2}?(?<!not )(?:hold|conclude|agree|think|believe|are (?:convinced|persuaded|satisfied))\b"
)

NOT_A_PRECEDENT = (
    r"\b(?:objections?|motions?|demurrers?|exceptions?|assignments?|pleas?|points? of error|(?:first|second|third"
    r"|sole) \w*"
    r" ?(?:issue|point)s?|contentions?|petitions?|applications?|claims?|orders?|judgments?|arguments?|statutes?"
    r"|regulations?"
    r"|instructions?|immunity|treat(?:y|ies)|contracts?|rates?|plans?|th(?:e|is) (?:issue|point)$)\b"
)
"""What else is overruled or disapproved."""

PRECEDENT = (
    r"\b(?:[Ii]t|[Tt]hey|them|the latter|there (?:taken|expressed|announced)|[Bb]oth|[Ee]ach|therein|(?:[Tt]h(?:at|is"
    r"|ose|ese)|[Ii]ts|[Tt]heir|[Ss]uch"
    r"|[Ss]aid) (?!the |an? )(?:\w+ ){0,2}?"
    r"(?:case|decision|opinion|holding|rul(?:e|ing)|precedent|doctrine|language|statement|expression|dict(?:um|a)"
    r"|portion|aspect|authorit(?:y"
    r"|ie))s?"
    r"|(?:former|earlier|cited|foregoing) (?:case|decision)s?)\b"
)
"""Words that point back to a case already named."""

BLANKET = r"\b(?:prior|earlier|previous|other|any|all) (?:\w+ )?(?:decisions|cases|opinions|holdings)\b"
"""Cases that are left unnamed, which "they" then stands for."""

SUCH_CASES = r"\b[Ss]uch (?:cases|decisions) $"
EXAMPLES = r"\. See,? e\. ?g\.,? ◆◆"

THE_LATTER = r"(?P<cited>◆)[^◆]*\bthe latter\b(?=[^◆]*$)"

A_DECISION = r"\b(?:case|decision|opinion|holding|precedent|authorit(?:y|ie))s?\b"
AT_TRIAL = r"\b(?:objection|motion|demurrer|exception|assignment|plea)s?\b"
"""What "it" or "they" means, if it is nearer than any case."""

LISTED = r"(?:See,? )?(?:[Ee]\. ?g\.,? )?◆◆"

SAME_CASE = r"\b[Tt]h(?:at|ose) (?:case|decision)s? $"

FOIL = (
    r"(?:\b(?:with|[Ii]n (?:the )?light of|[Ii]n view of|by|[Aa]fter|[Uu]nder|[Ss]ee(?: also)?|[Cc]f\.|e\. ?g\.,"
    r"|contrary to"
    r"|[Ff]ollowing|follow|(?:rel(?:y|ied|ies|ying)|based|rests?|rested) (?:\w+ )?(?:up)?on|citing|quoting|reaffirm\w*"
    r"|reliance (?:up)?on|(?:reading|interpretation|extension) of|(?:fail|refus)\w+ to apply"
    r"|[Aa]s in|with [\w ]{1,40}, (?:notably|such as|including)|reasons (?:given|stated|set forth) (?:[\w ]{1,30} )?in"
    r"|in favor of|return to|adopt\w*|demise of|from|than|before|preceded|[Uu]nlike|as w(?:as|ere))"
    r"(?: (?:the|our|this Court['’]s|its) (?:[\w-]+ ){0,3}?(?:in|of))?(?: the)?),? $"
)
"""Before a case, these make it the yardstick, and not what is measured."""

OBJECT_ENDS = (
    r"\b(?:to the extent|in ?so ?far|so far as|because|which|in favor of|in light of|as (?:in|contrary|being)"
    r"|and (?:we )?(?:now )?(?:hold|adopt|conclude|reaffirm|return|reverse|affirm|follow|remand))\b|[.:] |; (?!◆|and ◆)"
)

ARGUABLY = (
    r"in effect|effectively|implicitly|impliedly|virtually|essentially|practically|silently|sub silentio|arguably"
)

HISTORY = r"overrul|abrogat|disapprov|rev['’e]|vacat"
"""In the relation of a citation to the one before it."""

CUES = (
    r"(?<!was )(?<!were )[Oo]ver-?rul(?!(?:ed|ing) (?:the|a|an|his|its|their) (?:\w+ )?(?:motion|demurrer|objection"
    r"|exception|plea))",
    r"(?:was|were) overruled(?: in| by| on other)",
    r"\b(?:[Ww]e (?:\w+ ){0,3}|(?:is|are|be|been|was|were) (?:\w+ )?|[\d)], |\(|In )(?:disapprov|abrogat|repudiat"
    r"|recede|disavow|overturn)",
    r"(?:is|are|and|now) (?:\w+ ){0,2}disapproved|lost (?:its|their|all|any) (?:\w+ )?(?:authority|vitality|force)"
    r"|reject that (?:portion|part|aspect)",
    r"no longer,? (?:to )?(?:be )?(?:adhere|follow|regarded|considered|deemed|good law|stand|survive|prevail|control"
    r"|authoritative"
    r"|viable|binding|valid|sound|tenable|the law|subscribe|should be f|has |have )|stand no longer|not (?:to "
    r"|\w+ )?be followed|(?:cannot|not) survive|(?:is|are|now) obsolete",
    r"(?:wrongly|incorrectly|erroneously) decided",
    rf"[Ww]e (?:\w+ ){{0,2}}(?:reject|abandon|discard|renounce) (?:the|our|that) (?:\S+ ){{0,4}}{_RULE}",
    r"(?:must|should) (?:\w+ )?be (?:abandoned|discarded)|(?:abandoned|discarded|overturned) (?:by|in) [A-Z]"
    r"|\(overturning|\(abandoning",
    r"(?:was|were) overruled,? (?:however|last|\w+ (?:\w+ ){0,2}years? later)|retired the [A-Z]|isavow(?:s|ed)? the",
    r"no longer,? (?:be )?(?:accept|endorse|view|regard|sustained|maintained|relied|states? the)"
    r"|not (?:correctly |accurately )?state the (?:correct|law)",
    r"(?:been|ha(?:s|ve)(?: \w+){0,2}) (?:abandoned|discarded|repudiated)|ha(?:s|ve) (?:\w+ ){0,2}rejected the"
    rf"(?: \S+){{0,3}} {_RULE}|[Ww]e reject ?[—–]",
    rf"{INSOFAR},? (?:that )?(?:\S+ ){{0,5}}?(?:\w+\.? v\. |(?:in|that|extent|as) [A-Z]\w+,? (?:supra|is|may|can|hold"
    r"|held|suggest|impl|conflict|indicat))|far as a (?:different|contrary)",
    rf"(?:{_WORDS}|{_RULE}) (?:of|in) [A-Z][^;]{{0,60}}(?:(?:is|are) (?:\w+ )?rejected|cannot stand)"
    r"|(?:supra,|\d\),?|\d,) cannot stand",
)
"""The raw text around a stem, when its paragraph is worth reading."""

APPEAL_CUE = (
    r"[\d)], \(?(?:aff['’]d in part(?:,| and) |cert\. granted,? (?:and )?|summarily |judgment )?(?:rev['’][dg]|reversed"
    r"|vacated)\b"
)
