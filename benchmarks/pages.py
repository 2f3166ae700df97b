"""How long the app keeps a lecturer waiting, in headless Chromium at 1366×768.

python -m benchmarks.pages [WORD ...]      # steps clicks switches settings pages launch
"""

import io
import os
import random
import sys
import tempfile
import time

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import (
    INSPECTOR,
    PLAYER,
    Server,
    drag,
    enter,
    launch,
    settle,
    spot,
    upload,
)
from vqviz.signals import images

# From the last input event to the end of the first frame painted after the page has changed.
STOPWATCH = """() => {
    const { shadowRoot } = document.querySelector("[class*=st-key-player] [data-testid^=stBidi]");
    for (const type of ["keydown", "pointerup"]) {
        addEventListener(type, (event) => (window.began = event.timeStamp), true);
    }
    window.watch = (query, attribute) => {
        const read = () => shadowRoot.querySelector(query)?.getAttribute(attribute);
        const before = read();
        window.lap = new Promise((done, fail) => {
            setTimeout(fail, 20000, "nothing changed");
            const observer = new MutationObserver(() => {
                if (!read() || read() === before) return;
                observer.disconnect();
                requestAnimationFrame(() => {
                    const { port1, port2 } = new MessageChannel();
                    port1.onmessage = () => done(performance.now() - window.began);
                    port2.postMessage(0);
                });
            });
            observer.observe(shadowRoot, { subtree: true, attributes: true, childList: true });
        });
    };
}"""

# Asked at every frame. Playwright's own waiting can be half a second late.
IS_THERE = """(query) => [document, ...document.querySelectorAll("[data-testid^=stBidi]")]
    .some((each) => (each.shadowRoot ?? each).querySelector(query))"""


def phone_photo():
    """Twelve megapixels: a bundled photograph enlarged, with sensor-like noise."""
    large = np.asarray(
        images.open_image(images.photo("coffee")).resize((4000, 3000), Image.BICUBIC)
    )
    noisy = images.to_bytes(large + np.random.RandomState(0).normal(0, 4, (3000, 4000, 1)))
    Image.fromarray(noisy).save(file := io.BytesIO(), "JPEG", quality=92)
    return file.getvalue()


def report(name, times):
    median, high = np.percentile(times, [50, 95])
    print(f"| {name} | {len(times)} | {median:,.0f} | {high:,.0f} |", flush=True)


