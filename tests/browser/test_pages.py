import base64
import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import vqviz
from tests.browser.conftest import fetch, go_to, new_film, pixels
from tests.browser.driver import INSPECTOR, PLAYER, choose, settle, spot, upload
from tests.conftest import image_bytes
from vqviz.signals import audio
from vqviz.signals.codec import read_coded

NASTY = "<img src=x onerror=alert(1)> **b** [a](b) :red[c] $x$ www.a.example"


def part(page, label):
    page.get_by_text(label, exact=True).last.click()
    settle(page)


def test_image_views_follow_the_player_and_tiles_light_their_blocks(visit):
    page = visit("/image?size=16")
    for view, pane in [
        ("Wipe", "wipe"),
        ("Error", "error"),
        ("Work", "work"),
        ("Fixed cells", "fixed"),
        ("Codebook", "atlas"),
    ]:
        page.locator(PLAYER).get_by_role("button", name=view).click()
        page.keyboard.press("Home")
        first = pixels(page, pane)
        page.keyboard.press("End")
        assert pixels(page, pane) != first
    plain = pixels(page, "coded")
    page.mouse.move(*spot(page, 0.5, 0.1, "atlas"))
    assert pixels(page, "coded") != plain
    page.mouse.click(*spot(page, pane="coded"))
    winner = re.search(r"codeword (\d+)", page.locator(f"{INSPECTOR} header").inner_text())[1]
    expect(page.locator(".atlas figcaption")).to_contain_text(f"Codeword {winner} of 16")
    page.get_by_role("button", name="Side by side").click()
    with new_film(page):
        choose(page, "Block", "2×1")
    expect(page.locator("canvas[data-pane=plane]")).to_be_visible()


def test_the_reconstruction_on_screen_is_the_runs(visit):
    image = np.random.RandomState(0).randint(0, 256, (10, 13, 3)).astype(np.uint8)
    page = visit("/image?colour=1&size=3&block=4x3")
    with new_film(page):
        upload(page, "noise.png", image_bytes(image))
    page.keyboard.press("End")
    drawn = Image.open(io.BytesIO(base64.b64decode(pixels(page, "coded").partition(",")[2])))
    shown = np.asarray(drawn.crop(drawn.getbbox()).resize((13, 10), Image.NEAREST))[..., :3]
    run = vqviz.train(vqviz.image_blocks(image, (4, 3)), 3)
    tiles = np.rint(run.codebook)[run.labels].reshape(3, 5, 4, 3, 3)
    assert np.array_equal(shown, tiles.swapaxes(1, 2).reshape(12, 15, 3)[:10, :13])


def test_a_bad_upload_keeps_the_last_good_run(visit):
    page = visit("/image?size=4")
    with new_film(page):
        upload(
            page,
            "big.jpg",
            image_bytes(
                np.random.RandomState(0).randint(0, 256, (600, 900)).astype(np.uint8), "JPEG"
            ),
        )
    expect(page.get_by_text("copy of the 0.54-megapixel image")).to_be_visible()
    with new_film(page):
        page.get_by_text("Use the whole").click()
    expect(page.locator(".original figcaption")).to_contain_text("900×600")
    film = page.locator(PLAYER).get_attribute("data-film")
    upload(page, "broken.png", b"not an image")
    expect(page.get_by_text("broken.png: This is not an image")).to_be_visible()
    assert page.locator(PLAYER).get_attribute("data-film") == film
    expect(visit(page.url).get_by_text("cannot travel in a link")).to_be_visible()


def test_the_image_homework_and_its_files(visit):
    page = visit("/image?data=text&size=16&tab=files")
    content = fetch(page, "Compressed file: best")
    decoded, original = (
        read_coded(content).decode(),
        vqviz.read_image(vqviz.signals.images.photo("text")),
    )
    psnr = 10 * np.log10(255**2 / ((decoded - original) ** 2).mean())
    expect(page.get_by_role("row").last).to_contain_text(
        re.compile(f"{psnr:.2f} dB.*{len(content):,} bytes")
    )
    assert fetch(page, "Training as a GIF").startswith(b"GIF")
    page.locator("input[accept*=vqz]").set_input_files(
        {"name": "a.vqz", "mimeType": "", "buffer": content}
    )
    expect(page.get_by_text("448×172, 16 codewords")).to_be_visible()
    part(page, "Rate and distortion")
    expect(page.get_by_role("row")).to_have_count(13)
    part(page, "Train on one, encode another")
    expect(page.get_by_text(re.compile("Trained on Astronaut.*a loss of"))).to_be_visible()
    assert page.locator(PLAYER).bounding_box()["height"] < 768  # however far the page has scrolled


