"""Reading what a page shows under or instead of a player: its parts, tables and charts."""

import csv

from tests.browser.driver import settle


def open_part(page, label):
    page.get_by_text(label, exact=True).last.click()
    settle(page)


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def csv_of(page, stem):
    """The rows of a chart's or table's CSV, by the stem of its file name."""
    _, content = downloaded(page, page.locator(f".st-key-csv-{stem} button").first)
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


def give(page, label, *files):
    """Hands (name, content) pairs to the file input with this label."""
    box = page.get_by_test_id("stFileUploader").filter(has_text=label)
    box.locator("input").set_input_files(
        [{"name": name, "mimeType": "", "buffer": content} for name, content in files]
    )