class Bench:
    def __init__(self, browser, server):
        self.browser, self.server, self.page = browser, server, None

    def blank(self):
        if self.page:
            self.page.context.close()
        self.page = self.browser.new_page(viewport={"width": 1366, "height": 768})
        self.page.set_default_timeout(120_000)
        return self.page

    def open(self, address):
        page = self.blank()
        page.goto(self.server.url + address)
        page.wait_for_selector(f"{PLAYER}[data-step]")
        settle(page)
        page.wait_for_timeout(2500)
        page.evaluate(STOPWATCH)
        return page

    def lap(self, act, query, attribute, rest):
        self.page.evaluate("([query, attribute]) => watch(query, attribute)", [query, attribute])
        act()
        elapsed = self.page.evaluate("lap")
        time.sleep((rest + random.uniform(0, 17)) / 1000)  # out of step with the screen
        return elapsed

    def steps(self):
        views = ("codebook", "error")
        cases = {"default lines": "/", "default grid": "/?view=grid"}
        cases["5,000 points, 64 codewords, cells"] = "/?count=5000&size=64&view=cells"
        cases["the same, pressed in mid-glide"] = "/?count=5000&size=64&view=cells"
        cases["the same, lines"] = "/?count=5000&size=64"
        cases |= {f"512×512 image, {view}": f"/image?view={view}" for view in views}
        cases |= {"512×512 in colour": "/image?data=astronaut&colour=1", "speech": "/speech"}
        for name, address in cases.items():
            page = self.open(address)
            page.keyboard.press("Home")
            last = min(int(page.locator(PLAYER).get_attribute("data-steps")) - 1, 12)
            keys = ["ArrowRight"] * last + ["ArrowLeft"] * last
            rest = (
                400
                if page.locator("canvas[data-pane=plane]").count() and "glide" not in name
                else 60
            )
            shown = "data-drawn" if "lines" in name or "grid" in name else "data-step"
            times = [
                self.lap(lambda p=page, k=key: p.keyboard.press(k), PLAYER, shown, rest)
                for key in keys
            ]
            report(f"Key to drawn step: {name}", times)

    def clicks(self):
        for name, address, pane in (
            ("points", "/?count=5000&size=64", "plane"),
            ("image", "/image", "coded"),
        ):
            page = self.open(address)
            places = [spot(page, 0.2 + 0.6 * (k % 2), 0.2 + k / 40, pane) for k in range(20)]
            times = [
                self.lap(lambda p=page, at=at: p.mouse.click(*at), INSPECTOR, "data-vector", 200)
                for at in places
            ]
            report(f"Click to explanation: {name}", times)

    def switches(self):
        """Through all eight sets of rules, none of which has been seen before."""
        order = ("TIE", "PDE", "TIE", "Fixed", "TIE", "PDE", "TIE")
        cases = {"default lines": "/", "photograph": "/image?data=coffee"}
        cases["photograph's grid"] = "/image?view=grid"
        for name, address in cases.items():
            buttons = self.open(address).locator(PLAYER).get_by_role
            times = [
                self.lap(buttons("button", name=rule, exact=True).click, PLAYER, "data-drawn", 1800)
                for rule in order
            ]
            report(f"Rule switch to picture: {name}", times)
        page = self.open("/image?data=astronaut&view=grid")
        times = [
            self.lap(lambda: page.keyboard.press("ArrowLeft"), PLAYER, "data-drawn", 400)
            for _ in range(8)
        ]
        report("Key to drawn step: photograph's grid", times)

    def settings(self):
        for name, address, sizes in (
            ("toy set", "/?more=1", range(17, 29)),
            ("photograph", "/image?more=1", range(250, 256)),
        ):
            page = self.open(address)
            times = [
                self.lap(lambda p=page, n=n: enter(p, "Codewords", n), PLAYER, "data-run", 900)
                for n in sizes
            ]
            report(f"Setting to picture: {name}", times)
        page = self.open("/?tool=spray")
        strokes = [
            (spot(page, 0.1 + k / 15, 0.3), spot(page, 0.1 + k / 15, 0.5)) for k in range(12)
        ]
        report(
            "Edit to picture",
            [self.lap(lambda s=s: drag(page, *s), PLAYER, "data-run", 900) for s in strokes],
        )

        page, photo, times = self.open("/image"), phone_photo(), []
        for k in range(3):
            page.evaluate("window.began = performance.now()")
            times.append(
                self.lap(lambda k=k: upload(page, f"{k}.jpg", photo), PLAYER, "data-run", 1500)
            )
        report("12-megapixel upload to picture", times)

    def pages(self):
        """Each on a server that has shown only the 2-D page, so that nothing is remembered."""
        charts = ".js-plotly-plot .main-svg"
        done = {
            "Image": "canvas[data-pane=coded]",
            "Speech": "canvas[data-pane=envelopes]",
            "Lessons": "canvas[data-pane=coded]",
        }
        done |= {"Savings": charts, "Papers": charts}
        routes = [((), title) for title in done] + [
            (("Image",), "Savings"),
            (("Speech",), "Savings"),
        ]
        for before, title in routes:
            times = []
            for _ in range(2):
                with Server() as self.server:
                    page = self.open("/")
                    for other in before:
                        page.get_by_role("link", name=other).click()
                        page.wait_for_timeout(3000)
                    link, began = page.get_by_role("link", name=title), time.perf_counter()
                    link.dispatch_event("click")
                    page.wait_for_function(IS_THERE, arg=done[title])
                    times.append(1000 * (time.perf_counter() - began))
            report(
                f"First visit to a page, to its picture: {title}"
                + "".join(f" after {b}" for b in before),
                times,
            )

    def launch(self):
        with tempfile.TemporaryDirectory() as cache:
            times = []
            for rest in (30, 0, 0, 0):  # the first goes on compiling after its picture
                page, began = self.blank(), time.perf_counter()
                with Server(env=os.environ | {"NUMBA_CACHE_DIR": cache}) as server:
                    page.goto(server.url)
                    page.wait_for_function(IS_THERE, arg=f"{PLAYER}[data-drawn]")
                    times.append(1000 * (time.perf_counter() - began))
                    time.sleep(rest)
        report("Launch to picture, the very first time", times[:1])
        report("Launch to picture", times[1:])


def main(words):
    print("| Action | Samples | Median ms | 95th percentile ms |\n|---|--:|--:|--:|")
    with sync_playwright() as playwright, Server() as server:
        bench = Bench(launch(playwright), server)
        for word in words or ("steps", "clicks", "switches", "settings", "pages", "launch"):
            bench.server = server
            getattr(bench, word)()


if __name__ == "__main__":
    main(sys.argv[1:])
