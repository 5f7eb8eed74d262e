"""How courts follow, explain, distinguish, criticize and question a case. ◆ is a case, and ◆◆ a list of them."""

from starpage.model.citator import Treatment

_RULE = (
    r"(?:rule|doctrine|holding|test|reasoning|rationale|approach|analysis|principle|standard|theory|decision|opinion"
    r"|ruling|framework|philosophy|language|dict(?:um|a)|authority|teaching|premise|underpinning|assumption|case)s?"
)
_OF = r"(?:\w+ed |laid down |set (?:forth|out) )?(?:by (?:this|the) Court )?(?:of|in|from|by)"
CASE = rf"(?:(?:[Tt]he|[Oo]ur|[Tt]his [Cc]ourt['’]s) (?:[\w-]+ ){{0,2}}?{_RULE} {_OF} |[Cc]ases (?:like|such as) )?(?:[Tt]he )?◆◆(?: Court['’]s)?(?: {_RULE})?"
"""A case, or its rule: ◆, the ◆ case, our holding in ◆."""

_SO = r"(?:(?:\w+ly|also|thus|therefore|however|today|now|here|again|itself|then|too|of course),? )*"
_ASIDE = r"(?:, [^◆]{1,70}?)?,? "

PHRASES: dict[Treatment, tuple[str, ...]] = {
    "questioned": (
        rf"\b(?:(?<!no )doubts?\b[^.;◆]{{0,30}}|(?:call|called|calls|calling) into question |undermin(?:ed|es) |erod(?:ed|es) )"
        rf"(?:the (?:continu\w+ )?(?:validity|vitality|soundness|correctness) of )?{CASE}",
        rf"\bcontinu(?:ed|ing) (?:validity|vitality|viability|force) of {CASE}",
        rf"{CASE}{_ASIDE}(?:has|have|had|was|were) {_SO}(?:since |long |much |so )?(?:been )?{_SO}(?:so )?(?:questioned|undermined|eroded"
        r"|discredited|sapped|weakened|impaired|called into question|superseded|undercut|abandoned)",
        rf"\b[Ww]hatever (?:\w+ ){{0,3}}(?:remains? of|(?:validity|vitality|force|merits?) (?:\w+ )?(?:of|in)) {CASE}",
        rf"\b(?:(?<!not )in (?:\w+ )?tension with|demise of) {CASE}",
        rf"{CASE}{_ASIDE}(?:is|are) (?:\w+ )?(?:of doubtful|open to (?:question|doubt)|questionable)",
    ),
    "criticized": (
        rf"\b[Ww]e {_SO}(?:(?:must |respectfully )?(?:disagree with|reject|depart from|part company with)|(?:decline|refuse|are unable"
        rf"|are unwilling) to (?:follow|adopt|accept|agree with)|(?:cannot|do not) (?:agree with|accept|follow)|are (?:not |un)persuaded by) {CASE}",
        rf"{CASE}{_ASIDE}(?:is|are|was|were|has proved|has proven) {_SO}(?:wrong|erroneous|mistaken|unsound|unworkable|unpersuasive"
        r"|flawed|incorrect|in error|untenable|anomalous|an aberration|an anomaly|a departure|out of harmony|ill-considered|unwise)\b",
        rf"{CASE}{_ASIDE}(?:has|have|was|were) {_SO}(?:been )?{_SO}(?:much )?(?:criticized|criticised|rejected by)",
        rf"{CASE}(?: Court)? {_SO}(?:erred|misread|misconstrued|misinterpreted|misapplied|overlooked)\b",
        rf"\b(?:fallacy|error|unsoundness|rejection|criticisms?) (?:underlying|of|in) {CASE}",
    ),
    "distinguished": (
        rf"{CASE}{_ASIDE}{_SO}(?:is|are) {_SO}(?:quite |thus )?(?:distinguishable|inapposite|inapplicable|not (?:to the contrary|in point"
        r"|on point|controlling|apposite|applicable|dispositive|in conflict|inconsistent|contrary|opposed|pertinent|authority|an authority)"
        r"|of no (?:help|avail|assistance)|beside the point|different from (?:this|the (?:present|instant|case)))",
        rf"{CASE}{_ASIDE}{_SO}(?:does|do|did|can) ?not {_SO}(?:control|govern|apply (?:here|to th(?:is|e present))|help|aid|assist|compel"
        r"|(?:require|dictate|suggest) (?:a |an |any )?(?:different|contrary|otherwise)|hold otherwise|support (?:\w+ ){0,2}"
        r"(?:position|contention|argument|claim|view))",
        rf"{CASE}{_ASIDE}(?:has|have|lends?|provides?|offers?|affords?) (?:no|little) (?:application|bearing|support|help|relevance)",
        rf"\b[Rr]eliance (?:\w+ ){{0,3}}?(?:up)?on {CASE}{_ASIDE}[^.;]{{0,60}}?\bis {_SO}(?:misplaced|unavailing|mistaken|unpersuasive)",
        rf"\b(?:[Uu]nlike(?: (?:the |that )?(?:\w+ ){{0,3}}?in)?|(?:is|are) {_SO}(?:distinguishable|different) from(?: th(?:at|ose) in)?"
        rf"|(?:case|facts) {_SO}differs? from|distinguish(?:es)? (?:this|the present) case from|(?:decline|refuse|see no reason) to extend"
        rf"|not (?:controlled|governed|ruled) by|[Nn]othing in) {CASE}(?<!othing in ◆)",
    ),
    "followed": (
        rf"\b[Ww]e {_SO}(?:follow|adhere to|reaffirm|apply|adopt|agree with|are bound by|(?:decline|refuse|see no reason) to "
        rf"(?:overrule|depart from|reconsider|revisit|disturb)) {CASE}",
        rf"(?<!not )(?<!no longer )\b(?:controlled|governed|ruled|foreclosed|dictated|compelled|settled|concluded) by {CASE}",
        rf"\b(?:(?:up)?on the authority of|[Ii]n accord(?:ance)? with|for the reasons (?:stated|given) in) {CASE}",
        rf"(?:^|[;,] )(?:Under|Following|Applying|Consistent with) {CASE}",
        rf"{CASE}{_ASIDE}{_SO}(?:controls|governs|compels|dictates|forecloses|teaches|makes (?:it )?clear|(?:is|are) {_SO}"
        r"(?:controlling|dispositive|decisive|conclusive|directly in point))\b",
        rf"\b[Aa]s (?:we|th(?:is|e) (?:Supreme )?[Cc]ourt|was) (?:have |has )?{_SO}(?:held|said|stated|explained|noted|observed|recognized"
        rf"|made clear|pointed out|put it)(?: \w+){{0,3}}? in {CASE}",
    ),
    "explained": (
        rf"\b[Ii]n {CASE},? (?:[^◆;]{{0,60}}?,? )?(?:we|th(?:is|e) (?:Supreme )?[Cc]ourt|it was) {_SO}(?:held|said|stated|explained"
        r"|concluded|recognized|decided|ruled|upheld|sustained|struck|invalidated|established|reasoned|rejected|made clear|determined"
        r"|construed|interpreted|found|observed|noted|declared|announced|pointed out)\b",
        rf"\b(?:[Ww]e|[Tt]h(?:is|e) (?:Supreme )?[Cc]ourt|[Ii]t was) {_SO}(?:held|said|stated|explained|concluded|recognized|decided|ruled) in {CASE}",
        rf"{CASE}(?: Court)?,? (?:which |where we |in which we )?{_SO}(?:held|holds|established|stands for|involved|decided|concluded|upheld"
        r"|recognized|explained|reasoned|rested on|dealt with|announced)\b",
        r"◆(?: \(holding|, holding) ",
    ),
}
"""Gravest first. Every case in the words matched is given the treatment."""

