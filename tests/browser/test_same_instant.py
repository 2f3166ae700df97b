"""On a slow device, presses, the player's posts and Python's messages can fall in one instant."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import expect_data, go_to
from tests.browser.driver import INSPECTOR, PLAYER, settle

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


def test_the_player_outlives_an_overtaken_message_but_not_its_page(visit):
    page = visit("/")
    page.evaluate("""() => {
        const mount = vqviz.player;  // Streamlit cleans up after an overtaken mount at once
        vqviz.player = (component) => {
            const cleanUp = mount(component);
            cleanUp();
            return cleanUp;
        };
    }""")
    first = page.locator(PLAYER).element_handle()
    page.locator(PLAYER).get_by_text("Fixed", exact=True).first.click()
    expect(page).to_have_url(re.compile("rules=tie%2Bpde"))
    settle(page)
    assert first.evaluate("player => player.isConnected")
    expect_data(page, distances=980)

    takes_keys = """!document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key: "ArrowRight", cancelable: true }))"""
    assert page.evaluate(takes_keys)
    go_to(page, "Papers")
    expect(page.locator(PLAYER)).to_have_count(0)
    page.wait_for_function(f"!({takes_keys})")
