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
    "EPTL": "N.Y. Est. Powers & Trusts Law",
    "RPAPL": "N.Y. Real Prop. Acts. Law",
    "SCPA": "N.Y. Surr. Ct. Proc. Act",
    "GBL": "N.Y. Gen. Bus. Law",
    "GOL": "N.Y. Gen. Oblig. Law",
    "DRL": "N.Y. Dom. Rel. Law",
    "VTL": "N.Y. Veh. & Traf. Law",
    "NYLL": "N.Y. Lab. Law",
    "COMAR": "Md. Code Regs.",
    "CMR": "Mass. Code Regs.",
    "ORC": "Ohio Rev. Code Ann.",
    "FS": "Fla. Stat.",
    "UCC": "U.C.C.",
    "CCP": "CCP",
    "FAR": "FAR",
    "DFARS": "DFARS",
    "IRC": "I.R.C.",
}
"""Codes known by their initials, which are often cited without a section sign."""

NUMBERED_TITLES = ("ILCS", "NYCRR", "CMR")
"""Those of them whose title number comes first."""

POINTED_SECTIONS = ("CMR", "FAR", "FS", "UCC")
"""Those whose initials also name a reporter, a form or a word, unless the number after them has a point or a dash."""

CODE_SUBJECTS = "Penal|Civil|Labor|Evidence|Family|Government|Vehicle|Probate|Insurance|Education|Revised|Bankruptcy"
"""Words that make a name a code's although no section sign follows it, as a pattern: "Penal Code 187"."""

TITLED_CODES = {
    "I.R.C.": ("26", "U.S.C."),
    "Internal Revenue Code": ("26", "U.S.C."),
    "Treas. Reg.": ("26", "C.F.R."),
    "Temp. Treas. Reg.": ("26", "C.F.R."),
    "Treasury Regulation": ("26", "C.F.R."),
    "Income Tax Regs.": ("26", "C.F.R."),
    "Proced. & Admin. Regs.": ("26", "C.F.R."),
    "Bankruptcy Code": ("11", "U.S.C."),
}
"""Names that stand for one title of a federal code."""

CODE_WORDS = (
    r"\b(?:Code|Stat|Stats|Statutes|Laws?|Ann|Regs?|Regulations|Ordinance|U\.?C\.?C|R\.[CS]|G\. ?[LS]"
    r"|CODE|STAT|LAWS|(?<=\. )LAW|ANN|REGS?|[COP]\.S|[CI]\.C|V\.S\.A|RSMo|Del\. ?C)\b"
)
"""A name with one of these before a section sign is a code's, as a pattern."""

REGULATION_WORDS = r"Adm|ADM|Reg|REG|FAR|N\.Y\.C\.R\.R|U\.S\.S\.G"

FEDERAL_RULES = {
    "Fed. R. Civ. P.": "FRCP|FedRCP|Civil Procedure",
    "Fed. R. Crim. P.": "FRCrP|Criminal Procedure",
    "Fed. R. App. P.": "FRAP|FedRAP|Appellate Procedure",
    "Fed. R. Evid.": "FRE|FedRE|Evidence",
    "Fed. R. Bankr. P.": "FRBP|Bankruptcy Procedure|Bankruptcy Rule",
    "Sup. Ct. R.": "SCtR|SupCtRule|Supreme Court Rule",
}
"""Each set's other spellings, whatever their spaces and periods, and its subject in "Federal Rule of ..."."""

RULE_SUBJECTS = {
    **dict.fromkeys(("civ", "civil"), "Civil Procedure"),
    **dict.fromkeys(("cr", "crim"), "Criminal Procedure"),
    "app": "Appellate Procedure",
    **dict.fromkeys(("ev", "evid"), "Evidence"),
    **dict.fromkeys(("bankr", "bkrtcy"), "Bankruptcy Procedure"),
}
"""How a set's subject is shortened. Writers put it in any order with "Fed.", "Rule" and "Proc."."""

INITIALLED_RULES = (
    r"CR(?= \d+\([a-z]\))|ER(?= \d+\([a-z]\))|CrRLJ|CrR|RAP|RPC|MCR|MRE|NRCP|NRAP|ORCP|CRE|TRAP|TRCP|LCvR|LCR|LR"
    r"|R\.C\.M\.|RCFC|LCivR"
)
"""State and local rule sets known by their initials, as a pattern. Without a subsection, "ER 404" is the record."""

AMENDMENTS = (
    *("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth", "Eleventh"),
    *("Twelfth", "Thirteenth", "Fourteenth", "Fifteenth", "Sixteenth", "Seventeenth", "Eighteenth", "Nineteenth"),
    *("Twentieth", "Twenty-first", "Twenty-second", "Twenty-third", "Twenty-fourth", "Twenty-fifth", "Twenty-sixth"),
    "Twenty-seventh",
)
