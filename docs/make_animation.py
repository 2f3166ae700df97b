"""Records player.gif from the running app: python -m docs.make_animation"""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import PLAYER, Server, launch, settle

with Server() as server, sync_playwright() as playwright:
    page = launch(playwright).new_page(viewport={"width": 1200, "height": 660})
    page.goto(f"{server.url}/?pass=0&phase=start")
    settle(page)
    frames, pauses = [], []

    def show(key, milliseconds):
        page.keyboard.press(key)
        page.wait_for_timeout(500)
        frames.append(Image.open(io.BytesIO(page.locator(PLAYER).screenshot())))
        pauses.append(milliseconds)

    show("Home", 800)
    for _ in range(9):
        show("ArrowRight", 600)
    show("]", 2500)
    for _ in range(6):
        show("ArrowDown", 900)

# The finished search comes first, for wherever the picture stands still.
frames, pauses = [frames[10], *frames], [1500, *pauses]
frames = [frame.convert("RGB").quantize(128, Image.Quantize.FASTOCTREE) for frame in frames]
target = Path(__file__).with_name("player.gif")
frames[0].save(target, save_all=True, append_images=frames[1:], duration=pauses, loop=0)
