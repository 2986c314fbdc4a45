import shutil

import pytest
from playwright.sync_api import sync_playwright

from playground import PAGE, settled


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Opens the page from disk, offline. A script error, a dialog or a request fails the test."""
    faults, pages = [], []

    def on_request(request):
        if not request.url.startswith((PAGE.as_uri(), "data:", "blob:")):
            faults.append(request.url)

    def open_page(link="", width=1366, height=768, **options):
        page = browser.new_page(
            offline=True, viewport={"width": width, "height": height}, **options
        )
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", on_request)
        page.goto(link if link.startswith("file:") else PAGE.as_uri() + link)
        return settled(page)

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def page(visit):
    return visit()
