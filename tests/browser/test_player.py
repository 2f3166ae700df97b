import re

import psutil
import pytest
from playwright.sync_api import expect

import vqviz
from tests.browser.conftest import go_to, new_film, pixels, share
from tests.browser.driver import INSPECTOR, PLAYER, Server, choose, drag, enter, settle, spot
from vqviz.signals.toys import toy


def expect_step(page, step):
    expect(page.locator(PLAYER)).to_have_attribute("data-step", str(step))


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
    assert last == len(vqviz.train(toy("blobs"), 16).passes)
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
        expect_step(page, step)
        seen.add(pixels(page))
    assert len(seen) == 6
    page.keyboard.press("Space")
    expect_step(page, last)
    expect(page.locator(".sentence[aria-live]")).to_contain_text("Done")


def test_phases_light_their_line(visit):
    page = visit("/?data=twelve&by=phase&pass=1&phase=centroids")
    for line in ("Centroids", "Table", "Partition", "Centroids", "Mark", "Stop"):
        expect(page.locator(".listing [aria-current]")).to_contain_text(line)
        page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("address", ["/", "/image", "/speech", "/lessons"])
def test_the_player_fits_the_screen(visit, address):
    box = visit(address).locator(PLAYER).bounding_box()
    assert box["y"] < 170
    assert box["y"] + box["height"] <= 768


def test_zoom_survives_a_step(visit):
    page = visit()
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
    page.mouse.click(*spot(page, 0.62, 0.52))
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
        with new_film(page):
            page.locator(".st-key-controls").get_by_text(rule, exact=True).click()
        expect_step(page, 10)
        check(method)
    page.keyboard.press("ArrowDown")
    expect(inspector.locator("li.ahead")).to_have_count(15)
    page.keyboard.press("ArrowRight")  # the rule's button still has the focus
    expect(inspector).to_have_attribute("data-pass", "10")


def test_a_codeword_says_why_it_is_fixed(visit):
    page = visit("/?data=three&rules=kim-kang&pass=1&codeword=0")
    expect(page.get_by_test_id("codeword")).to_contain_text("49 ≥ α·R = 1 × 16 = 16")


def test_a_link_restores_everything_in_a_fresh_browser(visit):
    page = visit()
    with new_film(page):
        choose(page, "Data", "Ring")
    with new_film(page):
        enter(page, "Codewords", 7)
    page.get_by_role("button", name="Spray").click()
    with new_film(page):
        drag(page, spot(page, 0.45), spot(page, 0.55))
    page.get_by_role("button", name="Inspect").click()
    for key in ("Home", "ArrowRight", "ArrowRight", "]", "p"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile("present=1.*points=.*pass=1&vector="))
    settle(page)
    other = visit(page.url)
    expect_step(other, 2)
    assert other.locator(PLAYER).get_attribute("data-film") == page.locator(PLAYER).get_attribute(
        "data-film"
    )
    assert other.locator(INSPECTOR).inner_text() == page.locator(INSPECTOR).inner_text()
    expect(other.locator(".st-key-controls")).to_be_hidden()
    other.get_by_role("button", name="Presenter mode").click()
    expect(other.locator(".st-key-controls")).to_be_visible()


def test_a_mangled_link_falls_back_and_says_which(visit):
    page = visit("/?size=banana&data=ring&vector=99999")
    expect(page.get_by_text("defaults are used for: size")).to_be_visible()
    expect(page.get_by_text("no vector 99999")).to_be_visible()


def test_drawing_undo_and_moving_between_pages(visit):
    page = visit("/?data=twelve")
    films = [page.locator(PLAYER).get_attribute("data-film")]
    strokes = {
        "Spray": ((0.5, 0.5), (0.6, 0.5)),
        "Move": ((0.2, 0.9), (0.3, 0.6)),
        "Erase": ((0.3, 0.6), (0.31, 0.6)),
        "Codewords": ((0.5, 0.1), (0.55, 0.1)),
    }
    for tool, (start, end) in strokes.items():
        page.locator(PLAYER).get_by_role("button", name=tool).click()
        with new_film(page):
            drag(page, spot(page, *start), spot(page, *end))
        films.append(page.locator(PLAYER).get_attribute("data-film"))
    expect(page.get_by_role("spinbutton", name="Codewords")).to_have_value("5")
    go_to(page, "Savings")
    expect(page.get_by_role("combobox", name="Data")).to_have_value("Your drawing")
    go_to(page, "2-D points")
    page.get_by_role("button", name="Spray").click()
    for film in reversed(films):
        expect(page.locator(PLAYER)).to_have_attribute("data-film", film)
        page.get_by_role("button", name="Undo").click()


def test_quick_strokes_are_all_kept(visit):
    page = visit("/?data=twelve&tool=spray")
    for k in range(12):
        page.mouse.click(*spot(page, 0.3 + k / 30, 0.5))
        page.wait_for_timeout(5 * k)
    expect(page).to_have_url(re.compile(r"points=([-\d]+,){47}[-\d]+(&|$)"))


