"""The site in headless Chromium, opened from disk."""

import shutil

import pytest

from benchmarks.report import OFFLINE
from pipeline.cli import main
from tests.pipeline.views.browser.steps import follow


@pytest.fixture(scope="module")
def tab():
    """One tab for a file's tests: opening it costs more than any of them."""
    sync_api = pytest.importorskip("playwright.sync_api", reason="needs the package playwright")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs chromium on PATH")
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        yield browser.new_page(locale="en-GB", permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def visit(tab, tmp_path):
    """Opens an output's report, at its first page or at the law with a title.

    The test fails on a script's error or a request beyond the site.
    """
    site, faults = tmp_path / "site", []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda x: x.url.startswith(site.as_uri()) or faults.append(x.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size({"width": 1280, "height": 600})

    def open_report(output, *options, law=None):
        assert main(["report", str(output), "--output", str(site), *options]) == 0
        tab.goto((site / "index.html").as_uri())
        return follow(tab, law, exact=True) if law else tab

    yield open_report
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []
