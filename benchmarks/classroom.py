"""A class of 30 on one laptop: how long each action takes, and the server's memory.

    python -m benchmarks.classroom [SECONDS]

Three students use a real browser. The rest speak Streamlit's protocol, as thirty browsers would
leave no processor for the server. Each acts every 2 to 6 seconds. It fails on any error, or if the
server passes its memory budget.
"""

import argparse
import asyncio
import io
import os
import random
import sys
import time
from collections import defaultdict
from contextlib import contextmanager

import numpy as np
import psutil
from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.pages import phone_photo
from benchmarks.student import Student
from tests.browser.driver import PLAYER, Server, launch, settle, spot, upload
from vqviz.ui import memory

PIXELS = "data=astronaut&colour=1&block=1x1&refine=1&stop=still&iterations=1000"
LINKS = {
    "points": "/?more=1",
    "image": "/image?more=1",
    "whole": "/image?more=1",  # uploads 12 megapixels in colour, and trains on all of it
    "heavy": f"/image?{PIXELS}&size=64",
    "minutes": f"/image?{PIXELS}&size=4096&rules=kim-kang",  # must ask first
}
ROLES = ["points"] * 9 + ["image"] * 9 + ["whole"] * 3 + ["heavy"] * 4 + ["minutes"] * 2
BROWSERS = ["/", "/image", "/speech"]
SESSION_SECONDS = 20  # in place of ten minutes, so that the end of the visits can be seen


class Lecture:
    def __init__(self, server, seconds):
        self.server, self.process = server, psutil.Process(server.process.pid)
        self.large = phone_photo()
        Image.open(io.BytesIO(self.large)).reduce(3).save(small := io.BytesIO(), "JPEG")
        self.photos = [self.large, small.getvalue()]
        self.times, self.errors, self.refusals = defaultdict(list), [], []
        self.until = time.monotonic() + seconds

    @contextmanager
    def timed(self, action):
        began = time.perf_counter()
        yield
        self.times[action].append(time.perf_counter() - began)

    async def attend(self, number, role):
        rng = random.Random(number)
        student = Student(self.server, LINKS[role], rng)

        async def act(name, action):
            await asyncio.sleep(rng.uniform(2, 6))
            with self.timed(name if role in ("points", "image") else f"{name} ({role})"):
                await asyncio.wait_for(action, 300)

        await act("open", student.open())
        try:
            if role == "minutes":
                assert "Run it" in student.widgets
                return
            if role == "whole":
                await act("upload", student.upload(self.large))
                await act("train", student.use_the_whole())
            while time.monotonic() < self.until:
                chance = rng.random()
                if role == "image" and chance < 0.1:
                    await act("upload", student.upload(rng.choice(self.photos)))
                elif role in ("points", "image") and chance < 0.35:
                    await act("change", student.change())
                else:
                    await act("click", student.click())
        finally:
            self.errors += student.errors
            self.refusals += student.refusals
            await student.leave()

    def browse(self):
        rng = random.Random(0)
        with sync_playwright() as playwright, launch(playwright) as browser:
            pages = [browser.new_page(viewport={"width": 1366, "height": 768}) for _ in BROWSERS]
            for page, link in zip(pages, BROWSERS, strict=True):
                page.set_default_timeout(300_000)
                page.on("pageerror", lambda error: self.errors.append(error.stack))
                with self.timed("open (browser)"):
                    page.goto(self.server.url + link)
                    page.wait_for_selector(f"{PLAYER}[data-step]")
                settle(page)
            upload(pages[1], "photo.jpg", self.large)
            while time.monotonic() < self.until:
                for page in pages:
                    settle(page)
                    pane = page.locator("canvas[data-pane]").first.get_attribute("data-pane")
                    page.mouse.click(*spot(page, rng.uniform(0.2, 0.8), 0.5, pane))
                    page.keyboard.press(rng.choice(["ArrowLeft", "ArrowRight"]))
                    self.errors += page.get_by_test_id("stException").all_inner_texts()
                time.sleep(rng.uniform(2, 6))

    async def give(self):
        """Returns the server's peak memory."""
        visits = [self.attend(number, role) for number, role in enumerate(ROLES)]
        everyone = asyncio.gather(asyncio.to_thread(self.browse), *visits, return_exceptions=True)
        peak = 0
        while not everyone.done():
            peak = max(peak, self.process.memory_info().rss)
            await asyncio.sleep(0.05)
        self.errors += [repr(outcome) for outcome in everyone.result() if outcome]
        return peak


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seconds", nargs="?", type=float, default=300)
    seconds, budget = parser.parse_args().seconds, memory.server.budget
    settings = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(SESSION_SECONDS)}
    with Server(env=os.environ | settings) as server:
        lecture = Lecture(server, seconds)
        peak = asyncio.run(lecture.give())
        time.sleep(2 * memory.RECENT)
        after = lecture.process.memory_info().rss
        if "Traceback" in server.log():
            lecture.errors.append(server.log())

    print("| Action | Samples | Median s | 95th percentile s |\n|---|--:|--:|--:|")
    for name, samples in sorted(lecture.times.items()):
        median, slow = np.percentile(samples, [50, 95])
        print(f"| {name} | {len(samples)} | {median:.2f} | {slow:.2f} |")
    print(
        f"\nMemory: at most {peak >> 20:,} MB of a budget of {budget >> 20:,} MB, and"
        f" {after >> 20:,} MB a minute after everyone had left."
    )
    print(f"Refusals for want of memory: {len(lecture.refusals)}. Errors: {len(lecture.errors)}.")
    print(*lecture.errors[:3], sep="\n")
    return bool(lecture.errors) or peak > budget


if __name__ == "__main__":
    sys.exit(main())
