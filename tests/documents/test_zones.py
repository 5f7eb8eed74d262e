"""Every brief and authority here is fictional."""

import pytest

from starpage.documents.reader import read_document

ARGUED = "A ferry that keeps the keys answers for the goods. Harlow v. Quill, 901 F.3d 100 (9th Cir. 2018)."
COVER = ["UNITED STATES DISTRICT COURT", "Juniper Vale, Plaintiff, v. Harlow Ferry Co.", "No. 30-1"]
CONTENTS = ["TABLE OF CONTENTS", "Argument ........ 1", "Certificate of Service ........ 9"]
AUTHORITIES = ["TABLE OF AUTHORITIES", "Harlow v. Quill, 901 F.3d 100 (9th Cir. 2018) ........ 1, 3"]
UNPAGED = ["TABLE OF AUTHORITIES", "Cases", "Harlow v. Quill, 901 F.3d 100 (9th Cir. 2018)", "53 U.S.C. § 101"]
CERTIFICATE = ["CERTIFICATE OF SERVICE", "I served this brief on counsel under Rule 5."]


@pytest.mark.parametrize(
    "parts",
    [
        [
            ("cover", COVER),
            ("contents", CONTENTS),
            ("authorities", AUTHORITIES),
            ("argument", [ARGUED]),
            ("certificate", CERTIFICATE),
        ],
        [("cover", COVER), ("argument", [ARGUED])],
        [("argument", ["Harlow v. Quill, 901 F.3d 100 (9th Cir. 2018)"])],
        [("argument", ["The court ruled for the plaintiff.", "So did No. 2.", ARGUED])],
        [("argument", ["TABLE OF AUTHORITIES", ARGUED])],
        [("authorities", UNPAGED), ("argument", ["INTRODUCTION", ARGUED])],
        [("authorities", UNPAGED), ("argument", [ARGUED])],
        [("argument", UNPAGED)],
        [("argument", AUTHORITIES)],
        [("authorities", AUTHORITIES), ("argument", [ARGUED]), ("contents", CONTENTS)],
        [("argument", ["CERTIFICATE OF APPEALABILITY", "The petitioner has made the showing that is needed."])],
        [("certificate", CERTIFICATE), ("argument", [ARGUED])],
        [("certificate", CERTIFICATE), ("argument", ["APPENDIX A", "The statute follows."])],
    ],
    ids=[
        "brief",
        "motion",
        "bare cite",
        "memo",
        "empty table",
        "table without pages",
        "table without pages or title after it",
        "only a list",
        "only a table",
        "later table",
        "appealability",
        "second filing",
        "appendix",
    ],
)
@pytest.mark.parametrize("name", ["brief.txt", "brief.md"])
def test_zones(parts, name):
    text = "\n\n".join(paragraph for _, paragraphs in parts for paragraph in paragraphs)
    zones = [block.zone for block in read_document(text.encode(), name).blocks]
    assert zones == [zone for zone, paragraphs in parts for _ in paragraphs]
