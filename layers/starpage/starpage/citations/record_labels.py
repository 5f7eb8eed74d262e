"""What lawyers call the parts of a record and the papers in a case."""

LABELS = frozenset(
    """
    App. Appx. App'x App’x Appendix Add. Addendum J.A. S.A. A.R. E.R. S.E.R. R. Rec. Record C.R. R.R. C.T. R.T. R.E.
    Tr. Trans. Transcript Dep. Depo. Deposition Decl. Declaration Aff. Affidavit Ex. Exs. Exh. Exhibit Exhibits Attach.
    Attachment Tab Dkt. Dkt Docket Doc. Docs. Doc D.E. D.I. Compl. Complaint Countercl. Answer Ans. Br. Brief Reply
    Opp. Opp'n Opp’n Opposition Mot. Motion Mem. Memo. Memorandum Resp. Response Pet. Petition Op. Opinion Order Stip.
    Indictment J.S. Rpt. Report Hr'g Hr’g PageID
    """.split()
)

BARE_LABELS = frozenset(
    """
    JA SA SPA AR ER SER EOR FER ROA RE CP RP VRP CR RR CT RT AA RA AOB RB ARB ECF DE PX DX GX JX PSR FAC SAC TAC SUMF
    SOF SMF BIO MTD MSJ Appx APPX R&R
    """.split()
)
"""Initials, often written close up to the page: JA82, ROA.114."""

QUALIFIERS = (
    *("Pet.", "Resp.", "Supp.", "Am.", "Cert.", "Opening", "Answering", "Reply", "Amicus", "Joint", "Trial", "Oral"),
    *("Arg.", "Pl.", "Pls.", "Def.", "Defs.", "Pl.’s", "Def.’s", "Pls.’", "Defs.’", "Gov’t", "Hr’g", "Sent.", "Slip"),
)
"""Words that stand before a label and say whose paper it is, or which."""