def test_the_camera_and_the_microphone(visit):
    page = visit("/image?size=8")
    page.get_by_role("button", name="Camera").click()
    page.wait_for_function("document.querySelector('video')?.readyState > 2")
    with new_film(page):
        page.get_by_role("button", name="Take Photo").click()
    page = visit("/speech?size=2")
    page.get_by_role("button", name="Record").click()
    page.get_by_test_id("stAudioInput").get_by_role("button", name="Record").click()
    page.wait_for_timeout(2500)
    with new_film(page):
        page.get_by_role("button", name="Stop recording").click()
    expect(page.get_by_role("combobox", name="Data")).to_have_value("Your upload")


def test_a_table_by_upload_and_by_paste(visit):
    page = visit("/?size=2")
    with new_film(page):
        upload(page, "t.csv", f"a,b,c,{NASTY}\n1,2,3,p\n4,5,,q\n7,9,8,r\n0,1,5,s\n".encode())
    notes = page.get_by_text("Read 4 rows and 3 numeric columns")
    assert NASTY in notes.inner_text().replace("\u2060", "")
    assert notes.locator("*").count() == 0
    expect(notes).to_contain_text("missing value: 1, the first on line 3")
    expect(page.locator("figcaption")).to_have_text("A projection of 3 dimensions")
    page.get_by_role("button", name="Table").click()
    with new_film(page):
        page.get_by_text("Standardise").click()
    page.get_by_label("Paste a table").fill("x\ty\n0\t0\n0\t1\n9\t9\n9\t8\n5\t5")
    with new_film(page):
        page.get_by_role("button", name="Use this table").click()
    with new_film(page):
        upload(page, "start.csv", b"0,0\n1,1\n2,2\n", "[data-testid=stPopoverBody]")
    expect(page.get_by_role("spinbutton", name="Codewords")).to_have_value("3")
    page.keyboard.press("Escape")
    go_to(page, "Savings")
    expect(page.get_by_text("Read 5 rows")).to_be_visible()
    assert "upload" not in visit().get_by_role("combobox", name="Data").input_value()


def test_speech_can_be_inspected_heard_and_identified(visit):
    page = visit("/speech?size=16")
    page.mouse.click(*spot(page, pane="spectrogram"))
    expect(page.locator(INSPECTOR)).to_contain_text("Frame")
    expect(page.locator("audio")).to_have_count(5)
    part(page, "From sound to vectors")
    expect(page.locator(".js-plotly-plot")).to_have_count(6)
    part(page, "Who is speaking?")
    expect(page.get_by_role("row", name="Kim–Kang")).to_contain_text("of 32")
    files = [
        {"name": f"{k}.flac", "mimeType": "", "buffer": audio.bundled("it", k)} for k in "abcdef"
    ]
    page.locator("input[type=file]").last.set_input_files(files)
    expect(page.get_by_role("row", name="Kim–Kang")).to_contain_text("of 34")
    with new_film(page):
        page.locator("input[type=file]").first.set_input_files(files)
    expect(page.locator(".spectrogram figcaption")).to_contain_text("a.flac")
    expect(page.get_by_role("combobox", name="Recording shown")).to_have_value("a.flac")


@pytest.mark.parametrize(
    "address",
    ["/savings", "/savings?source=speech&size=8", "/savings?data=three", "/savings?size=1"],
)
def test_savings(visit, address):
    page = visit(address)
    expect(
        page.get_by_text("The same partition as full search in every pass", exact=False).nth(4)
    ).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(7)
    assert b"Kim" in fetch(page, "CSV")
    for sweep in ("Sweep the codebook size", "Sweep the dimension", "Sweep the vectors"):
        part(page, sweep)
        expect(page.locator(".js-plotly-plot")).to_have_count(1)


def test_papers_lead_to_the_three_points(visit):
    page = visit("/papers")
    expect(page.get_by_role("table")).to_have_count(6)
    expect(page.locator(".js-plotly-plot")).to_have_count(5)
    part(page, "Kim & Kang, 2005")
    expect(page.get_by_role("row", name="Kim–Kang")).to_contain_text("43.77%")
    page.get_by_role("button", name="Open the three points").click()
    expect(page.locator(".sentence")).to_contain_text("Here the runs part")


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
