from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import PLAYER, Server, launch, settle

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
    assert "Traceback" not in running.log(), running.log()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, server):
    """Opens a page in a fresh profile. A script error or an outside request fails the test."""
    contexts, faults = [], []

    def open_page(address="/", **options):
        options = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"} | options
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(40_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        local = ("http://127.0.0.1", "blob:", "data:", "file:")
        page.on(
            "request", lambda request: request.url.startswith(local) or faults.append(request.url)
        )
        page.goto(address if ":" in address[:6] else server.url + address)
        if not address.startswith("file:"):
            settle(page)
        if not any(
            word in address for word in ("savings", "papers", "tab=worksheets", "tab=check")
        ):
            page.wait_for_selector(f"{PLAYER}[data-step]")
        return page

    yield open_page
    for context in contexts:
        faults += [
            text
            for page in context.pages
            for text in page.get_by_test_id("stException").all_inner_texts()
        ]
        context.close()
    assert not faults


@contextmanager
def new_run(page):
    """Waits, after the block, for the player to show another run."""
    before = page.locator(PLAYER).get_attribute("data-run")
    yield
    expect(page.locator(PLAYER)).not_to_have_attribute("data-run", before)
    settle(page)


def expect_data(page, **values):
    """Waits for the player's data-… attributes."""
    for name, value in values.items():
        expect(page.locator(PLAYER)).to_have_attribute(f"data-{name}", str(value))


def press(page, name):
    page.locator(PLAYER).get_by_role("button", name=name, exact=True).click()


def pixels(page, pane="plane"):
    return page.locator(f"canvas[data-pane={pane}]").evaluate("canvas => canvas.toDataURL()")


def show_more(page):
    more = page.locator(PLAYER).get_by_role("button", name="More")
    if more.get_attribute("aria-pressed") == "false":
        more.click()
        settle(page)


def share(page, item):
    show_more(page)
    page.locator("summary", has_text="Share").click()
    with page.expect_download() as download:
        page.get_by_role("button", name=item).click()
    return download.value


def fetch(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).first.click()
    return download.value.path().read_bytes()


def go_to(page, title):
    page.get_by_role("link", name=title, exact=True).first.click()
    settle(page)