RECITED = (
    r"\b(?:argu(?:e[sd]?|ing|ments?)|conten(?:ds?|ded|tions?)|urg(?:e[sd]?|ing)|insists?|assert(?:s|ed)|claims? that|suggests? that"
    r"|(?:Court of Appeals|District Court|court below|[Ss]tate court|[Tt]he court|dissent|panel|majority)(?:,? \w+){0,3}"
    r" (?:held|thought|concluded|reasoned|believed|found|ruled|relied|said|says)|[Ww]hether|[Ii]f|said that|not (?:think|believe|agree))\b"
)
"""Before a phrase, these make it a party's or another court's view, or only a supposition."""

CONTRARY_SIGNALS = ("but", "contra", "cf.", "compare")
"""A quotation under one of these is not taken as the law."""

OTHERS_SAY_OVERRULED = (
    r"\b(?:Court|majority|[Tt]oday['’]s (?:decision|opinion|holding))(?: today| now)? (?:\w+ly |in effect |thus |now |has )?"
    rf"(?:overrul(?:es|ed)|abandons|discards|repudiates) (?:today )?{CASE}",
    rf"\b(?:decision|Court['’]s \w+) (?:today )?to (?:overrule|abandon|discard) {CASE}",
    rf"\b(?:(?:Court['’]s|[Ii]ts|the) overruling of|[Ii]n overruling) {CASE}",
)
"""A separate opinion's account of what the majority has done."""

DEPARTURE = (
    r"\b(?:prior|earlier|previous|other|contrary) (?:\w+ )?(?:decisions|cases|opinions|holdings)\b[^.]{0,120}\b(?:are|is) (?:\w+ ){0,3}"
    r"(?:overruled|disapproved)|\b[Ss]tare decisis\b"
)
"""A sign that the court knows itself to be leaving precedent."""

KEPT = rf"\b(?:adhere to|reaffirm|(?:decline|refuse|reason|need|occasion|not) (?:\w+ ){{0,3}}?(?:overrule|reconsider|revisit|disturb)) {CASE}"
"""The court says that a case stands."""
