from playwright.sync_api import expect

from tests.browser.conftest import fetch


def test_worksheets_and_check_my_lbg(visit):
    page = visit("/lessons?tab=worksheets")
    assert b"key (seed 1)" in fetch(page, "Worked key")
    assert fetch(page, "for the class").startswith(b"PK")
    page.get_by_text("Check my LBG").click()
    trace = fetch(page, "Our trace")
    page.locator("input[type=file]").set_input_files(
        {"name": "mine.csv", "mimeType": "", "buffer": trace}
    )
    expect(page.get_by_text("Your result is ours")).to_be_visible()
