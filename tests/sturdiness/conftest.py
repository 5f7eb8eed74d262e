import datetime
import json
import shutil

import pytest

from starpage.model.review import FORMAT_VERSION, ReviewFile, Verdict
from tests.example import BRIEF, LIBRARY, starpage


class Desk:
    """The example brief, checked once."""

    def __init__(self, folder):
        folder.mkdir()
        self.brief = folder / "brief.md"
        shutil.copy(BRIEF, self.brief)
        self.check = ("check", self.brief, "--offline")
        assert starpage("library", "import", LIBRARY, "--offline").status == 0
        assert starpage(*self.check).status == 1

    def review(self):
        return json.loads(starpage("review", self.brief, "--json").out)

    def export(self, reviewer, places=slice(None)):
        """A review file that verifies some citations."""
        state, now = self.review(), datetime.datetime.now(datetime.UTC)
        given = {"check": state["check"], "reviewer": reviewer, "at": now, "decision": "verified", "replaces": None}
        verdicts = [
            Verdict(id=f"{reviewer}-{name}", key=seen["key"], binding=seen["binding"], **given)
            for name, seen in list(state["citations"].items())[places]
        ]
        file = self.brief.with_name(f"{reviewer}.json")
        file.write_text(
            ReviewFile(format_version=FORMAT_VERSION, check=state["check"], verdicts=verdicts).model_dump_json()
        )
        return file

    def reviewers(self):
        """Of each citation in turn."""
        state = self.review()
        assert state["breaks"] == []
        return [seen["verdict"] and seen["verdict"]["reviewer"] for seen in state["citations"].values()]


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path / "desk")
