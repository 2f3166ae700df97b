"""The server as visitors meet it: uploads, long work, leaving, and a proxy."""

import asyncio
import os
import re
import sys
import threading
import time
from contextlib import contextmanager, suppress

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driver import PLAYER, Server, free_port, settle, upload
from tests.conftest import image_bytes

MEGABYTE = 2**20
NAME = "course.localhost"  # browsers send every name under .localhost to loopback


def noise(seed, shape):
    return image_bytes(np.random.RandomState(seed).randint(0, 256, shape, np.uint8))


def test_any_file_is_taken_to_its_page_or_refused_in_sight(visit):
    page = visit("/")
    upload(page, "notes.pdf", b"%PDF-1.7\n")
    refusal = page.get_by_role("alert").filter(has_text="notes.pdf")
    expect(refusal).to_contain_text("PDF. Copy its table")
    expect(refusal).to_be_in_viewport()
    settle(page)

    upload(page, "photo.png", noise(0, (32, 32, 3)))
    expect(page).to_have_url(re.compile(r"/image\?.*colour=1"))
    expect(refusal).to_have_count(0)
    settle(page)
    upload(page, "photo.png", noise(1, (16, 32, 3)))
    expect(page.get_by_role("combobox", name="Image")).to_have_value("photo (2).png")
    settle(page)

    upload(page, "points.csv", b"x,y\n1,2\n3,4\n5,7\n")
    expect(page.get_by_text("Read 3 rows")).to_be_visible()


def test_a_link_does_not_start_minutes_of_work(visit):
    page = visit("/image?data=astronaut&colour=1&block=1x1&size=4096&stop=still&rules=kim-kang")
    expect(page.get_by_text(re.compile("would take about .*minute")).first).to_be_in_viewport()
    page.get_by_role("button", name="Run it").first.click()
    expect(page.get_by_test_id("stProgress")).to_contain_text("Training: splitting")


@contextmanager
def proxy(port):
    """Passes connections on as they are, so the server sees the name that the browser used."""

    async def pipe(reader, writer):
        with suppress(OSError):
            while chunk := await reader.read(2**16):
                writer.write(chunk)
                await writer.drain()
        writer.close()

    async def relay(reader, writer):
        upstream = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pipe(reader, upstream[1]), pipe(upstream[0], writer))

    async def run():
        async with await asyncio.start_server(relay, "127.0.0.1", own_port):
            listening.set()
            await asyncio.to_thread(finished.wait)

    own_port, listening, finished = free_port(), threading.Event(), threading.Event()
    threading.Thread(target=asyncio.run, args=[run()], daemon=True).start()
    assert listening.wait(30)
    try:
        yield own_port
    finally:
        finished.set()


class ServerUnderAPath(Server):
    url = property(lambda self: f"http://127.0.0.1:{self.port}/vq", lambda self, _: None)


@pytest.fixture
def hosted():
    command = [sys.executable, "-m", "vqviz", "--headless", "--host", NAME, "--base-path", "/vq"]
    brief = os.environ | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "8"}
    with ServerUnderAPath([*command, "--port"], env=brief) as server, proxy(server.port) as port:
        yield server, f"http://{NAME}:{port}/vq"
    assert "Traceback" not in server.log(), server.log()


def test_behind_a_proxy_an_upload_is_held_only_until_its_visitor_has_left(
    browser, hosted, tmp_path
):
    server, address = hosted
    process, padded = psutil.Process(server.process.pid), tmp_path / "padded.png"
    padded.write_bytes(noise(0, (32, 32, 3)) + b"\1" * 90 * MEGABYTE)

    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{address}/image")
        page.wait_for_selector(f"{PLAYER}[data-step]")
        settle(page)
        page.locator(".st-key-controls input[type=file]").set_input_files(padded)
        expect(page).to_have_url(re.compile(r"/vq/image\?.*colour=1"))
        settle(page)
        sizes = [process.memory_info().rss]
    while sizes[-1] > max(sizes) - 70 * MEGABYTE:  # it may still be loading libraries
        assert len(sizes) < 600, "the upload is still held"
        time.sleep(0.05)
        sizes.append(process.memory_info().rss)
