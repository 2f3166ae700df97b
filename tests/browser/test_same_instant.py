"""On a slow device, a press on the page can fall in the same instant as a post from the player."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import INSPECTOR, settle

# Selecting a vector makes the player ask for its search. Between the two acts there is no timer,
# or just the one on which Streamlit sends the first.
BOTH = """async (button, order) => {
    const acts = {
        select: () => document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "]" })),
        press: () => button.click(),
        wait: () => new Promise((done) => setTimeout(done)),
    };
    for (const name of order.split(" ")) {
        await acts[name]();
        for (let turn = 0; turn < 20; turn++) await null;
    }
}"""


def test_next_turns_the_screen(visit):
    page = visit("/lessons?lesson=tie&screen=1")
    page.get_by_role("button", name="Next", exact=True).evaluate(BOTH, "select press")
    expect(page).to_have_url(re.compile("lesson=tie&screen=2"))


@pytest.mark.parametrize("order", ["select press", "press select", "press wait select"])
def test_a_button_turns_the_page(visit, order):
    page = visit("/?more=1")
    page.get_by_role("button", name="Compare every method").evaluate(BOTH, order)
    expect(page).to_have_url(re.compile("/savings"))
    settle(page)
    expect(page.locator(".stPlotlyChart").first).to_be_visible()


def test_a_tab_opens_and_the_player_is_answered_too(visit):
    page = visit("/image?data=text&size=16&more=1")
    page.get_by_role("radio", name="Rate and distortion").evaluate(BOTH, "select press")
    expect(page).to_have_url(re.compile("tab=rate"))
    expect(page.locator(f"{INSPECTOR} .decisions > *").first).to_be_visible()
