"""Starting the app from the command: for this machine, or for the room."""

import os
import socket
from pathlib import Path

import psutil

from vqviz.lessons.text import FOLDER_VARIABLE, lesson_files
from vqviz.signals.files import HOME
from vqviz.ui.warm import warm_up


def serve(room: bool, port: int | None, lessons: Path | None, headless: bool) -> None:
    from streamlit.web.cli import main

    if lessons:
        os.environ[FOLDER_VARIABLE] = str(lessons.resolve())
        lesson_files()
    flags = [f"--server.port={port}"] * (port is not None) + ["--server.headless=true"] * headless
    if room:
        addresses = _network_addresses()
        flags += room_flags(addresses)
        print("Getting ready…", flush=True)
        warm_up()
        print(f"Anyone on this network can open the app, at {' or '.join(addresses)}.")
    main(["run", str(HOME / "app.py"), *flags], prog_name="vqviz")


def _network_addresses() -> list[str]:
    found = (entry for entries in psutil.net_if_addrs().values() for entry in entries)
    addresses = [
        e.address for e in found if e.family == socket.AF_INET and not e.address.startswith("127.")
    ]
    if not addresses:
        raise ValueError("This machine is on no network, so it cannot serve a room.")
    return addresses


def room_flags(addresses: list[str]) -> list[str]:
    """Still only under this machine's own names. Naming the address keeps Streamlit from asking
    the internet for it."""
    name = socket.gethostname()
    hosts = ["localhost", "127.0.0.1", name, f"{name}.local", *addresses]
    flags = ["--server.address=0.0.0.0", f"--browser.serverAddress={addresses[0]}"]
    return flags + [f"--server.allowedHosts={host}" for host in hosts]
