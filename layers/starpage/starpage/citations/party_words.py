"""Words in case names that say little about which case is meant."""

from starpage.citations.datasets import words

FILLER = words("""
    a an and al as at behalf by de del dba et etc ex for in la le matter of on parte re rel relator the through to
    ux vir jr sr ii iii iv aka fka nom sub
    appellant appellants appellee appellees cross defendant defendants petitioner petitioners plaintiff plaintiffs
    respondent respondents intervenor intervenors error others another individually capacity official his her their
    inc incorporated co cos company companies corp corporation ltd limited llc llp lp plc pllc pc na sa ag nv gmbh
    """)
"""Dropped before names are compared."""

SOVEREIGN = frozenset({"state", "people", "commonwealth", "government", "territory", "commissioner", "commr"})
"""A party to thousands of cases, named without saying which sovereign it is."""

NATION = ("united states of america", "united states", "usa", "us")

COMMON = words("""
    agency application assn assns attorney bank bureau church city council court estate fund holdings home life line
    lines local marriage new office oil parte power rail railroad state states town trust union united water workers
    case cases county school government people commonwealth commissioner dept natl intl comm dist
    """)
"""Too common to identify a party, like every word that the Bluebook abbreviates."""

OFFICES = words("""
    acting administrator attorney chairman collector commissioner comptroller director governor mayor postmaster
    president secretary secy sheriff superintendent treasurer warden
    """)
"""A successor in one of these takes over the case, and its name changes."""
