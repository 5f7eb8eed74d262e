"""What lawyers call the parts of a record and the papers in a case."""

from starpage.citations.datasets import words

LABELS = words(
    """
    App. Appx. App'x App’x Appendix Add. Addendum J.A. S.A. A.R. E.R. S.E.R. R. Rec. Record C.R. R.R. C.T. R.T. R.E.
    Tr. Trans. Transcript Dep. Depo. Deposition Decl. Declaration Aff. Affidavit Ex. Exs. Exh. Exhibit Exhibits Attach.
    Attachment Tab Dkt Docket Doc Docs. D.E. D.I. Compl. Complaint Countercl. Answer Ans. Br. Brief Reply N.T.
    Opp. Opp'n Opp’n Opposition Mot. Motion Mem. Memo. Memorandum Resp. Response Pet. Petition Op. Opinion Order Stip.
    Stips. Indictment J.S. Rpt. Report Hr'g Hr’g PageID
    JA SA SPA AR ER SER EOR FER ROA RE CP RP VRP CR RR CT RT AA RA AOB RB ARB ECF DE PX DX GX JX PSR FAC SAC TAC SUMF
    SOF SMF BIO MTD MSJ Appx APPX R&R
    """
)

QUALIFIERS = words(
    """
    Pet. Resp. Supp. Am. Cert. Opening Answering Reply Amicus Joint Trial Oral Arg. Pl. Pls. Def. Defs. Pl.’s Def.’s
    Pls.’ Defs.’ Gov’t Hr’g Sent. Slip
    """
)
"""Words that stand before a label and say whose paper it is, or which."""

FILINGS = (
    r"Br\.|Brief|Mot\.|Motion|Tr\.|Transcript|Declaration|Decl\.|Complaint|Compl\.|Opposition|Petition|Pet\. for"
    r"|Memorandum|Reply|Stipulation|Indictment"
)
"""How the title of a paper filed in another case begins, as a pattern."""

FILING_WORDS = r"of|for|the|in|as|to|a|at|and|or|on|et|al\.|n\.\d+"
