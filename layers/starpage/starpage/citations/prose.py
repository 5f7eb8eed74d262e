"""Tables of the turns of legal prose that say where a sentence ends and whose words a quotation gives."""

import re

# The text before a full stop that ends no sentence: an initial, "U.S.", "Mr.", "Corp."
ABBREVIATION = re.compile(
    r"(?:\b[A-Z]|\.[A-Za-z]|\b(?:vs?|Mrs?|Ms|Dr|Prof|Hon|Jr|Sr|St|Mt|Ft|Nos?|Inc|Corp|Co|Cos|Ltd|Bros|Dept|Gov|Sen|Rep"
    r"|Gen|Sgt|Lt|Col|Capt|Art|Sec|Stat|Cong|Sess|Pub|Fed|Civ|Crim|Evid|App|Pet|Resp|Br|Exh?|Doc|Dkt|Tr|Decl|Compl|Mot"
    r"|Op|Ct|Cir|Dist|Supp|Rev|Ann|Const|Amdt|Vol|Ch|[Cc]f|pp?|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec))$"
)

# What may stand between two members of a string cite.
STRING_CITE_JOINT = re.compile(r"[\s;,()\[\]]*(?:(?:and|with|accord|see also|also|or)[\s,]+)*[\s(]*")

# What may stand between a quotation and the citation offered for it.
QUOTATION_JOINT = re.compile(r"[\s.,;:?!’'”\"(—–-]*(?:\((?:emphas|internal|citation|footnote)[^()]*\)[\s.,(]*)?")

# A citation sentence, whether or not its first authority was recognised.
OPENS_WITH_SIGNAL = re.compile(r"\(?(?:See|Cf\.|But (?:see|cf\.)|Accord|E\. ?g\.|Contra)[ ,]")

# What is left between citations when one of them was not recognised: "; see also Smith Decl.", "(first quoting"
CITATION_DEBRIS = re.compile(r"\(?(?:see|cf\.|but see|accord|(?:first |and then )?(?:quot|cit)(?:ing|ed in))\b")

# The first words of a long case name, left outside its citation: ." Comm'r, INS v. Jean
NAME_REMNANT = re.compile(r"[”\"’] ((?:(?:\(?[A-Z0-9][\w.'’&)-]*,?|of|the|and|for|&) ){1,10})$")

# the so-called "zone of interests"; hereinafter "the Act"; an article entitled "Of Pins"
NAMING = re.compile(
    r"(?:so-called|hereinafter|hereafter|collectively|together|known as|referred to as|titled|captioned|dubbed"
    r"|nicknamed|d/b/a|a/k/a),?(?: the| as)? $",
    re.IGNORECASE,
)

# Acme Corp. ("Acme"); the lease (the "Agreement")
DEFINING = re.compile(r"\((?:the |an? |each an? |[“\"][^()]{1,40}[”\"],? (?:or|and) (?:the )?)?$")

# Words that hand a quotation to a party, a witness, the court below or a document in the record.
ANOTHER_SPEAKER = re.compile(
    r"\b(?:argu(?:es?|ed|ing|ments?)|conten(?:ds?|ded|tion)|assert(?:s|ed|ion)?|alleg(?:es?|ed|ing|ation)|insists?"
    r"|claims? that|conced(?:es?|ed)|testif(?:y|ied|ies)|testimony|told|asked|complaint|e-?mail|letter|affidavit"
    r"|(?:[Dd]istrict|[Tt]rial|lower) [Cc]ourt|[Cc]ourt (?:below|of [Aa]ppeals)|panel)\b"
)

# The words between a case and what it is quoted for: ", the court held that ", "(noting that ", ": "
COURT_SPEAKS = re.compile(
    r"(?:^:|\b(?:held|holding|stat(?:ed|es|ing)|explain(?:ed|s|ing)|not(?:ed|es|ing)|observ(?:ed|es|ing)|wrote|said"
    r"|conclud(?:ed|es|ing)|emphasiz(?:ed|es|ing)|recogniz(?:ed|es|ing)|ruled|made clear)(?: that)?[,:]?) ?.$"
)

# An indented list, which a reader can take for a block quotation.
LIST_ITEM = re.compile(r"[-•*–>]\s|\d{1,2}\.\s")

# Words that hand a quotation to an enactment.
ENACTMENT = re.compile(r"\b(?:statut(?:e|ory)|Act|Amendment|Clause|Constitution|[Ss]ection|Rule|term|phrase)\b|§")

# (Harlan, J., dissenting); (opinion of Holmes, J.); (dis. opn. of Mosk, J.); (syllabus)
SEPARATE_OPINION_LABEL = re.compile(
    r"dissent|concurr|\b(?:dis|conc)\. op|opinion of|separate opinion|statement of|\bJJ?\.|plurality|in chambers"
    r"|(?:joint|principal|lead|controlling) opinion|announc\w+ (?:the )?judgment|syllabus|headnote|argument of",
    re.IGNORECASE,
)

# As Justice Harlan wrote in dissent; the concurrence would have held
SEPARATE_OPINION_PROSE = re.compile(
    r"\b(?:[Dd]issent\w*|[Cc]oncurr(?:ing|ences?|ed)|separate opinion|wr\w+ separately|syllabus"
    r"|(?:Justice|JUSTICE|Judge) [A-Z]\w+)"
)

# (holding that ...); ("A toll is a debt."); not one that gives the weight of an authority or notes an alteration
EXPLANATORY = re.compile(
    r"(?!quoting|citing|emphas[ie]s|internal|.{0,80}(?:, (?:C\. ?)?JJ?\.|(?:opinion|omitted|added|in original)$))"
    r"(?:[“\"]|[a-z]+ing |(?:\S+ ){3})"
)
