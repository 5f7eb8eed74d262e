"""What a reporter prints above the opinions, where it knows better than a database's card."""

import re

from starpage.model.source import FRONT_MATTER, CaseRecord, Part
from starpage.sources.dates import printed_dates

CAPTION_REACH = 1500
"""Characters. Further down, a date of decision may be another case's."""
# "Argued May 3, 1956—Decided June 11, 1956"
DECIDED = re.compile(r"\bDecided:? (\w+\.? \d+, \d{4})")
# "Together with No. 64, Ashe v. Quill, and No. 65, Vale v. Quill, also on certiorari to the same court."
TOGETHER = re.compile(r"Together with Nos?\. .{0,2000}")
DOCKET = re.compile(r"[,;]? (?:and )?Nos?\. [\w–-]+,? ")
# What follows the last party: "also on certiorari", "on appeal from", "argued October 11".
PROCEDURE = re.compile(r"(?i)[,.;—]? (?:also|all|both|on|certiorari|appeals? from|argued)\b.*")


def with_front_matter(record: CaseRecord, text: str, parts: list[Part]) -> CaseRecord:
    front = "\n".join(text[part.start : part.end] for part in parts if part.kind in FRONT_MATTER)
    names = (PROCEDURE.sub("", piece) for note in TOGETHER.findall(front) for piece in DOCKET.split(note)[1:])
    record = record.model_copy(update={"companions": [name for name in names if " v. " in name]})
    # A reargued case is cited by its last decision. Databases often have the first, or the day a rehearing was denied.
    decided = max(printed_dates(" ".join(DECIDED.findall(front[:CAPTION_REACH]))), default=None)
    if decided is None:
        return record
    # A scanner can misread a digit, so a year far from the database's must be printed twice.
    if record.date and abs(record.date.year - decided.year) > 1 and front.count(str(decided.year)) < 2:
        return record
    return record.model_copy(update={"date": decided, "date_approximate": False, "date_printed": True})
