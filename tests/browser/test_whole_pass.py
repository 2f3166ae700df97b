"""The first screen, and a whole pass as lines, a grid and a race."""

import base64
import io
import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import vqviz
from tests.browser.conftest import expect_data, pixels, press, share, show_more
from tests.browser.driver import INSPECTOR, PLAYER, settle, spot
from vqviz.lbg.rules import FATES

CONTROLS = "a[href], button, input:not([type=file]), select, summary, textarea"
IN_SIGHT = """all => all.filter((each) => {
    const { top, bottom, width } = each.getBoundingClientRect();
    const shown = each.checkVisibility({ visibilityProperty: true });
    return shown && width > 1 && bottom > 0 && top < innerHeight;
}).map((each) => each.ariaLabel ?? each.innerText)"""


def inked(page, pane="plane"):
    picture = Image.open(io.BytesIO(base64.b64decode(pixels(page, pane).partition(",")[2])))
    return np.asarray(picture)[..., 3].mean() / 255


def test_the_first_screen_is_simple_and_its_switches_show_the_pruning(visit):
    page = visit()
    in_sight = page.locator(CONTROLS).evaluate_all(IN_SIGHT)
    assert len(in_sight) <= 22, in_sight
    expect(page.locator(".counter")).to_contain_text("889 of 9,600 distances")
    expect(page.locator(".rules")).to_contain_text("it spares 91 distances")
    page.locator(".sentence dfn").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("A stand-in for")
    stars, run = inked(page), page.locator(PLAYER).get_attribute("data-run")
    for rule, begun in (("Fixed", 980), ("PDE", 980), ("TIE", 9600)):
        press(page, rule)
        expect_data(page, distances=begun, run=run)
    settle(page)
    assert inked(page) > 2 * stars
    expect(page).to_have_url(re.compile("rules=full"))
    show_more(page)
    page.reload()
    expect(page.get_by_role("combobox", name="Start")).to_be_visible()
    press(page, "More")
    page.get_by_role("button", name="Start lesson 1").click()
    expect(page).to_have_url(re.compile("/lessons"))


def test_the_grid_zooms_to_single_decisions_and_opens_them(visit):
    page = visit("/image?size=64&view=grid&pass=9")
    caption = page.locator(".grid figcaption")
    expect(caption).to_contain_text("Each dot mixes the colours of about")
    for _ in range(11):
        press(page, "Zoom in")
    expect(caption).to_contain_text("A mark for each block and codeword")
    page.mouse.move(*spot(page, pane="grid"))
    expect(caption).to_contain_text("Block")
    block, codeword, label = re.match(
        r"Block (\d+) and codeword (\d+): (.*)", caption.inner_text()
    ).groups()
    run = vqviz.train(vqviz.image_blocks(vqviz.example("camera")), 64, "tie+pde+fixed")
    (fate,) = (d.fate for d in run.decisions(9, int(block)) if d.codeword == int(codeword))
    assert label == FATES[fate].label
    page.mouse.click(*spot(page, pane="grid"))
    expect(page.locator(INSPECTOR)).to_have_attribute("data-vector", block)
    expect(page.locator(f"{INSPECTOR} li[aria-current]")).to_contain_text(f"{codeword}{label}")


@pytest.mark.parametrize(
    ("address", "left", "right"),
    [
        ("/?view=race", "58 of 600 vectors", "Finished"),  # 1,876 of 19,200 multiplications
        ("/?view=race&count=30&size=28&rules=tie&start=first&pass=0", "Finished", " of 30 vectors"),
    ],
)
def test_the_race_is_run_at_one_pace_with_the_table_paid_first(visit, address, left, right):
    page = visit(address)
    texts = [text.text for text in ET.parse(share(page, "(SVG)").path()).iterfind(".//{*}text")]
    standing = [
        text for text in texts if text == "Finished" or re.fullmatch(r"\d+ of \d+ vectors", text)
    ]
    assert len(standing) == 2
    assert left in standing[0]
    assert right in standing[1]


@pytest.mark.parametrize("address", ["/", "/image", "/speech"])
def test_the_player_fits_a_laptop_and_a_phone(visit, address):
    page = visit(address, has_touch=True)
    box = page.locator(PLAYER).bounding_box()
    assert box["y"] + box["height"] <= 768
    page.set_viewport_size({"width": 390, "height": 740})
    settle(page)
    picture = page.locator("canvas[data-pane]").first
    assert picture.bounding_box()["y"] < 260
    expect(page.get_by_role("button", name="Play or pause")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="TIE", exact=True).tap()
    expect_data(page, rules="pde+fixed")
    expect(page.locator("#meaning")).to_be_hidden()
    picture.tap(position={"x": 60, "y": 60})
    expect(page.locator(f"{PLAYER} aside header")).to_be_in_viewport()
