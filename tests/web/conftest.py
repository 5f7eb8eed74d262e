import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.reports.conftest import browser as browser
from tests.web.serving import STARPAGE, serving
from tools.stack import ROOT

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    command = [*STARPAGE, "library", "import", ROOT / "examples/library", "--offline"]
    subprocess.run(command, env=os.environ | {"STARPAGE_HOME": str(folder)}, check=True, capture_output=True)
    return folder


@pytest.fixture
def stocked_home(home, library):
    return shutil.copytree(library, home)


@pytest.fixture
def server(stocked_home):
    with serving() as server:
        yield server


@pytest.fixture
def visit(browser):
    """Open an address in a laptop-sized window of its own. A script error or a breach of the policy fails the test."""
    contexts, complaints = [], []

    def visit(url):
        context = browser.new_context(viewport={"width": 1366, "height": 720})
        context.on("weberror", lambda error: complaints.append(error.error))
        context.on("console", lambda message: "Content Security" in message.text and complaints.append(message.text))
        contexts.append(context)
        page = context.new_page()
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert complaints == []
