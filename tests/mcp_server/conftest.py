"""Three servers serve all the tests, from one home that holds the fictional example library."""

import pytest

from tests.example import BRIEF, LIBRARY, starpage
from tests.judge.claude import ScriptedClaude
from tests.mcp_server.assistant import connect
from tests.reasoning.analyst import Analyst
from tests.reports.conftest import browser, page  # noqa: F401


@pytest.fixture(scope="package")
def office(tmp_path_factory):
    """Its `matters` folder is the one that the user names."""
    office = tmp_path_factory.mktemp("office")
    (office / "matters").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STARPAGE_HOME", str(office / "home"))
        assert starpage("library", "import", LIBRARY, "--offline").status == 0
    return office


@pytest.fixture(autouse=True)
def _servers_home(home, office, monkeypatch):
    """Commands that a test runs as the attorney use the servers' home."""
    monkeypatch.setenv("STARPAGE_HOME", str(office / "home"))


@pytest.fixture
def brief(office, request):
    """A copy of the example brief, with a name and a last line of its own so that no other test's checks are its."""
    name = request.node.originalname
    path = office / "matters" / name / f"{name}.md"
    path.parent.mkdir()
    path.write_text(f"{BRIEF.read_text()}\nFiled as {name}.\n")
    return path


@pytest.fixture(scope="package")
def assistant(office):
    with connect(office / "home", office / "assistant.log", "--root", office / "matters") as connected:
        yield connected


@pytest.fixture(scope="package")
def rootless(office):
    """It also speaks the older protocol, as many clients do."""
    with connect(office / "home", office / "rootless.log", mode="legacy") as connected:
        yield connected


@pytest.fixture(scope="package")
def claude():
    with ScriptedClaude(Analyst()) as server:
        yield server


@pytest.fixture(scope="package")
def equipped(office, claude):
    """The server has a model, and the client can show a page."""
    options = ("--root", office / "matters", "--model", "claude")
    log = office / "equipped.log"
    with connect(office / "home", log, *options, shows_pages=True, environment=claude.environment) as connected:
        yield connected
