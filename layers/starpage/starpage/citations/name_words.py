"""The words that show where a case name begins and ends."""

from starpage.citations.datasets import words

OPENERS = words(
    """
    See Cf. Cf Compare Accord Contra But E.g. E.g Eg. Id. Ibid. Also And Or Nor In As At After Although Applying
    Because Before Both By Cited Cites Citing Consider Contrast Despite Discussing Either Even Following For From
    Given If Like Neither Notwithstanding On Once Only Overruling Per Quoting Relying Since So Take That Then These
    This Those Though Thus To Under Unlike Until Unless When Whereas Where Whether While With Within Without Yet
    However Moreover Indeed Here There Further Furthermore Finally Similarly Likewise Accordingly Therefore Instead
    Nevertheless Nonetheless Notably Recently Consequently Additionally Importantly Specifically Its Their Our His Her
    Does Did Is Was Regarding Unfortunately Interpreting Invoking Construing Distinguishing Reaffirming Rejecting
    Affirming Reversing
    """
)
"""Capitalised only because they open a sentence or a citation."""

SENTENCE_STARTS = words("The A An It He She They We I You No Not Such Each Every Any All Some Nothing What Why How Who")
"""With the openers, the capitalised words that never go on with a name."""

SIGNAL_WORDS = words("see also cf. compare accord contra e.g. generally with citing quoting by nom. denied")
"""A name that follows one of these begins there."""

PROSE = words(
    """
    Court Courts Circuit Justice Judge Amendment Amendments Clause Act Congress Constitution Plaintiff Plaintiffs
    Defendant Defendants Petitioner Petitioners Respondent Respondents Appellant Appellants Appellee Appellees Part
    Section Rule Title Opinion Order Decision Holding Dissent Government Brief Br. Motion Complaint Declaration Report
    Reliance First Second Third Fourth Fifth Next Last Later Earlier Today Again Still Rather Now Cases Case Law
    Authority
    """
)
"""Capitalised in running prose: they belong to a name only where nothing doubtful joins them to it."""

NO_PARTIES = PROSE - {"Case", "Cases", "Law"}
"""A short name never ends in one of these: "the Second Circuit, 901 F.3d 10"."""

JOINERS = words("of the & for de la del los las du des der van von y ex rel. rel d/b/a a/k/a f/k/a o/b/o et al. al ux.")
"""Lower-case words inside names, which seldom join a name to the prose before it."""

PARTICLES = words("de del du van von")
"""Those that may begin a surname."""

WEAK_JOINERS = words("and in to on at by against with as a an behalf through")
"""Lower-case words inside names, which as often join a name to the prose before it."""

SUFFIXES = words(
    """
    inc llc llp lllp lp ltd co corp cos na pc pa plc pllc sa ag nv bv gmbh spa sarl fsb fa jr sr ii iii iv et etc
    usa incorporated limited afl aflcio local md dds esq ex
    """
)
"""They follow a comma inside a party's name. Written without punctuation or capitals."""

ABBREVIATIONS = words(
    """
    St. Ste. Mt. Ft. Dr. Mr. Mrs. Ms. Messrs. No. Nos. Bros. Cnty. Cty. Twp. Univ. Ctr. Sch. Dist. Dept. Natl. Nat.
    Assn. Assoc. Assocs. Intl. Comm. Commn. Admin. Amer. Am. Atl. Pac. Gen. Fed. Affs. Sols. Mgmt. Grp. Sec. Litig.
    Pharm. Pharms. Labs. Techs. Enters. Servs. Sys. Prods. Indus. Mfg. Mfrs. Mut. Ins. Cas. Auto. Fin. Inv. Invs. Sav.
    Tr. Bd. Educ. Hosp. Med. Elec. Tel. Ry. Transp. Constr. Dev. Res. Envtl. Def. Prot. Pub. Corr. Soc. Coll. Found.
    Inst. Org. Auth. Cmty. Hous. Agric. Chem. Consol. Cent. Indep. Bus. Emp. Emps. Ret. Lab. Liab. Legis. Ben. Exch.
    Guar. Indem. Assur. Reins.
    """
)
"""Abbreviated in names, besides those that reporters-db lists."""

WHOLE_WORDS = words("Plan. Plans. Law. Laws. Art. Acts. Cap. Off.")
"""Abbreviations that are as likely a word at the end of a sentence."""

IN_REM = "In re|In Re|IN RE|Ex parte|Ex Parte|In the Matter of|In Matter of|Matter of|In the Interest of|In Interest of"
"""How a name without two sides begins, as a pattern."""
