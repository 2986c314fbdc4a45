import shutil

import pytest
from playwright.sync_api import sync_playwright

from command import gridwalk


@pytest.fixture(scope="module")
def tab():
    chromium = shutil.which("chromium")
    assert chromium, "These tests need a program named chromium on the PATH."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_page(offline=True)
        browser.close()


@pytest.fixture
def explain(tab, tmp_path, monkeypatch):
    """Opens the page for a grid. A script error, a dialog or a request fails the test."""
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "page.html"
    faults = []

    def on_request(request):
        if request.url != file.as_uri() and not request.url.startswith("data:"):
            faults.append(request.url)

    def on_dialog(dialog):
        faults.append(dialog.message)
        dialog.dismiss()

    listeners = {
        "pageerror": lambda error: faults.append(str(error)),
        "console": lambda message: faults.append(message.text),
        "request": on_request,
        "dialog": on_dialog,
    }

    def open_page(*arguments, stdin="", status=0, width=1100):
        run = gridwalk("explain", *arguments, "-o", str(file), stdin=stdin)
        assert run.status == status, run.err
        tab.set_viewport_size({"width": width, "height": 740})
        tab.goto(file.as_uri())
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []
