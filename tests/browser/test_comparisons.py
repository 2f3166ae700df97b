"""The Savings and Papers pages."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import vqviz
from tests.browser.driver import PLAYER, choose, enter, settle, upload
from tests.browser.results import csv_of, downloaded, open_part
from tests.conftest import image_bytes
from vqviz.signals.toys import toy
from vqviz.studies.chen_hsieh import LENA_PATTERN

PLOT = ".js-plotly-plot"
SWEEPS = ("Sweep the codebook size", "Sweep the dimension", "Sweep the vectors")
PHONE = {"width": 390, "height": 740}


def test_savings_follow_the_start_and_more(visit):
    page = visit("/savings?start=random&seed=2&iterations=3&size=12")
    run = vqviz.train(toy("blobs", 600, 2), 12, "tie+pde", "random", seed=2, max_iterations=3)
    ours, full = (
        sum(cost(p).multiplications for p in run.training)
        for cost in (lambda p: p.ops(), lambda p: p.full_search_ops())
    )
    saved = {row["Method"]: row for row in csv_of(page, "savings-and-verdicts")}["TIE + PDE"]
    assert float(saved["Multiplications saved (%)"]) == pytest.approx(100 - 100 * ours / full)
    open_part(page, "Every method")
    expect(page.get_by_text("The same partition as full search in every").nth(4)).to_be_visible()
    expect(page.locator(PLOT)).to_have_count(2)
    open_part(page, "Rivals of pruning")
    assert "Tree" in [row["Series"] for row in csv_of(page, "quality-against-work")]

    open_part(page, SWEEPS[0])
    before = csv_of(page, "savings-against-codebook-size")
    choose(page, "Start", "Binary splitting")
    settle(page)
    assert csv_of(page, "savings-against-codebook-size") != before
    enter(page, "Codewords", 1)
    for tab in (*SWEEPS[1:], "Rule by rule"):
        open_part(page, tab)
        expect(page.locator(PLOT).first).to_be_visible()
    choose(page, "Data", "Three points")
    for tab in ("Every method", *SWEEPS):
        open_part(page, tab)
        expect(page.locator(PLOT).first).to_be_visible()


def test_a_chart_saves_for_a_slide_with_its_title_and_legend(visit):
    page = visit("/savings", color_scheme="dark")
    chart = page.locator(".st-key-chart-multiplications-in-each-pass")
    expect(chart.locator(".legend")).to_be_visible()
    name, content = downloaded(page, chart.get_by_role("button", name="SVG"))
    assert name == "multiplications-in-each-pass.svg"
    texts = ["".join(e.itertext()) for e in ElementTree.fromstring(content).findall(".//{*}text")]
    assert {"Multiplications in each pass", "Full search", "TIE + PDE"} <= set(texts)
    assert any(text.startswith("Blobs, 600 vectors, 16 codewords") for text in texts)
    _, content = downloaded(page, chart.get_by_role("button", name="PNG"))
    picture = Image.open(io.BytesIO(content)).convert("L")
    assert picture.size == (1920, 1080) and picture.getpixel((2, 2)) == 255
    assert picture.crop((0, 0, 1920, 120)).getextrema()[0] < 60  # a dark title, on a dark page too


def test_savings_and_papers_open_on_a_picture_on_a_phone(visit):
    for address in ("/savings", "/papers?data=text", "/papers?tab=kim-kang&data=en&size=8"):
        page = visit(address, viewport=PHONE)
        picture = page.locator(f"{PLOT} .nsewdrag").first.bounding_box()
        assert picture["y"] < PHONE["height"] / 2 and picture["width"] > PHONE["width"] / 3
        assert page.get_by_role("table").first.bounding_box()["y"] > picture["y"]


def test_papers_say_whose_photograph_it_is_and_lead_to_the_three_points(visit):
    page = visit("/papers?data=text")
    expect(page.get_by_text("This is not the paper's photograph")).to_be_visible()
    expect(page.get_by_role("columnheader", name="Mult. ours")).to_be_visible()
    expect(page.get_by_role("columnheader", name="diff.")).to_have_count(0)
    open_part(page, "Their Figures 1 to 3")
    open_part(page, "Their other tables")
    expect(page.get_by_role("table")).to_have_count(6)
    expect(page.locator(PLOT)).to_have_count(6)
    open_part(page, "Their Figures 1 to 3")
    open_part(page, "Their other tables")

    squares = np.kron(np.reshape(LENA_PATTERN, (4, 4)), np.ones((128, 128)))
    grain = np.random.RandomState(0).randint(-2, 3, squares.shape)
    upload(page, "like-lena.png", image_bytes((squares + grain).astype(np.uint8)))
    expect(page.get_by_text("This is the paper's photograph")).to_be_visible()
    expect(page.get_by_role("columnheader", name="Mult. diff. (%)")).to_be_visible()

    open_part(page, "Kim & Kang, 2005")
    expect(page.get_by_role("row", name="Kim–Kang")).to_contain_text("43.77")
    open_part(page, "Their Table 1")
    expect(page.get_by_role("table")).to_have_count(2)
    page.get_by_role("button", name="Open the three points").click()
    expect(page.locator(PLAYER)).to_be_visible()
    assert "data=three" in page.url and "versus=fixed" in page.url
