"""vqviz with no subcommand: the app."""

import argparse
from pathlib import Path


def add_to(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--room", action="store_true", help="serve the local network, not just this machine")
    add("--port", type=int, help="the app's port (default: 8501, or the next free one)")
    add("--host", action="append", metavar="NAME", help="also answer to this name, for a proxy")
    add("--base-path", default="", metavar="PATH", help="serve the app under this path")
    add("--memory", metavar="GB", help="the most memory for all visitors together (default: 2)")
    add("--lessons", type=Path, metavar="FOLDER", help="use your own lesson files")
    add("--headless", action="store_true", help="do not open a browser")
    parser.set_defaults(run=_serve)


def _serve(options: argparse.Namespace) -> None:
    from vqviz.ui.server import serve

    serve(
        room=options.room,
        port=options.port,
        hosts=options.host or (),
        base_path=options.base_path,
        gigabytes=options.memory,
        lessons=options.lessons,
        headless=options.headless,
    )
