"""What opens under the image and speech players."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import vqviz
from tests.browser.conftest import go_to
from tests.browser.driver import PLAYER, settle, spot, upload
from tests.browser.results import csv_of, downloaded, give, open_part
from tests.conftest import image_bytes
from tests.examples import experiment_of
from vqviz.experiment.saved import run_file
from vqviz.experiment.settings import DEFAULTS
from vqviz.signals import audio, images
from vqviz.signals.codec import read_coded

FILES, RATES = "figures-of-the-compressed-file", "figures-for-each-shape-and-size"


def psnr_of(content, original):
    return 10 * np.log10(255**2 / ((read_coded(content).decode() - original) ** 2.0).mean())


def rate_row(page, block, size):
    rows = csv_of(page, RATES)
    return next(row for row in rows if (row["Block"], row["Codewords"]) == (block, str(size)))


def test_every_image_tab_agrees_with_the_player_and_keeps_its_choices(visit):
    page = visit("/image?data=text&size=12&start=random&seed=3&iterations=1")
    original = vqviz.read_image(images.photo("text")).astype(float)
    shown = re.search(r"PSNR (\d+\.\d\d) dB", page.locator(PLAYER).inner_text())[1]
    open_part(page, "Also make the best file that we can, at full size")
    files = [
        downloaded(page, page.get_by_role("button", name=label).first)
        for label in ("Compressed file", "Best file")
    ]
    assert [name for name, _ in files] == ["text.vqz", "text-best.vqz"]
    rows = csv_of(page, FILES)
    for row, (_, content) in zip(rows, files, strict=True):
        assert float(row["PSNR (dB)"]) == pytest.approx(psnr_of(content, original))
        assert int(row["Size (bytes)"]) == len(content)
    assert f"{float(rows[0]['PSNR (dB)']):.2f}" == shown
    give(page, "Open a compressed file", files[0])
    expect(page.get_by_text("448×172, 12 codewords")).to_be_visible()

    open_part(page, "Rate and distortion")
    assert rate_row(page, "4×4", 12)["PSNR (dB)"] == rows[0]["PSNR (dB)"]
    page.get_by_role("combobox", name="Codebook sizes").press("Backspace")
    expect(page.get_by_role("row")).to_have_count(1 + 4 * 2 + 1)
    page.keyboard.press("Escape")
    open_part(page, "Train on one, encode another")
    expect(page.get_by_text(f"of its own: PSNR {shown} dB")).to_be_visible()
    expect(page.get_by_text(re.compile(r"Trained on \w+: .*(loss|gain) of \d"))).to_be_visible()

    go_to(page, "Lessons")
    go_to(page, "Image")
    open_part(page, "Rate and distortion")
    expect(page.get_by_role("row")).to_have_count(10)
    open_part(page, "Figures and files")
    expect(page.get_by_role("row", name="Best file")).to_be_visible()
    expect(page.get_by_text("448×172, 12 codewords")).to_be_visible()


def test_image_tabs_follow_uploads_and_a_saved_run(visit):
    page = visit("/image?size=64&tab=rate")
    stripes = np.tile(np.array([0, 255], np.uint8).repeat(256)[:, None], (2, 1024))
    upload(page, "stripes.png", image_bytes(stripes))
    expect(page.get_by_text("stripes.png. A 512×512 copy").last).to_be_visible()
    settle(page)
    rows = csv_of(page, RATES)
    assert all("512×512 copy" in row["Data"] and int(row["Codewords"]) < 16 for row in rows)

    open_part(page, "Train on one, encode another")
    expect(page.get_by_role("combobox", name="Encode")).to_have_value("stripes.png (upload 1)")
    upload(page, "ramp.png", image_bytes(np.arange(256, dtype=np.uint8).reshape(16, 16)))
    expect(page.get_by_text(re.compile(r"Trained on \w+\.png \(upload \d\)"))).to_be_visible()

    settings = DEFAULTS["image"].changed(data="text", block="2x3", size=5, start="kmeans++")
    upload(page, "mine.vqrun", run_file(experiment_of(settings)))
    expect(page.get_by_role("combobox", name="Encode")).to_have_value("Text (saved run)")
    settle(page)
    shown = re.search(r"PSNR (\d+\.\d\d) dB", page.locator(PLAYER).inner_text())[1]
    expect(page.get_by_text(f"of its own: PSNR {shown} dB")).to_be_visible()
    open_part(page, "Rate and distortion")
    assert f"{float(rate_row(page, '2×3', 5)['PSNR (dB)']):.2f}" == shown
    page.get_by_role("radio", name="Savings").click()
    page.get_by_role("button", name="Compare every method").click()
    expect(page.get_by_role("row", name="Kim–Kang")).to_be_visible()
    settle(page)
    assert csv_of(page, "savings-and-verdicts")[0]["Data"].startswith("Text, 2×3 blocks, 5 code")
    go_to(page, "Papers")
    expect(page.get_by_text("Ours, on Text")).to_be_visible()


def test_hearing_and_the_frames_analysis_follow_the_player(visit):
    page = visit("/speech?size=16&data=en")
    expect(page.get_by_text("With the 16 codewords on screen")).to_be_visible()
    last = page.locator("audio").last.get_attribute("src")
    page.keyboard.press("Home")
    expect(page.get_by_text("With the 1 codeword on screen")).to_be_visible()
    expect(page.locator("audio").last).not_to_have_attribute("src", last)

    page.keyboard.press("End")
    open_part(page, "From sound to vectors")
    expect(page.get_by_text("the loudest of")).to_be_visible()
    page.locator(PLAYER).scroll_into_view_if_needed()
    page.mouse.click(*spot(page, 0.7, pane="spectrogram"))
    page.wait_for_url(re.compile("vector="))
    vector = int(re.search(r"vector=(\d+)", page.url)[1])
    expect(page.get_by_text(f"Frame {vector}, of")).to_be_visible()
    settle(page)
    vectors = experiment_of(DEFAULTS["speech"].changed(data="en", size=1)).dataset.vectors
    charted = [float(row["Value (no unit)"]) for row in csv_of(page, "4-the-vector")]
    assert charted == pytest.approx(vectors[vector])

    page = visit("/speech?size=16&data=en&tab=frames&vector=1092")  # in another recording
    expect(page.get_by_text("Frame 1,092, of")).to_be_visible()
    charted = [float(row["Value (no unit)"]) for row in csv_of(page, "4-the-vector")]
    assert charted == pytest.approx(vectors[1092])


def test_voices_are_enrolled_identified_and_removed(visit):
    page = visit("/speech?size=8&tab=speakers")
    expect(page.get_by_text("of 32 recordings")).to_be_visible()
    expect(page.get_by_text("reloading or closing this page loses them")).to_be_visible()
    give(page, "Or upload one recording", ("who.flac", audio.bundled("ru", "c")))
    expect(page.get_by_text("who.flac sounds most like Russian voice")).to_be_visible()

    words = [(f"{word}.flac", audio.bundled("it", word)) for word in "abcdef"]
    give(page, "Or upload their recordings", *words)
    expect(page.get_by_text("of 34 recordings")).to_be_visible()
    name = page.get_by_role("textbox", name="Name")
    name.fill("Me")
    name.press("Enter")
    expect(page.get_by_text("Me is in use, so this voice will be Me 2")).to_be_visible()
    give(page, "Or upload their recordings", *words[:3])
    expect(page.get_by_text("of 35 recordings")).to_be_visible()
    settle(page)
    expect(name).to_have_value("")
    page.get_by_role("button", name="Remove Me", exact=True).click()
    expect(page.get_by_text("of 33 recordings")).to_be_visible()
    settle(page)
    rows = csv_of(page, "distortion-with-each-speaker-s-codebook")
    assert [row["Speaker"] for row in rows].count("Me 2") == 1 and len(rows) == 5

    name.scroll_into_view_if_needed()
    give(page, "Or upload their recordings", ("quiet.wav", audio.wav_file(np.zeros(8000))))
    expect(page.get_by_role("alert").filter(has_text="quiet.wav")).to_be_in_viewport()
    open_part(page, "Does Kim–Kang's approximate rule cost accuracy?")
    expect(page.get_by_role("row", name="Kim–Kang")).to_contain_text("33")
