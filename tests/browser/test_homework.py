import re

from playwright.sync_api import expect

import vqviz
from tests.browser.conftest import expect_data, fetch, go_to
from tests.browser.driver import settle
from tests.homework.test_class import assign, mark, students
from vqviz.homework.pages import practice


def test_worksheets_and_check_my_lbg(visit):
    page = visit("/lessons?tab=worksheets")
    seed = page.get_by_role("spinbutton", name="Seed")
    seed.fill("7")  # and no Enter
    assert b"key (seed 7)" in fetch(page, "Worked key")
    for _ in range(2):
        assert b"hand (seed 7)" in fetch(page, "Blank sheet")
        settle(page)
    box = page.frame_locator("iframe").get_by_label("D, vector a", exact=True)
    box.fill("2.5")

    page.get_by_text("Check my LBG").click()
    trace = {"name": "mine.log", "mimeType": "", "buffer": fetch(page, "Our trace")}
    page.locator("input[type=file]").set_input_files(trace)
    expect(page.get_by_text("Each step follows from the last")).to_be_visible()
    page.get_by_text("Data that exposes mistakes").click()
    expect(page.get_by_text("300 vectors of 3")).to_be_visible()
    expect(page.get_by_text("Each step follows from the last")).to_have_count(0)
    page.get_by_text("Worksheets").click()
    for _ in range(2):
        expect(seed).to_have_value("7")
        expect(box).to_have_value("2.5")
        page.reload()


def test_check_my_lbg_takes_a_saved_run(visit, tmp_path):
    vqviz.save_run(vqviz.train(vqviz.example("ring")[:99], 5), tmp_path / "a.vqrun")
    page = visit()
    page.locator("input[type=file]").set_input_files(tmp_path / "a.vqrun")
    expect_data(page, vectors=99)
    expect(page.locator(".sentence")).not_to_contain_text("Switch")
    go_to(page, "Lessons")
    page.get_by_text("Check my LBG").click()
    expect(page.get_by_text("99 vectors of 2. Train 5 codewords")).to_be_visible()


def test_a_sheet_is_filled_in_on_a_phone_and_printed(browser, tmp_path):
    folder = tmp_path / "homework"
    assert assign(folder, "Name\nZoë </title><script>alert(1)</script> Müller\n") == 0
    (student,) = students(folder)
    key, faults = student["problems"]["trace"]["key"], []

    def open_sheet():
        page = browser.new_page(viewport={"width": 390, "height": 740})
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda asked: asked.url.startswith("http") and faults.append(asked))
        page.goto((folder / "sheets" / student["page"]).as_uri())
        return page

    page = open_sheet()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_label("D, vector a", exact=True).fill(key["own-a"].replace(".", ","))
    page.get_by_label("Survivors, vector b").select_option(key["survivors-b"])
    page.get_by_label("Answer 2").fill(f"{4 * student['problems']['questions'][1]['answer']:g}/4")
    page.reload()
    expect(page.get_by_role("status")).to_have_text("3 of 83 filled in")
    assert len(fetch(page, "Save the vectors").splitlines()) == 301
    (tmp_path / "handed in").write_bytes(fetch(page, "Save answers"))
    (row,) = mark(folder, tmp_path / "handed in")
    assert (row["Trace (of 78)"], row["Pruning (of 12)"]) == ("2", "3")
    page.close()

    page = open_sheet()  # with room for short answers only
    page.evaluate("""() => void (Storage.prototype.setItem = (_, text) => {
        if (text.length > 3) throw new Error("full");
    })""")
    page.get_by_label("Answer 1").fill("12345")
    page.get_by_label("Answer 2").fill("1")
    expect(page.get_by_role("status")).to_contain_text("will not keep them")
    page.close()

    page = open_sheet()  # as on another device
    expect(page.get_by_role("status")).to_have_text("0 of 83 filled in")
    page.locator("input[type=file]").set_input_files(tmp_path / "handed in")
    expect(page.get_by_label("Survivors, vector b")).to_have_value(key["survivors-b"])
    (folder / "practice.html").write_text(practice(1, key=False), "utf-8")
    for path, count in ((f"sheets/{student['page']}", 3), ("keys.html", 1), ("practice.html", 1)):
        page.goto((folder / path).as_uri())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == count
    page.close()
    assert not faults
