"""Fictional opinions, filed in a library as an import would."""

from starpage.model.citation import Cite
from starpage.sources.courtlistener_case import case_record
from starpage.sources.opinions import OpinionMarkup, case_source

HALE = "Hale v. Orrin Ferry Co., 701 U.S. 10 (1990)"
TOLL = "A toll that is fixed by charter may be collected from every vessel that uses the landing."
NOTICE = "No passenger is bound by a tariff that the carrier has not posted at the place of boarding."
HALE_TEXT = (
    "<p>The ferry sued for unpaid tolls, and the owner of the barge defended on two grounds.</p>"
    f'<p><span class="star-pagination">*11</span> {TOLL} The charter is the measure of the right.</p>'
    f'<p><span class="star-pagination">*12</span> {NOTICE} The judgment is affirmed.</p>'
)


def decide(library, number, name, text, *, year=2000, court="scotus", dissent=None, cite=None):
    cluster = {"id": number, "case_name": name, "date_filed": f"{year}-06-01"}
    record = case_record(cluster, [cite or Cite(str(700 + number), "U.S.", "10")], court)
    opinions = [OpinionMarkup(text if text.startswith("<") else f"<p>{text}</p>", "020lead", 500 + number)]
    if dissent:
        opinions.append(OpinionMarkup(f"<p>{dissent}</p>", "040dissent", 900 + number))
    library.add(source := case_source(record, opinions))
    return source.case


def following(rule=TOLL, pin=11):
    return f'The landing may charge the barge. "{rule}" Hale v. Orrin Ferry Co., 701 U.S. 10, {pin} (1990).'
