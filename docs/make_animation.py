"""Records lines.gif from the running app: python -m docs.make_animation"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driver import PLAYER, Server, launch, settle
from vqviz.exports.animation import gif

with Server() as server, sync_playwright() as playwright:
    size = {"width": 1366, "height": 720}
    page = launch(playwright).new_page(viewport=size, reduced_motion="reduce")
    page.goto(server.url)
    page.wait_for_selector(f"{PLAYER}[data-distances]")

    def after(*switches):
        for name in switches:
            page.locator(PLAYER).get_by_role("button", name=name, exact=True).click()
        page.mouse.move(0, 0)
        page.wait_for_timeout(1000)
        settle(page)
        box = page.locator(PLAYER).bounding_box()
        return page.screenshot(clip=box | {"x": 0, "width": size["width"], "height": 999})

    # The pruned pass comes first, for wherever the picture stands still.
    frames = [after(), after("TIE", "PDE", "Fixed"), after("TIE"), after("PDE")]

Path(__file__).with_name("lines.gif").write_bytes(gif(frames, 2000))
