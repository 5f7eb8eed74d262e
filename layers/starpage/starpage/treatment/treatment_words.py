"""How courts follow, explain, distinguish, criticize and question a case. ◆ is a case, and ◆◆ a list of them."""

from starpage.model.citator import Treatment

_RULE = (
    r"(?:rule|doctrine|holding|test|reasoning|rationale|approach|analysis|principle|standard|theory|decision|opinion"
    r"|ruling|framework|philosophy|language|dict(?:um|a)|authority|teaching|premise|underpinning|assumption|case)s?"
)
_OF = r"(?:\w+ed |laid down |set (?:forth|out) )?(?:by (?:this|the) Court )?(?:of|in|from|by)"
CASE = (
    rf"(?:(?:[Tt]he|[Oo]ur|[Tt]his [Cc]ourt['’]s) (?:[\w-]+ ){{0,2}}?{_RULE} {_OF} |[Cc]ases (?:like|such as) )?"
    rf"(?:[Tt]he )?◆◆(?: Court['’]s)?(?: {_RULE})?"
)
"""A case, or its rule: ◆, the ◆ case, our holding in ◆."""

_SO = r"(?:(?:\w+ly|also|thus|therefore|however|today|now|here|again|itself|then|too|of course),? )*"
_ASIDE = r"(?:, [^◆]{1,70}?,|,)? "
_SUBJECT = rf"(?<! of )(?<!\b[Ii]n )(?<! on )(?<!uish )(?<![”\"] ){CASE}{_ASIDE}"

