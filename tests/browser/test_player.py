"""Stepping, inspecting, keys and links."""

import base64
import io
import re

import numpy as np
import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

import vqviz
from tests.browser.conftest import expect_data, go_to, new_run, pixels, press, show_more
from tests.browser.driver import INSPECTOR, PLAYER, choose, drag, enter, settle, spot, upload
from tests.conftest import image_bytes
from vqviz.signals.toys import toy


def test_it_listens_on_this_machine_only(server):
    listening = [
        c.laddr.ip
        for c in psutil.Process(server.process.pid).net_connections()
        if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]


def test_keys_step_without_a_click_first(visit):
    page = visit()
    last = int(page.locator(PLAYER).get_attribute("data-steps")) - 1
    begun = [0, *(p.distances for p in vqviz.train(toy("blobs"), 16, "tie+pde+fixed").passes)]
    assert last == len(begun) - 1
    seen = set()
    for key, step in [
        ("Home", 0),
        ("ArrowRight", 1),
        ("PageDown", 2),
        ("End", last),
        ("PageUp", last - 1),
        ("ArrowLeft", last - 2),
    ]:
        page.keyboard.press(key)
        expect_data(page, step=step, distances=begun[step])
        seen.add(pixels(page))
    assert len(seen) == 6
    page.keyboard.press("Space")
    expect_data(page, step=last)
    expect(page.locator(".sentence[aria-live]")).to_contain_text("Done")


def test_phases_light_their_line(visit):
    page = visit("/?data=twelve&by=phase&pass=1&phase=centroids")
    for line in ("Centroids", "Table", "Partition", "Centroids", "Mark", "Stop"):
        expect(page.locator(".listing [aria-current]")).to_contain_text(line)
        page.keyboard.press("ArrowRight")


def test_every_part_tells_one_story_at_every_step_and_phase(visit):
    run, page = vqviz.train(toy("blobs"), 16, "tie+pde+fixed"), visit("/?by=phase")
    page.keyboard.press("]")
    vector = int(page.locator(INSPECTOR).get_attribute("data-vector"))
    page.keyboard.press("Home")
    steps = [(0, "start")]
    for index, p in enumerate(run.passes):
        after = {"split": ["centroids"], "lbg": ["centroids", "fixed", "stop"], "encode": []}
        before = ["split", "table"] if p.phase == "split" else ["table"]
        steps += [(index, phase) for phase in (*before, "partition", *after[p.phase])]
    expect_data(page, steps=len(steps))
    for number, (index, phase) in enumerate(steps):
        p, searched = run.passes[index], phase not in ("start", "split", "table")
        expect_data(page, step=number, distances=p.distances if searched else 0)
        if searched:
            expect(page.locator(f"{INSPECTOR}[data-pass='{index}'] header")).to_contain_text(
                f"→ codeword {p.labels[vector]}✕"
            )
        else:
            told = page.get_by_test_id("match").inner_text()
            assert not page.locator(INSPECTOR).count()
            assert (
                p.phase == "split"
                or f"still in cell {run.passes[index - 1].labels[vector]}," in told
            )
        if phase == "fixed":
            page.keyboard.press("Escape")
            fixed = f"{p.update.fixed.sum()} of 16"
            expect(page.get_by_role("group", name="Legend")).to_contain_text(
                f"fixed codeword: {fixed}"
            )
            expect(page.locator(".sentence")).to_contain_text(
                fixed if p.update.fixed.any() else "Every codeword moved"
            )
            page.keyboard.press("]")
        page.keyboard.press("ArrowRight")


def test_zoom_survives_a_step(visit):
    page = visit("/?view=cells")
    page.keyboard.press("ArrowLeft")
    whole = pixels(page)
    page.mouse.move(*spot(page, 0.3, 0.3))
    page.mouse.wheel(0, -300)
    drag(page, spot(page), spot(page, 0.6, 0.6))
    page.wait_for_timeout(100)
    zoomed = pixels(page)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    assert pixels(page) == zoomed != whole