def test_the_probe_follows_the_pointer(visit):
    page = visit("/?rules=tie&tool=probe")
    page.mouse.move(*spot(page, 0.2))
    page.mouse.down()
    first = page.locator(f"{INSPECTOR} li").first.inner_text()
    page.mouse.move(*spot(page, 0.8), steps=10)
    expect(page.locator(f"{INSPECTOR} li").first).not_to_have_text(first, use_inner_text=True)


def test_a_point_can_be_drawn_by_keyboard(visit):
    page = visit("/?data=twelve&tool=spray")
    page.locator("canvas[data-pane=plane]").focus()
    with new_film(page):
        for key in ("Shift+ArrowLeft", "Enter", "Enter"):
            page.keyboard.press(key)
    expect(page).to_have_url(re.compile(r"points=([-\d]+,){25}[-\d]+(&|$)"))


@pytest.mark.parametrize(
    ("address", "pane"), [("/", "plane"), ("/image?data=text&size=32", "coded")]
)
def test_an_exported_page_steps_and_inspects_offline(visit, tmp_path, address, pane):
    live = visit(address)
    share(live, "Web page").save_as(tmp_path / "run.html")
    offline = visit((tmp_path / "run.html").as_uri(), offline=True)
    for page in (live, offline):
        for key in ("Home", *["ArrowRight"] * 8, "]"):
            page.keyboard.press(key)
        expect_step(page, 8)
        expect(page.locator(INSPECTOR)).to_have_attribute("data-pass", "7")
    assert offline.locator(INSPECTOR).text_content() == live.locator(INSPECTOR).text_content()
    offline.mouse.click(*spot(offline, pane=pane))
    expect(offline.locator(INSPECTOR)).not_to_have_text(live.locator(INSPECTOR).text_content())


def test_the_other_exports(visit, tmp_path):
    page = visit("/image?data=text&size=8")
    assert share(page, "This picture").path().read_bytes().startswith(b"\x89PNG")
    assert share(page, "Every decision").path().read_bytes().count(b"\n") == 1 + 43 * 112 * 8
    share(page, "Saved run").save_as(tmp_path / "a.vqrun")
    other = visit()
    other.locator("input[type=file]").set_input_files(tmp_path / "a.vqrun")
    expect(other.locator(PLAYER)).to_have_attribute(
        "data-film", page.locator(PLAYER).get_attribute("data-film")
    )


def test_a_run_shows_as_the_player_in_a_notebook(visit, tmp_path):
    shown = vqviz.train(toy("ring", 99), 4, "fast")._repr_html_()
    (tmp_path / "n.html").write_text(
        f'<meta charset="utf-8"><p data-testid="player" data-step>-</p>{shown}', "utf-8"
    )
    frame = visit((tmp_path / "n.html").as_uri(), offline=True).frame_locator("iframe")
    frame.locator("canvas[data-pane]").click(position={"x": 9, "y": 9})
    expect(frame.locator(INSPECTOR)).to_be_visible()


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
    page.keyboard.press("]")
    expect(page.locator(INSPECTOR)).to_have_attribute("data-pass", "0")
    expect(page).to_have_url(re.compile("rules=tie%2Bfixed"))  # pressed seven times

    go_to(page, "Image")
    with new_film(page):
        page.get_by_role("button", name="TIE", exact=True).click()
    enter(page, "Codewords", 4096)
    expect(page.get_by_role("progressbar")).to_be_visible()
    go_to(page, "2-D points")
    expect(page.locator("canvas[data-pane=plane]")).to_be_visible()
    page.reload()
    expect(page.locator(INSPECTOR)).to_have_attribute("data-pass", "0")


def test_a_setting_is_in_the_address_as_soon_as_its_picture_shows(visit):
    page = visit()
    page.evaluate("""() => {
        const later = setTimeout;
        window.setTimeout = (job, ms, ...rest) => (ms === 250 ? 0 : later(job, ms, ...rest));
    }""")  # a write that waits for its timer now never happens
    with new_film(page):
        enter(page, "Codewords", 5)
    expect(page).to_have_url(re.compile("size=5"))


def test_a_restarted_server_picks_up_where_it_was(visit):
    with Server() as first:
        page = visit(f"{first.url}/?tool=spray")
        with new_film(page):
            drag(page, spot(page), spot(page, 0.6))
        expect(page).to_have_url(re.compile("points="))
        film = page.locator(PLAYER).get_attribute("data-film")
    with Server(port=first.port):
        page.wait_for_event("load", timeout=90_000)
        page.wait_for_selector(f"{PLAYER}[data-step]")
        page.keyboard.press("]")
        expect(page.locator(INSPECTOR)).to_be_visible()
        assert page.locator(PLAYER).get_attribute("data-film") == film
