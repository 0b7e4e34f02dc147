"""A real server and a real browser. Without a browser these tests skip, unless CI forbids it."""

import os
import shutil

import pytest

from tests.browser.driving import Server

PATIENCE_MS = 120_000


def _lacking(what):
    if os.environ.get("HOMEWORTH_REQUIRE_BROWSER") == "1":
        pytest.fail(f"{what}, and HOMEWORTH_REQUIRE_BROWSER=1 forbids skipping", pytrace=False)
    pytest.skip(f"{what}, so the browser tests did not run")


@pytest.fixture(scope="session")
def expect():
    try:
        from playwright.sync_api import expect
    except ImportError:
        _lacking("Playwright is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    return expect


@pytest.fixture(scope="module")
def chromium(expect):
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium")
    if program is None:
        _lacking("There is no chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def new_browser(chromium):
    """Each call gives a tab in a browser with cookies of its own."""
    contexts = []

    def open_one():
        contexts.append(chromium.new_context(viewport={"width": 1366, "height": 1000}))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        return contexts[-1].new_page()

    yield open_one
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_browser):
    return new_browser()


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    """Cold for the first test of each module."""
    running = Server(tmp_path_factory.mktemp("server"))
    try:
        running.start()
        yield running
    finally:
        running.kill()
    assert "Traceback" not in running.log.read_text()
