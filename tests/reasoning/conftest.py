import json

import pytest

from starpage.pipeline.local import check_named
from starpage.pipeline.services import Services
from starpage.pipeline.sources import sources_of
from starpage.reasoning.dossier import Dossier
from tests.api.conftest import backend as backend
from tests.api.conftest import call as call
from tests.example import BRIEF, starpage
from tests.judge.claude import ScriptedClaude
from tests.reasoning.analyst import Analyst, check_example
from tests.reports.conftest import browser as browser
from tests.web.conftest import visit as visit


@pytest.fixture
def claude(monkeypatch):
    with ScriptedClaude(Analyst()) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def analyse(claude, tmp_path):
    """Run the command on the checked example brief, and return the run and its JSON."""
    check_example(tmp_path)

    def analyse(script, *options):
        claude.script = script
        run = starpage("reason", BRIEF, "--offline", "--model", "claude", "--out", tmp_path, *options)
        path = tmp_path / "brief-argument.json"
        return run, json.loads(path.read_bytes()) if path.exists() else None

    return analyse


@pytest.fixture(scope="session")
def dossier(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dossier")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STARPAGE_HOME", str(folder / "home"))
        check_example(folder)
        services = Services.local()
        check = check_named(services.work, BRIEF)
        report = check.report()
        entries = {entry.id: entry for entry in report.citations}
        return Dossier(check.document(), entries, sources_of(check, services, report).get)
