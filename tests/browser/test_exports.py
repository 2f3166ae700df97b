"""What the Share menu saves."""

import re
import xml.etree.ElementTree as ET

import pytest
from PIL import Image
from playwright.sync_api import expect

import vqviz
from tests.browser.conftest import expect_data, press, share
from tests.browser.driver import INSPECTOR, PLAYER, spot
from vqviz.signals.toys import toy


@pytest.mark.parametrize(
    ("address", "pane"),
    [("/?count=200&size=8", "plane"), ("/image?data=text&size=16&pass=7", "coded")],
)
def test_an_exported_page_steps_switches_and_inspects_offline(visit, tmp_path, address, pane):
    live = visit(address)
    share(live, "Web page").save_as(tmp_path / "run.html")
    offline = visit((tmp_path / "run.html").as_uri(), offline=True)
    for page in (live, offline):
        for key in ("Home", *["ArrowRight"] * 8, "]"):
            page.keyboard.press(key)
        expect_data(page, step=8)
        expect(page.locator(INSPECTOR)).to_have_attribute("data-pass", "7")
    assert offline.locator(INSPECTOR).text_content() == live.locator(INSPECTOR).text_content()
    offline.mouse.click(*spot(offline, pane=pane))
    expect(offline.locator(INSPECTOR)).not_to_have_text(live.locator(INSPECTOR).text_content())
    for page in (live, offline):
        page.keyboard.press("Escape")
        press(page, "TIE")
        press(page, "Grid")
        expect_data(page, rules="pde+fixed")
    expect_data(offline, distances=live.locator(PLAYER).get_attribute("data-distances"))
    expect(offline.locator(".grid figcaption")).to_contain_text(re.compile("A mark|Each dot"))


def test_a_page_exported_with_a_probe_shows_its_search(visit, tmp_path):
    live = visit("/?data=twelve&rules=tie&probe=5,5")
    share(live, "Web page").save_as(tmp_path / "run.html")
    offline = visit((tmp_path / "run.html").as_uri(), offline=True)
    expect(offline.locator(INSPECTOR)).to_have_text(live.locator(INSPECTOR).text_content())


def test_figures_carry_their_words_and_animations_their_steps(visit):
    page = visit("/?data=twelve&rules=tie&pass=2&vector=0")
    inequality = page.locator(f"{INSPECTOR} li[data-fate=cut_tie] > :last-child").first.inner_text()
    figure = ET.parse(share(page, "(SVG)").path())
    words = " ".join(text.text for text in figure.iterfind(".//{*}text"))
    for expected in (
        page.locator(".sentence").inner_text(),
        inequality,
        "cut by TIE",
        "of 48 distances",
    ):
        assert expected in words
    assert len(figure.findall(".//{*}path")) > 12
    assert not figure.findall(".//{*}image")
    assert Image.open(share(page, "(PNG)").path()).size == (2560, 1440)
    assert Image.open(share(page, "(GIF)").path()).n_frames == 4  # a frame for each decision
    page.keyboard.press("Escape")
    steps = int(page.locator(PLAYER).get_attribute("data-steps"))
    assert Image.open(share(page, "(GIF)").path()).n_frames == steps


def test_logs_and_saved_runs_come_as_downloads_of_their_own(visit, tmp_path):
    page = visit("/image?data=text&size=8&rules=tie")
    log = share(page, "Every decision")
    assert "/media/" in log.url  # not in the component's message, which has a limit
    assert log.path().read_bytes().count(b"\n") == 1 + 43 * 112 * 8
    share(page, "Saved run").save_as(tmp_path / "a.vqrun")
    other = visit()
    other.locator("input[type=file]").set_input_files(tmp_path / "a.vqrun")
    expect_data(
        other,
        vectors=43 * 112,
        rules="tie",
        distances=page.locator(PLAYER).get_attribute("data-distances"),
    )


def test_a_run_shows_as_the_player_in_a_notebook(visit, tmp_path):
    shown = vqviz.train(toy("ring", 99), 4, "fast")._repr_html_()
    (tmp_path / "n.html").write_text(
        f'<meta charset="utf-8"><p data-testid="player" data-step>-</p>{shown}', "utf-8"
    )
    frame = visit((tmp_path / "n.html").as_uri(), offline=True).frame_locator("iframe")
    frame.locator("canvas[data-pane]").click(position={"x": 9, "y": 9})
    expect(frame.locator(INSPECTOR)).to_be_visible()
