import base64
import re

import numpy as np
from playwright.sync_api import expect

import vqviz
from tests.browser.conftest import go_to, new_run
from tests.browser.driver import PLAYER, upload
from tests.conftest import image_bytes

NASTY = "<img src=x onerror=alert(1)> **b** [a](b) :red[c] $x$ www.a.example"


def test_a_bad_upload_keeps_the_last_good_run(visit):
    page = visit("/image?size=4&view=pair")
    with new_run(page):
        upload(
            page,
            "big.jpg",
            image_bytes(
                np.random.RandomState(0).randint(0, 256, (600, 900)).astype(np.uint8), "JPEG"
            ),
        )
    expect(page.get_by_text("copy of the 0.54-megapixel image").first).to_be_visible()
    with new_run(page):
        page.get_by_text("Use the whole").click()
    expect(page.locator(".original figcaption")).to_contain_text("900×600")
    run = page.locator(PLAYER).get_attribute("data-run")
    upload(page, "broken.png", b"not an image")
    expect(page.get_by_text("broken.png: This is not an image")).to_be_visible()
    assert page.locator(PLAYER).get_attribute("data-run") == run
    expect(visit(page.url).get_by_text("cannot travel in a link")).to_be_visible()


def test_the_camera_and_the_microphone(visit):
    page = visit("/image?size=8&more=1")
    page.get_by_role("button", name="Take a photo").click()
    page.wait_for_function("document.querySelector('video')?.readyState > 2")
    with new_run(page):
        page.get_by_role("button", name="Take Photo").click()
    page = visit("/speech?size=2&more=1")
    page.get_by_role("button", name="Record").click()
    page.get_by_test_id("stAudioInput").get_by_role("button", name="Record").click()
    page.wait_for_timeout(2500)
    with new_run(page):
        page.get_by_role("button", name="Stop recording").click()
    expect(page.get_by_role("combobox", name="Data")).to_have_value("Your upload")


def test_a_table_by_upload_and_by_paste(visit):
    page = visit("/?size=2&more=1")
    with new_run(page):
        upload(page, "t.csv", f"a,b,c,{NASTY}\n1,2,3,p\n4,5,,q\n7,9,8,r\n0,1,5,s\n".encode())
    notes = page.get_by_text("Read 4 rows")
    assert NASTY in notes.inner_text().replace("\u2060", "")
    assert notes.locator("*").count() == 0
    expect(notes).to_contain_text("missing value: 1, the first on line 3")
    expect(page.locator("figcaption")).to_have_text("A projection of 3 dimensions")
    page.get_by_role("button", name="Table").click()
    with new_run(page):
        page.get_by_text("Standardise").click()
    page.get_by_label("Paste a table").fill("x\ty\n0\t0\n0\t1\n9\t9\n9\t8\n5\t5")
    with new_run(page):
        page.get_by_role("button", name="Use this table").click()
    with new_run(page):
        upload(page, "start.csv", b"0,0\n1,1\n2,2\n", "[data-testid=stPopoverBody]")
    expect(page.get_by_role("spinbutton", name="Codewords")).to_have_value("3")
    page.keyboard.press("Escape")
    go_to(page, "Savings")
    expect(page.get_by_text("Read 5 rows")).to_be_visible()
    assert "upload" not in visit().get_by_role("combobox", name="Data").input_value()


def test_reference_images_come_out_as_chromium_shows_them(browser, reference):
    """Except for a PNG's gamma chunk, which we ignore, as most viewers do."""
    draw = """async (source) => {
        const image = Object.assign(new Image(), { src: source });
        await image.decode();
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.fillStyle = "white";
        canvas.fillRect(0, 0, image.width, image.height);
        canvas.drawImage(image, 0, 0);
        return [...canvas.getImageData(0, 0, image.width, image.height).data];
    }"""
    page = browser.new_page()
    for path in [*reference.glob("formats/png/*.png"), *reference.glob("formats/image/[!L]*")]:
        ours = vqviz.read_image(path, color=True)
        assert ours.min() < 255  # nothing is clipped to white
        if path.suffix in (".png", ".jpg", ".gif", ".webp", ".bmp"):
            content = re.sub(b"\0\0\0\4gAMA.{8}", b"", path.read_bytes(), flags=re.DOTALL)
            shown = page.evaluate(
                draw, "data:image/png;base64," + base64.b64encode(content).decode()
            )
            assert np.abs(np.reshape(shown, (*ours.shape[:2], 4))[..., :3] - ours).mean() < 1, (
                path.name
            )
    page.close()