def test_the_inspector_shows_the_record_and_survives_a_change_of_rule(visit):
    page = visit("/?pass=9")
    page.mouse.click(*spot(page, 0.83, 0.52))
    inspector = page.locator(INSPECTOR)
    vector = int(inspector.get_attribute("data-vector"))

    def check(method):
        decisions = vqviz.train(toy("blobs"), 16, method).decisions(9, vector)
        expect(inspector.locator(".cost b").first).to_have_text(
            str(sum(d.components for d in decisions))
        )
        if "fixed" in method:
            page.get_by_role("button", name="List each").click()
        shown = inspector.locator("li").evaluate_all(
            "all => all.map(li => [+li.children[1].innerText, li.dataset.fate])"
        )
        assert shown == [[d.codeword, d.fate] for d in decisions]

    check("tie+pde+fixed")
    for rule, method in (("Fixed", "tie+pde"), ("TIE", "pde")):
        press(page, rule)
        expect_data(page, step=10, rules=method)
        expect(inspector).not_to_have_class(re.compile("stale"))
        check(method)
    page.keyboard.press("ArrowDown")
    expect(inspector.locator("li.ahead")).to_have_count(15)
    page.keyboard.press("ArrowRight")  # the rule's button still has the focus
    expect(inspector).to_have_attribute("data-pass", "10")


def test_a_codeword_says_why_it_is_fixed(visit):
    page = visit("/?data=three&rules=kim-kang&pass=1&codeword=0")
    expect(page.get_by_test_id("codeword")).to_contain_text("49 ≥ α·R = 1 × 16 = 16")


@pytest.mark.parametrize(
    ("address", "keys", "carried"),
    [
        (
            "/?data=three&rules=kim-kang&versus=fixed",
            ["ArrowDown", "+"],
            "run=1&vector=1&rival=0&zoom=1.5",
        ),
        ("/?rules=tie&tool=probe", ["ArrowLeft", "p"], "present=1.*pass=8&tool=probe&probe="),
    ],
)
def test_a_link_restores_everything_in_a_fresh_browser(visit, address, keys, carried):
    page = visit(address)
    box = page.locator("canvas[data-pane=plane]").last.bounding_box()
    page.mouse.click(box["x"] + 0.5 * box["width"], box["y"] + 0.3 * box["height"])
    expect(page.locator(INSPECTOR)).to_be_visible()
    for key in keys:
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(carried))
    settle(page)
    other = visit(f"{page.url}&embed=true&utm_source=mail")
    expect(other.locator(INSPECTOR)).to_have_text(page.locator(INSPECTOR).text_content())
    expect(other).to_have_url(f"{page.url}&embed=true")
    assert not other.get_by_test_id("stAlert").count()
    expect(other.locator(".st-key-controls")).to_be_visible(visible="p" not in keys)


def test_a_mangled_link_falls_back_and_says_which(visit):
    page = visit("/?size=banana&data=ring&vector=99999")
    expect(page.locator(".js-plotly-plot").first).to_be_visible()  # the page has run again
    expect(page.get_by_text("defaults are used for: size")).to_be_visible()
    expect(page.get_by_text("no vector 99999")).to_be_visible()


def test_the_probe_follows_the_pointer(visit):
    page = visit("/?rules=tie&tool=probe")
    page.mouse.move(*spot(page, 0.2))
    page.mouse.down()
    first = page.locator(f"{INSPECTOR} li").first.inner_text()
    page.mouse.move(*spot(page, 0.8), steps=10)
    expect(page.locator(f"{INSPECTOR} li").first).not_to_have_text(first, use_inner_text=True)


def test_keys_work_after_any_control_and_with_alt_gr(visit):
    page = visit("/?more=1")
    with new_run(page):
        choose(page, "Data", "Ring")
    page.keyboard.press("Control+Alt+]")
    expect(page.locator(INSPECTOR)).to_be_visible()
    with new_run(page):
        enter(page, "Codewords", 7)
    page.keyboard.press("Home")
    expect_data(page, step=0)
    page.locator("summary", has_text="Share").click()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Copy the link")).to_be_hidden()
    with new_run(page):
        page.get_by_text("Kim–Kang (approximate)").first.click()
    expect_data(page, rules="tie+pde+kim-kang", step=0)
    with new_run(page):
        press(page, "Fixed")
    expect(page).to_have_url(re.compile("more=1&data=ring&size=7&pass=0"))