PHRASES: dict[Treatment, tuple[str, ...]] = {
    "questioned": (
        r"\b(?:(?<!no )(?<!reasonable )(?<!beyond )(?<!without )(?<!little )doubts?\b(?![^.;◆]{0,50}raised by)"
        r"[^.;◆]{0,30}|(?:call|called|calls|calling) into question |undermin(?:ed|es) |erod(?:ed|es) )"
        rf"(?:the (?:continu\w+ )?(?:validity|vitality|soundness|correctness) of )?{CASE}",
        rf"\bcontinu(?:ed|ing) (?:validity|vitality|viability|force) of {CASE}",
        rf"{_SUBJECT}(?:has|have|had|was|were) {_SO}(?:since |long |much |so )?(?:been )?{_SO}(?:so )?(?:questioned"
        r"|undermined|eroded"
        r"|discredited|sapped|weakened|impaired|called into question|superseded|undercut|abandoned)",
        rf"\b[Ww]hatever (?:\w+ ){{0,3}}(?:remains? of|(?:validity|vitality|force|merits?) (?:\w+ )?(?:of|in)) {CASE}",
        rf"\bdemise of {CASE}",
        rf"{_SUBJECT}(?:is|are) (?:\w+ )?(?:of doubtful|open to (?:question|doubt)|questionable)",
        rf"{_SUBJECT}(?:is|are|must be) {_SO}(?:no longer persuasive"
        r"|(?:limited|confined) to (?:its|their) (?:\w+ )?facts)",
        rf"\b(?:[Ss]o far as|[Ii]nsofar as|[Tt]o the extent that) {CASE},? [^◆;]{{1,120}}, (?:it|its {_RULE}) "
        r"(?:is|must be) (?:limited|qualified)\b",
    ),
    "criticized": (
        rf"\b[Ww]e {_SO}(?:(?:must |respectfully )?(?:disagree with|reject|depart from|part company with)|(?:decline"
        r"|refuse|are unable"
        r"|are unwilling) to (?:follow|adopt|accept|agree with)|(?:cannot|do not) (?:agree with|accept|follow)|are "
        rf"(?:not |un)persuaded by) {CASE}",
        rf"{_SUBJECT}(?:is|are|was|were|has proved|has proven) {_SO}(?:wrong|erroneous|mistaken|unsound|unworkable"
        r"|unpersuasive"
        r"|flawed|incorrect|in error|untenable|anomalous|an aberration|an anomaly|a departure|out of harmony"
        r"|ill-considered|unwise)\b",
        rf"{_SUBJECT}(?:has|have|was|were) {_SO}(?:been )?{_SO}(?:much )?(?:criticized|criticised|rejected by)",
        rf"{CASE}(?: Court)?,? {_SO}(?:erred|erroneously|mistakenly|misread|misconstrued|misinterpreted|misapplied"
        r"|overlooked)\b",
        # "The error in ◆" is usually the trial court's there, and "our rejection in ◆" is of something else.
        rf"\b(?:fallacy in|(?:fallacy|error|unsoundness|rejection|criticisms?) (?:underlying|of)) {CASE}",
    ),
    "distinguished": (
        rf"\b[Tt]his is not (?:the|a) (?:case|situation)(?: \w+ed in|,? (?:like|such as|as in)) {CASE}",
        rf"{_SUBJECT}{_SO}(?:is|are) {_SO}(?:quite |thus )?(?:distinguishable|inapposite|inapplicable|not "
        r"(?:to the contrary|in point"
        r"|on point|controlling|apposite|applicable|dispositive|in conflict|inconsistent|contrary|opposed|pertinent"
        r"|authority|an authority)"
        r"|of no (?:help|avail|assistance)|beside the point|different from (?:this|the (?:present|instant|case)))",
        rf"{_SUBJECT}{_SO}(?:does|do|did|can) ?not {_SO}(?:control|govern|apply (?:here|to th(?:is|e present))|help"
        r"|aid|assist|compel"
        r"|(?:require|dictate|suggest) (?:a |an |any )?(?:different|contrary|otherwise)|hold otherwise|support "
        r"(?:\w+ ){0,2}"
        r"(?:position|contention|argument|claim|view))",
        rf"{_SUBJECT}(?:has|have|lends?|provides?|offers?|affords?) (?:no|little) (?:application|bearing|support"
        r"|help|relevance)",
        rf"\b[Rr]eliance (?:\w+ ){{0,3}}?(?:up)?on {CASE}{_ASIDE}[^.;]{{0,60}}?\bis {_SO}(?:misplaced|unavailing"
        r"|mistaken|unpersuasive)",
        rf"\b(?:[Uu]nlike(?: (?:the |that )?(?:\w+ ){{0,3}}?in)?|(?:is|are) {_SO}(?:distinguishable|different) from"
        r"(?: th(?:at|ose) in)?"
        rf"|(?:case|facts) {_SO}differs? from|distinguish(?:es)? (?:this|the present) case from|(?:decline|refuse"
        r"|see no reason) to extend"
        rf"|not (?:controlled|governed|ruled) by|[Nn]othing in) {CASE}(?<!othing in ◆)",
    ),
    "followed": (
        rf"\b[Ww]e {_SO}(?:follow|adhere to|reaffirm|apply|adopt|agree with|are bound by|(?:decline|refuse"
        r"|see no reason) to "
        rf"(?:overrule|depart from|reconsider|revisit|disturb)) {CASE}",
        r"(?<!not )(?<!no longer )(?<!cases )\b(?:controlled|governed|ruled|foreclosed|dictated|compelled|settled"
        rf"|concluded) by {CASE}",
        rf"\b(?:(?:up)?on the authority of|[Ii]n accord(?:ance)? with|for the reasons (?:stated|given) in) {CASE}",
        rf"(?:^|[;,] )(?:Under|Following(?! (?:our|the) (?:◆ )?decision)|Applying|Consistent with) {CASE}",
        rf"{_SUBJECT}{_SO}(?:controls|governs|compels|dictates|forecloses|teaches|makes (?:it )?clear|(?:is|are) "
        rf"{_SO}"
        r"(?:controlling|dispositive|decisive|conclusive|directly in point))\b",
        rf"\b[Aa]s (?:we|th(?:is|e) (?:Supreme )?[Cc]ourt|was) (?:have |has )?{_SO}(?:held|said|stated|explained|noted"
        r"|observed|recognized"
        rf"|made clear|pointed out|put it)(?: \w+){{0,3}}? in {CASE}",
    ),
    "explained": (
        rf"\b[Ii]n {CASE},? (?:[^◆;]{{0,60}}?,? )?(?:we|th(?:is|e) (?:Supreme )?[Cc]ourt|it was) {_SO}(?:held|said"
        r"|stated|explained"
        r"|concluded|recognized|decided|ruled|upheld|sustained|struck|invalidated|established|reasoned|rejected"
        r"|made clear|determined"
        r"|construed|interpreted|found|observed|noted|declared|announced|pointed out)\b",
        rf"\b(?:[Ww]e|[Tt]h(?:is|e) (?:Supreme )?[Cc]ourt|[Ii]t was) {_SO}(?:held|said|stated|explained|concluded"
        rf"|recognized|decided|ruled) in {CASE}",
        rf"(?<!; ){CASE}(?: Court)?,? (?:which |where we |in which we )?{_SO}(?:held|holds|established|stands for"
        r"|involved|decided(?! (?:in \d|[A-Z]|this))|concluded|upheld"
        r"|recognized|explained|reasoned|rested on|dealt with|announced)\b",
        rf"^In {CASE},? (?:\w+, )?(?:we|th(?:is|e) [Cc]ourt) {_SO}\w+ed\b",
        r"◆(?: \(holding|, holding) ",
    ),
}
"""Gravest first. Every case in the words matched is given the treatment."""

RECITED = (
    r"\b[Rr]el(?:y|ies|ying) (?:\w+ )?(?:up)?on [^◆]*$|\baver(?:s|ments?)\b|\bdistinguish(?:es)? ◆ from|"
    r"\b(?:argu(?:e[sd]?|ing|ments?)|conten(?:ds?|ded|tions?)|urg(?:e[sd]?|ing)|insists?|counters? that|responds? that"
    r"|assert(?:s|ed)|claims? that"
    r"|suggests? that|(?:[Aa]ppell(?:ant|ee)|[Pp]etitioner|[Rr]espondent)s? (?:continues?|says?|maintains?)"
    r"|(?:Court of Appeals|District Court|court below|[Ss]tate court|[Tt]he court|dissent|panel|majority)"
    r"(?:,? \w+){0,3}"
    r" (?:held|thought|concluded|reasoned|believed|found|ruled|relied|said|says)|[Ww]hether|[Ii]f|said that|not "
    r"(?:think|believe|agree))\b"
)
"""Before a phrase, these make it a party's or another court's view, or only a supposition."""

CONTRARY_SIGNALS = ("but", "contra", "cf.", "compare")
"""A quotation under one of these is not taken as the law."""

DISOWNED = r"\b(?:repudiated|rejected|overruled|abandoned|disapproved|discredited|disavowed) (?:in|by)\b"
"""Nor is one that its sentence says a later court has given up."""
