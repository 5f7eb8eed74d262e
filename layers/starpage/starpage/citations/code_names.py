"""How codes, rule sets and constitutions are named."""

INITIALLED_CODES = {
    "RCW": "Wash. Rev. Code",
    "WAC": "Wash. Admin. Code",
    "OCGA": "Ga. Code Ann.",
    "CPLR": "N.Y. C.P.L.R.",
    "CPL": "N.Y. Crim. Proc. Law",
    "NYCRR": "N.Y.C.R.R.",
    "ORS": "Or. Rev. Stat.",
    "OAR": "Or. Admin. R.",
    "NRS": "Nev. Rev. Stat.",
    "MCL": "Mich. Comp. Laws",
    "KRS": "Ky. Rev. Stat.",
    "HRS": "Haw. Rev. Stat.",
    "ARS": "Ariz. Rev. Stat.",
    "CRS": "Colo. Rev. Stat.",
    "KSA": "Kan. Stat. Ann.",
    "NJSA": "N.J. Stat. Ann.",
    "NJAC": "N.J. Admin. Code",
    "NCGS": "N.C. Gen. Stat.",
    "SDCL": "S.D. Codified Laws",
    "ILCS": "Ill. Comp. Stat.",
    "MCA": "Mont. Code Ann.",
    "TCA": "Tenn. Code Ann.",
    "RSA": "N.H. Rev. Stat. Ann.",
    "NMSA": "N.M. Stat. Ann.",
    "USSG": "U.S.S.G.",
}
"""Codes known by their initials, which are often cited without a section sign."""

TITLED_CODES = {
    "I.R.C.": ("26", "U.S.C."),
    "Internal Revenue Code": ("26", "U.S.C."),
    "Treas. Reg.": ("26", "C.F.R."),
    "Bankruptcy Code": ("11", "U.S.C."),
}
"""Names that stand for one title of a federal code."""

CODE_WORDS = (
    r"\b(?:Code|Stat|Stats|Statutes|Laws?|Ann|Regs?|Regulations|Ordinance|U\.?C\.?C|R\.[CS]|G\. ?[LS]"
    r"|[COP]\.S|[CI]\.C|V\.S\.A|RSMo|Del\. ?C)\b"
)
"""A name with one of these before a section sign is a code's, as a pattern."""

REGULATION_WORDS = r"Admin|Reg|N\.Y\.C\.R\.R|U\.S\.S\.G"

FEDERAL_RULES = {
    "Fed. R. Civ. P.": (
        "FRCP|FRCivP|FedCivR|FedRofCivP|FedRCivPro|FedRCivProc|FedRuleCivProc|FedRulesCivProc|Civil Procedure"
    ),
    "Fed. R. Crim. P.": "FRCrP|FRCrimP|FedRCrimPro|FedRCrimProc|FedRuleCrimProc|FedRulesCrimProc|Criminal Procedure",
    "Fed. R. App. P.": "FRAP|FRAppP|FedRAppPro|FedRAppProc|FedRuleAppProc|FedRulesAppProc|Appellate Procedure",
    "Fed. R. Evid.": "FRE|FREvid|FedREv|FedRuleEvid|FedRulesEvid|Evidence",
    "Fed. R. Bankr. P.": "FRBP|FedRBankrProc|FedRuleBkrtcyProc|Bankruptcy Procedure|Bankruptcy Rule",
    "Sup. Ct. R.": "SCtR|SupCtRule|Supreme Court Rule",
}
"""Each set's other spellings, whatever their spaces and periods, and its subject in "Federal Rule of ..."."""

INITIALLED_RULES = (
    r"CR(?= \d+\([a-z]\))|ER(?= \d+\([a-z]\))|CrRLJ|CrR|RAP|RPC|MCR|MRE|NRCP|NRAP|ORCP|CRE|TRAP|TRCP|LCvR|LCR|LR"
)
"""State and local rule sets known by their initials, as a pattern. Without a subsection, "ER 404" is the record."""

AMENDMENTS = (
    *("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth", "Eleventh"),
    *("Twelfth", "Thirteenth", "Fourteenth", "Fifteenth", "Sixteenth", "Seventeenth", "Eighteenth", "Nineteenth"),
    *("Twentieth", "Twenty-first", "Twenty-second", "Twenty-third", "Twenty-fourth", "Twenty-fifth", "Twenty-sixth"),
    "Twenty-seventh",
)
