"""The eCFR: any section of the C.F.R. as it stood on any day since 2017."""

import datetime
import io

from starpage.model.citation import Reference
from starpage.model.source import Source
from starpage.sources.ecfr import read_ecfr
from starpage.sources.library import Library
from starpage.sources.online.answers import MISS_LIFE
from starpage.sources.online.errors import NotAskedError
from starpage.sources.online.govinfo import names_section
from starpage.sources.online.settings import OnlineSettings
from starpage.sources.online.web import Service

FIRST_DAY = datetime.date(2017, 1, 3)


class Ecfr:
    name = "the eCFR"

    def __init__(self, library: Library, settings: OnlineSettings) -> None:
        self.service = Service("The eCFR", settings.ecfr_url, library, settings)

    def covers(self, reference: Reference) -> bool:
        return names_section(reference, "C.F.R.")

    def provision(self, reference: Reference, on: datetime.date) -> Source | None:
        if on < FIRST_DAY:
            raise NotAskedError(f"Its history begins in {FIRST_DAY.year}.")
        latest = self.service.answers.once("titles", self._fetch_titles, MISS_LIFE).get(str(reference.title))
        if latest is None:
            return None
        # It runs some days behind, and refuses a later date than it has reached.
        day = min(on, datetime.date.fromisoformat(latest))
        return self.service.answers.text(f"{reference.authority} {day}", lambda: self._fetch(reference, day))

    def _fetch_titles(self) -> dict[str, str]:
        titles = self.service.json(self.service.get("titles.json"))["titles"]
        return {str(title["number"]): title["up_to_date_as_of"] for title in titles if title["up_to_date_as_of"]}

    def _fetch(self, reference: Reference, day: datetime.date) -> Source | None:
        title, section = str(reference.title), str(reference.section)
        reply = self.service.get(
            f"full/{day}/title-{title}.xml", {"part": section.partition(".")[0], "section": section}
        )
        if reply is None:
            return None
        for source in read_ecfr(io.BytesIO(reply.body), title, day):
            if isinstance(source, Source) and source.authority == reference.authority:
                return source.model_copy(
                    update={"url": f"https://www.ecfr.gov/on/{day}/title-{title}/section-{section}"}
                )
        raise self.service.unreadable()