def test_image_views_follow_the_player_and_tiles_light_their_blocks(visit):
    page = visit("/image?size=16&more=1&pass=3&phase=table&by=phase&vector=9624")
    expect(page.get_by_test_id("match")).to_contain_text("comes with this pass's partition")
    expect(page.locator(".atlas figcaption")).to_contain_text("Codebook: 16 codewords")
    page.keyboard.press("Escape")
    for view, pane in [
        ("Error", "error"),
        ("Work", "work"),
        ("Original", "coded"),
        ("Codebook", "atlas"),
    ]:
        press(page, view)
        page.keyboard.press("Home")
        first = pixels(page, pane)
        page.keyboard.press("End")
        settle(page)
        assert pixels(page, pane) != first
    plain = pixels(page, "coded")
    page.mouse.move(*spot(page, 0.5, 0.5, "atlas"))
    assert pixels(page, "coded") != plain
    page.mouse.click(*spot(page, pane="coded"))
    winner = re.search(r"codeword (\d+)", page.locator(f"{INSPECTOR} header").inner_text())[1]
    expect(page.locator(".atlas figcaption")).to_contain_text(f"Codeword {winner} of 16")
    with new_run(page):
        choose(page, "Block", "2×1")
    expect(page.locator("canvas[data-pane=plane]")).to_be_visible()


def test_the_reconstruction_on_screen_is_the_runs(visit):
    image = np.random.RandomState(0).randint(0, 256, (10, 13, 3)).astype(np.uint8)
    page = visit("/image?colour=1&size=3&block=4x3")
    with new_run(page):
        upload(page, "noise.png", image_bytes(image))
    page.keyboard.press("End")
    drawn = Image.open(io.BytesIO(base64.b64decode(pixels(page, "coded").partition(",")[2])))
    shown = np.asarray(drawn.crop(drawn.getbbox()).resize((13, 10), Image.NEAREST))[..., :3]
    run = vqviz.train(vqviz.image_blocks(image, (4, 3)), 3)
    tiles = np.rint(run.codebook)[run.labels].reshape(3, 5, 4, 3, 3)
    assert np.array_equal(shown, tiles.swapaxes(1, 2).reshape(12, 15, 3)[:10, :13])


def test_haste_leaves_no_stuck_page(visit):
    page = visit()
    for k in range(25):
        page.mouse.click(*spot(page, 0.2 + k / 50))
        page.keyboard.press("ArrowLeft" if k % 3 else "ArrowRight")
        if k % 4 == 0:
            page.get_by_role("button", name="PDE", exact=True).click()
    settle(page)
    page.keyboard.press("Escape")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("]")
    expect(page.locator(INSPECTOR)).to_have_attribute("data-pass", "0")
    expect(page).to_have_url(re.compile("rules=tie%2Bfixed"))  # pressed seven times

    go_to(page, "Image")
    show_more(page)
    enter(page, "Codewords", 4096)
    go_to(page, "2-D points")
    expect(page.locator("canvas[data-pane=plane]")).to_be_visible()
    page.reload()
    expect(page.locator(INSPECTOR)).to_have_attribute("data-pass", "0")


def test_a_setting_is_in_the_address_as_soon_as_its_picture_shows(visit):
    page = visit("/?more=1")
    page.evaluate("""() => {
        const later = setTimeout;
        window.setTimeout = (job, ms, ...rest) => (ms === 250 ? 0 : later(job, ms, ...rest));
    }""")  # a write that waits for its timer now never happens
    with new_run(page):
        enter(page, "Codewords", 5)
    expect(page).to_have_url(re.compile("size=5"))


def test_the_pictures_follow_a_change_of_theme(visit):
    dark, page = (visit("/?pass=9&vector=3", color_scheme=name) for name in ("dark", "light"))
    for each in (dark, page):
        each.keyboard.press("]")
        expect(each.locator(INSPECTOR)).to_have_attribute("data-vector", "4")
        settle(each)
    assert pixels(page) != pixels(dark)
    page.emulate_media(color_scheme="dark")
    settle(page)
    assert pixels(page) == pixels(dark)
