"""Starting the app from the command: for this machine, for the room, or behind a proxy."""

import ipaddress
import os
import re
import socket
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from vqviz.lessons.folder import FOLDER_VARIABLE, lesson_files
from vqviz.signals.files import HOME
from vqviz.ui import memory, warm

USUAL_PORT = 8501


def serve(
    room: bool = False,
    port: int | None = None,
    hosts: Sequence[str] = (),
    base_path: str = "",
    gigabytes: str | None = None,
    lessons: Path | None = None,
    headless: bool = False,
) -> None:
    if gigabytes is not None:
        memory.server.budget = memory.budget_of(gigabytes)
    if lessons:
        os.environ[FOLDER_VARIABLE] = str(lessons.resolve())
        lesson_files()
    addresses, base_path = network_addresses() if room else [], _checked_path(base_path)
    flags = address_flags(addresses, hosts)
    if base_path:
        flags.append(f"--server.baseUrlPath={base_path}")
    if headless:
        flags.append("--server.headless=true")
    if room:
        print("Getting ready…", flush=True)
        warm.warm_up()
        port = port or _free_port()
        links = " or ".join(f"http://{address}:{port}/{base_path}" for address in addresses)
        print(f"Anyone on this network can open the app, at {links}", flush=True)
    if port is not None:
        flags.append(f"--server.port={port}")

    from streamlit.web.cli import main

    threading.Thread(target=warm.at_launch, daemon=True).start()
    main(["run", str(HOME / "app.py"), *flags], prog_name="vqviz")


def network_addresses() -> list[str]:
    """Those that another machine could reach."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    addresses = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    if not addresses:
        raise ValueError("This machine is on no network, so it cannot serve a room.")
    return addresses


def address_flags(room_addresses: Sequence[str], hosts: Sequence[str]) -> list[str]:
    """The app answers only to the names listed, so that no other site can pass itself off as it."""
    for host in hosts:
        if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", host, re.ASCII):
            raise ValueError(
                f"--host takes a name alone, such as vq.example.edu, not {host!r}. A path goes in"
                " --base-path."
            )
    # A proxy may pass its own name on only as the page's origin.
    flags = [f"--server.corsAllowedOrigins=https://{host.lower()}" for host in hosts]
    names = list(hosts)
    if room_addresses:
        machine = socket.gethostname()
        names += [machine, f"{machine}.local", *room_addresses]
        # The teacher's own tab opens on localhost, where the camera and microphone are allowed.
        # Naming it also keeps Streamlit from asking the internet for this machine's address.
        flags += ["--server.address=0.0.0.0", "--browser.serverAddress=localhost"]
    if names:
        flags += [f"--server.allowedHosts={name}" for name in ("localhost", "127.0.0.1", *names)]
    return flags


def _checked_path(base_path: str) -> str:
    if not re.fullmatch(r"[\w/~.-]*", base_path, re.ASCII):
        raise ValueError(f"--base-path takes a path such as /vq, not {base_path!r}.")
    return base_path.strip("/")


def _free_port() -> int:
    for port in range(USUAL_PORT, USUAL_PORT + 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise ValueError("No usual port is free. Choose one with --port.")
