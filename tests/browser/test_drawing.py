"""Nothing that a visitor has drawn is lost."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import expect_data, go_to, new_run, press
from tests.browser.driver import INSPECTOR, PLAYER, Server, choose, drag, enter, settle, spot


def test_each_tool_undo_and_moving_between_pages(visit):
    page = visit("/?data=drawn&points=0.5,0,100,0,0,60,100,60,50,30&size=4&more=1")
    runs = [page.locator(PLAYER).get_attribute("data-run")]
    press(page, "Move")
    drag(page, spot(page, 0.3, 0.3), spot(page))  # no point is within reach, so it pans
    settle(page)
    expect_data(page, run=runs[0])
    page.keyboard.press("0")
    strokes = {
        "Spray": ((0.7, 0.5), (0.7, 0.5)),
        "Move": ((0.5, 0.5), (0.3, 0.6)),
        "Erase": ((0.3, 0.6), (0.31, 0.6)),
        "Codewords": ((0.5, 0.1), (0.55, 0.1)),
    }
    for tool, (start, end) in strokes.items():
        press(page, tool)
        with new_run(page):
            drag(page, spot(page, *start), spot(page, *end))
        runs.append(page.locator(PLAYER).get_attribute("data-run"))
    expect(page.get_by_role("spinbutton", name="Codewords")).to_have_value("5")
    go_to(page, "Savings")
    expect(page.get_by_role("combobox", name="Data")).to_have_value("Your drawing")
    go_to(page, "2-D points")
    for run in reversed(runs):
        expect_data(page, run=run)
        press(page, "Undo")


def test_quick_strokes_are_undone_one_by_one_and_later_choices_stay(visit):
    page = visit("/?data=twelve&tool=spray&more=1")
    for k in range(8):
        page.mouse.click(*spot(page, 0.3 + k / 20, 0.5))
    expect_data(page, vectors=20)
    with new_run(page):
        enter(page, "Codewords", 3)
    press(page, "Undo")
    expect_data(page, vectors=19)
    expect(page.get_by_role("spinbutton", name="Codewords")).to_have_value("3")
    page.locator("canvas[data-pane=plane]").focus()
    for key in ("Shift+ArrowLeft", "Enter", "Enter"):  # a point drawn by keyboard
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(r"points=([-\d]+,){39}[-\d]+(&|$)"))


def test_a_drawing_too_large_for_a_link_survives_reloads_anywhere(visit):
    page = visit("/?count=2000&tool=spray")
    with new_run(page):
        drag(page, spot(page, 0.4), spot(page, 0.6))
    count = page.locator(PLAYER).get_attribute("data-vectors")
    expect(page).to_have_url(re.compile("drawing="))
    expect(visit(page.url).get_by_text("too many for a link")).to_be_visible()
    page.reload()
    expect_data(page, vectors=count)
    with new_run(page):
        choose(page, "Data", "Three points")
    page.reload()
    expect_data(page, vectors=3)
    settle(page)
    choose(page, "Data", "Your drawing")
    expect_data(page, vectors=count)


def test_a_cleared_drawing_has_no_run_until_there_are_points(visit):
    page = visit("/?data=twelve&tool=erase")
    press(page, "Clear")
    expect(page.locator(".sentence")).to_contain_text("No points yet")
    expect(page.locator(PLAYER).get_by_role("button", name="Codewords")).to_be_disabled()
    expect(page).to_have_url(re.compile("points=&"))
    page.reload()
    expect_data(page, vectors=0)
    go_to(page, "Savings")
    expect(page.get_by_text("The drawing has no points yet")).to_be_visible()
    expect(page.locator(".stPlotlyChart")).to_have_count(0)
    go_to(page, "2-D points")
    press(page, "Spray")
    with new_run(page):
        page.mouse.click(*spot(page))
    expect_data(page, vectors=3)


def test_other_edits_leave_a_drawing_alone_or_say_that_they_replace_it(visit, server):
    page = visit("/?data=twelve&tool=spray&more=1")
    with new_run(page):
        page.mouse.click(*spot(page))
    page.goto(f"{server.url}/?data=drawn&points=0,0,10,0,0,6,10,6&size=2&tool=codewords&more=1")
    expect_data(page, vectors=4)
    settle(page)
    with new_run(page):
        page.mouse.click(*spot(page))
    press(page, "Spray")
    page.mouse.click(*spot(page, 0.4))
    expect(page.get_by_text("replaces your earlier drawing")).to_be_visible()
    press(page, "Undo")
    expect_data(page, vectors=4)

    page.goto(f"{server.url}/?data=three&tool=codewords&more=1")
    expect_data(page, vectors=3)
    settle(page)
    with new_run(page):
        page.mouse.click(*spot(page, 0.5, 0.3))
    choose(page, "Data", "Your drawing")
    expect_data(page, vectors=13)
    settle(page)
    choose(page, "Data", "Three points")
    expect(page.get_by_role("spinbutton", name="Codewords")).to_have_value("3")


def test_a_start_placed_in_a_lesson_survives_a_reload(visit):
    page = visit("/lessons?lesson=starts&screen=2")
    with new_run(page):
        page.mouse.click(*spot(page, 0.9, 0.1))
    run = page.locator(PLAYER).get_attribute("data-run")
    page.reload()
    expect_data(page, run=run)


def test_a_restarted_server_picks_up_where_it_was(visit):
    with Server() as first:
        page = visit(f"{first.url}/?tool=spray")
        with new_run(page):
            drag(page, spot(page), spot(page, 0.6))
        expect(page).to_have_url(re.compile("points="))
        run = page.locator(PLAYER).get_attribute("data-run")
    with Server(port=first.port):
        page.wait_for_event("load", timeout=90_000)
        page.wait_for_selector(f"{PLAYER}[data-step]")
        page.keyboard.press("]")
        expect(page.locator(INSPECTOR)).to_be_visible()
        assert page.locator(PLAYER).get_attribute("data-run") == run
