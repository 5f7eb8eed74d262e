import shutil

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """A laptop-sized tab with the network off. A script error or a breach of the content policy fails the test."""
    context = browser.new_context(viewport={"width": 1366, "height": 680}, offline=True)
    complaints = []
    context.on("weberror", lambda error: complaints.append(error.error))
    context.on("console", lambda message: "Content Security" in message.text and complaints.append(message.text))
    yield context.new_page()
    context.close()
    assert complaints == []
