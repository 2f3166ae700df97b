"""What publishing the bundled course takes, and what a student then waits for or misses.

    python -m benchmarks.publishing

The first screen is opened from the disk in a fresh profile, five times, in headless Chromium.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import sync_playwright

from tests.browser.driver import PLAYER, launch

VIEWPORT = {"width": 1366, "height": 768}
# From the start of loading to the end of the frame in which the player first draws.
STOPWATCH = """window.drawn = new Promise((done) => {
    const stop = () => setTimeout(() => done(performance.now()));
    new MutationObserver(() => requestAnimationFrame(stop))
        .observe(document, { subtree: true, attributeFilter: ["data-step"] });
})"""


def first_screen(browser, address):
    """Its bytes, and the milliseconds to its picture."""
    page, files = browser.new_page(viewport=VIEWPORT), []
    page.on("request", lambda request: files.append(urlsplit(request.url)))
    page.add_init_script(STOPWATCH)
    page.goto(address)
    milliseconds = page.evaluate("window.drawn")
    page.wait_for_load_state("networkidle")
    page.close()
    paths = [Path(url2pathname(file.path)) for file in files if file.scheme == "file"]
    return sum(path.stat().st_size for path in paths), milliseconds


def left_out(page):
    """Which of a student's first moves on this screen meet a part that is left out."""
    presses = {"stepping": ["Home", "End"], "clicking": ["]"], "both": ["]", "ArrowLeft"]}
    for move in ("opening", "switching", *presses):
        page.reload()
        page.wait_for_selector(f"{PLAYER}[data-step], .main-svg")
        if move == "switching":
            for switch in page.locator("button.switch").all():
                switch.click()
        for key in presses.get(move, []):
            page.keyboard.press(key)
        page.wait_for_timeout(200)
        if "To stay small" in page.inner_text("body"):
            yield move


def main(folder):
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "vqviz", "publish", folder], check=True)
    print(f"Publishing: {time.perf_counter() - began:.1f} s")
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(f"In all: {size / 1e6:.1f} MB")
    address = (folder / "index.html").as_uri()
    with sync_playwright() as playwright:
        browser = launch(playwright)
        sizes, times = zip(*(first_screen(browser, address) for _ in range(5)), strict=True)
        print(f"First screen: {max(sizes) / 1e6:.2f} MB, {statistics.median(times):.0f} ms")
        page = browser.new_page(viewport=VIEWPORT, reduced_motion="reduce")
        page.on("pageerror", lambda error: print(page.url, error))
        page.goto(address)
        while True:
            if moves := list(left_out(page)):
                print(f"Left out at #{urlsplit(page.url).fragment}: {', '.join(moves)}")
            if page.get_by_test_id("next").is_disabled():
                break
            page.get_by_test_id("next").click()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
