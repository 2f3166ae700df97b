"""A real server on loopback and a real Chromium. The benchmarks use these too."""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
PLAYER, INSPECTOR = "[data-testid=player]", "[data-testid=inspector]"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, command=None, port=None, cwd=ROOT, env=None):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        app = [
            sys.executable,
            "-m",
            "streamlit",
            "run",
            "app.py",
            "--server.headless=true",
            "--server.port",
        ]
        self.output = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [*(command or app), str(self.port)],
            cwd=cwd,
            env=env,
            stdout=self.output,
            stderr=subprocess.STDOUT,
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(3000):
            try:
                direct.open(f"{self.url}/_stcore/health", timeout=2).close()
                return
            except OSError:
                assert self.process.poll() is None, self.log()
                time.sleep(0.02)
        self.stop()
        raise TimeoutError(self.log())

    def log(self):
        self.output.seek(0)
        return self.output.read().decode(errors="replace")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def launch(playwright):
    """The system's Chromium if there is one, and otherwise Playwright's own."""
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    fake_devices = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    return playwright.chromium.launch(
        executable_path=path, args=["--disable-background-networking", *fake_devices]
    )


def settle(page):
    """Waits until the script has been idle for a few frames in a row."""
    page.evaluate("window.idleSince = 0")
    page.wait_for_function("""() => {
        const idle = document.querySelector("[data-test-script-state=notRunning] .st-key-controls");
        window.idleSince = idle ? window.idleSince || performance.now() : 0;
        return idle && performance.now() - window.idleSince > 250;
    }""")


def choose(page, label, option):
    page.get_by_role("combobox", name=label).first.click()
    page.get_by_role("option", name=option, exact=True).click()


def enter(page, label, value):
    field = page.get_by_role("spinbutton", name=label)
    field.fill(str(value))
    field.press("Enter")


def upload(page, name, content, scope=".st-key-controls"):
    page.locator(f"{scope} input[type=file]").set_input_files(
        {"name": name, "mimeType": "", "buffer": content}
    )


def spot(page, across=0.5, down=0.5, pane="plane"):
    box = page.locator(f"canvas[data-pane={pane}]").bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, start, end, steps=6):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=steps)
    page.mouse.up()


if __name__ == "__main__":  # fetches a browser, if the system has none
    if not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        subprocess.run(
            [sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"], check=True
        )
