"""The words that introduce a citation or tie it to another, as patterns."""

SIGNAL = (
    r"(?:but,? )?(?:see,? generally|see,? also|see|cf\.?)(?:,? e\. ?g\.?)?|accord|contra|compare(?:, e\. ?g\.)?"
    r"|e\. ?g\."
)

HISTORY = (
    r"(?:(?:cert(?:iorari|ification|if\.|\.)?|reh['’]?g|rehearing|(?:disc\. )?(?:review|rev\.)|appeal|(?:perm\. )?app\."
    r"|leave to appeal|lv\.?|writ|pet(?:ition|\.)(?: for cert\.)?|mandamus|stay|trans\.|prob\. juris\.|allocatur"
    r"|reconsideration)(?: en banc)? "
    r"(?:denied|den\b\.?|granted|dismissed|filed|pending|noted|docketed|refused|(?:not )?(?:allowed|accepted))"
    r"|(?:summarily |judgment |opinion |report and recommendation |R&R )?"
    r"(?:aff['’]?[dg]\.?|affirmed|rev['’]?[dg]\.?|reversed|vacated|vacating|modified|amended|remanded|adopted"
    r"|enforced|withdrawn|supplemented|clarified|corrected"
    r"|overruled|abrogated|superseded|disapproved|questioned|limited))"
)
"""What opens subsequent history."""

HISTORY_TAIL = (
    r"(?:,? (?:and|&|in|on|as|by|for|with|without|relevant|pertinent|part|other|another|a|different|grounds?"
    r"|point|issues?|moot|"
    r"mem\.|per curiam|en banc|statute|rule|stated|recognized|opinion|banc|reh['’]g|denial|"
    r"an equally divided court|of|sub\.? nom\.?|"
    rf"{HISTORY})){{0,14}}"
)
"""What may follow it, as in "aff'd in part and rev'd in part on other grounds sub nom."."""

SAME_CASE = (
    *("aff", "rev'd", "rev’d", "revd", "reversed", "vacated", "modified", "amended", "adopted"),
    *("summarily", "report and recommendation", "R&R"),
)
"""History that keeps the case's name unless it gives another. Orders on petitions are left out: they need not."""

NESTING = r"quoting|citing|quoted in|cited in|discussing|construing|applying|following|overruling|interpreting"
"""How one citation stands in another's parenthetical."""
