"""How tables of authorities are conventionally grouped and ordered."""

from starpage.model.citation import Kind

HEADINGS: dict[Kind, str] = {
    "case": "Cases",
    "constitution": "Constitutional Provisions",
    "statute": "Statutes",
    "regulation": "Regulations",
    "rule": "Rules",
    "legislative": "Legislative Materials",
    "secondary": "Other Authorities",
    "other": "Other Authorities",
}
"""In the order printed."""

FEDERAL_FIRST = ("U.S. Const.", "U.S.C.", "C.F.R.", "Fed. R")
"""How the names of the codes begin that lead their groups."""

CONSTITUTION_PARTS = ("pmbl", "art", "amend")
"""In the order of the text."""

UNSORTED_WORDS = ("the", "a", "an")
"""Passed over at the start of a title."""

KEPT_PARENTHETICALS = ("en banc", "per curiam", "mem.", "unpublished")
"""They describe the decision. Others, such as "Ashby, J., dissenting", describe one use of it."""
